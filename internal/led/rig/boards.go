package rig

import (
	"strings"
	"sync"
)

// designs lists the built-in boards.
func designs() []Design { return []Design{matrixDesign(), tftDesign(), tftGameDesign(), utttDesign()} }

var models = sync.OnceValue(func() (all []*Model) {
	for _, d := range designs() {
		m, err := New(d)
		if err != nil {
			panic(err) // a mistake in this package, which its first test meets
		}
		all = append(all, m)
	}
	return all
})

// Models lists the built-in boards. They are shared, and must not be changed.
func Models() []*Model { return models() }

// Find returns the board with a name, in any letter case.
func Find(name string) (*Model, bool) {
	for _, m := range Models() {
		if strings.EqualFold(m.Name, name) {
			return m, true
		}
	}
	return nil, false
}

// Names lists the boards for a message.
func Names() string {
	var names []string
	for _, m := range Models() {
		names = append(names, m.Name)
	}
	return strings.Join(names, ", ")
}
