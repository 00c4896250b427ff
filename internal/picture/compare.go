package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"

	"tetris/internal/textfile"
)

const maxPNGSize textfile.Limit = 16 << 20

// ComparePNG counts the pixels in which a file differs from an image. One of another size is an error.
func ComparePNG(path string, img *image.RGBA) (differing int, err error) {
	data, err := maxPNGSize.ReadFile(path)
	if err != nil {
		return 0, err
	}
	// The size comes first, since a small file can claim a huge one.
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return 0, err
	}
	size := img.Rect.Size()
	if config.Width != size.X || config.Height != size.Y {
		return 0, fmt.Errorf("the file is %d by %d pixels, not %d by %d", config.Width, config.Height, size.X, size.Y)
	}
	saved, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return 0, err
	}
	for y := range size.Y {
		for x := range size.X {
			if color.RGBAModel.Convert(saved.At(x, y)) != img.RGBAAt(img.Rect.Min.X+x, img.Rect.Min.Y+y) {
				differing++
			}
		}
	}
	return differing, nil
}
