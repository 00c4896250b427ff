package sound

import (
	"encoding/binary"
	"math"
	"sync"

	"tetris/internal/led/sim"
)

const (
	// A step is spread over taps samples, and falls at one of phases places between two samples.
	taps, phases = 32, 128
	// cutoff is the highest frequency that is kept, as a share of the sample rate.
	cutoff = 0.42
	// leak is how much of the level is lost at each sample. That is a high-pass filter at 14 Hz, which removes DC.
	leak = 0.002
)

// impulses returns a low-pass filter's response for each phase. It is a sinc under a Blackman window, and sums to 1.
var impulses = sync.OnceValue(func() *[phases][taps]float64 {
	var all [phases][taps]float64
	for phase := range all {
		sum := 0.0
		for tap := range taps {
			x := float64(tap+1-taps/2) - (float64(phase)+0.5)/phases
			window := 0.42 + 0.5*math.Cos(2*math.Pi*x/taps) + 0.08*math.Cos(4*math.Pi*x/taps)
			all[phase][tap] = window * math.Sin(2*math.Pi*cutoff*x) / x
			sum += all[phase][tap]
		}
		for tap := range taps {
			all[phase][tap] /= sum
		}
	}
	return &all
})

// synthesizer turns steps of a level into samples. Each step is band-limited, so that neither a
// square wave's overtones nor fast PWM come back as false notes. That delays it by taps/2 samples.
type synthesizer struct {
	// taken counts the samples that take has returned, and deltas has the change of level at each later sample.
	taken  int64
	deltas []float64
	level  float64
	pcm    []byte
}

// phasesIn counts the whole phases in a time.
func phasesIn(t sim.Time) int64 {
	const perSecond = SampleRate * phases
	return int64(t/sim.Second*perSecond + t%sim.Second*perSecond/sim.Second)
}

// step changes the level at a time whose sample has not been taken. Full scale is from -1 to 1.
func (s *synthesizer) step(at sim.Time, by float64) {
	position := phasesIn(at)
	first := int(position/phases - s.taken)
	s.extend(first + taps)
	for tap, share := range &impulses()[position%phases] {
		s.deltas[first+tap] += by * share
	}
}

func (s *synthesizer) extend(samples int) {
	s.deltas = append(s.deltas, make([]float64, max(samples-len(s.deltas), 0))...)
}

// take returns the samples before a time that it has not returned yet. They are valid until the next call.
func (s *synthesizer) take(until sim.Time) []byte {
	// Arithmetic is slow on a level that has decayed to almost nothing.
	const inaudible = 1e-9
	count := int(max(phasesIn(until)/phases-s.taken, 0))
	s.extend(count)
	s.pcm = s.pcm[:0]
	for _, delta := range s.deltas[:count] {
		s.level = s.level*(1-leak) + delta
		if math.Abs(s.level) < inaudible {
			s.level = 0
		}
		s.pcm = binary.LittleEndian.AppendUint16(s.pcm, uint16(int16(min(max(s.level, -1), 1)*math.MaxInt16)))
	}
	s.deltas, s.taken = s.deltas[:copy(s.deltas, s.deltas[count:])], s.taken+int64(count)
	return s.pcm
}
