package sim

import "slices"

// Level is the state of a wire.
type Level uint8

// The levels, which a VCD file calls z, 0, 1 and x.
const (
	Floating Level = iota
	Low
	High
	Fighting
)

// LevelOf is High or Low.
func LevelOf(high bool) Level {
	if high {
		return High
	}
	return Low
}

// Analog is a net that carries a voltage.
type Analog struct {
	// Value runs from 0 to hal.ADCMax.
	Value uint16
}

// Wire is one digital net. It has one driver, and meets others through switches.
type Wire struct {
	Name string
	// Rises counts rising edges. On a clock, that is the bits sent.
	Rises int64

	kernel          *Kernel
	drive, level    Level
	high, pullUp    bool
	rising, falling []func()
	changing        []func()
	joined          []*Wire
	// pinPullUp is inside a processor, and weaker than a fitted resistor.
	pullDown, pinPullUp bool
	// sinks counts the chips whose open-drain outputs hold the wire low.
	sinks int
}

// Wire adds a wire, floating.
func (k *Kernel) Wire(name string) *Wire {
	w := &Wire{Name: name, kernel: k}
	k.wires = append(k.wires, w)
	return w
}

// Rail returns a wire that is tied to the supply or to ground. It is not traced.
func (k *Kernel) Rail(high bool) *Wire {
	return &Wire{kernel: k, drive: LevelOf(high), level: LevelOf(high), high: high}
}

// Wires lists the wires in the order in which they were added.
func (k *Kernel) Wires() []*Wire { return k.wires }

// Trace has f called after each change of a wire's level, before any chip
// reacts to it. While it is set, SPI sends every edge.
func (k *Kernel) Trace(f func(*Wire)) { k.trace = f }

// Traced reports whether every edge is being recorded.
func (k *Kernel) Traced() bool { return k.trace != nil }

// Level is the wire's state.
func (w *Wire) Level() Level { return w.level }

// High reports whether a chip's input reads the wire as high. A wire that floats or is fought over
// keeps its last clean level, which at power-on is low.
func (w *Wire) High() bool { return w.high }

// OnRise has f called whenever High turns true.
func (w *Wire) OnRise(f func()) { w.rising = append(w.rising, f) }

// OnFall has f called whenever High turns false.
func (w *Wire) OnFall(f func()) { w.falling = append(w.falling, f) }

// OnChange has f called whenever Level changes, even if it is only to or from Floating.
func (w *Wire) OnChange(f func()) { w.changing = append(w.changing, f) }

// Preset gives the wire a level with no edge, as at the start of a capture.
func (w *Wire) Preset(l Level) { w.drive, w.level, w.high = l, l, l == High }

// Drive sets what the wire's own driver puts out. Floating releases the wire.
func (w *Wire) Drive(l Level) {
	w.drive, w.pinPullUp = l, false
	switch {
	case l == Floating || len(w.joined) != 0:
		w.settle()
	case l != Fighting && len(w.rising)|len(w.falling)|len(w.changing) == 0 && w.kernel.trace == nil:
		// No one listens to a data line, which chips only read.
		if l == High && !w.high {
			w.Rises++
		}
		w.level, w.high = l, l == High
	default:
		w.setLevel(l)
	}
}

// PullUp fits or removes a resistor to the supply.
func (w *Wire) PullUp(fitted bool) {
	w.pullUp = fitted
	w.settle()
}

// PullDown fits or removes a resistor to ground.
func (w *Wire) PullDown(fitted bool) {
	w.pullDown = fitted
	w.settle()
}

// Sink starts or stops holding the wire low with a chip's open-drain output. That outweighs a
// pull-up, but yields to the wire's own driver, since many programs drive a bus high and ignore its answers.
func (w *Wire) Sink(low bool) {
	if low {
		w.sinks++
	} else {
		w.sinks--
	}
	w.settle()
}

// Release lets go of the wire as a processor's input does, with its own pull-up on or
// off. Fitted resistors stay, and the next Drive turns that pull-up off.
func (w *Wire) Release(pullUp bool) {
	w.drive, w.pinPullUp = Floating, pullUp
	if w.pullUp && len(w.joined) == 0 { // as on an open-drain bus, which must be quick
		w.setLevel(LevelOf(!w.pullDown && w.sinks == 0))
	} else {
		w.settle()
	}
}

// settle gives one level to the wire and to every wire that closed switches join to it.
func (w *Wire) settle() {
	var room [16]*Wire
	net := append(room[:0], w)
	level, up, down := Floating, false, false
	for i := 0; i < len(net); i++ {
		level |= net[i].drive // Low and High together are Fighting
		up, down = up || net[i].pullUp || net[i].pinPullUp, down || net[i].pullDown || net[i].sinks > 0
		for _, other := range net[i].joined {
			if !slices.Contains(net, other) {
				net = append(net, other)
			}
		}
	}
	if level == Floating && (up || down) {
		level = LevelOf(!down)
	}
	for _, member := range net {
		if member.Name != "" { // a rail keeps its level
			member.setLevel(level)
		}
	}
}

func (w *Wire) setLevel(l Level) {
	if l == w.level {
		return
	}
	w.level = l
	if w.kernel.trace != nil {
		w.kernel.trace(w)
	}
	switch l {
	case Low, High:
		w.edge(l == High)
	case Fighting:
		w.kernel.Warn("two outputs are fighting over " + w.Name)
	}
	for _, f := range w.changing {
		f()
	}
}

// edge calls the listeners, if a clean level differs from the last one.
func (w *Wire) edge(high bool) {
	if high == w.high {
		return
	}
	w.high = high
	watchers := w.falling
	if high {
		w.Rises++
		watchers = w.rising
	}
	for _, f := range watchers {
		f()
	}
}

// Switch joins two wires while it is closed.
type Switch struct {
	A, B   *Wire
	closed bool
}

// Set closes or opens the switch.
func (s *Switch) Set(closed bool) {
	if closed == s.closed {
		return
	}
	s.closed = closed
	if closed {
		s.A.joined, s.B.joined = append(s.A.joined, s.B), append(s.B.joined, s.A)
	} else {
		s.A.disconnect(s.B)
		s.B.disconnect(s.A)
	}
	s.A.settle()
	s.B.settle()
}

func (w *Wire) disconnect(other *Wire) {
	i := slices.Index(w.joined, other)
	w.joined = slices.Delete(w.joined, i, i+1)
}
