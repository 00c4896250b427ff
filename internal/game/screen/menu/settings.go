package menu

import (
	"bytes"
	"slices"
	"time"
	"unicode"

	"tetris/internal/game/config"
	"tetris/internal/tui"
)

var commandLabels = [config.Commands]string{
	config.Left: "Move left", config.Right: "Move right", config.SoftDrop: "Soft drop", config.HardDrop: "Hard drop",
	config.TurnClockwise: "Turn clockwise", config.TurnAnticlockwise: "Turn anticlockwise", config.TurnHalf: "Half turn",
	config.Hold: "Hold", config.Undo: "Undo", config.Hint: "Hint",
	config.Pause: "Pause", config.Restart: "Restart", config.Menu: "Menu",
}

// activity is what the settings screen takes the next key for.
type activity uint8

const (
	browsing activity = iota
	typing
	replacingKeys
	addingKey
)

// Settings is the settings screen. Its rows are the options and then the commands.
type Settings struct {
	Screen
	now       config.Settings
	loginName string
	apply     func(config.Settings) error

	options  []option
	list     List
	activity activity
	typed    []rune
	// notice answers the last key. unsaved is why apply failed, until it succeeds.
	notice, unsaved string
}

// NewSettings returns a screen that calls apply after each change and shows its error.
func NewSettings(current config.Settings, loginName string, apply func(config.Settings) error) *Settings {
	s := &Settings{now: current, loginName: loginName, apply: apply}
	s.options = s.newOptions()
	return s
}

// command returns the selected command, if the selection is not on an option.
func (s *Settings) command() (config.Command, bool) {
	i := s.list.Index - len(s.options)
	return config.Command(i), i >= 0
}

// firstKeyRow is the row of the preset, with which the second column starts.
func (s *Settings) firstKeyRow() int { return len(s.options) - 1 }

// Key implements tui.Scene.
func (s *Settings) Key(_ time.Duration, k tui.Key) {
	if k.Phase == tui.Release {
		return
	}
	if k.Struck() {
		s.notice = ""
	}
	before := s.now.Format()
	switch {
	case s.activity == browsing:
		s.browse(Intent(k), k)
	case k.Struck() && k.Code == tui.Esc:
		s.activity = browsing
	case s.activity == typing:
		s.typeKey(k)
	case k.Struck():
		s.bind(KeyOf(k.Plain()))
	}
	if bytes.Equal(before, s.now.Format()) {
		return
	}
	s.unsaved = ""
	if err := s.apply(s.now); err != nil {
		s.unsaved = "Not saved: " + err.Error()
	}
}

func (s *Settings) browse(code tui.Code, k tui.Key) {
	s.list.Move(code, len(s.options)+config.Commands)
	switch c, onCommand := s.command(); {
	case code == tui.Esc:
		s.Close()
	case code == tui.Tab && s.list.Index < s.firstKeyRow():
		s.list.Index = s.firstKeyRow()
	case code == tui.Tab:
		s.list.Index = 0
	case !onCommand:
		s.change(s.options[s.list.Index], code)
	case code == tui.Enter:
		s.activity = replacingKeys
	case code == '+' || code == '=' || code == tui.Insert || k.Struck() && k.Text == '+':
		s.activity = addingKey
	case code == tui.Backspace || code == tui.Delete:
		s.now.Keys[c] = slices.Clip(s.now.Keys[c][:max(len(s.now.Keys[c])-1, 0)])
	}
}

func (s *Settings) change(o option, code tui.Code) {
	switch {
	case code == tui.Enter && o.enter != nil:
		s.activity, s.typed = typing, nil
		if o.draft != nil {
			s.typed = []rune(o.draft())
		}
	case (code == tui.Left || code == tui.Right || code == tui.Enter) && o.step != nil:
		o.step(direction(code))
	case code == tui.Backspace || code == tui.Delete:
		o.reset()
	}
}

func (s *Settings) typeKey(k tui.Key) {
	switch o := s.options[s.list.Index]; {
	case k.Code == tui.Enter && k.Struck():
		if err := o.enter(string(s.typed)); err != nil {
			s.notice = err.Error() + "."
			return
		}
		s.activity = browsing
	case k.Code == tui.Backspace:
		s.typed = s.typed[:max(len(s.typed)-1, 0)]
	case k.Text == 0 || unicode.IsControl(k.Text) || k.Ctrl != k.Alt: // both together are AltGr
	case len(s.typed) < o.limit:
		s.typed = append(s.typed, k.Text)
	default:
		s.notice = "There is no room for more."
	}
}

// bind gives the selected command a key, and says which command lost it.
func (s *Settings) bind(key config.Key) {
	if key == "" {
		s.notice = "That key cannot be bound. Press another."
		return
	}
	c, _ := s.command()
	loser, taken := s.now.Keys.Command(key)
	if s.activity == replacingKeys {
		s.now.Keys[c] = nil
	}
	s.now.Keys, s.activity = s.now.Keys.Bind(c, key), browsing
	if !taken || loser == c {
		return
	}
	s.notice = key.Label(true) + " was taken from " + commandLabels[loser]
	if len(s.now.Keys[loser]) == 0 {
		s.notice += ", which now has no key"
	}
	s.notice += "."
}
