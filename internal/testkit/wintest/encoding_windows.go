package wintest

import (
	"fmt"

	"golang.org/x/sys/windows"
)

// Encoding is what a terminal sends to a pseudoconsole for a tap of a key.
type Encoding func(Key) string

// PlainVT is the encoding of a terminal that has no releases. ConPTY invents them.
func PlainVT(k Key) string {
	switch k.virtual {
	case windows.VK_UP:
		return "\x1b[A"
	case windows.VK_RIGHT:
		return "\x1b[C"
	case windows.VK_LEFT:
		return "\x1b[D"
	}
	return string(rune(k.char))
}

// Win32InputMode is the encoding of Windows Terminal: a press, and then a release.
func Win32InputMode(k Key) string {
	const format = "\x1b[%d;0;%d;%d;%d;1_" // key, scan code, character, down, modifiers, repeats
	return fmt.Sprintf(format, k.virtual, k.char, 1, k.state[0]) + fmt.Sprintf(format, k.virtual, k.char, 0, k.state[0])
}
