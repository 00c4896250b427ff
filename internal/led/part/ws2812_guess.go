package part

import (
	"image"
	"math"
	"slices"

	"tetris/internal/led/sim"
)

// PulseWatcher follows the pulses on a wire, to tell whether WS2812s are on it, and how they are
// laid out. The zero value is ready for use.
type PulseWatcher struct {
	reader pulseReader
	roseAt sim.Time
	// pulses counts all pulses, and framed counts those in frames of whole LEDs with the datasheet's timing.
	pulses, framed int
	// onTime counts the pulses of the present frame that had that timing.
	onTime int
	// hasOnes is set once a frame has held both kinds of bit, which no clock does.
	hasOnes bool
	// bits is the length of the longest frame, which ended at latestAt or before.
	bits     int
	latestAt sim.Time
	// levels are the bytes of the latest picture. A picture has the hue of each LED, in the order of the chain.
	levels   []byte
	pictures [][]byte
}

// Pulse takes the next pulse on the wire.
func (w *PulseWatcher) Pulse(roseAt, fellAt sim.Time) {
	const (
		shortestPulse, longestPulse = 180 * sim.Nanosecond, 1400 * sim.Nanosecond
		// A bit takes 1.25 µs, or twice that for a WS2811 in its slow mode.
		shortestBit, longestBit = 1050 * sim.Nanosecond, 2800 * sim.Nanosecond
	)
	if w.reader.hasEnded(roseAt) {
		w.endFrame()
	}
	width, period := fellAt-roseAt, roseAt-w.roseAt
	if width >= shortestPulse && width <= longestPulse && period >= shortestBit && period <= longestBit {
		w.onTime++
		if w.reader.bytes == nil && w.reader.bits < 8 {
			w.reader.bytes = make([]byte, 0, 4*MaxWS2812Chain)
		}
	}
	w.reader.add(roseAt, fellAt)
	w.pulses, w.roseAt = w.pulses+1, roseAt
}

func (w *PulseWatcher) endFrame() {
	// A program may pause between bytes.
	if bits, sent := w.reader.bits, w.reader.bytes; (bits%24 == 0 || bits%32 == 0) && 4*w.onTime >= 3*bits && len(sent) == bits/8 {
		w.framed += bits
		w.hasOnes = w.hasOnes || slices.Max(sent) != 0 && slices.Min(sent) != 0xFF
		if bits > w.bits {
			w.bits, w.levels, w.pictures = bits, make([]byte, len(sent)), nil
		}
		if bits == w.bits {
			w.notePicture(sent)
		}
	}
	w.onTime = 0
	w.reader.restart()
}

func (w *PulseWatcher) order() string { return either(w.bits%24 == 0, "grb", "grbw") }

// notePicture keeps the picture in a frame, unless it differs from the last only by dithering.
func (w *PulseWatcher) notePicture(sent []byte) {
	tolerance, size := int(bitsIf(w.reader.fellAt-w.latestAt < ditherGap, 1)), len(w.order())
	w.latestAt = w.reader.fellAt
	if len(w.pictures) == mostPictures {
		return
	}
	picture := make([]byte, len(sent)/size)
	for led := range picture {
		kept, now := w.levels[led*size:][:size], sent[led*size:][:size]
		for i := range kept {
			if step := int(now[i]) - int(kept[i]); max(step, -step) > tolerance {
				copy(kept, now)
			}
		}
		picture[led] = byte(sim.RGB{R: kept[0], G: kept[1], B: kept[2]}.Hue()) | bitsIf(size == 4 && kept[size-1] > 0, 8)
	}
	if len(w.pictures) == 0 || !slices.Equal(picture, w.pictures[len(w.pictures)-1]) {
		w.pictures = append(w.pictures, picture)
	}
}

// ChainGuess is what a PulseWatcher has made of a wire.
type ChainGuess struct {
	Options *WS2812Options
	// IsCertain is false if every bit was the same, so that the wire may be a clock.
	IsCertain bool
	// FromPictures is set if the pictures showed how the chain is folded.
	FromPictures bool
}

// Guess ends the watch, and reports whether the wire carried frames for WS2812s. A last frame that
// was cut short is left out.
func (w *PulseWatcher) Guess(now sim.Time) (guess ChainGuess, found bool) {
	if w.reader.hasEnded(now) {
		w.endFrame()
	}
	count := w.bits / 8 / len(w.order())
	if count == 0 || count > MaxWS2812Chain || 2*w.framed < w.pulses-min(w.reader.bits, w.bits) {
		return guess, false
	}
	folding, fromPictures := likelyFolding(count, w.pictures)
	return ChainGuess{&WS2812Options{Folding: folding, Order: w.order()}, w.hasOnes, fromPictures}, true
}

