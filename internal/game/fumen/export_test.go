package fumen

// Outcome lets the tests make pages that follow from each other.
func (p *Page) Outcome() Field { return p.outcome() }
