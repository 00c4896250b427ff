package part

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tetris/internal/led/sim"
)

// The outputs of a circuit's 74HC595s are the nets Q0, Q1 and so on. They are counted from QA of the
// first chain's nearest chip, along that chain, and on through the later chains.

// OutputNet is the name of an output's net.
func OutputNet(output int) string { return "Q" + strconv.Itoa(output) }

// ParseOutputNet is the reverse of OutputNet, in any letter case.
func ParseOutputNet(net string) (output int, ok bool) {
	digits, found := strings.CutPrefix(strings.ToUpper(net), "Q")
	n, err := strconv.ParseUint(digits, 10, 16)
	return int(n), found && err == nil
}

// lineOn returns the wire on a net that may be an output. A chain whose outputs are used loses its own LEDs.
func (h *Hardware) lineOn(net string) (*sim.Wire, error) {
	output, isOutput := ParseOutputNet(net)
	if h.wires[net] != nil || !isOutput {
		return h.wires[net], nil
	}
	first := 0
	for _, c := range h.Chips {
		chain, ok := c.Model.(*HC595Chain)
		if !ok {
			continue
		}
		if output < first+8*chain.chain {
			h.removeDisplayOf(chain)
			h.wires[net] = chain.OutputWire(net, output-first)
			return h.wires[net], nil
		}
		first += 8 * chain.chain
	}
	if first == 0 {
		return nil, fmt.Errorf("%s is an output of a 74HC595, so an hc595 must come before it", net)
	}
	return nil, fmt.Errorf("there is no %s; the hc595s before it have Q0 to %s", net, OutputNet(first-1))
}

func (h *Hardware) removeDisplayOf(chip Model) {
	h.mounts = slices.DeleteFunc(h.mounts, func(m mount) bool { return m.chip == chip })
}

// OutputWire adds a wire that one of the chain's outputs drives.
func (h *HC595Chain) OutputWire(name string, output int) *sim.Wire {
	wire := h.kernel.Wire(name)
	drive := func() {
		if h.floating() {
			wire.Drive(sim.Floating)
		} else {
			wire.Drive(sim.LevelOf(h.latched>>output&1 != 0))
		}
	}
	h.OnChange(drive)
	drive()
	return wire
}
