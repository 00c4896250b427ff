package sim

// RGB is a colour. Its levels are perceived brightness, not power.
type RGB struct{ R, G, B uint8 }

// Dimmed is the colour at a brightness, of which 255 is full.
func (c RGB) Dimmed(brightness uint8) RGB {
	scale := func(level uint8) uint8 { return uint8(int(level) * int(brightness) / 255) }
	return RGB{scale(c.R), scale(c.G), scale(c.B)}
}

// Hue has a bit for each strong channel: 1 for red, 2 for green and 4 for blue. It is 0 only for black.
func (c RGB) Hue() (bits int) {
	for i, channel := range [...]uint8{c.R, c.G, c.B} {
		if channel > max(c.R, c.G, c.B)/2 {
			bits |= 1 << i
		}
	}
	return bits
}

// Emitter is what a display is made of.
type Emitter uint8

const (
	// LEDs are round, with dark board between them.
	LEDs Emitter = iota
	// Pixels are square and touch.
	Pixels
	// Segments are the bars of seven-segment digits, which lie in the Light as DigitShape says.
	Segments
	// Characters are the cells of a character LCD, each CellCols × CellRows pixels, with gaps between them.
	Characters
)

// Gamut is the range of colours that a display can show.
type Gamut uint8

const (
	// OneColour is for dots that are only on or off, or brighter and dimmer.
	OneColour Gamut = iota
	// RedAndGreen is for LEDs with two dies, which make yellow together.
	RedAndGreen
	// FullColour is for dots that mix red, green and blue.
	FullColour
)

// Light is what a display gives off at one moment.
type Light struct {
	Emitter    Emitter
	Gamut      Gamut
	Cols, Rows int
	// Dots runs row by row. Black is dark.
	Dots []RGB
	// Background is the colour of a dot that is off. It is black, except on an LCD of one colour.
	Background RGB
	// Fitted, unless nil, says which places have an LED.
	Fitted []bool
	// Group, unless zero, is the side of the squares in which the LEDs are mounted.
	Group int
	// Text has the character in each cell of a character LCD, row by row.
	Text []rune
	// AsDots is set if a text picture is to have a character LCD's pixels in place of its Text.
	AsDots bool
}

// NewLight returns a dark display of one colour.
func NewLight(e Emitter, cols, rows int) *Light {
	return &Light{Emitter: e, Cols: cols, Rows: rows, Dots: make([]RGB, cols*rows)}
}

// At returns the colour at a place.
func (l *Light) At(x, y int) RGB { return l.Dots[y*l.Cols+x] }

// Set sets the colour at a place.
func (l *Light) Set(x, y int, c RGB) { l.Dots[y*l.Cols+x] = c }

// IsOn reports whether the dot at a place differs from the background.
func (l *Light) IsOn(x, y int) bool { return l.At(x, y) != l.Background }

// Has reports whether there is an LED or a pixel at a place.
func (l *Light) Has(x, y int) bool { return l.Fitted == nil || l.Fitted[y*l.Cols+x] }

// Pixel is like At, but returns black for a place past the right or bottom edge.
func (l *Light) Pixel(x, y int) RGB {
	if x >= l.Cols || y >= l.Rows {
		return RGB{}
	}
	return l.At(x, y)
}

// DigitCols and DigitRows are the size of a digit, in dots. An empty row separates two lines of digits.
const (
	DigitCols = 5
	DigitRows = 5
)

// DigitShape names the segment at each dot of a digit, with P for the point.
const DigitShape = "" +
	" AA  " +
	"F  B " +
	" GG  " +
	"E  C " +
	" DD P"

// IsColonDot reports whether a place is one of the two above a digit's point, where a colon may be fitted.
func IsColonDot(x, y int) bool {
	row := y % (DigitRows + 1)
	return x%DigitCols == DigitCols-1 && (row == 1 || row == 3)
}

// CopyFrom makes the light like another, with dots of its own. It reuses their memory.
func (l *Light) CopyFrom(other *Light) {
	dots := l.Dots[:0]
	dots = append(dots, other.Dots...)
	*l = *other
	l.Dots = dots
}
