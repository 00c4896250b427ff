package wokwi

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"tetris/internal/led/part"
)

// i2cAddress returns " address=ADDRESS" if an element has that attribute.
func i2cAddress(e *element) string {
	// Wokwi's manual spells the attribute in one way, and its editor in the other.
	address := cmp.Or(e.attr("i2cAddress"), e.attr("i2c-address"))
	if address == "" {
		return ""
	}
	return " address=" + notInName.ReplaceAllString(address, "_")
}

func rotation(e *element) string { return fmt.Sprintf(" rotate=%g", e.degrees()) }

// oled describes either of Wokwi's SSD1306s, which are both only for I²C.
func (d *diagram) oled(e *element, p *entry) error {
	sda, scl := part.SDA, part.SCL
	if e.Type == "wokwi-ssd1306" {
		sda, scl = sda.InWokwi("DATA"), scl.InWokwi("CLK")
	}
	pins, err := d.pinsAmong(e, []part.Pin{sda, scl})
	p.line = "ssd1306" + pins + i2cAddress(e) + rotation(e)
	return err
}

func (d *diagram) nokia(e *element, p *entry) error {
	pins, err := d.pins(e)
	p.line = "pcd8544" + pins + rotation(e)
	return err
}

func (d *diagram) characterLCD(e *element, p *entry) error {
	p.line = "hd44780"
	if e.Type == "wokwi-lcd2004" {
		p.line += " size=20x4"
	}
	switch background := strings.ToLower(e.attr("background")); background {
	case "", "green":
	case "blue":
		p.line += " color=blue"
		e.attr("color") // its text is then white, whatever the attribute says
	default:
		p.note(fmt.Sprintf("is shown green, not %.20q", background))
	}
	isParallel := !strings.EqualFold(e.attr("pins"), "i2c")
	pins, err := d.pinsAmong(e, e.kind.PinsInUse(func(part.Pin) bool { return isParallel }))
	if isParallel && d.nets.source(e, "RW") == supply {
		return errors.New("its RW is tied high, so it would take nothing")
	}
	if !isParallel {
		pins += i2cAddress(e)
	}
	p.line += pins
	return err
}

func (d *diagram) tm1637(e *element, p *entry) error {
	pins, err := d.pins(e)
	p.line = "tm1637" + pins + " color=" + p.colour(e.attr("color"))
	return err
}
