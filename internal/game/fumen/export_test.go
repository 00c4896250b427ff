package fumen

// NextField lets the tests make pages that follow from each other.
func (p *Page) NextField() Field { return p.nextField() }
