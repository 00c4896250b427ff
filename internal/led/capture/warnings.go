package capture

import (
	"fmt"
	"strings"

	"tetris/internal/led/sim"
)

// shownOfEachKind is how often a fault is spelled out before it is only counted.
const shownOfEachKind = 5

// Warnings passes on the first few faults of each kind and counts the rest.
type Warnings struct {
	// Print is given each line.
	Print func(line string)
	kinds []faultKind
}

type faultKind struct {
	key   string
	count int
	last  sim.Warning
}

// Add takes a fault.
func (w *Warnings) Add(fault sim.Warning) {
	kind := w.kindOf(fault.Text)
	kind.count++
	kind.last = fault
	if kind.count <= shownOfEachKind {
		w.Print(fault.String())
	}
}

// kindOf treats faults that differ only in their numbers as alike.
func (w *Warnings) kindOf(text string) *faultKind {
	key := strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' || 'A' <= r && r <= 'F' {
			return -1
		}
		return r
	}, text)
	for i := range w.kinds {
		if w.kinds[i].key == key {
			return &w.kinds[i]
		}
	}
	w.kinds = append(w.kinds, faultKind{key: key})
	return &w.kinds[len(w.kinds)-1]
}

// Summarise prints how many faults of each kind went unshown.
func (w *Warnings) Summarise() {
	for _, kind := range w.kinds {
		if kind.count > shownOfEachKind {
			w.Print(fmt.Sprintf("%d more of a kind, the last %v", kind.count-shownOfEachKind, kind.last))
		}
	}
}
