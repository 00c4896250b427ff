// Package picture saves images: a PNG, or an animated GIF of any length. A file
// appears only when it is complete.
package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/png"

	"tetris/internal/safefile"
)

// SavePNG writes an image to a file.
func SavePNG(path string, img image.Image) error {
	var data bytes.Buffer
	if err := png.Encode(&data, img); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return safefile.WriteFile(path, data.Bytes())
}
