package main

import (
	"bytes"
	"fmt"
	"image/gif"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tetris/internal/led/board"
	"tetris/internal/led/sim"
	"tetris/internal/testkit"
)

// realCapture gives the path of a file that came with a capture of real hardware.
func realCapture(t testing.TB, name string) string {
	path := filepath.Join("../../../shared/boards/captures", name)
	if _, err := os.Stat(path); err != nil {
		t.Skip("the captures of real hardware are absent")
	}
	return path
}

// recordPins runs a scenario and returns the VCD file of its pins.
func recordPins(t testing.TB, scenario string, flags ...string) string {
	path := filepath.Join(t.TempDir(), "pins.vcd")
	if r := testkit.Run(t, testkit.Command(t, program, append([]string{"run", scenario, "--vcd", path}, flags...)...)); r.Code != 0 {
		t.Fatalf("%+v", r)
	}
	return path
}

func needSigrok(t testing.TB) {
	if _, err := exec.LookPath("sigrok-cli"); err != nil {
		t.Skip("sigrok-cli is not installed")
	}
}

// sigrokSPI gives the command that lists a file's transfers, a line each.
func sigrokSPI(t testing.TB, path, pins string) *exec.Cmd {
	return testkit.Command(t, "sigrok-cli", "-I", "vcd", "-i", path, "-P", "spi:"+pins, "-A", "spi=mosi-transfer")
}

func TestDecodePrintsTheRegistersOfRealCaptures(t *testing.T) {
	for _, c := range []struct {
		name  string
		lines int
		flags []string
	}{
		{"real-max7219-x1", 2, []string{"--chip", "max7219"}},
		{"real-max7219-x4", 5, []string{"--chip", "max7219", "--chain", "4"}},
		{"real-max7219-x4", 5, []string{"--chip", "MAX7219", "--at", "1000"}},
		{"real-st7735-adafruit", 2, []string{"--chip", "st7735"}},
	} {
		stated, _ := os.ReadFile(realCapture(t, c.name+".txt"))
		r := runProgram(t, append([]string{"decode", realCapture(t, c.name+".vcd.gz"), "--registers"}, c.flags...)...)
		if r.Code != 0 || strings.Count(r.Stdout, "\n") != c.lines || !strings.Contains(string(stated), "\n"+r.Stdout) {
			t.Errorf("%s %v: %+v", c.name, c.flags, r)
		}
	}
}

func TestDecodeShowsDigitsAndWarnsOfFaults(t *testing.T) {
	r := runProgram(t, "decode", realCapture(t, "real-max7219-x1.vcd.gz"), "--chip", "max7219")
	if r.Code != 0 || !strings.Contains(r.Stdout, "[10E23 15]") || !strings.Contains(r.Stderr, "at 117.358 ms: MAX7219: short frame") {
		t.Errorf("%+v", r)
	}
}

func TestDecodeChecksThePicturesOfTheOriginalFirmware(t *testing.T) {
	pins, pictures := realCapture(t, "avr-short.vcd.gz"), realCapture(t, "avr-short.expect")
	r := runProgram(t, "decode", pins, "--chip", "max7219", "--expect", pictures)
	if r.Code != 0 || r.Stderr != "" || !strings.Contains(r.Stdout, "6 of 6 pictures match") {
		t.Errorf("%+v", r)
	}
	stated, _ := os.ReadFile(pictures)
	if r := runProgram(t, "decode", pins, "--chip", "max7219", "--at", "921"); !strings.Contains(string(stated), "at 921 expect\n"+r.Stdout+"end") {
		t.Errorf("%+v", r)
	}
}

func TestARecordedRunDecodesToTheSamePictures(t *testing.T) {
	for _, m := range board.BuiltIn() {
		t.Run(m.Name, func(t *testing.T) {
			t.Parallel()
			scenario := scenarioFiles(t, m.Name)[0]
			r := runProgram(t, "decode", recordPins(t, scenario), "--expect", scenario)
			if r.Code != 0 || r.Stderr != "" || !strings.Contains(r.Stdout, "pictures match") {
				t.Errorf("%+v", r)
			}
		})
	}
}

func TestDecodeExits1WhenAPictureDiffers(t *testing.T) {
	pins := recordPins(t, writeScenario(t, "board matrix\npieces I\n"), "--until", "300")
	pictures := writeScenario(t, "at 250 expect\n"+strings.Repeat("........\n", 32)+"end\n")
	r := runProgram(t, "decode", pins, "--chip", "max7219", "--expect", pictures)
	if r.Code != 1 || !strings.Contains(r.Stdout, "a.scn:1: ") || !strings.Contains(r.Stdout, "........   .....#..  <") {
		t.Errorf("%+v", r)
	}
}

func TestDecodeAwakeShowsACaptureThatMissedTheSetUp(t *testing.T) {
	pins := recordPins(t, writeScenario(t, "board matrix\npieces I\n"), "--from", "500", "--until", "900")
	if r := runProgram(t, "decode", pins, "--chip", "max7219"); strings.Contains(r.Stdout, "#") || !strings.Contains(r.Stderr, "--awake") {
		t.Errorf("%+v", r)
	}
	if r := runProgram(t, "decode", pins, "--chip", "max7219", "--awake"); strings.Count(r.Stdout, ".....#..") != 4 || r.Stderr != "" {
		t.Errorf("%+v", r)
	}
}

