package part

import (
	"fmt"

	"tetris/internal/led/sim"
)

// The bits of MADCTL.
const (
	MadctlMY  = 0x80
	MadctlMX  = 0x40
	MadctlMV  = 0x20
	MadctlML  = 0x10
	MadctlBGR = 0x08
)

// depth is a pixel format, numbered as in COLMOD.
type depth byte

const (
	colour12 depth = 3
	colour16 depth = 5
	colour18 depth = 6
)

func depthOf(colmod byte) depth {
	if d := depth(colmod & 7); d == colour12 || d == colour16 {
		return d
	}
	return colour18
}

// bitsSent is how many bits of the bus a pixel takes.
func (d depth) bitsSent() int { return [...]int{colour12: 12, colour16: 16, colour18: 24}[d] }

// cell is a pixel as it was sent, with its depth in the top byte. A cell that was never written is zero.
type cell uint32

func (c cell) depth() depth { return depth(c >> 24) }

// colour widens each field by repeating its high bits, so that full scale is 255.
func (c cell) colour() sim.RGB {
	field := func(shift, width int) uint8 {
		high := uint8(c>>shift) << (8 - width)
		return high | high>>width
	}
	switch c.depth() {
	case colour12:
		return sim.RGB{R: field(8, 4), G: field(4, 4), B: field(0, 4)}
	case colour16:
		return sim.RGB{R: field(11, 5), G: field(5, 6), B: field(0, 5)}
	}
	return sim.RGB{R: field(18, 6), G: field(10, 6), B: field(2, 6)}
}

func (c cell) String() string {
	return fmt.Sprintf("%0*X", c.depth().bitsSent()/4, uint32(c)&0xFFFFFF)
}

// extent is a range of addresses, with both ends included.
type extent struct{ start, end int }

func (e extent) size() int { return e.end - e.start + 1 }

func (e extent) within(whole extent) bool { return e.start <= e.end && e.end <= whole.end }

func (e extent) cutTo(whole extent) extent { return extent{e.start, min(e.end, whole.end)} }

func (e extent) including(i int) extent { return extent{min(e.start, i), max(e.end, i)} }

type window struct{ x, y extent }

func (w window) String() string {
	return fmt.Sprintf("x %d..%d y %d..%d", w.x.start, w.x.end, w.y.start, w.y.end)
}

// addresses returns the range of addresses that exist under a MADCTL.
func (r RAMSize) addresses(madctl byte) window {
	if madctl&MadctlMV != 0 {
		return window{extent{0, r.Rows - 1}, extent{0, r.Cols - 1}}
	}
	return window{extent{0, r.Cols - 1}, extent{0, r.Rows - 1}}
}

// addressMap turns an address into a place in the RAM.
type addressMap struct{ origin, stepX, stepY int }

// addressMap follows the datasheet: MX and MY mirror the RAM's own columns and rows,
// whichever of x and y MV has sent to them.
func (r *frameRAM) addressMap(madctl byte) addressMap {
	s := addressMap{0, 1, r.stride}
	if madctl&MadctlMX != 0 {
		s.origin, s.stepX = r.size.Cols-1, -1
	}
	if madctl&MadctlMY != 0 {
		s.origin, s.stepY = s.origin+(r.size.Rows-1)*r.stride, -r.stride
	}
	if madctl&MadctlMV != 0 {
		s.stepX, s.stepY = s.stepY, s.stepX
	}
	return s
}

func (s addressMap) index(x, y int) int { return s.origin + x*s.stepX + y*s.stepY }

// frameRAM is a controller's frame memory and its address counter.
type frameRAM struct {
	// cells has rows of stride cells, of which size is in use.
	cells  []cell
	stride int
	size   RAMSize
	window window
	// changed holds the index of every cell that has been written since the light was worked out.
	changed extent

	// The remaining fields describe the write or the read in progress.
	places    addressMap
	whole     window
	depth     depth
	pixelBits int
	x, y      int
	// held is the first heldBits bits of a pixel.
	held     uint32
	heldBits int
}

