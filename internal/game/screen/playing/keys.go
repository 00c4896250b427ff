package playing

import (
	"tetris/internal/game/config"
	"tetris/internal/game/mode"
	"tetris/internal/game/screen"
	"tetris/internal/tui"
)

// courseKeys are those of mode.CourseKeys.
var courseKeys = config.Keys{
	config.Left: {"left"}, config.Right: {"right"}, config.SoftDrop: {"down"}, config.HardDrop: {"up"},
	config.TurnClockwise: {"space"}, config.Pause: {"s"}, config.Restart: {"r"}, config.Menu: {"m"},
	config.Hint: {"h"},
}

// sharedKeys are for two people at one keyboard, a half each. There is no restart,
// which a stray finger would strike.
var sharedKeys = []config.Keys{
	{
		config.Left: {"a"}, config.Right: {"d"}, config.SoftDrop: {"s"}, config.HardDrop: {"space"},
		config.TurnClockwise: {"w"}, config.TurnAnticlockwise: {"q"}, config.Hold: {"e"},
		config.Pause: {"p"}, config.Menu: {"m"},
	},
	{
		config.Left: {"left"}, config.Right: {"right"}, config.SoftDrop: {"down"}, config.HardDrop: {"enter"},
		config.TurnClockwise: {"up"}, config.TurnAnticlockwise: {"."}, config.Hold: {"/"},
	},
}

func (s *Screen) sharesKeyboard() bool { return len(s.people) > 1 }

// hasPlayerKeys is false for the course's keys, which have no W and no ? in a pause.
func (s *Screen) hasPlayerKeys() bool { return s.session.Match.Game.Mode.Keys == mode.PlayerKeys }

// keysOf returns those of one of the people in the game.
func (s *Screen) keysOf(person int) config.Keys {
	switch {
	case s.sharesKeyboard():
		return sharedKeys[person]
	case s.hasPlayerKeys():
		return s.host.Settings().Keys
	}
	return courseKeys
}

// binding is what a key is for, and whose it is.
type binding struct {
	command config.Command
	seat    int
}

// unbound is the command of a key that has none.
const unbound = config.Command(config.Commands)

func (s *Screen) bindingOf(k tui.Key) binding {
	for person, seat := range s.people {
		if command, ok := screen.CommandOf(k, s.keysOf(person)); ok {
			return binding{command, seat}
		}
	}
	return binding{command: unbound}
}

// UsesCtrl implements tui.CtrlUser.
func (s *Screen) UsesCtrl() bool {
	m := s.session.Match
	return screen.BindsCtrl(s.keysOf(0)) && !m.Over() && (!m.Paused() || s.counting())
}
