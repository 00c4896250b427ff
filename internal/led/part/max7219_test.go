package part_test

import (
	"fmt"
	"strings"
	"testing"

	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

type modules struct {
	*bench
	*part.MAX7219Chain
	// Display is the modules on end, as on the matrix board.
	part.Display
	load *sim.Wire
}

func newModules(chain int) *modules {
	m := &modules{bench: newBench()}
	m.load = m.wire("LOAD", sim.High)
	m.MAX7219Chain = part.NewMAX7219(&m.Kernel, m.data, m.clock, m.load, chain)
	m.Display = part.Rotated(m.Modules(part.MAX7219Options{Layout: part.FC16}), 90)
	return m
}

func (m *modules) frame(words ...uint16) {
	m.load.Drive(sim.Low)
	for _, word := range words {
		m.shift(uint64(word), 16)
	}
	m.load.Drive(sim.High)
}

// each sends a frame for each word.
func (m *modules) each(words ...uint16) {
	for _, word := range words {
		m.frame(word)
	}
}

func (m *modules) digits(chip int) string {
	return strings.Join(strings.Fields(m.Registers()[chip])[3:11], " ")
}

func TestMAX7219PowersOnDarkWithOneDigit(t *testing.T) {
	m := newModules(1)
	same(t, "registers", m.Registers(),
		[]string{"chip 0 digits 00 00 00 00 00 00 00 00 decode 00 intensity 00 scanlimit 00 shutdown 00 test 00"})
	m.each(0x01FF, 0x02FF)
	same(t, "lit in shutdown", litCount(m.Light()), 0)
	m.each(0x0C01)
	same(t, "lit with one digit scanned", litCount(m.Light()), 8)
	m.each(0x0B01)
	same(t, "lit with two", litCount(m.Light()), 16)
	m.each(0x0C00)
	same(t, "lit in shutdown again", litCount(m.Light()), 0)
	m.each(0x0C01)
	same(t, "lit after shutdown", litCount(m.Light()), 16)
	m.warned(t)
}

func TestMAX7219IgnoresHighBitsAndUnusedRegisters(t *testing.T) {
	m := newModules(1)
	m.each(0xF3A5, 0x00FF, 0x0DFF, 0x0EFF)
	same(t, "registers", m.Registers(),
		[]string{"chip 0 digits 00 00 A5 00 00 00 00 00 decode 00 intensity 00 scanlimit 00 shutdown 00 test 00"})
}

func TestMAX7219LatchesTheLastBitsWhateverLoadDid(t *testing.T) {
	m := newModules(1)
	m.frame(0x0111, 0x0222)
	m.warned(t, "long frame: 32 bits")
	m.shift(0x0333, 16)
	same(t, "before LOAD rises", m.digits(0), "00 22 00 00 00 00 00 00")
	pulse(m.load)
	same(t, "shifted with LOAD high", m.digits(0), "00 22 33 00 00 00 00 00")
	m.shift(0xFF, 8) // for another device on the bus
	m.frame(0x0405)
	m.warned(t)
	m.shift(0x55, 8)
	pulse(m.load)
	same(t, "the old data became the address", m.digits(0), "00 22 33 05 55 00 00 00")
	m.warned(t, "short frame: 8 bits")
}

func TestMAX7219ChainTakesTheFirstWordFarthest(t *testing.T) {
	m := newModules(9)
	m.frame(0x0109, 0x0108, 0x0107, 0x0106, 0x0105, 0x0104, 0x0103, 0x0102, 0x0101)
	for i := range 9 {
		same(t, "digit 1", m.digits(i)[:2], fmt.Sprintf("%02X", i+1))
	}
	m.frame(0x02AA)
	same(t, "the nearest", m.digits(0)[:5], "01 AA")
	for i := 1; i < 9; i++ {
		same(t, "a stale word", m.digits(i)[:5], fmt.Sprintf("%02X 00", i))
	}
	m.warned(t, "short frame: 16 bits where the chain takes 144")
}

func TestMAX7219ModulesAreLaidOutAsOnTheMatrixBoard(t *testing.T) {
	m := newModules(2)
	m.Wake()
	m.frame(0x08C0, 0x0201)
	same(t, "light", drawn(m.Light()), "#....... #....... "+strings.Repeat("........ ", 13)+"......#.")
}

func TestMAX7219TestLightsEverythingEvenInShutdown(t *testing.T) {
	m := newModules(1)
	m.each(0x09FF, 0x0F01)
	same(t, "lit in test", litCount(m.Light()), 64)
	m.each(0x0F00)
	same(t, "lit after it", litCount(m.Light()), 0)
}

func TestMAX7219BrightnessFollowsDuty(t *testing.T) {
	m := newModules(1)
	m.each(0x0C01, 0x0B07, 0x0180)
	before := sim.RGB{}
	for _, word := range []uint16{0x0A00, 0x0A01, 0x0A07, 0x0A08, 0x0A0E, 0x0A0F, 0x0B03, 0x0B00} {
		m.each(word)
		got := m.Light().At(7, 0)
		if got.R <= before.R || got.G != 0 || got.B != 0 {
			t.Errorf("after %04X the LED went from %v to %v", word, before, got)
		}
		before = got
	}
}

func TestMAX7219DecodesCodeB(t *testing.T) {
	m := newModules(1)
	m.Wake()
	m.each(0x0901, 0x0205)
	glyphs := strings.Split("ABCDEF BC ABDEG ABCDG BCFG ACDFG ACDEFG ABC ABCDEFG ABCDFG G ADEFG BCEFG DEF ABEFG ", " ")
	for code, want := range glyphs {
		m.each(0x01F0 | uint16(code))
		got := ""
		for y, name := range ".ABCDEFG" {
			if m.Light().At(7, y).R > 0 {
				got += string(name)
			}
		}
		same(t, "segments", got, "."+want)
		text, _ := m.Digits(0)
		same(t, "text, with digit 2 undecoded", text, "      ?"+"0123456789-EHLP "[code:code+1]+".")
	}
}

func TestMAX7219TrafficKeepsTheLatestFrames(t *testing.T) {
	m := newModules(2)
	for i := range uint16(20) {
		m.wait(1500 * sim.Microsecond)
		m.frame(0x0180, i)
	}
	m.shift(0x1FF, 9)
	pulse(m.load)
	lines := m.Traffic()
	same(t, "traffic", []string{lines[0], lines[14], lines[15]},
		[]string{"9.000 ms  01 80 00 05", "30.000 ms  01 80 00 13", "30.000 ms  01 FF (9 bits)"})
}

func TestMAX7219AllocatesNothing(t *testing.T) {
	m := newModules(2)
	same(t, "allocations", testing.AllocsPerRun(50, func() { m.frame(0x0C01, 0x0C01); m.Light() }), 0)
}
