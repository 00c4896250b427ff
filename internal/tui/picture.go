package tui

import "image"

// Graphics is a way of sending pixels to a terminal.
type Graphics uint8

// The ways. With NoGraphics a scene must draw with characters.
const (
	NoGraphics Graphics = iota
	Sixel
	KittyGraphics
)

// Picture is a drawing in real pixels, which is painted piece by piece as the pieces are sent.
// Its origin is the top left corner of its area, which it fills.
type Picture interface {
	// Update moves on to the latest state of the drawing, and calls changed with each part that now differs.
	Update(changed func(image.Rectangle))
	// Paint fills all of an image with that part of the drawing, as it was at the last Update.
	Paint(part *image.RGBA)
}

// PlacedPicture is a picture with its area. Two are equal if they are the same picture in the same place.
type PlacedPicture struct {
	Area
	Picture
}

// Place shows a picture over an area of blank cells, on a Display that has Graphics. The area must end
// two rows above the bottom of the frame, because a sixel moves the cursor below itself and could scroll the window.
func (c *Canvas) Place(a Area, p Picture) { c.Pictures = append(c.Pictures, PlacedPicture{a, p}) }
