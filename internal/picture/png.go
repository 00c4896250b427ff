package picture

import (
	"image"
	"image/png"
)

// SavePNG writes an image to a file.
func SavePNG(path string, img image.Image) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	defer f.Abort()
	// The buffer's own errors are bare, so that explain names the file once.
	if err := png.Encode(f.out, img); err != nil {
		return f.explain(err)
	}
	return f.Commit()
}
