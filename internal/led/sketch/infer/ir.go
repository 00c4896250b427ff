package infer

import (
	"math/bits"
	"slices"
	"strings"

	"tetris/internal/led/avr"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

const (
	// decoderSize is the fewest instructions that a program runs for a true frame alone.
	decoderSize = 24
	// frameTime outlasts a frame and the silence that ends it.
	frameTime = 100 * sim.Millisecond
)

// findIR looks for an input on which the program tells an NEC frame from the same pulses in another order.
func (g *guess) findIR() {
	for _, id := range g.freePins((*pin).isTested) {
		var codes []part.IRCode
		found := false
		g.experiment(func() {
			for _, m := range g.momentsOf(id) {
				r := g.findDecoder(id, m)
				if r == nil {
					return
				}
				found, codes = true, append(codes, r.codesThatAct(codes)...)
			}
		})
		switch {
		case len(codes) > 0:
			var list []string
			for _, code := range codes {
				list = append(list, code.String())
			}
			g.add("ir pin=%v codes=%s", id, strings.Join(list, ","))
			g.note("the remote has the buttons that the sketch was seen to act on")
		case found || g.isSampledForPulses(id):
			g.add("ir pin=%v", id)
			g.note("the remote is taken to be the one with 21 buttons that comes with kits")
		}
	}
}

// isSampledForPulses reports whether an interrupt reads a pin, and no other, far more often than any
// button needs. That finds a receiver which the program sets up and then ignores, or whose protocol is not NEC.
func (t *trial) isSampledForPulses(id avr.Pin) bool {
	const slowest, fewestSamples = 200 * sim.Microsecond, 1000
	isSampled := func(id avr.Pin) bool {
		p := &t.pins[id]
		return p.handlerTests > fewestSamples && sim.Time(p.handlerTests)*slowest > t.kernel.Now()-p.firstTestAt
	}
	for other := range t.pinCount {
		if isSampled(other) != (other == id) {
			return false
		}
	}
	return true
}

// remoteTrial sends pulses to a pin from one moment, and watches the program for a while.
type remoteTrial struct {
	*trial
	id    avr.Pin
	start moment
	wait  sim.Time
}

func (r *remoteTrial) send(pulses []sim.Time) path {
	r.start.Restore()
	part.NewRemote(&r.kernel, r.pins[r.id].wire).Send(pulses)
	return r.pathDuring(r.wait)
}

// findDecoder returns a trial that starts just before the program looks for a frame. It is nil if the
// program decodes none.
func (t *trial) findDecoder(id avr.Pin, m moment) *remoteTrial {
	// Only a program that listens in an interrupt can be busy with something else for long.
	const fewestPolls = 8 // fewer tests come from giving the pin an interrupt
	longestWait := frameTime
	if p := &t.pins[id]; t.isSampledForPulses(id) {
		longestWait = 64 * frameTime
	} else if isMostOf(p.handlerTests, p.tests) || p.tests < fewestPolls {
		longestWait = 4 * frameTime
	}
	m.Restore()
	t.pull(id, true)
	t.run(frameTime)
	r := &remoteTrial{trial: t, id: id, start: t.saveMoment()}
	frame := part.NECPulses(part.KitRemote[0].Frame(0))
	garbled := slices.Clone(frame)
	slices.Reverse(garbled)
	for r.wait = frameTime; r.wait <= longestWait; r.wait *= 4 {
		tests := t.pins[id].tests
		decoder := r.send(frame)
		if polls := t.pins[id].tests - tests; polls < len(frame) && tests >= fewestPolls && !isMostOf(t.pins[id].handlerTests, tests) {
			return nil // it cannot have seen the pulses
		}
		for _, other := range [][]sim.Time{nil, garbled, {frameTime / 2}} {
			if len(decoder) >= decoderSize {
				decoder = decoder.without(r.send(other))
			}
		}
		if len(decoder) >= decoderSize {
			r.skipToDecoder(frame, decoder)
			return r
		}
	}
	return nil
}

// skipToDecoder moves the trial's start on to just before the decoder runs, which keeps each try short.
func (r *remoteTrial) skipToDecoder(frame []sim.Time, decoder path) {
	longest := r.wait
	r.wait = frameTime
	r.send(frame)
	waited := frameTime
	for ; waited < longest && !slices.ContainsFunc(r.mcu.Visited(), decoder.has); waited += stepTime {
		r.run(stepTime)
	}
	r.start.Restore()
	r.run(max(waited-stepTime-frameTime, 0))
	r.start, r.wait = r.saveMoment(), 2*frameTime
}

// codesThatAct returns the codes, other than those known already, on which the program runs code that most
// codes do not reach. It tries those of kits' remotes, any that the program has, and Wokwi's, whose bits are reversed.
func (r *remoteTrial) codesThatAct(known []part.IRCode) (codes []part.IRCode) {
	var reversed []part.IRCode
	for _, code := range part.KitRemote {
		reversed = append(reversed, part.IRCode(bits.Reverse8(uint8(code))))
	}
	for _, candidates := range [][]part.IRCode{part.KitRemote, framesIn(r.program), reversed} {
		if len(codes) == 0 && (len(known) == 0 || slices.Contains(candidates, known[0])) {
			codes = r.withOwnCode(candidates)
		}
	}
	return slices.DeleteFunc(codes, func(code part.IRCode) bool { return slices.Contains(known, code) })
}

// framesIn lists the NEC frames among the numbers that a program compares with, in either order of bits. A few
// commands come first, so that some code is ignored even if every frame is acted on.
func framesIn(program *avr.Program) (codes []part.IRCode) {
	const decoys = 3
	for _, constant := range program.ComparedLongs() {
		for _, frame := range []uint32{constant, bits.Reverse32(constant)} {
			if hasAddress := frame>>16 != 0; hasAddress && uint8(frame^frame>>8) == 0xFF && len(codes) < part.MaxIRCodes-decoys {
				codes = append(codes, part.IRCode(frame))
			}
		}
	}
	if codes == nil {
		return nil
	}
	return slices.Concat(part.KitRemote[:decoys], codes)
}

func (r *remoteTrial) withOwnCode(candidates []part.IRCode) (codes []part.IRCode) {
	paths, runs := make([]path, len(candidates)), map[avr.Address]int{}
	for i, code := range candidates {
		paths[i] = r.send(part.NECPulses(code.Frame(0)))
		for _, pc := range paths[i] {
			runs[pc]++
		}
	}
	// Two buttons may share their code, as an arrow and one of the digits 2, 4, 6 and 8 often do.
	isOwn := func(pc avr.Address) bool { return runs[pc] <= 2 }
	for i, code := range candidates {
		if slices.ContainsFunc(paths[i], isOwn) {
			codes = append(codes, code)
		}
	}
	return codes
}
