package wokwi

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"tetris/internal/led/part"
)

func (d *diagram) tft(e *element, p *entry) error {
	pins, err := d.pins(e)
	p.line = e.kind.Name + pins + rotation(e)
	return err
}

// pixelsOf returns the size of one part that is made of WS2812s.
func pixelsOf(e *element) (cols, rows int, err error) {
	number := func(name, usual string) int {
		text := cmp.Or(e.attr(name), usual)
		n, parseErr := strconv.Atoi(text)
		if parseErr != nil || n < 1 || n > part.MaxWS2812Chain {
			err = fmt.Errorf("the %s of %.40s, %.40q, is not a whole number from 1 to %d", name, e.ID, text, part.MaxWS2812Chain)
		}
		return n
	}
	switch e.Type {
	case "wokwi-neopixel":
		cols, rows = 1, 1
	case "wokwi-led-strip":
		cols, rows = number("pixels", "8"), 1
	case ringType:
		cols, rows = number("pixels", "16"), 1
	default:
		cols, rows = number("cols", "8"), number("rows", "8")
	}
	return cols, rows, err
}

const ringType = "wokwi-led-ring"

// pixelLine is the parts of a chain that stand side by side.
type pixelLine struct {
	first, last *element
	cols, rows  int
}

// runsLeft reports whether the line starts at its right end.
func (l pixelLine) runsLeft() bool {
	if l.first == l.last {
		return l.rows == 1 && l.first.degrees() == 2*part.QuarterTurn
	}
	return numberOf(l.last.Left) < numberOf(l.first.Left)
}

// neopixels makes one chain of single LEDs, strips, rings and matrices. Equal lines of them that
// are placed one below another are the rows of a matrix.
func (d *diagram) neopixels(e *element, p *entry) error {
	const pixelHeight = 10 // less than an LED, in Wokwi's pixels
	chain := d.chainFrom(e, "DIN", "DOUT")
	if chain == nil {
		return nil
	}
	pins, err := d.pins(e)
	if err != nil {
		return err
	}
	var lines []pixelLine
	count := 0
	for _, link := range chain {
		cols, rows, err := pixelsOf(link)
		if err != nil {
			return err
		}
		count += cols * rows
		if last := len(lines) - 1; last >= 0 && rows == 1 && lines[last].rows == 1 && math.Abs(numberOf(link.Top)-numberOf(lines[last].first.Top)) < pixelHeight {
			lines[last].last, lines[last].cols = link, lines[last].cols+cols
		} else {
			lines = append(lines, pixelLine{link, link, cols, rows})
		}
	}
	folding, isAsPlaced := foldingOf(lines)
	if !isAsPlaced {
		folding = part.Folding{Width: count, Height: 1}
	}
	if !isAsPlaced || slices.ContainsFunc(chain, func(link *element) bool { return link.Type == ringType }) {
		p.note("has its LEDs shown in straight lines, not as they are placed")
	}
	p.line = "ws2812" + pins + folding.Settings()
	if len(chain) == 1 && !folding.Start.Right {
		p.line += rotation(e)
	}
	return nil
}

// foldingOf reports whether some lines make one rectangle that a chain can be folded into.
func foldingOf(lines []pixelLine) (f part.Folding, fits bool) {
	first := lines[0]
	isSerpentine := func(l pixelLine) bool { return l.rows > 1 && l.first.attr("layout") == "serpentine" }
	f = part.Folding{Width: first.cols, Height: first.rows * len(lines), Path: part.Path{Snakes: isSerpentine(first)}, Start: part.Corner{Right: first.runsLeft()}}
	if len(lines) > 1 && first.rows == 1 {
		f.Path.Snakes = lines[1].runsLeft() != first.runsLeft()
		f.Start.Bottom = numberOf(lines[1].first.Top) < numberOf(first.first.Top)
	}
	for i, l := range lines[1:] {
		drop := numberOf(l.first.Top) - numberOf(lines[i].first.Top)
		turns := l.runsLeft() != lines[i].runsLeft() || isSerpentine(l) && l.rows%2 == 0
		if l.cols != first.cols || l.rows != first.rows || drop == 0 || (drop < 0) != f.Start.Bottom || turns != f.Path.Snakes {
			return f, false
		}
	}
	return f, true
}
