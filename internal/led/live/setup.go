package live

import (
	"fmt"
	"slices"

	"tetris/internal/led/circuit"
	"tetris/internal/led/part"
	"tetris/internal/tui"
)

var (
	setupKey = ownKey{'k', ';'}
	saveKey  = ownKey{'s', '!'}
)

// setupPage is where the player adjusts the displays and gives the controls other keys. It is beside
// the displays, so that each change is seen at once.
type setupPage struct {
	open bool
	row  int
	// awaitsKey is set while the next key is for the control in the chosen row.
	awaitsKey bool
	// isUnsaved is set from a change until the wiring is saved.
	isUnsaved bool
}

// setupRow is either an adjustment of a display, or one end of a control.
type setupRow struct {
	heading    string
	display    int
	adjustment adjustment
	binding    *binding
}

func (s *Scene) setupRows() (rows []setupRow) {
	for i, view := range s.displays {
		for _, a := range adjustments {
			if s.options.Board.UserWired && a.value(view) != "" {
				rows = append(rows, setupRow{heading: "Display " + s.displayName(i), display: i, adjustment: a})
			}
		}
	}
	for _, b := range s.bindingsInOrder() {
		rows = append(rows, setupRow{heading: "Keys", binding: b})
	}
	return rows
}

func (s *Scene) displayName(display int) string {
	name := s.options.Board.Circuit.Parts[s.displays[display].Part].Label()
	if len(s.displays) > 1 {
		return fmt.Sprint(display+1, ", ", name)
	}
	return name
}

// bindingsInOrder lists the bindings as a wiring has their keys: by control, and then by end.
func (s *Scene) bindingsInOrder() (bindings []*binding) {
	for i := range s.options.Board.Controls {
		control := &s.options.Board.Controls[i]
		for _, value := range control.Ends() {
			isEnd := func(b *binding) bool { return b.control == control && b.value == value }
			if at := slices.IndexFunc(s.keys, isEnd); at >= 0 {
				bindings = append(bindings, s.keys[at])
			}
		}
	}
	return bindings
}

// canSetUp is false for a built-in board, and for a circuit with nothing to adjust.
func (s *Scene) canSetUp() bool { return s.options.Board.UserWired && len(s.setupRows()) > 0 }

// setupCommand handles the keys that work both in play and on the page, and reports whether the key was one of them.
func (s *Scene) setupCommand(k tui.Key) bool {
	if !k.WentDown() || !s.canSetUp() {
		return false
	}
	adjusts := slices.IndexFunc(adjustments, func(a adjustment) bool { return a.key.matches(k) })
	switch {
	case adjusts >= 0:
		s.adjust(adjustments[adjusts], s.gameDisplays())
	case setupKey.matches(k):
		s.releaseControls()
		s.setup.open = !s.setup.open
	case saveKey.matches(k) && (s.setup.open || s.setup.isUnsaved):
		s.saveWiring()
	default:
		return false
	}
	return true
}

func (s *Scene) setupPageKey(k tui.Key) {
	rows := s.setupRows()
	s.setup.row = min(s.setup.row, len(rows)-1)
	switch row := rows[s.setup.row]; {
	case k.Phase == tui.Release, k.Ctrl, k.Alt:
	case s.setup.awaitsKey:
		s.rebind(row.binding, k)
	case k.Code == tui.Up:
		s.setup.row = tui.Cycle(s.setup.row, -1, len(rows))
	case k.Code == tui.Down:
		s.setup.row = tui.Cycle(s.setup.row, 1, len(rows))
	case !k.WentDown():
	case k.Code == tui.Esc, k.Code == 'q':
		s.setup.open = false
	case k.Code == 'p':
		s.command(k)
	case k.Code != tui.Enter && k.Code != tui.Space:
		s.setupCommand(k)
	case row.binding != nil:
		s.setup.awaitsKey = true
	default:
		s.adjust(row.adjustment, []int{row.display})
	}
}

