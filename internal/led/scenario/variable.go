package scenario

import (
	"errors"
	"fmt"
	"strings"

	"tetris/internal/led/sim"
	"tetris/internal/led/sketch"
)

// variable reads "NAME = VALUE", which is how --print shows a variable.
func (p *parser) variable(step *Step, rest string) error {
	name, value, hasValue := strings.Cut(rest, "=")
	switch {
	case p.Sketch == nil:
		return errors.New(`only a scenario with a "firmware" has variables`)
	case !hasValue || strings.Contains(name, "#"):
		return errors.New(`want "at MS expect variable NAME = VALUE"`)
	}
	expression, err := p.Sketch.Program.Debug.Lookup(strings.TrimSpace(name))
	if err != nil {
		return err
	}
	if step.Expectation, err = expression.Expect(strings.TrimPrefix(value, "=")); err != nil { // C's == does as well
		return err
	}
	step.Kind, step.Text = ExpectVariable, expression.Text+" = "+step.Expectation.Want
	return nil
}

func (r *Run) checkVariable(step Step) {
	if x, mcu := step.Expectation, sketch.ProcessorOf(r.Instance); !x.IsMet(mcu) {
		r.Mismatches = append(r.Mismatches, Mismatch{File: r.file, Step: step, Cause: fmt.Sprintf(
			"%s differs at %d ms\n  expected %s\n  got      %s", x.Text, step.At/sim.Millisecond, x.Want, x.Value(mcu))})
	}
}
