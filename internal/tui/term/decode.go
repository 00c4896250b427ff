package term

import (
	"bytes"
	"cmp"
	"image"
	"slices"
	"time"
	"unicode"
	"unicode/utf8"

	"tetris/internal/tui"
)

const (
	esc = 0x1b

	// escWait is how long a lone ESC may still become an arrow key. A slow link
	// can split the two, and Esc exits the game.
	escWait = 200 * time.Millisecond
	// sequenceWait is how long the rest of a begun sequence or paste may take.
	sequenceWait = time.Second
	// maxSequence bounds what is held back while waiting for a sequence's end.
	maxSequence = 128
	// maxPaste is how many bytes of a paste are kept, which is enough for a line.
	maxPaste = 256

	// Nobody types floodLength characters between two reads: that is a paste in
	// a terminal that does not mark pastes.
	floodLength = 512
	// PasteQuiet is how long input must pause before an unmarked paste counts as ended.
	PasteQuiet = 250 * time.Millisecond

	pasteEnd           = "\x1b[201~"
	backgroundReply    = "\x1b]11;"
	kittyGraphicsReply = "\x1b_G"
)

type eventKind uint8

const (
	keyEvent eventKind = iota
	focusLost
	pasteEvent
	cursorReport          // value is the column, from 1
	backgroundReport      // value is the brightness, from 0 to 255
	alternateScrollReport // value is as in DECRPM
	attributesReport      // every terminal gives this answer, and it ends a round of queries; value is sixelAttribute or 0
	kittyGraphicsReport   // the terminal can show kitty graphics
	sixelColorsReport     // value is the number of colour registers
	cellSizeReport        // size is in pixels
)

// event is a key, a paste, a loss of focus or the answer to a query.
type event struct {
	kind  eventKind
	key   tui.Key
	value int
	text  string
	size  image.Point
}

// decoder turns the terminal's bytes into events, however they are split.
type decoder struct {
	keyboard tui.Keyboard
	// held maps a protocol's own key numbers to the codes they were pressed as.
	held    map[int]tui.Code
	guesser layoutGuesser
	// expectsGraphicsReply is set once kitty graphics have been asked about. Until then ESC _ is only Alt and _.
	expectsGraphicsReply bool

	pending    []byte
	lastInput  time.Duration
	pasting    bool
	pasted     []byte
	floodUntil time.Duration
	// recordText decodes the text that arrives inside Windows key records.
	recordText *decoder
	surrogate  rune

	events []event
}

// feed decodes more input. The events are valid until the next call.
func (d *decoder) feed(now time.Duration, input []byte) []event {
	d.events = d.events[:0]
	d.lastInput = now
	if d.hasLoneEsc() && !d.pasting && !d.continuesEscape(input) {
		// Alt and a letter arrive together, so these were two keys.
		d.emitKey(tui.Key{Code: tui.Esc})
		d.pending = d.pending[:0]
	}
	if now < d.floodUntil || isFlood(input) {
		d.floodUntil = now + PasteQuiet
	}
	d.pending = append(d.pending, input...)
	rest := d.pending
	for len(rest) > 0 {
		n := d.next(rest)
		if n == 0 {
			break
		}
		rest = rest[n:]
	}
	d.pending = append(d.pending[:0], rest...)
	return d.events
}

// hasLoneEsc reports whether an ESC is waiting, which may be the Esc key or the start of a sequence.
func (d *decoder) hasLoneEsc() bool { return len(d.pending) == 1 && d.pending[0] == esc }

func (d *decoder) continuesEscape(input []byte) bool {
	return len(input) == 0 || input[0] == '[' || input[0] == 'O' || input[0] == ']' || input[0] == '_' && d.expectsGraphicsReply
}

func isFlood(input []byte) bool {
	for text := range bytes.SplitSeq(input, []byte{esc}) {
		if len(text) >= floodLength {
			return true
		}
	}
	return false
}

// deadline is when to stop waiting for the rest of a sequence.
func (d *decoder) deadline() time.Duration {
	switch {
	case d.hasLoneEsc():
		return d.lastInput + escWait
	case len(d.pending) > 0 || d.pasting:
		return d.lastInput + sequenceWait
	}
	return tui.Never
}

// expire gives up on an unfinished sequence once its deadline has passed.
func (d *decoder) expire(now time.Duration) []event {
	d.events = d.events[:0]
	if now < d.deadline() {
		return nil
	}
	if d.hasLoneEsc() {
		d.emitKey(tui.Key{Code: tui.Esc})
	}
	d.pending, d.pasting, d.pasted = d.pending[:0], false, nil
	return d.events
}

func (d *decoder) emit(e event) { d.events = append(d.events, e) }

func (d *decoder) emitKey(k tui.Key) {
	if k.FromInputMethod {
		d.releaseAll()
	}
	d.emit(event{key: k})
}

