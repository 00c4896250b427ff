package infer

// A display with many fast pins would fill the log, and so hide every other part. It may also have to
// answer before the program goes on. So such displays are looked for while the trial runs, and the
// trial starts again without their pins as soon as there is one. So it does for a two-wire bus.

// exploreBesideWideDisplays explores the program, and adds the displays that are on wide buses.
func (g *guess) exploreBesideWideDisplays() {
	for {
		searched, found := 0, false
		g.explore(func() bool {
			found = g.findBus()
			// Searching only when the log has doubled keeps the cost in proportion to the log.
			if !found && len(g.log) > 2*searched {
				searched, found = len(g.log), g.findWideDisplay(false)
			}
			return found
		})
		if !found && !g.findWideDisplay(true) {
			return
		}
		g.ignored = g.taken
		fresh := g.restart()
		fresh.log, fresh.frameBits, fresh.isAside = g.log[:0], g.frameBits, false
		g.trial = fresh
	}
}

// findWideDisplay reports whether it has added a display. Until the trial is over, it leaves one that is in doubt.
func (g *guess) findWideDisplay(isOver bool) bool {
	for id := range g.pinCount {
		g.pins[id].endedAsOutput = g.mcu.IsOutput(id)
	}
	return g.findHUB75(isOver) || g.findParallelTFT()
}

// wasOutput reports whether the pin has been seen as an output.
func (p *pin) wasOutput() bool { return p.endedAsOutput || p.driven > 0 }