func TestDecodeSavesThePictureThatRunDoes(t *testing.T) {
	scenario := writeScenario(t, "board tft\npieces L\n")
	pins := recordPins(t, scenario, "--until", "3600", "--png", scenario+".run.png")
	r := runProgram(t, "decode", pins, "--chip", "st7735", "--png", scenario+".png", "--gif", scenario+".gif")
	if r.Code != 0 || !strings.HasPrefix(r.Stdout, "RRRRRRRRRRRR::::") || !strings.Contains(r.Stdout, "panel 160x128+0+0@60") {
		t.Fatalf("%+v", r)
	}
	want, _ := os.ReadFile(scenario + ".run.png")
	got, _ := os.ReadFile(scenario + ".png")
	if _, err := png.Decode(bytes.NewReader(got)); err != nil || !bytes.Equal(got, want) {
		t.Errorf("the pictures differ: %v", err)
	}
	saved, _ := os.ReadFile(scenario + ".gif")
	if animation, err := gif.DecodeAll(bytes.NewReader(saved)); err != nil || len(animation.Image) < 3 {
		t.Errorf("the animation lacks the dark screen, the title or the grid: %v", err)
	}
}

func TestDecodeRefusesWhatItCannotUse(t *testing.T) {
	const head = "$timescale 1 us $end $var wire 1 ! DIN $end $var wire 1 # CLK $end $var wire 1 % CS $end $enddefinitions $end\n"
	good, cut := writeScenario(t, head), writeScenario(t, head+"#0 0!\n#100 1")
	for cause, args := range map[string][]string{
		"one VCD file":                {"--chip", "max7219"},
		"say what is on the wires":    {good},
		`no chip "apa102"`:            {good, "--chip", "apa102"},
		"from 1 to 8":                 {good, "--chip", "hc595", "--chain", "9"},
		"from 1 to 64":                {good, "--chip", "max7219", "--chain", "0"},
		"--at takes":                  {good, "--chip", "max7219", "--at", "NaN"},
		"not PIN=SIGNAL":              {good, "--chip", "max7219", "--pin", "clk"},
		"only for st7735":             {good, "--chip", "max7219", "--panel", "ram"},
		"would overwrite":             {good, "--chip", "max7219", "--png", good},
		"signals found: DIN, CLK, CS": {good, "--chip", "st7735"},
		"missing.vcd":                 {"missing.vcd", "--chip", "max7219"},
		"a.scn:3: ":                   {cut, "--chip", "max7219"},
		"picture to check":            {good, "--expect", writeScenario(t, "board matrix\n")},
		"has the chip st7735":         {good, "--chip", "hc595", "--expect", scenarioFiles(t, "tft")[0]},
	} {
		if r := runProgram(t, append([]string{"decode"}, args...)...); r.Code != 2 || !strings.Contains(r.Stderr, cause) {
			t.Errorf("%s: %+v", cause, r)
		}
	}
}

func TestSigrokReadsTheSameFramesFromARecordedRun(t *testing.T) {
	needSigrok(t)
	pins := recordPins(t, writeScenario(t, "board matrix\npieces T\n"), "--until", "800")
	r := testkit.Run(t, sigrokSPI(t, pins, "clk=CLK:mosi=DIN:cs=CS"))
	var theirs []string
	for line := range strings.Lines(r.Stdout) {
		if frame := strings.TrimSpace(strings.TrimPrefix(line, "spi-1:")); frame != "" {
			theirs = append(theirs, frame)
		}
	}

	matrix, _ := board.Find("matrix")
	running := matrix.PowerOn(board.Options{Pieces: "T"})
	defer running.PowerOff()
	var ours []string
	for _, wire := range running.Wires() {
		if wire.Name == "CS" {
			wire.OnRise(func() {
				log := running.Chips[0].Traffic()
				if _, frame, _ := strings.Cut(log[len(log)-1], "  "); frame != "(0 bits)" {
					ours = append(ours, frame)
				}
			})
		}
	}
	running.RunUntil(800 * sim.Millisecond)
	if len(ours) < 10 || fmt.Sprintf("%q", ours) != fmt.Sprintf("%q", theirs) {
		t.Errorf("the chips took\n%q\nbut sigrok read\n%q\n%s", ours, theirs, r.Stderr)
	}
}

func TestSigrokReadsTheSameCommandsFromARecordedScreen(t *testing.T) {
	needSigrok(t)
	const until = 350 // milliseconds: the set-up, and then some pixels
	pins := recordPins(t, writeScenario(t, "board tft\n"), "--until", fmt.Sprint(until))
	// With DC as a second data line, each byte comes out as its DC and then its value.
	words := strings.Fields(strings.ReplaceAll(testkit.Run(t, testkit.Command(t, "sigrok-cli", "-I", "vcd:compress=10", "-i", pins,
		"-P", "spi:clk=SCK:mosi=MOSI:miso=DC:cs=CS", "-A", "spi=miso-data:mosi-data")).Stdout, "spi-1:", ""))
	var theirs [][]string
	for ; len(words) >= 2; words = words[2:] {
		if words[0] == "00" || theirs == nil {
			theirs = append(theirs, nil)
		}
		theirs[len(theirs)-1] = append(theirs[len(theirs)-1], words[1])
	}

	tft, _ := board.Find("tft")
	running := tft.PowerOn(board.Options{})
	defer running.PowerOff()
	running.RunUntil(until * sim.Millisecond)
	ours := running.Chips[0].Traffic()
	if len(ours) < 3 || len(theirs) < len(ours) {
		t.Fatalf("the chip took %d commands, and sigrok read %d", len(ours), len(theirs))
	}
	for i, command := range theirs[len(theirs)-len(ours):] {
		if command[0] == "2C" && len(command) > 1 {
			command = []string{"2C", fmt.Sprint(len(command) - 1), "bytes"}
		}
		_, got, _ := strings.Cut(ours[i], "  ")
		if withoutName := slices.Delete(strings.Fields(got), 1, 2); !slices.Equal(withoutName, command) {
			t.Errorf("the chip took %s, but sigrok read %s", got, command)
		}
	}
}
