package engine

// Random is the SplitMix64 generator; its value is the seed. The engine has
// its own so that a seed gives the same game on every platform and in every version.
type Random uint64

// Next returns 64 random bits.
func (r *Random) Next() uint64 {
	*r += 0x9E3779B97F4A7C15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

// Below returns a number from 0 to n-1. The bias is under n in 2⁶⁴.
func (r *Random) Below(n int) int { return int(r.Next() % uint64(n)) }
