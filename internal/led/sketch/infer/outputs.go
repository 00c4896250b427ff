package infer

// findOutputs makes buzzers and LEDs of the outputs that are left.
func (g *guess) findOutputs() {
	// Beside a display, a pin that is only switched on is more likely its supply or its backlight.
	fewestRises := 1
	if len(g.wiring.Parts) > len(g.given.Parts) {
		fewestRises = 2
	}
	for _, id := range g.freePins(func(p *pin) bool { return p.driven >= fewestRises }) {
		if g.pins[id].isTone(g.hertz) {
			g.add("buzzer pin=%v", id)
		} else {
			g.add("led pin=%v", id)
		}
	}
}
