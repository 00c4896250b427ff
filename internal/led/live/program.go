package live

import (
	"fmt"
	"slices"
	"strings"

	"tetris/internal/led/avr"
	"tetris/internal/led/debuginfo"
	"tetris/internal/tui"
)

// variable is something that the player has asked to see. A new version of the sketch may lack it, and
// then it has an error in place of its expression.
type variable struct {
	name       string
	expression *debuginfo.Expression
	err        error
}

// program returns the sketch's processor, or nil if there is no sketch or it has yet to be loaded.
func (s *Scene) program() *avr.MCU {
	if sk := s.options.Sketch; sk == nil || sk.Program == nil {
		return nil
	}
	return s.running.mcu
}

func (s *Scene) findVariables() {
	s.variables = nil
	for _, name := range s.options.Print {
		expression, err := s.options.Sketch.Program.Debug.Lookup(name)
		s.variables = append(s.variables, variable{name, expression, err})
	}
}

// rows returns "name = value". If that is too long, each row of a table starts a line of its own.
func (v variable) rows(d tui.Display, mcu *avr.MCU, cols int) (rows []string) {
	if v.err != nil {
		return hangingWrap(d, v.name+": "+v.err.Error(), cols)
	}
	name, value := v.expression.Text+" =", v.expression.Value(mcu)
	if d.Width(name+" "+value) <= cols || !strings.HasPrefix(value, "{{") {
		return hangingWrap(d, name+" "+value, cols)
	}
	rows = []string{name}
	for row := range strings.SplitSeq(strings.ReplaceAll(value, "}, {", "},\n {"), "\n") {
		if d.Width(row) > cols {
			row = strings.ReplaceAll(row, ", ", ",")
		}
		rows = append(rows, fold(d, row, cols)...)
	}
	return rows
}

// variableLines shares some rows among the variables. One that needs few leaves the rest to the others.
func (s *Scene) variableLines(d tui.Display, room tui.Size) (lines []line) {
	all, shares := make([][]string, len(s.variables)), make([]int, len(s.variables))
	for i, v := range s.variables {
		all[i] = v.rows(d, s.running.mcu, room.Cols)
	}
	for left, dealt := room.Rows, true; dealt; {
		dealt = false
		for i := range all {
			if left > 0 && shares[i] < len(all[i]) {
				shares[i], left, dealt = shares[i]+1, left-1, true
			}
		}
	}
	for i, rows := range all {
		lines = append(lines, plainLines(rows[:shares[i]])...)
		if shares[i] > 1 && shares[i] < len(rows) {
			lines[len(lines)-1] = line{{string(notesKey), accent(d)}, {" the rest", tui.Faint}}
		}
	}
	return lines
}

// isHalted reports whether the board's time stands still, for the player or for gdb.
func (s *Scene) isHalted() bool { return s.paused || s.running.isStopped() }

// calls lists where a halted sketch is, and then the calls that led there.
func (s *Scene) calls() (places []string) {
	if mcu := s.program(); mcu != nil && s.isHalted() {
		for _, f := range mcu.Backtrace() {
			places = append(places, f.String())
		}
	}
	return places
}

// programLines has the variables, the calls and the use of RAM, as far as there is room.
func (s *Scene) programLines(d tui.Display, room tui.Size) []line {
	mcu := s.program()
	if mcu == nil {
		return nil
	}
	return slices.Concat(
		titled("Variables", s.variableLines(d, tui.Size{Cols: room.Cols, Rows: room.Rows - 1})),
		s.callLines(),
		titled("Peak RAM", plainLines(d.Wrap(mcu.RAMUse().String(), room.Cols))))
}

const callsTitle = "Calls, latest first"

func (s *Scene) callLines() []line { return titled(callsTitle, plainLines(s.calls())) }

// titled puts a title before some lines and a gap after them, unless there are none.
func titled(title string, body []line) []line {
	if len(body) == 0 {
		return nil
	}
	return slices.Concat([]line{{{title, tui.Strong}}}, body, []line{nil})
}

func plainLines(rows []string) (lines []line) {
	for _, row := range rows {
		lines = append(lines, line{{row, tui.Plain}})
	}
	return lines
}

// status returns short lines about the running program. They follow the keys wherever the legend is,
// and a line of up to legendCols is never cut. The layout is worked out again when their number changes.
func (s *Scene) status() []line {
	mcu := s.program()
	if mcu == nil {
		return nil
	}
	use, style := mcu.RAMUse(), tui.Plain
	if use.Peak > use.Size {
		style = alarm
	}
	return []line{{{"Peak RAM ", tui.Faint}, {fmt.Sprintf("%d/%d", use.Peak, use.Size), style}}}
}

// haltNotice says where a halted sketch is, or what it waits for. The text is empty if the sketch is running.
func (s *Scene) haltNotice() (heading span, text string) {
	mcu := s.program()
	if mcu == nil || !s.isHalted() {
		return span{}, ""
	}
	stop, isStopped := mcu.Stopped()
	switch {
	case s.awaitsGDB():
		return span{"Start ", tui.Strong}, s.options.GDB.Command()
	case stop.Fault != "":
		return span{"Stopped ", alarm}, "because " + stop.Fault
	case isStopped:
		return span{"Stopped ", tui.Strong}, mcu.Backtrace().String()
	}
	return span{"Paused ", tui.Strong}, mcu.Backtrace().String()
}

// serveGDB lets gdb act on the board. Its "continue" also ends a pause.
func (s *Scene) serveGDB() {
	if s.options.GDB != nil {
		s.options.GDB.Serve(func() {
			s.paused = false
			s.running.run(shortStep)
		})
	}
}

func (s *Scene) awaitsGDB() bool { return s.options.GDB != nil && s.options.GDB.IsAwaited() }
