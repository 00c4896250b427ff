package sim

// Pixel is At, but that all is dark past the right and bottom edges.
func (l *Light) Pixel(x, y int) RGB {
	if x >= l.Cols || y >= l.Rows {
		return RGB{}
	}
	return l.At(x, y)
}
