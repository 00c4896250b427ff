package sim

// I2CTarget is a chip on an I²C bus.
type I2CTarget interface {
	// Select is given the first byte after each START, which has an address and the read bit.
	Select(first byte) I2CRole
	// Write is given each later byte, if the chip chose to listen.
	Write(value byte)
	// Read returns the next byte, if the chip chose to talk.
	Read() byte
}

// I2CRole is the part that a chip takes in a transfer.
type I2CRole uint8

// A chip acknowledges the first byte unless it ignores the transfer.
const (
	Ignore I2CRole = iota
	Listen
	Talk
)

// I2CRoleAt returns the role of the chip that has an address, given the first byte of a transfer.
func I2CRoleAt(address, first byte) I2CRole {
	switch {
	case first>>1 != address:
		return Ignore
	case first&1 != 0:
		return Talk
	}
	return Listen
}

// I2CFrameBits is the number of clock pulses for each byte: eight bits and the acknowledgement.
const I2CFrameBits = 9

// I2C is a two-wire bus with pull-ups, as its targets see it. It follows the edges that any
// controller makes. Between a START and a STOP, a controller may exchange whole bytes instead.
type I2C struct {
	sda, scl *Wire
	targets  []I2CTarget

	// awaitsAddress is set from a START to the end of the first byte. After that byte, target is the
	// chip that answered, and role is its role.
	awaitsAddress bool
	target        I2CTarget
	role          I2CRole
	// clocks counts the rises of SCL in this byte. in has the bits seen, and out is the byte that the
	// target is sending.
	clocks       int
	in, out      byte
	acknowledged bool
	// sinking is set while the target holds SDA low.
	sinking bool
}

// NewI2C makes a bus of two wires, and pulls them up.
func NewI2C(sda, scl *Wire) *I2C {
	sda.PullUp(true)
	scl.PullUp(true)
	b := &I2C{sda: sda, scl: scl}
	sda.OnFall(func() { b.startOrStop(true) })
	sda.OnRise(func() { b.startOrStop(false) })
	scl.OnRise(b.clockRose)
	scl.OnFall(b.clockFell)
	return b
}

// Add puts a chip on the bus.
func (b *I2C) Add(target I2CTarget) { b.targets = append(b.targets, target) }

// startOrStop handles an edge of SDA, which is a START or a STOP if SCL is high. An edge during
// the target's acknowledgement is only a push-pull controller letting go of the wire late.
func (b *I2C) startOrStop(isStart bool) {
	if !b.scl.High() || b.sinking && b.clocks == I2CFrameBits {
		return
	}
	b.awaitsAddress, b.role, b.clocks = isStart, Ignore, 0
	b.sink(false)
}

func (b *I2C) clockRose() {
	b.clocks++
	if b.clocks == I2CFrameBits {
		b.acknowledged = !b.sda.High()
		return
	}
	b.in <<= 1
	if b.sda.High() {
		b.in |= 1
	}
}

func (b *I2C) clockFell() {
	switch {
	case b.clocks == I2CFrameBits-1:
		b.sink(b.endByte())
	case b.clocks >= I2CFrameBits:
		b.beginByte()
	case b.role == Talk:
		b.sink(b.out<<b.clocks&0x80 == 0)
	}
}

// endByte acts on the eight bits that have been seen, and reports whether a target acknowledges them.
func (b *I2C) endByte() bool {
	if !b.awaitsAddress {
		if b.role == Listen {
			b.target.Write(b.in)
		}
		return b.role == Listen
	}
	b.awaitsAddress = false
	for i := 0; i < len(b.targets) && b.role == Ignore; i++ {
		b.target, b.role = b.targets[i], b.targets[i].Select(b.in)
	}
	return b.role != Ignore
}

// beginByte follows the acknowledgement. A target talks until the controller fails to acknowledge.
func (b *I2C) beginByte() {
	b.clocks = 0
	switch {
	case b.role == Talk && b.acknowledged:
		b.out = b.target.Read()
	case b.role == Talk:
		b.role = Ignore
	}
	b.sink(b.role == Talk && b.out&0x80 == 0)
}

func (b *I2C) sink(low bool) {
	if low != b.sinking {
		b.sinking = low
		b.sda.Sink(low)
	}
}

// Exchange stands for the eight clock pulses of a byte. A controller that reads sends 0xFF. It
// returns the byte that SDA carried, and whether a target acknowledges it. Acknowledge must follow.
func (b *I2C) Exchange(sent byte) (carried byte, acknowledged bool) {
	b.in = sent
	if b.role == Talk {
		b.in &= b.out
	}
	b.scl.Rises += I2CFrameBits - 1
	return b.in, b.endByte()
}

// Acknowledge stands for the ninth clock pulse, during which either side may have held SDA low.
func (b *I2C) Acknowledge(acknowledged bool) {
	b.scl.Rises++
	b.acknowledged = acknowledged
	b.beginByte()
}
