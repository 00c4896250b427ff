package sim

// Font is a bitmap font in which a program writes on a screen.
type Font struct {
	// Cols and Rows are the size of a glyph, which has at most 64 dots. A column of background follows each glyph.
	Cols, Rows int
	// Characters has the character for each glyph. Bit 0 is the top left dot, and the rest follow in reading order.
	Characters map[uint64]rune
}
