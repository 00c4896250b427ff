package avr

const (
	smcrSE    = 0x01
	mcusrPORF = 0x01
	mcusrWDRF = 0x08
	mcucrPUD  = 0x10
)

// powerConfig has the registers that control sleep and the units' clocks.
type powerConfig struct {
	smcr, mcusr uint16
	// prr has the writable bits of each power reduction register.
	prr []field
}

// sleepDepth orders the sleep modes. Each stops more clocks than the one before, and fewer interrupts end it.
type sleepDepth uint8

const (
	// idle stops only the CPU. The peripherals are also at this depth while the CPU is awake.
	idle sleepDepth = iota
	adcNoiseReduction
	powerSave
	powerDown
)

// sleepMode is one value of SMCR's SM bits.
type sleepMode struct {
	depth sleepDepth
	// startUp is how long the oscillator takes to start, in ticks of the crystal.
	startUp int64
}

const (
	// crystalStartUp is what an Arduino's fuses ask for. In standby the crystal keeps running.
	crystalStartUp = 16 << 10
	standbyStartUp = 6
	wakeCycles     = 4
)

// sleepModes is indexed by the SM bits. The reserved values, 4 and 5, act as idle.
var sleepModes = [8]sleepMode{
	1: {adcNoiseReduction, 0},
	2: {powerDown, crystalStartUp},
	3: {powerSave, crystalStartUp},
	6: {powerDown, standbyStartUp}, // standby
	7: {powerSave, standbyStartUp}, // extended standby
}

// power is the sleep modes and the power reduction register.
type power struct {
	m *MCU
	powerConfig
	units []*gatedUnit
	// wakers has the interrupts that end each depth of sleep.
	wakers [powerDown + 1]vectorSet

	asleep bool
	mode   sleepMode
	// wakeAt is when the oscillator will have started, once something has ended the sleep.
	wakeAt int64
	// cyclesLeft has the time to each event of a unit whose clock has stopped.
	cyclesLeft map[event]int64
}

func (p *power) attach(m *MCU) {
	p.m, p.powerConfig, p.cyclesLeft = m, m.arduino.power, map[event]int64{}
	m.mapSetting(p.smcr, 0x0F, nil)
	for _, prr := range p.prr {
		m.mapSetting(prr.address, prr.mask, p.clocksChanged)
	}
	m.onWrite(p.mcusr, func(v byte) { m.data[p.mcusr] &= v })
}

func (p *power) reset() {
	p.asleep, p.mode = false, sleepMode{}
	clear(p.cyclesLeft)
}

// sleep executes the SLEEP instruction.
func (p *power) sleep() {
	m := p.m
	if m.data[p.smcr]&smcrSE == 0 {
		return
	}
	m.idle.disturb()
	p.asleep, p.wakeAt = true, never
	p.setMode(sleepModes[m.data[p.smcr]>>1&7])
	if p.mode.depth == adcNoiseReduction {
		m.adc.start()
	}
}

// sleepUntil passes time as far as a cycle, or to the end of the sleep.
func (p *power) sleepUntil(limit int64) {
	m := p.m
	if p.wakeAt == never && m.pending&p.wakers[p.mode.depth] != 0 && m.sreg&flagI != 0 {
		p.wakeAt = m.clock.cycleAtTick(m.clock.tickOf(m.cycle) + p.mode.startUp)
	}
	if m.cycle < p.wakeAt {
		m.skip(min(limit, p.wakeAt) - m.cycle)
		return
	}
	p.asleep = false
	p.setMode(sleepMode{})
	m.cycle += wakeCycles + int64(m.arduino.longPCCycles())
}

func (p *power) setMode(mode sleepMode) {
	changed := mode.depth != p.mode.depth
	p.mode = mode
	if changed {
		p.clocksChanged()
	}
}

// gatedUnit is a peripheral whose clock stops while its bit in PRR is set, and in the deeper
// sleep modes. It then keeps its state and takes no writes, and goes on when the clock returns.
type gatedUnit struct {
	// name is for warnings.
	name string
	prr  field
	// runsUntil is the deepest sleep in which the unit has its clock.
	runsUntil sleepDepth
	peripheral
}

type peripheral interface {
	reset()
	// gate is told whether the unit has its clock, whenever that may have changed.
	gate(clocked bool)
}

// addUnit records that the registers from first to last belong to a unit.
func (p *power) addUnit(u gatedUnit, first, last uint16) *gatedUnit {
	for address := first; address <= last; address++ {
		p.m.io[address].unit = &u
	}
	p.units = append(p.units, &u)
	return &u
}

func (p *power) isClocked(u *gatedUnit) bool { return !p.m.isSet(u.prr) && p.mode.depth <= u.runsUntil }

// takesWrite reports whether a register's unit has its clock, and warns if it has not.
func (p *power) takesWrite(address uint16) bool {
	if u := p.m.io[address].unit; u != nil && p.m.isSet(u.prr) {
		p.m.warnIgnored(u.name, "PRR has stopped its clock")
		return false
	}
	return true
}

func (p *power) clocksChanged() {
	for _, u := range p.units {
		u.gate(p.isClocked(u))
	}
}

// gate postpones an event for as long as its unit has no clock.
func (p *power) gate(e event, clocked bool) {
	m := p.m
	switch {
	case !clocked && m.events.isSet(e):
		p.cyclesLeft[e] = max(m.events.at[e]-m.now, 1)
		m.events.set(e, never)
	case clocked && p.cyclesLeft[e] != 0:
		m.events.set(e, m.now+p.cyclesLeft[e])
		delete(p.cyclesLeft, e)
	}
}
