package tui

import "image"

// Display is what is known of the terminal. It can change between frames,
// as answers to queries arrive.
type Display struct {
	Size
	// Colors is 0, 8, 16, 256 or TrueColor.
	Colors int
	// ASCII is set when only ASCII characters may be drawn.
	ASCII bool
	// Wide is set where ■, arrows and other characters of ambiguous width take
	// two columns, as in Chinese, Japanese and Korean terminals.
	Wide bool
	// Narrow is set where those characters are taken to have one column. If neither Wide nor Narrow is
	// set, the drawing must suit both widths.
	Narrow bool
	// HalfBlock is the width of ▀, ▄ and █, or 0 when they cannot be used.
	HalfBlock int
	// FewGlyphs is set for a console whose font may have only the IBM PC's characters.
	FewGlyphs bool
	// Light is set for a light background.
	Light bool
	// Graphics is how the terminal takes pictures, and CellPixels is then the size of one cell.
	Graphics   Graphics
	CellPixels image.Point
	// SixelColors is how many colours a sixel image may have, or 0 if that is not known.
	SixelColors int
	// Keyboard says whether keys come with their releases, and by what means.
	Keyboard Keyboard
	// Catalog is the language of the person at the terminal, or nil for English.
	Catalog *Catalog
}

// TrueColor is Display.Colors for a terminal that takes any RGB colour.
const TrueColor = 1 << 24

// Keyboard is a way of reporting keys.
type Keyboard uint8

// Every Keyboard but Taps reports when a key is released.
const (
	Taps Keyboard = iota
	KittyProtocol
	WindowsKeys
)
