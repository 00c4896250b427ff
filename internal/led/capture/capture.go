// Package capture plays a logic analyser's file into the model of a chip,
// to show what the real one displayed.
package capture

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"tetris/internal/led/board"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
	"tetris/internal/led/vcd"
)

// End stands for the end of a capture, whenever that is.
const End sim.Time = math.MaxInt64

// batch is how many changes are read at once. The first batch is also the
// sample from which a chain's length is judged.
const batch = 32 << 10

// Options say what was on the other end of the wires.
type Options struct {
	Chip *part.Kind
	// Board, unless nil, is the simulated board whose names and notation apply.
	Board *board.Board
	// Chain is the number of chips, or 0 to judge it from the first frames.
	Chain int
	// Panel is a colour screen's glass, or nil to guess it.
	Panel *part.Panel
	// Layout and Rotate are as in the grammar of parts, or empty. With neither, modules stand as
	// on the matrix board, and shift registers are taken for a matrix if they seem to scan one.
	Layout, Rotate string
	// Settings are any others of the part.
	Settings []Setting
	// Pins name the signals that are not to be found by their usual names.
	Pins []Pin
	// Awake starts the chip as a usual set-up would have left it.
	Awake bool
	// OnWarning, if set, is told of each protocol fault.
	OnWarning func(sim.Warning)
}

// Capture is a file being played into a display.
type Capture struct {
	Display
	// Notes tell of what had to be assumed about the file.
	Notes []string

	kernel   sim.Kernel
	hardware *part.Hardware
	reader   *captureFile
	// lines are indexed by the number under which the reader reports them.
	lines []line
	// changes[next:] are read but not played. err, if set, is the error that follows them.
	changes []vcd.Change
	next    int
	err     error
	// pending has a bit for each line that the current time stamp has changed.
	pending uint16
	begun   bool
}

// line is a wire and the bit of the file that drives it.
type line struct {
	wire   *sim.Wire
	source source
	role   part.Role
	level  sim.Level
	// unknown is set while the file has given the line nothing but x or z.
	unknown bool
}

// Open reads the start of a file and wires its signals to a display. The name is for messages.
func Open(in io.Reader, name string, o Options) (*Capture, error) {
	reader, err := openFile(in, name)
	if err != nil {
		return nil, err
	}
	c := &Capture{Notes: reader.Notes, reader: reader, changes: make([]vcd.Change, 0, batch+maxLines)}
	c.kernel.OnWarning = o.OnWarning
	if c.Display, err = c.wire(o); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return c, nil
}

// Now is the time that playing has reached.
func (c *Capture) Now() sim.Time { return c.kernel.Now() }

// Start is the file's first time stamp.
func (c *Capture) Start() sim.Time { return c.reader.Start() }

// StillClocks names the clock signals, if the whole file has been played and no clock has ever risen.
func (c *Capture) StillClocks() (names []string) {
	if _, more := c.Next(); more || c.hardware.BusBits() > 0 {
		return nil
	}
	for _, l := range c.lines {
		if isClock(l.role) {
			names = append(names, l.source.name)
		}
	}
	return names
}

// ClockPin is the name of the first chip's clock pin.
func (c *Capture) ClockPin() string {
	chip := c.hardware.Chips[0]
	for _, pin := range chip.Kind.Pins {
		if isClock(pin.Role) && chip.Pins[pin.Name] != "" {
			return pin.Name
		}
	}
	return part.CLK.Name
}

func isClock(role part.Role) bool {
	return role == part.Clock || role == part.I2CClock || role == part.Strobe
}

// Next gives the time of the first change still to be played. If there is none
// it gives the file's last time stamp, and false.
func (c *Capture) Next() (sim.Time, bool) {
	if c.next == len(c.changes) && !c.readMore() {
		return c.reader.Now(), false
	}
	return c.changes[c.next].At, true
}

func (c *Capture) readMore() bool {
	if c.err != nil {
		return false
	}
	c.changes, c.err = c.reader.Read(c.changes[:0], batch)
	c.next = 0
	return len(c.changes) > 0
}

// PlayUntil plays all that falls before t, as sim.Processor.RunUntil does, and moves
// time on to t. It fails only if the file is damaged before then.
func (c *Capture) PlayUntil(t sim.Time) error {
	if err := c.playBefore(t); err != nil {
		return err
	}
	if t == End {
		t = c.reader.Now()
	}
	c.kernel.AdvanceTo(t)
	return nil
}

// playBefore leaves the time at that of the last change that it plays.
func (c *Capture) playBefore(t sim.Time) error {
	for c.next < len(c.changes) || c.readMore() {
		change := c.changes[c.next]
		if change.At >= t {
			break
		}
		c.next++
		// A second change of a line at one time stamp is a pulse, and must not be lost.
		if change.First || c.pending>>change.Probe&1 != 0 {
			c.applyPending()
		}
		c.kernel.AdvanceTo(change.At)
		c.lines[change.Probe].level = change.Level
		c.pending |= 1 << change.Probe
	}
	c.applyPending()
	if reached, more := c.Next(); !more && reached < t && !errors.Is(c.err, io.EOF) {
		if reached > c.Start() {
			return fmt.Errorf("%w\nthe capture is sound up to %v, which --at can show", c.err, reached)
		}
		return c.err
	}
	return nil
}

// Chips lists the kinds of part that a capture can be played into.
func Chips() []*part.Kind {
	return slices.DeleteFunc(slices.Clone(part.Kinds), func(k *part.Kind) bool { return !k.IsChip() })
}

// ChipNames lists the Chips for a message.
func ChipNames() string {
	chips := Chips()
	last := len(chips) - 1
	return list(chips[:last], ", ", (*part.Kind).String) + " or " + chips[last].Name
}

// ParseChip reads a chip's name.
func ParseChip(name string) (*part.Kind, error) {
	if kind := part.Find(name); kind != nil && kind.IsChip() {
		return kind, nil
	}
	return nil, fmt.Errorf("there is no chip %q; choose %s", name, ChipNames())
}

// BoardOptions gives the options for a capture of one of the simulated boards.
func BoardOptions(m *board.Board) Options {
	chips := m.Circuit.Chips() // a board has a display, and so a chip
	o := Options{Board: m, Chip: chips[0].Kind}
	if len(chips) == 1 {
		o.Chain = chips[0].Chain()
	}
	if screen, ok := chips[0].Options.(*part.TFTOptions); ok {
		o.Panel = new(screen.Panel)
	}
	return o
}
