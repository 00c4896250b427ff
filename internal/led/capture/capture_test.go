package capture_test

import (
	"fmt"
	"image/gif"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tetris/internal/led/capture"
	"tetris/internal/led/film"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// trace builds a file whose data, clock and select have the codes d, c and s.
type trace struct {
	strings.Builder
	stamp int
}

func newTrace(scale string, names ...string) *trace {
	t := &trace{}
	fmt.Fprintf(t, "$timescale %s $end\n", scale)
	for i, name := range names {
		fmt.Fprintf(t, "$var wire 1 %c %s $end\n", "dcsefg"[i], name)
	}
	t.WriteString("$enddefinitions $end\n")
	return t
}

func matrixTrace() *trace { return newTrace("1 us", "DIN", "CLK", "CS") }

func (t *trace) step(changes string) *trace {
	fmt.Fprintf(t, "#%d %s\n", t.stamp, changes)
	t.stamp++
	return t
}

func (t *trace) bits(value uint64, n int) *trace {
	for i := n - 1; i >= 0; i-- {
		t.step(fmt.Sprintf("0c %dd", value>>i&1)).step("1c")
	}
	return t
}

func (t *trace) frame(value uint64, n int) *trace { return t.step("0s").bits(value, n).step("1s") }

// play plays a whole file, and returns the warnings too.
func play(t *testing.T, file fmt.Stringer, o capture.Options) (*capture.Capture, []string) {
	t.Helper()
	var warnings []string
	o.OnWarning = func(w sim.Warning) { warnings = append(warnings, w.String()) }
	c, err := capture.Open(strings.NewReader(file.String()), "f.vcd", o)
	if err == nil {
		err = c.PlayUntil(capture.End)
	}
	if err != nil {
		t.Fatal(err)
	}
	return c, warnings
}

func wantRegisters(t *testing.T, c *capture.Capture, want string) {
	t.Helper()
	if got := strings.Join(c.Registers(), "\n"); !strings.Contains(got, want) {
		t.Errorf("want %q in\n%s", want, got)
	}
}

var max7219 = capture.Options{Chip: part.MAX7219}

func TestChangesUnderOneStampComeInBusOrder(t *testing.T) {
	// At 1 ps the stamps differ, although the nanoseconds do not.
	for _, scale := range []string{"1 us", "1 ps"} {
		f := newTrace(scale, "DIN", "CLK", "CS").step("0d 0c 1s")
		f.step("1c 0s").bits(0x02A5>>1, 14).step("0c").step("1s 1c 1d")
		c, warnings := play(t, f, max7219)
		wantRegisters(t, c, "digits 00 A5 00")
		if warnings != nil {
			t.Error(warnings)
		}
	}
}

func TestAPulseUnderOneStampIsKept(t *testing.T) {
	c, _ := play(t, matrixTrace().step("0d 0c 1s").bits(0x0142, 16).step("0s 1s"), max7219)
	wantRegisters(t, c, "digits 42")
}

func TestHC595ClocksThatMoveTogetherActAsTied(t *testing.T) {
	f := newTrace("1 us", "SER", "SRCLK", "RCLK").step("1d 0c 0s").step("1c 1s").step("0c 0s").step("1c 1s")
	for _, pins := range [][]capture.Pin{nil, {{"clk", "SRCLK"}, {"latch", "SRCLK"}}} {
		c, _ := play(t, f, capture.Options{Chip: part.HC595, Pins: pins})
		wantRegisters(t, c, "shift 03 latch 01")
	}
}

func TestACaptureMayStartAndStopInMidFrame(t *testing.T) {
	// The tail of 0C01 must not be taken for 0401, nor the first high clock for an edge.
	f := matrixTrace().step("1d 1c 0s").bits(0x0C01, 11).step("1s").frame(0x0177, 16).step("0s").bits(0x02FF, 16)
	c, warnings := play(t, f, max7219)
	wantRegisters(t, c, "digits 77 00 00 00 00")
	if len(warnings) != 1 || !strings.Contains(warnings[0], "at 0.023 ms: MAX7219: short frame: 11 bits") {
		t.Error(warnings)
	}
}

func TestXIsAFightOnlyAfterACleanLevel(t *testing.T) {
	f := matrixTrace().step("xd xc zs").step("1c 1s").frame(0x0101, 16).step("xd").step("zc")
	if _, warnings := play(t, f, max7219); !slices.Equal(warnings, []string{"at 0.036 ms: two outputs are fighting over DIN"}) {
		t.Error(warnings)
	}
}

func TestChainIsJudgedFromMostFrames(t *testing.T) {
	f := matrixTrace().step("0d 0c 1s").frame(0, 64).frame(0, 48).bits(0, 8).frame(0, 48).frame(0, 16)
	for given, want := range map[int]int{0: 3, 2: 2} {
		if c, _ := play(t, f, capture.Options{Chip: part.MAX7219, Chain: given}); len(c.Registers()) != want {
			t.Errorf("given %d, the chain is %d", given, len(c.Registers()))
		}
	}
}

func TestPlayUntilStopsBeforeItsTimeAndBeforeDamage(t *testing.T) {
	f := matrixTrace().step("0d 0c 1s").frame(0x0142, 16).step("").step("oops")
	c, err := capture.Open(strings.NewReader(f.String()), "f.vcd", max7219)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"digits 00", "digits 42"} {
		if err := c.PlayUntil(34*sim.Microsecond + sim.Time(i)); err != nil {
			t.Fatal(err)
		}
		wantRegisters(t, c, want)
	}
	if err := c.PlayUntil(capture.End); err == nil || !strings.Contains(err.Error(), "f.vcd:42: ") {
		t.Errorf("got %v", err)
	}
}