// rebind gives a control the key that was pressed, if a wiring can name that key.
func (s *Scene) rebind(b *binding, k tui.Key) {
	switch {
	case !k.WentDown():
	case k.Code == tui.Esc:
		s.setup.awaitsKey = false
	case keyOf(k.Code) == 0:
		s.say(span{"Not that key ", alarm}, "Choose an arrow, Space, Enter, a digit, or a letter other than P.")
	default:
		s.setup.awaitsKey = false
		loser := s.keys.assign(b, k.Code)
		change := b.name() + " is now " + b.names(s.layout.needs.display)
		if loser != nil {
			change += ", and " + loser.name() + " is " + loser.names(s.layout.needs.display)
		}
		s.noteChange(change)
	}
}

func (s *Scene) noteChange(change string) {
	s.setup.isUnsaved = s.options.Sketch != nil
	s.say(span{"Changed ", tui.Strong}, change)
}

// adjustedWiring returns the sketch's wiring with the player's changes.
func (s *Scene) adjustedWiring() (*circuit.Wiring, error) {
	w := s.options.Sketch.Clone()
	for _, view := range s.displays {
		if view.Part == part.NoPart {
			continue
		}
		p := &w.Parts[view.Part]
		for _, a := range adjustments {
			setting, has := p.Setting(a.setting)
			value := a.value(view)
			// A layout of digits cannot be turned or mirrored, whatever the layout before it was.
			if unset, _ := new(p.Kind.On(nil)).Setting(a.setting); has && value == "" && view.Layout != "" {
				value = unset.Get()
			}
			if value == "" {
				continue
			}
			if err := setting.Set(value); err != nil {
				return nil, fmt.Errorf("%s: %w", a.setting, err)
			}
		}
	}
	keys := map[int][]part.KeySet{}
	for _, b := range s.bindingsInOrder() {
		keys[b.control.Part] = append(keys[b.control.Part], b.keySet())
	}
	for i := range w.Parts {
		w.Parts[i].Keys = keys[i]
	}
	return w, nil
}

func (s *Scene) saveWiring() {
	sk := s.options.Sketch
	if sk == nil {
		return
	}
	w, err := s.adjustedWiring()
	if err == nil {
		err = sk.SaveWiring(w)
	}
	if err != nil {
		s.say(span{"Not saved ", alarm}, err.Error())
		return
	}
	s.setup.isUnsaved = false
	s.say(span{"Saved ", tui.Strong}, "in "+sk.SavedWiringPath()+", for every start with no parts given. Delete it to undo that.")
}

// setupLines has as many rows as there is room for, around the chosen row.
func (s *Scene) setupLines(d tui.Display, room tui.Size) (lines []line) {
	const labelCols = 16
	rows, chosenLine := s.setupRows(), 0
	game := s.gameDisplays()
	for i, row := range rows {
		if i == 0 || row.heading != rows[i-1].heading {
			lines = append(lines, nil, line{{row.heading, tui.Strong}})
		}
		var label, shortcut string
		var value span
		if b := row.binding; b != nil {
			label, value = b.name(), span{b.names(d), accent(d)}
		} else {
			label, value = row.adjustment.setting, span{row.adjustment.value(s.displays[row.display]), tui.Plain}
			if slices.Contains(game, row.display) {
				shortcut = " (" + keyName(d, row.adjustment.key.usual) + ")"
			}
		}
		name := span{"  " + d.PadRight(label+shortcut, labelCols), tui.Plain}
		if i == min(s.setup.row, len(rows)-1) {
			chosenLine, name = len(lines), span{">" + name.text[1:], bar}
			if s.setup.awaitsKey {
				value = span{"press a key", alarm}
			}
		}
		lines = append(lines, line{name, {" ", tui.Plain}, value})
	}
	return lines[min(max(chosenLine-room.Rows/2, 1), max(len(lines)-room.Rows, 1)):]
}
