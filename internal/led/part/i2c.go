package part

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tetris/internal/led/sim"
)

// The pins of a chip on an I²C bus. In the grammar, they default to the Arduino's pins of the same names.
var (
	SDA = Pin{Name: "sda", Bus: I2C, Role: I2CData, Aliases: "sda", RareAliases: "data", Wokwi: "SDA"}
	SCL = Pin{Name: "scl", Bus: I2C, Role: I2CClock, Aliases: "scl", RareAliases: "clk sck clock", Wokwi: "SCL"}
)

// IsOnI2C reports whether the part is connected by an I²C bus.
func (p Part) IsOnI2C() bool { return p.NetFor(I2CData) != "" }

// everyAddress stands for the address of a chip that answers whatever is sent, and so cannot share a bus.
const everyAddress = 0

// i2cBus is a bus, with its nets and the addresses that are in use on it.
type i2cBus struct {
	*sim.I2C
	sda, scl  string
	addresses []byte
}

// addI2CTarget puts a part's model on the bus of the part's pins.
func (h *Hardware) addI2CTarget(p Part, address byte, target sim.I2CTarget) error {
	sda, scl := p.NetFor(I2CData), p.NetFor(I2CClock)
	bus := h.findI2C(sda, scl)
	if bus == nil {
		bus = &i2cBus{I2C: sim.NewI2C(h.wires[sda], h.wires[scl]), sda: sda, scl: scl}
		h.i2cBuses = append(h.i2cBuses, bus)
	}
	switch {
	case bus.addresses != nil && (address == everyAddress || bus.addresses[0] == everyAddress):
		return fmt.Errorf("another part is on %s and %s, and a chip with no address cannot share its data pin", sda, scl)
	case slices.Contains(bus.addresses, address):
		return fmt.Errorf("another part on %s and %s has the address 0x%02X", sda, scl, address)
	}
	bus.addresses = append(bus.addresses, address)
	bus.Add(target)
	return nil
}

func (h *Hardware) findI2C(sda, scl string) *i2cBus {
	for _, bus := range h.i2cBuses {
		if bus.sda == sda && bus.scl == scl {
			return bus
		}
	}
	return nil
}

// I2C returns the bus to which a TWI on two nets may hand whole bytes. It is nil unless there
// are chips on that bus, and no part that needs the edges.
func (h *Hardware) I2C(sda, scl string) *sim.I2C {
	needsEdges := func(p Part) bool {
		isOnBus := p.NetFor(I2CData) == sda && p.NetFor(I2CClock) == scl
		return !isOnBus && p.Kind != Resistor && (slices.Contains(p.Nets(), sda) || slices.Contains(p.Nets(), scl))
	}
	bus := h.findI2C(sda, scl)
	if bus == nil || slices.ContainsFunc(h.parts, needsEdges) {
		return nil
	}
	return bus.I2C
}

// AddressRange is some addresses that a chip's pins can choose between.
type AddressRange struct{ First, Last byte }

// Has reports whether an address is in the range.
func (r AddressRange) Has(address byte) bool { return address >= r.First && address <= r.Last }

func (r AddressRange) String() string { return fmt.Sprintf("0x%02X to 0x%02X", r.First, r.Last) }

// addressSetting is the seven-bit address of a part on an I²C bus, which must be in one of some ranges.
func addressSetting(p *Part, field *byte, ranges ...AddressRange) Setting {
	isValid := func(n uint64) bool {
		return slices.ContainsFunc(ranges, func(r AddressRange) bool { return r.Has(byte(n)) })
	}
	set := func(text string) error {
		n, err := parseDecimalOrHex(text, 8)
		switch {
		case len(p.Pins) > 0 && !p.IsOnI2C():
			return errors.New("only a part on I2C has one")
		case err == nil && isValid(n):
			*field = byte(n)
			return nil
		case err == nil && isValid(n>>1): // as some modules are labelled
			return fmt.Errorf("%s includes the read bit; write 0x%02X", text, n>>1)
		}
		return fmt.Errorf("%.40q is not from %s", text, strings.ReplaceAll(joined(ranges, AddressRange.String), ",", " or "))
	}
	get := func() string { return either(p.IsOnI2C(), fmt.Sprintf("0x%02X", *field), "") }
	return Setting{Key: "address", Set: set, Get: get, AlwaysShown: true}
}