func newFrameRAM(whole RAMSize) frameRAM {
	return frameRAM{cells: make([]cell, whole.Cols*whole.Rows), stride: whole.Cols}
}

// begin moves the address counter to the start of the window.
func (r *frameRAM) begin(madctl byte, d depth) {
	r.places, r.whole, r.depth = r.addressMap(madctl), r.size.addresses(madctl), d
	r.x, r.y, r.held, r.heldBits, r.pixelBits = r.window.x.start, r.window.y.start, 0, 0, d.bitsSent()
}

func (r *frameRAM) write(data []byte) {
	for len(data) > 0 {
		if run := r.directPixels(len(data)); run > 0 {
			at, step := r.places.index(r.x, r.y), r.places.stepX
			r.changed = r.changed.including(at).including(at + (run-1)*step)
			for pixels := data[:2*run]; len(pixels) >= 2; pixels = pixels[2:] {
				r.cells[at] = cell(colour16)<<24 | cell(pixels[0])<<8 | cell(pixels[1])
				at += step
			}
			r.advance(run)
			data = data[2*run:]
		} else {
			r.writeByte(data[0])
			data = data[1:]
		}
	}
}

// directPixels is how many whole 16-bit pixels can go straight into the current row.
func (r *frameRAM) directPixels(bytes int) int {
	if r.depth != colour16 || r.heldBits != 0 || r.y > r.whole.y.end {
		return 0
	}
	return min(bytes/2, min(r.window.x.end, r.whole.x.end)-r.x+1)
}

func (r *frameRAM) writeByte(value byte) {
	pixelBits := r.pixelBits
	r.held = r.held<<8 | uint32(value)
	r.heldBits += 8
	if r.heldBits < pixelBits {
		return
	}
	r.heldBits -= pixelBits
	if r.x <= r.whole.x.end && r.y <= r.whole.y.end {
		at := r.places.index(r.x, r.y)
		r.cells[at], r.changed = cell(r.depth)<<24|cell(r.held>>r.heldBits), r.changed.including(at)
	}
	r.held &= 1<<r.heldBits - 1
	r.advance(1)
}

// read returns the cell at the address counter, and advances the counter.
func (r *frameRAM) read() (c cell) {
	if r.x <= r.whole.x.end && r.y <= r.whole.y.end {
		c = r.cells[r.places.index(r.x, r.y)]
	}
	r.advance(1)
	return c
}

func (r *frameRAM) advance(pixels int) {
	r.x += pixels
	if r.x > r.window.x.end {
		r.x = r.window.x.start
		r.y++
		if r.y > r.window.y.end {
			r.y = r.window.y.start
		}
	}
}

// writtenArea finds the cells that have been written: the addresses around them under
// a MADCTL, their number, and their value if they all have the same.
func (r *frameRAM) writtenArea(madctl byte) (box window, count int, common cell) {
	whole, addressMap := r.size.addresses(madctl), r.addressMap(madctl)
	box = window{extent{len(r.cells), -1}, extent{len(r.cells), -1}}
	for y := range whole.y.size() {
		for x := range whole.x.size() {
			c := r.cells[addressMap.index(x, y)]
			if c == 0 {
				continue
			}
			box = window{box.x.including(x), box.y.including(y)}
			count++
			if count == 1 {
				common = c
			} else if c != common {
				common = 0
			}
		}
	}
	return box, count, common
}

// describe sums up what has been written, by its addresses under a MADCTL.
func (r *frameRAM) describe(madctl byte) string {
	box, count, common := r.writtenArea(madctl)
	if count == 0 {
		return "written nothing"
	}
	where := box.String()
	if count < box.x.size()*box.y.size() {
		where = fmt.Sprintf("%d pixels within %v", count, box)
	}
	return fmt.Sprintf("written %s = %s (address space)%s", where, either(common == 0, "mixed", common.String()),
		either(count < r.size.Cols*r.size.Rows, "; the rest never written", ""))
}
