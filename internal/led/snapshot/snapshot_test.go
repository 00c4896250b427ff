package snapshot_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"tetris/internal/led/snapshot"
)

type chip struct {
	registers [4]byte
	log       []int
	warned    map[string]*int
	peer      *chip
	model     any
	wrapped   any
	watcher   *int `snapshot:"-"`
}

type wrapper struct{ inner *int }

func newChip() *chip {
	c := &chip{registers: [4]byte{1, 2, 3, 4}, log: append(make([]int, 0, 3), 5, 6), warned: map[string]*int{"a": new(7)}, model: new(8), wrapped: wrapper{new(9)}}
	c.peer = &chip{log: []int{10}}
	c.peer.peer = c
	return c
}

func TestEveryKindOfValueComesBackAnyNumberOfTimes(t *testing.T) {
	c := newChip()
	peer := c.peer
	saved := snapshot.Take(c)
	for range 2 {
		c.registers[1], c.log[0], c.peer.log[0] = 0, 0, 0
		c.log = append(c.log, 1, 2, 3)
		*c.warned["a"], c.warned["b"] = 0, nil
		*c.model.(*int), *c.wrapped.(wrapper).inner = 0, 0
		c.peer, c.warned = nil, nil
		saved.Restore()
		if diff := cmp.Diff(newChip(), c, cmp.AllowUnexported(chip{}, wrapper{})); diff != "" || c.peer != peer {
			t.Fatalf("the chip is not as it was, in the place where it was:\n%s", diff)
		}
	}
}

func TestASkippedFieldIsLeftAlone(t *testing.T) {
	count := 1
	outer := &struct{ chip }{chip{watcher: &count}}
	saved := snapshot.Take(outer)
	count, outer.watcher, outer.registers[0] = 2, nil, 1
	saved.Restore()
	if count != 2 || outer.watcher != nil || outer.registers[0] != 0 {
		t.Errorf("the count is %d and the chip %+v", count, outer.chip)
	}
}
