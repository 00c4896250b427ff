package capture_test

import (
	"strings"
	"testing"

	"tetris/internal/led/capture"
	"tetris/internal/led/part"
)

func TestSettingsAndSignalsChooseASmallDisplaysBusAndSize(t *testing.T) {
	for _, c := range []struct{ signals, setting, want string }{
		{"SDA SCL", "Size = 96x16", ""},
		{"MOSI SCK DC", "size=96x16", ""},
		{"MOSI SCK DC", "address=0x3D", "--set address: only a part on I2C has one"},
		{"SDA SCL", "size=1x1", `--set size: "1x1" is not one of`},
		{"SDA", "size=96x16", "cannot tell which signal is scl"},
		{"SDA SCL", "size", `"size" is not KEY=VALUE`},
	} {
		var file strings.Builder
		for name := range strings.FieldsSeq(c.signals) {
			file.WriteString("$var wire 1 " + name + " " + name + " $end\n")
		}
		var played *capture.Capture
		setting, err := capture.ParseSetting(c.setting)
		if err == nil {
			text := "$timescale 1 us $end\n" + file.String() + "$enddefinitions $end\n#0\n"
			played, err = capture.Open(strings.NewReader(text), "a.vcd", capture.Options{Chip: part.SSD1306, Settings: []capture.Setting{setting}})
		}
		switch {
		case c.want == "" && (err != nil || played.Light().Cols != 96):
			t.Errorf("%+v: the size was not taken (%v)", c, err)
		case c.want != "" && (err == nil || !strings.Contains(err.Error(), c.want)):
			t.Errorf("%+v: the error is %v", c, err)
		}
	}
}
