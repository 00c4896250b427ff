package tty

import (
	"fmt"
	"time"
	"unsafe"

	"tetris/internal/tui/term"

	"golang.org/x/sys/windows"
)

var readConsoleInput = kernel32.NewProc("ReadConsoleInputW")

// A console turns a paste into presses and releases, and does not mark it.
// Nobody types pasteLength characters between two reads.
const pasteLength = 32

// inputRecord is INPUT_RECORD, with the fields of a key event. A focus event
// keeps its flag where down is.
type inputRecord struct {
	kind                        uint16
	_                           uint16
	down                        int32
	repeat, virtual, scan, char uint16
	state                       uint32
}

// recordReader turns a console's input records into the sequences of
// win32-input-mode, which the decoder knows.
type recordReader struct {
	records    [1024]inputRecord
	sequences  []byte
	pasteUntil time.Time
}

// read takes what is waiting, without blocking. The bytes are valid until the next call.
func (r *recordReader) read(in windows.Handle) ([]byte, term.Notice) {
	var n uint32
	if windows.GetNumberOfConsoleInputEvents(in, &n) != nil {
		return nil, term.QuitAsked
	}
	if n == 0 {
		return nil, 0
	}
	ok, _, _ := readConsoleInput.Call(uintptr(in),
		uintptr(unsafe.Pointer(&r.records[0])), uintptr(len(r.records)), uintptr(unsafe.Pointer(&n)))
	if ok == 0 {
		return nil, term.QuitAsked
	}
	return r.translate(time.Now(), r.records[:n])
}

func (r *recordReader) translate(now time.Time, records []inputRecord) (_ []byte, notices term.Notice) {
	pasted := now.Before(r.pasteUntil) || isPaste(records)
	if pasted {
		r.pasteUntil = now.Add(term.PasteQuiet)
	}
	r.sequences = r.sequences[:0]
	for _, e := range records {
		switch {
		case e.kind == windows.KEY_EVENT && pasted && !e.outlivesPaste():
		case e.kind == windows.KEY_EVENT:
			r.sequences = fmt.Appendf(r.sequences, "\x1b[%d;%d;%d;%d;%d;%d_", e.virtual, e.scan, e.char, e.down, e.state, e.repeat)
		// The window's menu takes the releases of held keys, just as another window does.
		case e.kind == windows.FOCUS_EVENT && e.down == 0, e.kind == windows.MENU_EVENT:
			r.sequences = append(r.sequences, "\x1b[O"...)
		case e.kind == windows.WINDOW_BUFFER_SIZE_EVENT:
			notices |= term.Resized
		}
	}
	return r.sequences, notices
}

// isPaste reports whether the records are a paste. It counts releases, so that the repeats of a held
// key never add up to a paste. The terminal's answer to a query is no paste either: it starts with an
// ESC that no key typed.
func isPaste(records []inputRecord) bool {
	typed := 0
	hasAnswer := false
	for _, e := range records {
		hasAnswer = hasAnswer || e.kind == windows.KEY_EVENT && e.virtual == 0 && e.char == '\x1b'
		if e.kind == windows.KEY_EVENT && e.down == 0 && e.char != 0 && (!hasAnswer || e.virtual != 0) {
			typed++
		}
	}
	return typed >= pasteLength
}

// outlivesPaste reports whether a record is kept even during a paste. Ctrl-C and Esc are, so that the
// player can leave, and so are releases, so that no key sticks.
func (e inputRecord) outlivesPaste() bool {
	const ctrlC = 3
	return e.down == 0 || e.char == ctrlC || e.virtual == windows.VK_ESCAPE
}
