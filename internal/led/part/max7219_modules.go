package part

import (
	"strings"

	"tetris/internal/led/sim"
)

// Layout is how a module's LEDs are wired to its MAX7219.
type Layout struct {
	Name    string
	emitter sim.Emitter
	// cols and rows are the size of a module, and gap is the number of rows between two lines of modules.
	cols, rows, gap int
	// led gives the digit and the bit that light a place, counted from the top left.
	// The bit is negative where there is no LED.
	led func(x, y int) (digit, bit int)
}

// The four kinds of 8 × 8 module, under the names that the MD_MAX72XX library gives them, generic
// modules that are chained the other way up, and the board of eight seven-segment digits.
var (
	FC16       = matrixLayout("fc16", func(x, y int) (int, int) { return y, 7 - x })
	Parola     = matrixLayout("parola", func(x, y int) (int, int) { return y, x })
	ICStation  = matrixLayout("icstation", func(x, y int) (int, int) { return 7 - y, x })
	Generic    = matrixLayout("generic", func(x, y int) (int, int) { return 7 - x, 7 - y })
	Generic180 = matrixLayout("generic180", func(x, y int) (int, int) { return x, y })
	Digits     = &Layout{
		Name: "digits", emitter: sim.Segments,
		cols: digitCount * sim.DigitCols, rows: sim.DigitRows, gap: 1, led: segmentAt,
	}
)

// layouts lists the layouts, the commonest first.
var layouts = []*Layout{FC16, Parola, ICStation, Generic, Generic180, Digits}

func matrixLayout(name string, led func(x, y int) (digit, bit int)) *Layout {
	return &Layout{Name: name, emitter: sim.LEDs, cols: 8, rows: 8, led: led}
}

func segmentAt(x, y int) (digit, bit int) {
	segment := sim.DigitShape[y*sim.DigitCols+x%sim.DigitCols]
	return digitCount - 1 - x/sim.DigitCols, strings.IndexByte("GFEDCBAP", segment)
}

func (l *Layout) String() string { return l.Name }

// places has the index of each LED in the display's picture, by chip, digit and bit. An LED that takes several
// dots, as a segment does, is listed for each. Chip 0 is at the right of its row, and the chain runs leftwards.
func (o *MAX7219Options) places() (leds []moduleLED, cols, rows int) {
	l := o.Layout
	across, pitch := o.Chain/o.Rows, l.rows+l.gap
	cols, rows = across*l.cols, o.Rows*pitch-l.gap
	for chip := range o.Chain {
		row := chip / across
		isTurned := o.Snakes && row%2 == 1 && l != Digits
		if !o.FromTop {
			row = o.Rows - 1 - row
		}
		for i := range l.cols * l.rows {
			digit, bit := l.led(i%l.cols, i/l.cols)
			x, y := (across-1-chip%across)*l.cols+i%l.cols, i/l.cols
			if isTurned {
				x, y = cols-1-x, l.rows-1-y
			}
			if bit >= 0 {
				leds = append(leds, moduleLED{(row*pitch+y)*cols + x, chip, digit, bit})
			}
		}
	}
	return leds, cols, rows
}

// moduleLED is the index of a dot in a picture, and the LED that lights it.
type moduleLED struct{ place, chip, digit, bit int }

// Arrangements implements Arranger. Parola is left out, since it is ICStation mirrored.
func (o *MAX7219Options) Arrangements() (all []Arrangement) {
	add := func(layout *Layout, rows int, fromTop, snakes bool) {
		options := &MAX7219Options{Chain: o.Chain, Rows: rows, FromTop: fromTop, Snakes: snakes, Layout: layout, Colour: o.Colour}
		leds, cols, rows := options.places()
		places := make([]int, len(leds))
		for _, led := range leds {
			places[(led.chip*digitCount+led.digit)*8+led.bit] = led.place
		}
		all = append(all, Arrangement{options, cols, rows, places})
	}
	if o.Layout == Digits {
		return nil
	}
	add(o.Layout, o.Rows, o.FromTop, o.Snakes)
	// One module in each row is the same as one row, turned.
	for rows := 1; rows <= o.Chain/2; rows++ {
		for _, layout := range []*Layout{FC16, Generic, Generic180, ICStation} {
			switch {
			case rows == 1:
				add(layout, rows, false, false)
			case o.Chain%rows == 0:
				for way := range 4 {
					add(layout, rows, way&1 != 0, way&2 != 0)
				}
			}
		}
	}
	return all
}

// Modules is the red LEDs of a chain of MAX7219s.
type Modules struct {
	chain *MAX7219Chain
	// leds are in the order of their chips.
	leds  []moduleLED
	light *sim.Light
}

// Modules lays the chain out as some options say, apart from their rotation and colour.
func (m *MAX7219Chain) Modules(o MAX7219Options) *Modules {
	o.Chain, o.Rows = len(m.chips), max(o.Rows, 1)
	leds, cols, rows := o.places()
	light := sim.NewLight(o.Layout.emitter, cols, rows)
	light.Fitted = make([]bool, len(light.Dots))
	for _, led := range leds {
		light.Fitted[led.place] = true
	}
	return &Modules{m, leds, light}
}

// Light is valid until the next call.
func (v *Modules) Light() *sim.Light {
	each := len(v.leds) / len(v.chain.chips)
	for i := range v.chain.chips {
		r := &v.chain.chips[i]
		red := r.brightness()
		var segments [digitCount]byte
		for digit := range segments {
			segments[digit] = r.segments(digit)
		}
		for _, led := range v.leds[i*each:][:each] {
			v.light.Dots[led.place].R = segments[led.digit] >> led.bit & 1 * red
		}
	}
	return v.light
}
