package circuit

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// check finds the mistakes that any kind of part can have.
func (c Circuit) check() error {
	for i, net := range c.Nets {
		if net == "" || slices.Contains(c.Nets[:i], net) {
			return fmt.Errorf("the net %q needs a name of its own", net)
		}
	}
	for _, net := range c.StartHigh {
		if !slices.Contains(c.Nets, net) {
			return fmt.Errorf("there is no net %q to start high", net)
		}
	}
	for i, p := range c.Parts {
		if p.Kind == nil {
			return fmt.Errorf("part %d has no Kind", i+1)
		}
	}
	for _, p := range c.Parts {
		if err := c.checkPart(p); err != nil {
			return fmt.Errorf("%s: %w", p.name(), err)
		}
	}
	return nil
}

func (c Circuit) checkPart(p Part) error {
	for _, pin := range slices.Sorted(maps.Keys(p.Pins)) {
		switch net := p.Pins[pin]; {
		case !slices.Contains(p.Kind.AllPins(), pin):
			return fmt.Errorf("there is no pin %q; the pins are %s", pin, strings.Join(p.Kind.AllPins(), ", "))
		case !slices.Contains(c.Nets, net):
			return fmt.Errorf("the pin %s is on %q, which is not among the Nets", pin, net)
		case c.isAnalog(net) && !slices.Contains(p.Kind.Analog, pin):
			return fmt.Errorf("the pin %s is digital, but %s is analogue", pin, net)
		}
	}
	for _, pin := range p.Kind.Pins {
		if p.Pins[pin] == "" {
			return fmt.Errorf("the pin %s is on no net", pin)
		}
	}
	switch {
	case p.Chain < 0 || p.Chain > p.Kind.MaxChain():
		return fmt.Errorf("the Chain is %d, but must be from 1 to %d", p.Chain, p.Kind.MaxChain())
	case p.Kind.Screen && !p.Panel.Fits():
		return errors.New("it needs a Panel that lies within its RAM")
	case p.Rows < 0 || p.chain()%p.rows() != 0:
		return fmt.Errorf("a chain of %d cannot make %d rows of equal length", p.chain(), p.Rows)
	case p.Rotate < 0 || p.Rotate > 3*QuarterTurn || p.Rotate%QuarterTurn != 0:
		return fmt.Errorf("it can be rotated by 0, 90, 180 or 270, but not %d", p.Rotate)
	case p.Rotate != 0 && !p.Rotates():
		return errors.New("it cannot be rotated, since it reads only one way up")
	case p.Scan != nil && p.chain() < 2:
		return errors.New("a matrix needs a chain of 2 or more: one for the rows, the rest for the columns")
	}
	return nil
}

// isAnalog reports whether some part puts a voltage on a net.
func (c Circuit) isAnalog(net string) bool {
	return slices.ContainsFunc(c.Parts, func(p Part) bool {
		return slices.ContainsFunc(p.Kind.Analog, func(pin string) bool { return p.Pins[pin] == net })
	})
}
