package picture

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"testing"
)

func TestAPNGReadsBack(t *testing.T) {
	path, img := filepath.Join(t.TempDir(), "a.png"), colourful(1024)
	must(t, SavePNG(path, img))
	data, err := os.ReadFile(path)
	must(t, err)
	got, err := png.Decode(bytes.NewReader(data))
	must(t, err)
	if got.Bounds() != img.Rect || got.At(7, 30) != img.At(7, 30) {
		t.Errorf("%v, with %v at 7,30", got.Bounds(), got.At(7, 30))
	}
}