func TestSignalsAreFoundByName(t *testing.T) {
	pins := func(text string) (all []capture.Pin) {
		for word := range strings.SplitSeq(text, ",") {
			if p, err := capture.ParsePin(word); err == nil {
				all = append(all, p)
			}
		}
		return all
	}
	for _, c := range []struct{ names, pins, fault string }{
		{names: "MOSI,SCK,CS#"},
		{names: "ser,sclk,/Load,data"},
		{names: "SPI_MOSI,SPI_CLK,nCS"},
		{names: "D0,Channel 5,LATCH,CLK", pins: "MOSI=d0,clk=Channel 5"},
		{names: "CLK,DIN,CS", pins: "din=CLK,clk=DIN"},
		{"DIN,D5,CS", "", "cannot tell which signal is clk; name it with --pin clk=SIGNAL\nsignals found: DIN, D5, CS"},
		{"DIN,CLK,CS,LOAD", "", "cs may be CS or LOAD"},
		{"DIN,CLK,CS", "clk=D9", `no one-bit signal "D9"`},
		{"DIN,CLK,CS", "dc=CS", `no pin "dc"; it has din, clk, cs`},
		{"DIN,CLK,CS", "cs=CS,load=CS", "twice"},
	} {
		f := newTrace("1 us", strings.Split(c.names, ",")...).step("0d 0c 1s").frame(0x0142, 16)
		o := capture.Options{Chip: part.MAX7219, Pins: pins(c.pins)}
		if c.fault == "" {
			played, _ := play(t, f, o)
			wantRegisters(t, played, "digits 42")
		} else if _, err := capture.Open(strings.NewReader(f.String()), "f.vcd", o); err == nil || !strings.Contains(err.Error(), c.fault) {
			t.Errorf("%v: got %v", c, err)
		}
	}
}

