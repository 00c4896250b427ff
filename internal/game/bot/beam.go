package bot

import (
	"slices"

	"tetris/internal/engine"
)

// beam is one ply of a beam search: the best few positions offered, without duplicates.
type beam struct {
	nodes []node
	// hashes and values repeat those of the nodes, which are too large to scan quickly.
	hashes []uint64
	values []int32
	width  int
	// worst indexes the node to drop next, once the beam is full.
	worst int
}

func (b *beam) reset(width int) {
	b.nodes, b.hashes, b.values, b.width = b.nodes[:0], b.hashes[:0], b.values[:0], width
}

func (b *beam) empty() bool { return len(b.nodes) == 0 }

func (b *beam) best() *node { return &b.nodes[slices.Index(b.values, slices.Max(b.values))] }

// cutoff is the value that a position must beat, once the beam is full.
func (b *beam) cutoff() (value int32, full bool) {
	if len(b.values) < b.width {
		return 0, false
	}
	return b.values[b.worst], true
}

func (b *beam) offer(r *engine.Rules, n *node) {
	cutoff, full := b.cutoff()
	if full && n.value <= cutoff {
		return
	}
	var hash uint64
	if b.width > 1 {
		hash = n.hash(r)
	}
	// Transpositions, the same moves in another order, would otherwise fill the beam.
	at := slices.Index(b.hashes, hash)
	switch {
	case at >= 0 && n.value <= b.values[at]:
		return
	case at < 0 && !full:
		b.nodes, b.hashes, b.values = append(b.nodes, *n), append(b.hashes, hash), append(b.values, n.value)
	default:
		if at < 0 {
			at = b.worst
		}
		b.nodes[at], b.hashes[at], b.values[at] = *n, hash, n.value
	}
	if len(b.nodes) == b.width {
		b.worst = slices.Index(b.values, slices.Min(b.values))
	}
}

// hash covers the field, the hold and the place in the queue.
func (n *node) hash(r *engine.Rules) uint64 {
	hash := uint64(n.held) + uint64(n.next)<<8
	for _, row := range n.field[n.top:r.Height] {
		hash = (hash ^ hash>>29 ^ uint64(row)<<16) * 0x9E3779B97F4A7C15
	}
	return hash
}
