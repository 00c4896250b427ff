package part

import (
	"fmt"

	"tetris/internal/led/sim"
)

// PCD8544 is the LCD of the Nokia 5110.
var PCD8544 = &Kind{
	Name: "pcd8544", Aliases: []string{"nokia5110"}, Bus: SPI, Lights: true,
	Pins:     []Pin{DIN.InWokwi("DIN"), CLK.InWokwi("CLK"), dcPin.InWokwi("DC"), CS.AsOptional().InWokwi("CE"), resetPin.InWokwi("RST")},
	Defaults: func() Options { return new(PCD8544Options) },
	Wokwi:    Wokwi{Types: []string{"wokwi-nokia-5110-screen"}, OtherTerminals: "VCC GND BL"},
}

// PCD8544Options are the options of a PCD8544.
type PCD8544Options struct{ Rotate int }

// Settings implements Options.
func (o *PCD8544Options) Settings(*Part) []Setting { return []Setting{RotateSetting(&o.Rotate)} }

// Build implements Options.
func (o *PCD8544Options) Build(h *Hardware, p Part) error {
	chip := NewPCD8544(h.Kernel)
	chip.resetInput = newResetInput(h, p, chip.reset)
	chip.connect(h, p, chip)
	h.AddChip(p, chip, Turnable(chip.glass(), o.Rotate))
	return nil
}

// The size of the RAM. A bank is eight rows, with the top row in bit 0 of each byte.
const (
	pcd8544Columns = 84
	pcd8544Banks   = 6
)

// The PCD8544's instructions, each with 0 in the bits that hold its value. Those after the
// function set depend on its bit pcdExtended.
const (
	pcdFunctionSet = 0x20
	pcdPowerDown   = 0x04
	pcdVertical    = 0x02
	pcdExtended    = 0x01

	pcdDisplayControl = 0x08
	pcdSetBank        = 0x40
	pcdSetColumn      = 0x80

	pcdTemperature = 0x04
	pcdBias        = 0x10
	pcdVoltage     = 0x80
)

// The values of the display control.
const (
	pcdBlank   = 0x00
	pcdAllOn   = 0x01
	pcdNormal  = 0x04
	pcdInverse = 0x05
)

// PCD8544Screen is a PCD8544 with its glass.
type PCD8544Screen struct {
	fourWirePort
	byteLog
	resetInput resetInput
	ram        [pcd8544Banks][pcd8544Columns]byte
	pcd8544Registers
	evidence  PCD8544Evidence
	reception reception
}

// PCD8544Evidence says how much a chip's traffic looks like a PCD8544's.
type PCD8544Evidence struct {
	// Unknown counts those among Commands that the datasheet does not have.
	Commands, Unknown int
	// WasExtended is set once the extended instructions have been chosen, and HasRun once the glass has shown the RAM.
	WasExtended, HasRun bool
}

// pcd8544Registers is all that a reset restores.
type pcd8544Registers struct {
	function, display, temperature, bias, voltage byte
	column, bank                                  int
}

// NewPCD8544 returns a chip on no wires.
func NewPCD8544(k *sim.Kernel) *PCD8544Screen {
	s := &PCD8544Screen{byteLog: byteLog{kernel: k}}
	s.reset()
	return s
}

func (s *PCD8544Screen) reset() { s.pcd8544Registers = pcd8544Registers{function: pcdPowerDown} }

// Take implements CommandChip.
func (s *PCD8544Screen) Take(value byte, isData bool) {
	if s.resetInput.isHeld() {
		return
	}
	s.logByte(either(isData, dataBytes, commandBytes), value)
	if isData {
		s.writeRAM(value)
		s.reception.noteDraw(s.kernel.Now(), value != 0)
		return
	}
	s.runCommand(value)
	s.reception.noteRunning(s.Running())
	e := &s.evidence
	e.Commands, e.WasExtended, e.HasRun = e.Commands+1, e.WasExtended || s.function&pcdExtended != 0, e.HasRun || s.Running()
}

func (s *PCD8544Screen) runCommand(value byte) {
	switch extended := s.function&pcdExtended != 0; {
	case value&^7 == pcdFunctionSet:
		s.function = value & 7
	case extended && value&pcdVoltage != 0:
		s.voltage = value &^ pcdVoltage
	case extended && value&^7 == pcdBias:
		s.bias = value & 7
	case extended && value&^3 == pcdTemperature:
		s.temperature = value & 3
	case !extended && value&pcdSetColumn != 0:
		s.column = int(value&^pcdSetColumn) % pcd8544Columns
	case !extended && value&^7 == pcdSetBank:
		s.bank = int(value&7) % pcd8544Banks
	case !extended && value&^7 == pcdDisplayControl:
		s.display = value & pcdInverse
	case value != 0: // which does nothing
		s.evidence.Unknown++
		s.reception.errors++
	}
}

func (s *PCD8544Screen) writeRAM(value byte) {
	s.ram[s.bank][s.column] = value
	nextColumn, nextBank := (s.column+1)%pcd8544Columns, (s.bank+1)%pcd8544Banks
	vertical := s.function&pcdVertical != 0
	if !vertical || nextBank == 0 {
		s.column = nextColumn
	}
	if vertical || nextColumn == 0 {
		s.bank = nextBank
	}
}

// glass shows dark pixels on a pale ground. Their contrast does not depend on the voltage, since
// the right voltage differs from one module to the next.
func (s *PCD8544Screen) glass() Display {
	light := sim.NewLight(sim.Pixels, pcd8544Columns, 8*pcd8544Banks)
	light.Background = sim.RGB{R: 170, G: 190, B: 160}
	return displayFunc(func() *sim.Light {
		running := s.Running()
		for i := range light.Dots {
			x, y := i%light.Cols, i/light.Cols
			isSet := s.ram[y/8][x]>>(y%8)&1 != 0
			light.Dots[i] = light.Background
			if running && (s.display == pcdAllOn || isSet == (s.display == pcdNormal)) {
				light.Dots[i] = lcdInk
			}
		}
		return light
	})
}

// lcdInk is the colour of an LCD's dark pixels.
var lcdInk = sim.RGB{R: 16, G: 22, B: 16}

// Wake applies a usual set-up, for a capture that began after the real one.
func (s *PCD8544Screen) Wake() { s.function, s.display, s.voltage = 0, pcdNormal, 0x40 }

// Running reports whether the chip is powered up, is not blanked, and has a voltage for its glass.
func (s *PCD8544Screen) Running() bool {
	return s.function&pcdPowerDown == 0 && s.display != pcdBlank && s.voltage != 0
}

// Evidence sums up what the chip has been sent.
func (s *PCD8544Screen) Evidence() PCD8544Evidence { return s.evidence }

func (s *PCD8544Screen) received() reception { return s.reception }

func (s *PCD8544Screen) sleepWarning() (string, reception) {
	return "PCD8544" + neverWoken + "power it up, set its contrast and choose the normal mode, as with 21 C0 20 0C", s.reception
}

// Registers gives one line.
func (s *PCD8544Screen) Registers() []string {
	modes := [...]string{pcdBlank: "blank", pcdAllOn: "all-on", pcdNormal: "normal", pcdInverse: "inverse"}
	return []string{fmt.Sprintf("power %s display %s vop %02X bias %d tc %d addressing %s x %d y %d",
		either(s.function&pcdPowerDown == 0, "up", "down"), modes[s.display], s.voltage, s.bias, s.temperature,
		either(s.function&pcdVertical == 0, "horizontal", "vertical"), s.column, s.bank)}
}
