package main

import (
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tetris/internal/testkit"
)

func decodeModule(t *testing.T, name, flags string, more ...string) testkit.Result {
	t.Helper()
	return runProgram(t, slices.Concat([]string{"decode", realCapture(t, "modules/"+name)}, strings.Fields(flags), more)...)
}

const heart = `........
.##..##.
########
########
########
.######.
..####..
...##...
`

func TestDecodeShowsWhatPublicLibrariesSent(t *testing.T) {
	const hello = `.......#...#......#.#...........
.......#...#......#.#...........
.......#...#..##..#.#..##.......
.......#####.#..#.#.#.#..#......
.......#...#.####.#.#.#..#......
.......#...#.#....#.#.#..#......
.......#...#..###.#.#..##.......
`
	for _, c := range []struct{ name, flags, want string }{
		{"hello-fc16.vcd.gz", "--chip max7219 --layout fc16", hello},
		{"hello-parola.vcd.gz", "--chip max7219 --layout parola", hello},
		{"ledcontrol-12345678.vcd", "--chip max7219 --layout digits", "[12345678]"},
		{"mux595-heart.vcd", "--chip hc595", heart},
		{"mux595-heart.vcd", "--chip hc595 --rotate 180", "...##...\n..####..\n.######.\n"},
		{"mux595-heart.vcd", "--chip hc595 --layout leds", "########\n#####.##\n"},
		{"no-clock-simavr-hwspi.vcd", "--chip max7219", "CLK never ticks"},
	} {
		if r := decodeModule(t, c.name, c.flags); r.Code != 0 || !strings.Contains(r.Stdout+r.Stderr, c.want) {
			t.Errorf("%s %s: got\n%s%s\nwant\n%s", c.name, c.flags, r.Stdout, r.Stderr, c.want)
		}
	}
	expected := writeScenario(t, "at 90 expect\n"+heart+"end\n")
	if r := decodeModule(t, "mux595-heart.vcd", "--chip hc595 --expect", expected); r.Code != 0 {
		t.Errorf("%+v", r)
	}
}

func TestDecodeShowsEachPanelGuessedOrNamed(t *testing.T) {
	const scale, margin = 4, 14
	for _, c := range []struct {
		name, panel   string
		width, height int
		red           [][2]int
	}{
		{"tft-144-rotation2.vcd", "128x128", 128, 128, [][2]int{{0, 0}, {127, 127}}},
		{"tft-ips-160x80.vcd", "160x80", 160, 80, [][2]int{{0, 0}, {159, 79}}},
		{"tft-scroll.vcd", "128x160", 128, 160, [][2]int{{0, 80}}},
	} {
		for _, flags := range []string{"", "--panel " + c.panel} {
			path := filepath.Join(t.TempDir(), "panel.png")
			decodeModule(t, c.name, "--chip st7735 "+flags, "--png", path)
			data, _ := os.ReadFile(path)
			picture, err := png.Decode(strings.NewReader(string(data)))
			if err != nil {
				t.Fatal(err)
			}
			size := picture.Bounds().Inset(margin).Size().Div(scale)
			var lit [][2]int
			for i := range size.X * size.Y {
				x, y := i%size.X, i/size.X
				if r, g, b, _ := picture.At(margin+scale*x, margin+scale*y).RGBA(); r > 0 && g+b == 0 {
					lit = append(lit, [2]int{x, y})
				} else if r+g+b > 0 {
					t.Fatalf("%s %s: (%d, %d) is neither red nor black", c.name, flags, x, y)
				}
			}
			if size.X != c.width || size.Y != c.height || !slices.Equal(lit, c.red) {
				t.Errorf("%s %s is %v, and red at %v", c.name, flags, size, lit)
			}
		}
	}
}

func TestDecodeReadsASessionThatSigrokWrote(t *testing.T) {
	needSigrok(t)
	pins := recordPins(t, writeScenario(t, "board matrix\npieces T\n"), "--until", "800")
	session := filepath.Join(t.TempDir(), "pins.sr")
	testkit.Run(t, testkit.Command(t, "sigrok-cli", "-I", "vcd", "-i", pins, "-o", session))
	got, want := runProgram(t, "decode", session, "--chip", "max7219"), runProgram(t, "decode", pins, "--chip", "max7219")
	if got.Stdout != want.Stdout || !strings.Contains(got.Stdout, "###") {
		t.Errorf("the session gives %+v, and the VCD %+v", got, want)
	}
}

func TestDecodeRefusesAMountingThatTheChipCannotHave(t *testing.T) {
	for flags, cause := range map[string]string{
		"--chip max7219 --layout matrix": `--layout: "matrix" is not one of fc16,`,
		"--chip st7735 --layout fc16":    "--layout: st7735 has no layout",
		"--chip hc595 --rotate 45":       `--rotate: "45" is not one of 0, 90,`,
	} {
		if r := runProgram(t, append([]string{"decode", "f.vcd"}, strings.Fields(flags)...)...); r.Code != 2 || !strings.Contains(r.Stderr, cause) {
			t.Errorf("%s: %+v", flags, r)
		}
	}
}
