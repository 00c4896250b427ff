package sound

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/cmplx"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"tetris/internal/led/sim"
	"tetris/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// pin is a buzzer's pin on a board of its own.
type pin struct {
	*sim.Kernel
	wire *sim.Wire
}

func listenToNewPin(r *Recorder) pin {
	k := new(sim.Kernel)
	p := pin{k, k.Wire("D8")}
	r.Listen(k, []*sim.Wire{p.wire})
	return p
}

func (p pin) hold(high bool, length sim.Time) {
	p.wire.Drive(sim.LevelOf(high))
	p.AdvanceTo(p.Now() + length)
}

// playSecond plays a square wave for a second.
func (p pin) playSecond(hertz sim.Time) {
	start := p.Now()
	for edge := range 2 * hertz {
		p.hold(edge%2 == 0, start+(edge+1)*sim.Second/(2*hertz)-p.Now())
	}
}

// record returns the samples in the file that some playing gives, from -1 to 1.
func record(t *testing.T, play func(*Recorder)) (samples []float64) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.wav")
	r, err := Create(path)
	testkit.Must(t, err)
	play(r)
	testkit.Must(t, r.Close())
	data, err := os.ReadFile(path)
	testkit.Must(t, err)
	const format = "WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x44\xAC\x00\x00\x88\x58\x01\x00\x02\x00\x10\x00data"
	size := func(at int) int { return int(binary.LittleEndian.Uint32(data[at:])) }
	if !bytes.HasPrefix(data, []byte("RIFF")) || string(data[8:40]) != format || size(4) != len(data)-8 || size(40) != len(data)-44 {
		t.Fatalf("a file of %d bytes starts with %q", len(data), data[:44])
	}
	for pair := range slices.Chunk(data[44:], 2) {
		samples = append(samples, float64(int16(binary.LittleEndian.Uint16(pair)))/math.MaxInt16)
	}
	return samples
}

// amplitude is one term of the discrete Fourier transform.
func amplitude(samples []float64, hertz float64) float64 {
	var sum complex128
	for i, sample := range samples {
		sum += cmplx.Rect(sample, 2*math.Pi*hertz*float64(i)/SampleRate)
	}
	return 2 * cmplx.Abs(sum) / float64(len(samples))
}

func peak(samples []float64) float64 { return max(slices.Max(samples), -slices.Min(samples)) }

// fundamental is the amplitude of the lowest frequency in a buzzer's square wave.
const fundamental = volume * 2 / math.Pi

func TestANoteHasItsPitchAndNeitherDCNorAliases(t *testing.T) {
	for _, hertz := range []sim.Time{31, 440, 4186} {
		samples := record(t, func(r *Recorder) { listenToNewPin(r).playSecond(hertz) })
		if got := amplitude(samples, float64(hertz)); len(samples) != SampleRate || math.Abs(got/fundamental-1) > 0.1 {
			t.Errorf("%d Hz has the amplitude %.3f in %d samples", int(hertz), got, len(samples))
		}
		// The last is where the seventh harmonic of the highest note would fold back to.
		for _, other := range []float64{0, float64(hertz) + 2, 2500, SampleRate - 7*4186} {
			if got := amplitude(samples, other); got > fundamental/50 {
				t.Errorf("%d Hz has %.4f of %g Hz", int(hertz), got, other)
			}
		}
	}
}

func TestFastPWMIsSilent(t *testing.T) {
	samples := record(t, func(r *Recorder) { listenToNewPin(r).playSecond(62500) })
	if got := peak(samples[SampleRate/2:]); got > 0.01 {
		t.Errorf("the peak is %.4f", got)
	}
}

func TestAPinHeldHighSoundsAnActiveBuzzerForJustThatLong(t *testing.T) {
	const tenth = SampleRate / 10
	samples := record(t, func(r *Recorder) {
		p := listenToNewPin(r)
		p.hold(false, 100*sim.Millisecond)
		p.hold(true, 200*sim.Millisecond)
		p.hold(false, 300*sim.Millisecond)
	})
	before, during, after := peak(samples[:tenth]), amplitude(samples[tenth:3*tenth], 2500), peak(samples[5*tenth:])
	if before != 0 || math.Abs(during/fundamental-1) > 0.02 || after != 0 {
		t.Errorf("%.4f before, %.4f during and %.4f after", before, during, after)
	}
}

func TestEachBoardFollowsTheLastAndMemoryStaysFlat(t *testing.T) {
	samples := record(t, func(r *Recorder) {
		first := listenToNewPin(r)
		first.playSecond(440)
		first.hold(true, 20*sim.Second)
		listenToNewPin(r).playSecond(880)
		first.playSecond(440)
		if held := cap(r.synthesizer.deltas); held > SampleRate/4 {
			t.Errorf("%d samples are held", held)
		}
	})
	if last := samples[21*SampleRate:]; len(last) != SampleRate || amplitude(last, 880) < 0.9*fundamental || amplitude(last, 440) > 0.01 {
		t.Errorf("the second board has %d samples, with %.3f of its note", len(last), amplitude(last, 880))
	}
}

func TestAnyEdgesOfTwoBuzzersGiveASoundOfTheRightLength(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		k := new(sim.Kernel)
		wires := []*sim.Wire{k.Wire("a"), k.Wire("b")}
		samples := record(t, func(r *Recorder) {
			r.Listen(k, wires)
			for range 20 {
				pin{k, rapid.SampledFrom(wires).Draw(rt, "wire")}.hold(rapid.Bool().Draw(rt, "high"), sim.Time(rapid.IntRange(0, 70).Draw(rt, "ms"))*sim.Millisecond)
			}
		})
		if want := int(k.Now() * SampleRate / sim.Second); len(samples) != want {
			rt.Fatalf("%d samples, want %d", len(samples), want)
		}
	})
}
