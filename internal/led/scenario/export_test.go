package scenario

// Parse reads a scenario from memory. The name is for messages.
func Parse(name string, data []byte) (*Scenario, error) { return new(parser).parse(name, data) }
