package term

import (
	"cmp"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"tetris/internal/tui"
)

// Bits of a Windows key record's control key state.
const (
	windowsRightAlt = 0x1
	windowsAlt      = 0x3
	windowsCtrl     = 0xC
	windowsShift    = 0x10
)

// windowsProcessKey (VK_PROCESSKEY) stands for any key that an input method has taken.
const windowsProcessKey = 0xE5

// windowsKey decodes ESC [ Vk ; Sc ; Uc ; Kd ; Cs ; Rc _, a console key record
// in win32-input-mode. The Windows device writes its records in this form too,
// so one decoder serves the console and a Linux program in Windows Terminal.
func (d *decoder) windowsKey(p parameters) {
	virtual, char, down, state := p[0][0], rune(p[2][0]), p[3][0] != 0, p[4][0]
	if virtual == 0 {
		if down {
			d.textRecord(char)
		}
		return
	}
	if virtual == windowsProcessKey && down {
		d.emitKey(tui.Key{Code: tui.Unnamed, FromInputMethod: true})
	}
	modifier, isModifier := windowsModifier(virtual)
	// Under a terminal that sends only taps, ConPTY makes up a Shift for each capital letter.
	if virtual == windowsProcessKey || isModifier && (modifier == 0 || d.keyboard == tui.Taps) {
		return
	}
	d.keyboard = tui.WindowsKeys
	k := tui.Key{Code: modifier}
	if char >= ' ' && char != 0x7f {
		k = keyOfCharacter(char)
		k.Code = d.guesser.usKey(k.Code)
	}
	k.Code = cmp.Or(virtualKeys[virtual], k.Code, tui.Unnamed)
	if virtual >= 'A' && virtual <= 'Z' {
		k.Code = tui.Code(virtual + 'a' - 'A')
	}
	if unshifted := unshiftedVirtualKey(virtual); state&windowsShift != 0 && unshifted != k.Code {
		k.Unshifted = unshifted
	}
	// Windows reports AltGr as Ctrl and right Alt; the character is what counts.
	if altGr := state&windowsRightAlt != 0 && state&windowsCtrl != 0 && k.Text != 0; !altGr {
		k.Ctrl, k.Alt = state&windowsCtrl != 0, state&windowsAlt != 0
	}
	switch _, held := d.held[virtual]; {
	case !down && d.takeInstantRelease(virtual):
		return
	case !down:
		k.Phase = tui.Release
	case held:
		k.Phase = tui.Repeat
	default:
		k.Phase = tui.Press
	}
	d.emitTracked(virtual, k)
}

// takeInstantRelease turns a press that has only just come into a tap. Under a terminal
// that reports no releases, ConPTY makes one up for every key, in the same write.
func (d *decoder) takeInstantRelease(virtual int) bool {
	code, held := d.held[virtual]
	if !held || len(d.events) == 0 {
		return false
	}
	last := &d.events[len(d.events)-1].key
	if last.Phase != tui.Press || last.Code != code {
		return false
	}
	delete(d.held, virtual)
	last.Phase, d.keyboard = tui.Tap, tui.Taps
	return true
}

// textRecord handles a record with a character and no key. That is text from an input method, or one
// byte of the terminal's answer to a query.
func (d *decoder) textRecord(char rune) {
	if utf16.IsSurrogate(char) {
		if d.surrogate == 0 {
			d.surrogate = char
			return
		}
		char = utf16.DecodeRune(d.surrogate, char)
	}
	d.surrogate = 0
	if char == 0 {
		return
	}
	if d.recordText == nil {
		d.recordText = new(decoder)
	}
	d.recordText.expectsGraphicsReply = d.expectsGraphicsReply
	d.recordText.expire(d.lastInput)
	for _, e := range d.recordText.feed(d.lastInput, utf8.AppendRune(nil, char)) {
		if e.key.Text != 0 && e.key.Code > unicode.MaxASCII {
			e.key.FromInputMethod = true
			d.releaseAll()
		}
		d.emit(e)
	}
}

// windowsModifier gives the code of Shift and Ctrl, and 0 for the other modifiers.
func windowsModifier(virtual int) (code tui.Code, isModifier bool) {
	switch virtual {
	case 0x10, 0xA0, 0xA1: // either, left and right
		return tui.Shift, true
	case 0x11, 0xA2, 0xA3:
		return tui.Ctrl, true
	case 0x12, 0xA4, 0xA5, 0x14, 0x5B, 0x5C, 0x90, 0x91: // Alt, Caps Lock, Windows, Num and Scroll Lock
		return 0, true
	}
	return 0, false
}

// unshiftedVirtualKey returns the unshifted code of a digit, or of a punctuation key that is the same
// on all layouts. For other keys it returns 0.
func unshiftedVirtualKey(virtual int) tui.Code {
	const comma, period = 0xBC, 0xBE
	switch {
	case virtual >= '0' && virtual <= '9':
		return tui.Code(virtual)
	case virtual >= comma && virtual <= period:
		return tui.Code(",-."[virtual-comma])
	}
	return 0
}

// virtualKeys has the codes of the virtual keys that are not letters, digits or punctuation.
var virtualKeys = map[int]tui.Code{
	0x08: tui.Backspace, 0x09: tui.Tab, 0x0D: tui.Enter, 0x1B: tui.Esc, 0x20: tui.Space,
	0x21: tui.PageUp, 0x22: tui.PageDown, 0x23: tui.End, 0x24: tui.Home,
	0x25: tui.Left, 0x26: tui.Up, 0x27: tui.Right, 0x28: tui.Down, 0x2D: tui.Insert, 0x2E: tui.Delete,
}