func TestPinsMayBeAliasesScopedOrBitsOfAVector(t *testing.T) {
	f := &trace{}
	f.WriteString(`$scope module top $end $var wire 1 c clk $end $var wire 1 ! cs $end $var wire 8 d port [7:0] $end
		$scope module led $end $var wire 1 c clk $end $var wire 1 s cs $end $upscope $end $upscope $end $enddefinitions $end `)
	f.step("0d 0c 1s").frame(0x0142, 16)
	c, _ := play(t, f, capture.Options{Chip: part.MAX7219, Pins: []capture.Pin{{"din", "port[0]"}, {"cs", "led.cs"}}})
	wantRegisters(t, c, "digits 42")
}

func TestParsePanel(t *testing.T) {
	st7735 := part.ControllerOf(part.ST7735)
	if p, err := st7735.ParsePanel(st7735.PanelName(part.Square128x128())); err != nil || p != part.Square128x128() {
		t.Errorf("got %v, %v", p, err)
	}
	for _, text := range []string{"", "big", "160x128+0+0@00", "0x1+0+0@00", "1x1+-1+0@00", "1x1+0+0@100", "1x1+0+0@00 x"} {
		if p, err := st7735.ParsePanel(text); err == nil {
			t.Errorf("%q gave %v", text, p)
		}
	}
}

func TestAGIFCutsLongPausesShort(t *testing.T) {
	f := newTrace("1 ms", "DIN", "CLK", "CS")
	f.stamp = 1e9
	f.step("0d 0c 1s").frame(0x0F01, 16)
	f.stamp = 2e9
	f.frame(0x0F00, 16).stamp = 2.1e9
	c, err := capture.Open(strings.NewReader(f.step("").String()), "f.vcd", max7219)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "a.gif")
	out, err := film.NewGIF(path)
	if err != nil {
		t.Fatal(err)
	}
	animation := c.Animate(out)
	if err := animation.PlayUntil(capture.End); err != nil {
		t.Fatal(err)
	}
	if err := animation.Close(); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(path)
	decoded, err := gif.DecodeAll(strings.NewReader(string(data)))
	if err != nil {
		t.Fatal(err)
	}
	if d := decoded.Delay; len(d) != 3 || d[0] != 4 || d[1]/100 != 10 || d[2]/100 != 10 {
		t.Errorf("the frames last %v hundredths of a second", d)
	}
}

func TestRepeatedWarningsAreCounted(t *testing.T) {
	var lines []string
	w := capture.Warnings{Print: func(line string) { lines = append(lines, line) }}
	for i := range 100 {
		w.Add(sim.Warning{At: sim.Time(i) * sim.Millisecond, Text: fmt.Sprintf("short frame %02X", i)})
	}
	w.Add(sim.Warning{Text: "asleep"})
	w.Summarise()
	want := []string{"at 4.000 ms: short frame 04", "at 0.000 ms: asleep", "95 more of a kind, the last at 99.000 ms: short frame 63"}
	if !slices.Equal(lines[4:], want) {
		t.Errorf("got %q", lines)
	}
}

func FuzzPlay(f *testing.F) {
	f.Add(newTrace("1 us", "DIN", "CLK", "CS", "DC", "RST", "OE").step("0d 0c 1s 0e 1f").frame(0x2C, 8).step("1e").frame(7, 32).String(), "ram")
	f.Add(matrixTrace().step("xd").frame(0x0F01, 16).String(), "1x1+131+161@C8")
	f.Fuzz(func(t *testing.T, text, panelText string) {
		for _, kind := range capture.Chips() {
			o := capture.Options{Chip: kind, Awake: true}
			if o.HasPanel() {
				if panel, err := part.ControllerOf(kind).ParsePanel(panelText); err == nil {
					o.Panel = &panel
				}
			}
			c, err := capture.Open(strings.NewReader(text), "f.vcd", o)
			if err == nil && c.PlayUntil(capture.End) == nil && (len(c.Text()) == 0 || len(c.Picture()) == 0) {
				t.Errorf("%s shows nothing", kind)
			}
		}
	})
}