// likelyFolding returns the folding under which some pictures have the most coherent shapes, and in
// which the most changes are shapes that move in one piece. If no folding stands out, a square
// number of LEDs from 64 up is taken for a square, and any other number for a strip.
func likelyFolding(count int, pictures [][]byte) (f Folding, fromPictures bool) {
	const (
		shortestSide = 4
		// A folding stands out if it explains fewestMoves more moves than a strip does, or if its
		// lines agree with their neighbours by leastPeak more than they would be with one LED more or less.
		fewestMoves, leastPeak = 3, 0.08
		// Lines that agree this well are a pattern that repeats along a strip.
		repeating = 0.98
	)
	strip := examine(Folding{Width: count, Height: 1}, pictures)
	var best evidence
	for width := shortestSide; width*shortestSide <= count; width++ {
		for _, path := range []Path{{}, {Snakes: true}} {
			if count%width != 0 {
				continue
			}
			e := examine(Folding{Width: width, Height: count / width, Path: path}, pictures)
			e.score = e.coherence + float64(e.moves)/float64(max(len(pictures), 1))
			if e.score > best.score {
				best = e
			}
		}
	}
	if best.score > 0 && best.coherence < repeating {
		peak := best.coherence - max(coherenceAt(best.Folding, -1, pictures), coherenceAt(best.Folding, 1, pictures))
		if best.moves >= strip.moves+fewestMoves || peak >= leastPeak {
			return best.upright(), true
		}
	}
	if side := int(math.Sqrt(float64(count))); side >= 8 && side*side == count {
		return Folding{Width: side, Height: side}, false
	}
	return strip.Folding, false
}

// coherenceAt is the coherence of some pictures if the lines of a folding were longer by a few LEDs.
func coherenceAt(f Folding, longer int, pictures [][]byte) float64 {
	f.Width, f.Height = f.Width+longer, f.Width*f.Height/(f.Width+longer)
	return examine(f, pictures).coherence
}

// evidence is how some pictures look under a folding in rows from the top left.
type evidence struct {
	Folding
	// coherence is the share of lit LEDs whose neighbour in the next row has the same hue.
	coherence float64
	// moves counts the changes of picture that are a move by one LED.
	moves int
	// pieceMoves and bannerMoves count the moves of small and of large shapes in each of the directions.
	pieceMoves, bannerMoves [len(directions)]int
	score                   float64
}

func examine(f Folding, pictures [][]byte) evidence {
	e, places := evidence{Folding: f}, f.places()
	before, after := make([]byte, len(places)), make([]byte, len(places))
	var lit, alike int
	for n, picture := range pictures {
		before, after = after, before
		for led, place := range places {
			after[place] = picture[led]
		}
		for i, below := range after[f.Width:] {
			if after[i] != 0 || below != 0 {
				lit, alike = lit+1, alike+int(bitsIf(after[i] == below, 1))
			}
		}
		for i := 0; n > 0 && i < len(directions); i++ {
			changed := movedBy(directions[i], f.Width, before, after)
			if changed == 0 {
				continue
			}
			e.moves++
			if changed > mostForPiece {
				e.bannerMoves[i]++
			} else if changed >= fewestForPiece {
				e.pieceMoves[i]++
			}
			break
		}
	}
	e.coherence = float64(alike) / float64(max(lit, 1))
	return e
}

// upright turns the folding so that small shapes mostly fall, or else so that large ones scroll to the left.
func (e *evidence) upright() Folding {
	f := e.Folding
	turned := Folding{Width: f.Height, Height: f.Width, Path: Path{InColumns: true, Snakes: f.Path.Snakes}}
	falls, scrolls := usualDirection(e.pieceMoves), usualDirection(e.bannerMoves)
	if sum(e.bannerMoves) > sum(e.pieceMoves) {
		falls = image.Point{}
	} else {
		scrolls = image.Point{}
	}
	switch {
	case falls == stepUp:
		f.Start.Bottom = true
	case falls.X != 0:
		f, f.Start.Bottom = turned, falls == stepLeft
	case scrolls == stepRight:
		f.Start.Right = true
	case scrolls.Y != 0:
		f, f.Start.Right = turned, scrolls == stepDown
	}
	return f
}
