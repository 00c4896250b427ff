package infer

import (
	"bytes"
	"slices"

	"tetris/internal/led/avr"
	"tetris/internal/led/part"
)

// findEncoder looks for two inputs that move a variable up when they are turned as a knob one way, and down
// by as much when they are turned the other way. Two buttons would move it whenever either is pressed alone.
func (g *guess) findEncoder() {
	// With more inputs than this, only neighbours are tried.
	// With more than many, there is no need of a knob.
	const few, many = 4, 7
	inputs := g.freePins((*pin).isTested)
	if len(inputs) > many {
		return
	}
	for i, clk := range inputs {
		for j, dt := range inputs[i+1:] {
			if j > 0 && len(inputs) > few {
				break
			}
			found := false
			g.experiment(func() {
				moments := g.momentsOf(slices.MaxFunc(pinList{clk, dt}, func(a, b avr.Pin) int { return g.pins[a].tests - g.pins[b].tests }))
				found = len(moments) > 0 && g.countsClicks(moments[0], clk, dt)
			})
			if found {
				g.add("encoder clk=%v dt=%v", clk, dt)
				return
			}
		}
	}
}

func (t *trial) countsClicks(m moment, clk, dt avr.Pin) bool {
	m.Restore()
	t.pull(clk, true)
	t.pull(dt, true)
	t.run(part.ClickTime)
	start := t.saveMoment()
	// after gives the variables once each of some pins has changed its level in turn.
	pace := part.ClickTime / 4
	after := func(edges ...avr.Pin) []byte {
		start.Restore()
		for i := range 8 + 2 {
			if i < len(edges) {
				t.pull(edges[i], !t.high.has(edges[i]))
			}
			t.run(pace)
		}
		return bytes.Clone(t.mcu.Variables())
	}
	still, right, left := after(), after(clk, dt, clk, dt), after(dt, clk, dt, clk)
	var counters []int
	for i := range still {
		if step := int8(right[i] - still[i]); step != 0 && step == int8(still[i]-left[i]) && max(step, -step) <= 16 {
			counters = append(counters, i)
		}
	}
	if counters == nil {
		return false
	}
	twice, clkAlone, dtAlone := after(clk, dt, clk, dt, clk, dt, clk, dt), after(clk, clk), after(dt, dt)
	// Buttons that act for as long as they are held would go further at a slower pace.
	pace *= 8
	slowStill, slowRight := after(), after(clk, dt, clk, dt)
	return slices.ContainsFunc(counters, func(i int) bool {
		step := right[i] - still[i]
		return twice[i]-right[i] == step && slowRight[i]-slowStill[i] == step && (clkAlone[i] == still[i] || dtAlone[i] == still[i])
	})
}
