package part

import "tetris/internal/led/sim"

// I2CStandIn takes the place of a device that is not modelled, such as a clock or an accelerometer, so that a
// program which waits for the device can go on. It acknowledges every byte, and each of its registers reads 0.
var I2CStandIn = &Kind{
	Name: "i2c", Pins: []Pin{SDA, SCL}, Passive: true,
	Defaults: func() Options { return &standInOptions{address: unreservedAddresses.First} },
}

var unreservedAddresses = AddressRange{0x08, 0x77}

type standInOptions struct{ address byte }

func (o *standInOptions) Settings(p *Part) []Setting {
	return []Setting{addressSetting(p, &o.address, unreservedAddresses)}
}

func (o *standInOptions) Build(h *Hardware, p Part) error {
	return h.addI2CTarget(p, o.address, silentDevice(o.address))
}

// silentDevice is the address of a device that has nothing to say.
type silentDevice byte

func (d silentDevice) Select(first byte) sim.I2CRole { return sim.I2CRoleAt(byte(d), first) }

func (silentDevice) Write(byte) {}

func (silentDevice) Read() byte { return 0 }