// next decodes one character or sequence and returns its length, or 0 if it is incomplete.
func (d *decoder) next(b []byte) int {
	switch {
	case d.pasting:
		return d.paste(b)
	case b[0] != esc:
		return d.character(b, false)
	case len(b) == 1:
		return 0
	}
	switch b[1] {
	case '[':
		return d.controlSequence(b)
	case 'O':
		return d.singleShift(b)
	case ']':
		return d.stringReply(b, backgroundReply, d.background)
	case '_':
		if d.expectsGraphicsReply {
			return d.stringReply(b, kittyGraphicsReply, d.kittyGraphics)
		}
	case esc:
		d.emitKey(tui.Key{Code: tui.Esc})
		return 1
	}
	n := d.character(b[1:], true)
	if n > 0 {
		return 1 + n
	}
	return 0
}

// paste collects pasted text up to the end mark. Pasted text never becomes keys.
func (d *decoder) paste(b []byte) int {
	text, _, ended := bytes.Cut(b, []byte(pasteEnd))
	// Hold back only what may be the start of the end mark.
	if i := bytes.LastIndexByte(b, esc); !ended && i >= 0 && bytes.HasPrefix([]byte(pasteEnd), b[i:]) {
		text = b[:i]
	}
	d.pasted = append(d.pasted, text[:min(len(text), maxPaste-len(d.pasted))]...)
	if !ended {
		return len(text)
	}
	d.emit(event{kind: pasteEvent, text: string(d.pasted)})
	d.pasting, d.pasted = false, nil
	return len(text) + len(pasteEnd)
}

func (d *decoder) character(b []byte, alt bool) int {
	if !utf8.FullRune(b) {
		return 0
	}
	r, n := utf8.DecodeRune(b)
	k := keyOfCharacter(r)
	k.Code, k.Alt = d.guesser.usKey(k.Code), alt
	pasted := d.lastInput < d.floodUntil && !k.IsControl('c')
	if r != utf8.RuneError && !pasted {
		d.emitKey(k)
	}
	return n
}

func keyOfCharacter(r rune) tui.Key {
	switch {
	case r == '\r' || r == '\n':
		return tui.Key{Code: tui.Enter}
	case r == '\t':
		return tui.Key{Code: tui.Tab}
	case r == '\b' || r == 0x7f:
		return tui.Key{Code: tui.Backspace}
	case r == esc:
		return tui.Key{Code: tui.Esc}
	case r >= 1 && r <= 26:
		return tui.Key{Code: tui.Code('a' + r - 1), Ctrl: true}
	case unicode.IsControl(r) || !utf8.ValidRune(r):
		return tui.Key{Code: tui.Unnamed}
	}
	composed := r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Bopomofo)
	return tui.Key{Code: tui.Code(unicode.ToLower(halfWidth(r))), Text: r, FromInputMethod: composed}
}

// halfWidth returns the ASCII character whose key a Chinese input method turns into r, such as ? for
// ？. Any other character is returned unchanged.
func halfWidth(r rune) rune {
	const punctuation, keys = "\u3000。、《》【】“”‘’", " ./<>[]\"\"''"
	if r >= '！' && r <= '～' {
		return r - '！' + '!'
	}
	if i := slices.Index([]rune(punctuation), r); i >= 0 {
		return rune(keys[i])
	}
	return r
}

// singleShift decodes ESC O x, the arrows of a terminal in application mode.
func (d *decoder) singleShift(b []byte) int {
	if len(b) < 3 {
		return 0
	}
	if b[2] < ' ' {
		return 2
	}
	d.emitKey(tui.Key{Code: cmp.Or(finalKeys[b[2]], tui.Unnamed)})
	return 3
}

func (d *decoder) background(colour []byte) {
	if level, ok := brightness(colour); ok {
		d.emit(event{kind: backgroundReport, value: level})
	}
}

func (d *decoder) kittyGraphics(reply []byte) {
	if bytes.HasSuffix(reply, []byte(";OK")) {
		d.emit(event{kind: kittyGraphicsReport})
	}
}

// stringReply decodes an answer that is a string with a known start, and gives the rest of the string to
// take. With any other start, ESC and the next byte are Alt and a key, and must not swallow the keys after them.
func (d *decoder) stringReply(b []byte, start string, take func([]byte)) int {
	n := min(len(b), len(start))
	if string(b[:n]) != start[:n] {
		d.emitKey(tui.Key{Code: tui.Code(b[1]), Text: rune(b[1]), Alt: true})
		return 2
	}
	for i := n; i < len(b); i++ {
		if b[i] >= ' ' && i < maxSequence {
			continue
		}
		if b[i] == esc && i+1 == len(b) {
			return 0
		}
		take(b[n:i])
		switch {
		case b[i] == '\a':
			return i + 1
		case b[i] == esc && b[i+1] == '\\':
			return i + 2
		}
		return i
	}
	return 0
}
