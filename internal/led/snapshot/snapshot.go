// Package snapshot saves the whole state of a simulation and puts it back, so that one moment can be
// tried several times with different inputs.
//
// The models of a simulation point at each other, and wires call them through closures, so a deep copy
// would still be wired to the original. A snapshot therefore restores each value in place. It finds
// the values by following pointers, slices, maps and interfaces from some roots, so a new model needs
// no code to be saved. There are two rules:
//
//   - State must not live only in a variable that a closure captures, since a snapshot cannot see into a function.
//   - A field that is large and never changes, or that belongs to whoever watches the simulation, has
//     the tag `snapshot:"-"`. It is neither saved nor followed.
package snapshot

import (
	"reflect"
	"sync"
	"unsafe"
)

// Snapshot is the state that some roots led to at one moment.
type Snapshot struct {
	values, elements, maps []saved
}

// saved is a copy of what was in a place.
type saved struct{ place, copied reflect.Value }

// Take saves all that some pointers lead to.
func Take(roots ...any) *Snapshot {
	w := walker{Snapshot: new(Snapshot), seen: map[object]bool{}}
	for _, root := range roots {
		w.follow(reflect.ValueOf(root))
	}
	return w.Snapshot
}

// Restore puts everything back as it was. It may be called any number of times. It writes only
// to what has changed, so simulations that run at the same time may share data that is constant.
func (s *Snapshot) Restore() {
	for _, v := range s.values {
		if !sameMemory(v.place.Addr(), v.copied.Addr(), 1) {
			v.place.Set(v.copied)
		}
	}
	for _, v := range s.elements {
		if !sameMemory(v.place, v.copied, v.place.Len()) {
			reflect.Copy(v.place, v.copied)
		}
	}
	for _, v := range s.maps {
		if !sameEntries(v.place, v.copied) {
			v.place.Clear()
			copyEntries(v.place, v.copied)
		}
	}
}

// sameMemory compares the first values that two pointers or slices refer to, byte for byte.
func sameMemory(a, b reflect.Value, values int) bool {
	size := values * int(a.Type().Elem().Size())
	return unsafe.String((*byte)(a.UnsafePointer()), size) == unsafe.String((*byte)(b.UnsafePointer()), size)
}

func sameEntries(a, b reflect.Value) bool {
	for key, value := range a.Seq2() {
		if other := b.MapIndex(key); !other.IsValid() || !sameMemory(copyOf(value).Addr(), copyOf(other).Addr(), 1) {
			return false
		}
	}
	return a.Len() == b.Len()
}

// copyOf returns a shallow copy that has an address.
func copyOf(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

func copyEntries(to, from reflect.Value) {
	for key, value := range from.Seq2() {
		to.SetMapIndex(key, value)
	}
}

// object identifies what a pointer, slice or map refers to. A struct and its first field differ only in type.
type object struct {
	address unsafe.Pointer
	kind    reflect.Type
	length  int
}

type walker struct {
	*Snapshot
	seen map[object]bool
}

// isNew reports whether a reference leads to something that has not been saved yet.
func (w *walker) isNew(reference reflect.Value, length int) bool {
	o := object{reference.UnsafePointer(), reference.Type(), length}
	if o.address == nil || w.seen[o] {
		return false
	}
	w.seen[o] = true
	return true
}

// save copies what is in a place, and all that it refers to.
func (w *walker) save(place reflect.Value) {
	if traitsOf(place.Type()).hasSkipped {
		for _, field := range fieldsOf(place) {
			w.save(field)
		}
		return
	}
	w.values = append(w.values, saved{place, copyOf(place)})
	w.follow(place)
}

// follow saves all that a value refers to.
func (w *walker) follow(v reflect.Value) {
	if !v.IsValid() || !traitsOf(v.Type()).hasReferences {
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		if w.isNew(v, 0) {
			w.save(v.Elem())
		}
	case reflect.Interface:
		w.follow(v.Elem())
	case reflect.Struct:
		for _, field := range fieldsOf(v) {
			w.follow(field)
		}
	case reflect.Array:
		w.followElements(v)
	case reflect.Slice:
		// The length is fixed now, since the field that holds the slice may change.
		if slice := v.Slice(0, v.Len()); v.Len() > 0 && w.isNew(slice, v.Len()) {
			copied := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
			reflect.Copy(copied, slice)
			w.elements = append(w.elements, saved{slice, copied})
			w.followElements(slice)
		}
	case reflect.Map:
		if w.isNew(v, 0) {
			entries, copied := reflect.ValueOf(v.Interface()), reflect.MakeMapWithSize(v.Type(), v.Len())
			copyEntries(copied, entries)
			w.maps = append(w.maps, saved{entries, copied})
			for _, value := range entries.Seq2() {
				w.follow(value)
			}
		}
	}
}

func (w *walker) followElements(v reflect.Value) {
	if traitsOf(v.Type().Elem()).hasReferences {
		for _, element := range v.Seq2() {
			w.follow(element)
		}
	}
}

// fieldsOf returns the fields of a struct that are not skipped, in a form that can be read and set even if they are not exported.
func fieldsOf(v reflect.Value) (fields []reflect.Value) {
	if !v.CanAddr() { // as in an interface or a map
		v = copyOf(v)
	}
	for _, i := range traitsOf(v.Type()).fields {
		field := v.Field(i)
		fields = append(fields, reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem())
	}
	return fields
}

// traits are what a snapshot needs to know about a type.
type traits struct {
	// hasReferences is set if a value may refer to others. hasSkipped is set for a struct with a skipped field at any depth.
	hasReferences, hasSkipped bool
	// fields has the indexes of a struct's fields that are not skipped.
	fields []int
}

var knownTraits sync.Map // of reflect.Type to *traits

func traitsOf(t reflect.Type) *traits {
	if known, found := knownTraits.Load(t); found {
		return known.(*traits)
	}
	found := new(traits)
	switch t.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map:
		found.hasReferences = true
	case reflect.Array:
		found.hasReferences = traitsOf(t.Elem()).hasReferences
	case reflect.Struct:
		for i := range t.NumField() {
			if t.Field(i).Tag.Get("snapshot") == "-" {
				found.hasSkipped = true
				continue
			}
			inner := traitsOf(t.Field(i).Type)
			found.fields = append(found.fields, i)
			found.hasReferences, found.hasSkipped = found.hasReferences || inner.hasReferences, found.hasSkipped || inner.hasSkipped
		}
	}
	knownTraits.Store(t, found)
	return found
}
