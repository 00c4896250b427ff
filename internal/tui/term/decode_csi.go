package term

import (
	"bytes"
	"cmp"
	"image"
	"slices"
	"strconv"
	"unicode"

	"tetris/internal/tui"
)

// parameters are the numbers of a control sequence: fields separated by ";",
// each with parts separated by ":". A missing number is 0.
type parameters [6][3]int

func parseParameters(text []byte) (p parameters) {
	field, part := 0, 0
	for _, c := range text {
		switch {
		case c == ';':
			field, part = field+1, 0
		case c == ':':
			part++
		case c >= '0' && c <= '9' && field < len(p) && part < len(p[0]):
			p[field][part] = min(p[field][part]*10+int(c-'0'), unicode.MaxRune+1)
		}
	}
	return p
}

// sixelAttribute is among the device attributes of a terminal that has sixel graphics.
const sixelAttribute = 4

// findAttribute returns a device attribute if the report has it, or else 0. The first field is the
// terminal's class, and the attributes follow in rising order.
func (p parameters) findAttribute(attribute int) int {
	if slices.Contains(p[1:], [3]int{attribute}) {
		return attribute
	}
	return 0
}

// controlSequence decodes ESC [ parameters final.
func (d *decoder) controlSequence(b []byte) int {
	for i := 2; i < len(b); i++ {
		switch c := b[i]; {
		case c < ' ' || c > '~' || i >= maxSequence:
			return i // The sequence was broken off, and what follows is a key of its own.
		case c == '[' && i == 2:
			// The Linux console sends F1 as ESC [ [ A, which is no arrow.
			if len(b) == 3 {
				return 0
			}
			d.emitKey(tui.Key{Code: tui.Unnamed})
			return 4
		case c == 'M' && i == 2:
			// A mouse report in its oldest form, whose three bytes would pass for keys.
			if len(b) < len("\x1b[Mbxy") {
				return 0
			}
			return len("\x1b[Mbxy")
		case c >= '@':
			d.dispatch(b[2] >= '<' && b[2] <= '?', parseParameters(b[2:i]), c)
			return i + 1
		}
	}
	return 0
}

func (d *decoder) dispatch(private bool, p parameters, final byte) {
	const (
		pasteStart              = 200
		otherKey                = 27
		cellSize                = 6     // in an XTWINOPS report
		colorRegisters, success = 1, 0  // in an XTSMGRAPHICS report
		kittyEventsFlags        = 2 | 8 // report releases, and report every key as a sequence
	)
	switch {
	case private && final == 'u':
		if p[0][0]&kittyEventsFlags == kittyEventsFlags {
			d.keyboard = tui.KittyProtocol
		}
	case private && final == 'c':
		d.emit(event{kind: attributesReport, value: p.findAttribute(sixelAttribute)})
	case private && final == 'S' && p[0][0] == colorRegisters && p[1][0] == success:
		d.emit(event{kind: sixelColorsReport, value: p[2][0]})
	case private && final == 'y' && p[0][0] == alternateScroll:
		d.emit(event{kind: alternateScrollReport, value: p[1][0]})
	case private, final == 'I': // Mouse reports and the return of focus are ignored.
	case final == 'O':
		d.releaseAll()
		d.emit(event{kind: focusLost})
	case final == 'R':
		d.emit(event{kind: cursorReport, value: p[1][0]})
	case final == 't' && p[0][0] == cellSize:
		d.emit(event{kind: cellSizeReport, size: image.Pt(p[2][0], p[1][0])})
	case final == '_':
		d.windowsKey(p)
	case final == 'u':
		d.kittyKey(p)
	case final == '~' && p[0][0] == pasteStart:
		d.pasting = true
	case final == '~' && p[0][0] == pasteStart+1:
	case final == '~' && p[0][0] == otherKey: // xterm's modifyOtherKeys
		k := keyOfCharacter(rune(p[2][0]))
		k.Code = d.guesser.usKey(k.Code)
		d.emitWithModifiers(p[2][0], k, p[1])
	case final == '~':
		code := cmp.Or(numberedKeys[p[0][0]], tui.Unnamed)
		d.emitWithModifiers(int(code), tui.Key{Code: code}, p[1])
	default:
		code := cmp.Or(finalKeys[final], tui.Unnamed)
		d.emitWithModifiers(int(code), tui.Key{Code: code}, p[1])
	}
}

// finalKeys are the keys that a sequence names by its final byte, as in ESC [ A, and
// numberedKeys are the keys that it names by a number, as in ESC [ 3 ~.
var (
	finalKeys    = map[byte]tui.Code{'A': tui.Up, 'B': tui.Down, 'C': tui.Right, 'D': tui.Left, 'H': tui.Home, 'F': tui.End, 'M': tui.Enter}
	numberedKeys = map[int]tui.Code{1: tui.Home, 2: tui.Insert, 3: tui.Delete, 4: tui.End, 5: tui.PageUp, 6: tui.PageDown, 7: tui.Home, 8: tui.End}
)

// brightness reads a colour such as "rgb:ffff/ffff/dddd".
func brightness(colour []byte) (int, bool) {
	_, channels, _ := bytes.Cut(colour, []byte(":"))
	parts := bytes.Split(channels, []byte("/"))
	if len(parts) < 3 {
		return 0, false
	}
	sum := 0
	for i, weight := range [...]int{30, 59, 11} {
		digits := len(parts[i])
		value, err := strconv.ParseUint(string(parts[i]), 16, 16)
		if err != nil || digits > 4 {
			return 0, false
		}
		sum += weight * int(value) * 255 / (1<<(4*digits) - 1)
	}
	return sum / 100, true
}
