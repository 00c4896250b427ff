package screen

import (
	"fmt"
	"slices"
	"strings"

	"tetris/internal/game/config"
	"tetris/internal/game/draw"
	"tetris/internal/game/play"
	"tetris/internal/tui"
)

// describePress says what a press does, in the display's language.
func describePress(d *tui.Display, a play.Action) string {
	switch a {
	case play.PressLeft:
		return d.T("to the left wall")
	case play.PressRight:
		return d.T("to the right wall")
	}
	return d.T(config.CommandFor(a).Legend())
}

// FewestKeys lists the presses that take a piece to a spot, each with its key and what it does.
func FewestKeys(d *tui.Display, keys *config.Keys, p *play.Player, spot play.Spot) (lines []tui.Line) {
	for _, action := range p.FewestKeys(spot) {
		lines = append(lines, tui.Line{Key: FirstLabel(d, keys[config.CommandFor(action)]), Text: describePress(d, action), Verbatim: true})
	}
	return lines
}

// fewestSteps says what the presses that take a piece to a spot do. Repeats make one step, such as "left x3".
func fewestSteps(d *tui.Display, p *play.Player, spot play.Spot) (steps []string) {
	for presses := p.FewestKeys(spot); len(presses) > 0; {
		repeats := slices.IndexFunc(presses, func(a play.Action) bool { return a != presses[0] })
		if repeats < 0 {
			repeats = len(presses)
		}
		step := describePress(d, presses[0])
		if repeats > 1 {
			step += fmt.Sprintf(" x%d", repeats)
		}
		steps, presses = append(steps, step), presses[repeats:]
	}
	if steps == nil {
		return []string{d.T("only drop")}
	}
	return steps
}

// LiveFault says how many keys were wasted on the last piece, and what would have done. It
// returns "" if none were, or if the setting is off.
func LiveFault(d *tui.Display, s config.Settings, p *play.Player) string {
	if !s.ShowFaults || p.Last.Faults == 0 {
		return ""
	}
	return fmt.Sprintf("+%d: %s", p.Last.Faults, strings.Join(fewestSteps(d, p, play.SpotOf(p.Game.Rules, p.Last.Piece)), ", "))
}

// Advice shows the three placements on which a player wasted most keys. It has no cards if none were wasted.
func Advice(d *tui.Display, theme draw.Theme, p *play.Player, waste play.Waste) draw.Advice {
	advice := draw.Advice{Rules: p.Game.Rules, Theme: theme}
	for _, cost := range waste.Costliest(3) {
		advice.Cards = append(advice.Cards, draw.AdviceCard{Cost: cost, Steps: fewestSteps(d, p, cost.Spot)})
	}
	return advice
}
