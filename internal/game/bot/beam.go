package bot

import (
	"slices"

	"tetris/internal/engine"
)

// beam keeps the best few of the positions that it is offered, each once.
type beam struct {
	nodes []node
	// keys and values mirror nodes, to be scanned without touching them.
	keys   []uint64
	values []int32
	width  int
	// worst indexes the node to drop next, once the beam is full.
	worst int
}

func (b *beam) reset(width int) {
	b.nodes, b.keys, b.values, b.width = b.nodes[:0], b.keys[:0], b.values[:0], width
}

func (b *beam) empty() bool { return len(b.nodes) == 0 }

func (b *beam) best() *node { return &b.nodes[slices.Index(b.values, slices.Max(b.values))] }

// bar is the value that a position must beat, once the beam is full.
func (b *beam) bar() (value int32, full bool) {
	if len(b.values) < b.width {
		return 0, false
	}
	return b.values[b.worst], true
}

func (b *beam) offer(r *engine.Rules, n *node) {
	bar, full := b.bar()
	if full && n.value <= bar {
		return
	}
	var key uint64
	if b.width > 1 {
		key = n.key(r)
	}
	// Two orders of the same moves would otherwise crowd out the rest.
	at := slices.Index(b.keys, key)
	switch {
	case at >= 0 && n.value <= b.values[at]:
		return
	case at < 0 && !full:
		b.nodes, b.keys, b.values = append(b.nodes, *n), append(b.keys, key), append(b.values, n.value)
	default:
		if at < 0 {
			at = b.worst
		}
		b.nodes[at], b.keys[at], b.values[at] = *n, key, n.value
	}
	if len(b.nodes) == b.width {
		b.worst = slices.Index(b.values, slices.Min(b.values))
	}
}

// key is a hash of the position.
func (n *node) key(r *engine.Rules) uint64 {
	key := uint64(n.held) + uint64(n.next)<<8
	for _, row := range n.field[n.top:r.Height] {
		key = (key ^ key>>29 ^ uint64(row)<<16) * 0x9E3779B97F4A7C15
	}
	return key
}
