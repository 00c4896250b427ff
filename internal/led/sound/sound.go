// Package sound saves what a board's buzzers play as a WAV file, from the edges on their pins.
package sound

import (
	"tetris/internal/led/sim"
	"tetris/internal/safefile"
)

const (
	// volume is the step that one buzzer's edge makes, as a share of full scale.
	volume = 0.4
	// A pin that stays high for longer than longestPulse drives an active buzzer, which makes its own
	// note. The lowest note of Arduino's tone function, 31 Hz, is high for 16 ms.
	longestPulse = 17 * sim.Millisecond
	// activeHalfPeriod gives an active buzzer the usual pitch of 2.5 kHz.
	activeHalfPeriod = 200 * sim.Microsecond
	// chunk is how much sound is worked out at a time.
	chunk = 50 * sim.Millisecond
)

// Recorder writes a WAV file as boards run. It holds only the last chunk of the sound in memory.
type Recorder struct {
	file        *safefile.Output
	synthesizer synthesizer
	// kernel is nil while no board is being listened to. offset turns its time into the sound's.
	kernel  *sim.Kernel
	offset  sim.Time
	buzzers []*buzzer
	// written is the time up to which the file has the sound.
	written sim.Time
}

// Create starts a file. Defer Abort, and call Close when the last board has run.
func Create(path string) (*Recorder, error) {
	file, err := safefile.Create(path)
	if err != nil {
		return nil, err
	}
	_, _ = file.Write(wavHeader(unknownSize)) // Close reports a failure
	return &Recorder{file: file}, nil
}

// Listen records the buzzers on some wires from now on. Their sound follows that of any earlier board.
func (r *Recorder) Listen(k *sim.Kernel, wires []*sim.Wire) {
	r.stopListening()
	r.kernel, r.offset = k, r.written-k.Now()
	for _, wire := range wires {
		b := &buzzer{synthesizer: &r.synthesizer}
		r.buzzers = append(r.buzzers, b)
		edge := func() {
			if r.kernel == k && r.now() < MaxLength {
				r.CatchUp()
				b.setPin(r.now(), wire.High())
			}
		}
		wire.OnRise(edge)
		wire.OnFall(edge)
		edge()
	}
}

func (r *Recorder) now() sim.Time { return min(max(r.kernel.Now()+r.offset, r.written), MaxLength) }

// CatchUp writes the sound that can no longer change. Each edge calls it. Call it during a silence too,
// if the next edge must not wait while all of that silence is written.
func (r *Recorder) CatchUp() {
	for r.written+chunk+longestPulse < r.now() {
		r.writeUntil(r.written + chunk)
	}
}

func (r *Recorder) writeUntil(t sim.Time) {
	for _, b := range r.buzzers {
		b.oscillate(min(t+longestPulse, r.now()))
	}
	_, _ = r.file.Write(r.synthesizer.take(t)) // Close reports a failure
	r.written = t
}

func (r *Recorder) stopListening() {
	if r.kernel == nil {
		return
	}
	r.CatchUp()
	for _, b := range r.buzzers {
		b.setPin(r.now(), false)
	}
	r.writeUntil(r.now())
	r.kernel, r.buzzers = nil, nil
}

// Close ends the sound at the board's present time, and puts the file in place.
func (r *Recorder) Close() error {
	r.stopListening()
	return r.file.CommitWithHeader(wavHeader(uint32(r.synthesizer.taken * sampleBytes)))
}

// Abort throws the file away. After Close it does nothing.
func (r *Recorder) Abort() { r.file.Abort() }

// buzzer moves a diaphragm as its pin says.
type buzzer struct {
	synthesizer        *synthesizer
	isPinHigh, isMoved bool
	// rose is when the pin last rose, and swung is when the diaphragm last moved.
	rose, swung sim.Time
}

func (b *buzzer) setPin(at sim.Time, high bool) {
	b.oscillate(at)
	if high != b.isMoved {
		b.swing(at)
	}
	b.isPinHigh, b.rose = high, at
}

// oscillate plays an active buzzer's own note up to a time, if the pin has been high for long enough by then.
func (b *buzzer) oscillate(until sim.Time) {
	for b.isPinHigh && until-b.rose >= longestPulse && b.swung+activeHalfPeriod < until {
		b.swing(b.swung + activeHalfPeriod)
	}
}

func (b *buzzer) swing(at sim.Time) {
	by := volume
	if b.isMoved {
		by = -volume
	}
	b.synthesizer.step(at, by)
	b.isMoved, b.swung = !b.isMoved, at
}
