package capture

// Traffic describes the latest things that the first chip was sent, oldest first.
func (c *Capture) Traffic() []string { return c.hardware.Chips[0].Traffic() }
