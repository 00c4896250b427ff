package settings

import (
	"fmt"
	"strconv"
	"strings"

	"tetris/internal/game/config"
	"tetris/internal/game/play"
	"tetris/internal/game/text"
	"tetris/internal/tui"
	"tetris/scores"
)

// option is a row of the settings screen, other than a command's keys.
type option struct {
	label, about string
	gap          bool
	// needsReleases marks an option that works only on a terminal that reports releases.
	needsReleases bool
	// showsTrial is set if the trial field shows the option's effect, and startsTrial if Enter plays
	// on that field.
	showsTrial, startsTrial bool
	// bilingual marks the row of the language, which a reader of either language must be able to find.
	bilingual bool
	value     func(*tui.Display) string
	// step, if not nil, is called with -1 for Left and 1 for Right.
	step func(by int)
	// enter, if not nil, takes a value that was typed, of at most limit characters.
	enter func(text string) error
	limit int
	// draft, if not nil, is the text that typing starts from.
	draft func() string
	reset func()
}

// newOptions returns the rows that edit s.edited. The last is the preset, which
// heads the keys.
func (s *Screen) newOptions() []option {
	now, usual := &s.edited, config.Default()
	handling, usualHandling := &now.Handling, usual.Handling
	scaleName := func(scale int) string {
		if scale == config.AutoScale {
			return "auto"
		}
		return strconv.Itoa(scale)
	}
	return []option{
		s.nameOption(),
		languageOption(&now.Language, usual.Language),
		cycle("Theme", "What the pieces look like.", &now.Theme, usual.Theme, config.Themes, config.Theme.String).withTrial(),
		toggle("Ghost", "Shows where the piece will land.", &now.Ghost, usual.Ghost).withTrial(),
		cycle("Previews", "How many coming pieces are shown.", &now.Previews, usual.Previews, config.MaxPreviews+1, strconv.Itoa).withTrial(),
		cycle("Scale", "The size of a modern well; auto fills the window.", &now.Scale, usual.Scale, config.MaxScale+1, scaleName),
		toggle("Effects", "Flashes, trails and sweeps.", &now.Effects, usual.Effects),
		toggle("Legend", "Lists the keys beside a modern game. ? shows them in any case.", &now.Legend, usual.Legend),
		toggle("Live faults", "Shows each finesse fault under the well, with the keys that would have done.",
			&now.ShowFaults, usual.ShowFaults),
		toggle("NES DAS meter", "Shows the DAS charge beside the well, in frames.", &now.ShowDAS, usual.ShowDAS),
		milliseconds("Countdown", "How long READY and GO take in a race; 0 leaves them out.",
			&now.Countdown, usual.Countdown, config.MaxCountdown, 100),
		milliseconds("Drop guard", "How long a hard drop is ignored after a piece locks by itself.",
			&now.DropGuard, usual.DropGuard, config.MaxDropGuard, 10),
		milliseconds("DAS (shift delay)", "How long a move is held before it repeats.",
			&handling.DAS, usualHandling.DAS, play.MaxDAS, 10).forHeldKeys(),
		milliseconds("ARR (repeat rate)", "The time between its steps; 0 goes straight to the wall.",
			&handling.ARR, usualHandling.ARR, play.MaxARR, 1).forHeldKeys(),
		softDropOption(&handling.SoftDrop, usualHandling.SoftDrop).forHeldKeys(),
		milliseconds("DAS cut", "How long a held move waits after a turn or a new piece.",
			&handling.Cut, usualHandling.Cut, play.MaxCut, 1).forHeldKeys(),
		toggle("Keep charge", "A change of direction repeats at once, if the other did.",
			&handling.KeepCharge, usualHandling.KeepCharge).forHeldKeys(),
		toggle("Soft drop ends", "A held soft drop ends with its piece. The next needs a new press.",
			&handling.SoftDropEnds, usualHandling.SoftDropEnds).withTrial(),
		{
			label: "Try it", about: "Play on the small field, with these keys and this handling.", showsTrial: true, startsTrial: true,
			value: func(*tui.Display) string { return "" },
		},
		s.presetOption(),
	}
}

// withTrial marks an option whose effect the trial field shows.
func (o option) withTrial() option {
	o.showsTrial = true
	return o
}

// forHeldKeys marks an option of the handling.
func (o option) forHeldKeys() option {
	o.needsReleases = true
	return o.withTrial()
}

// cycle returns an option that steps through the values from 0 to count-1.
func cycle[T ~int | ~uint8](label, about string, setting *T, usual T, count int, name func(T) string) option {
	return option{
		label: label, about: about,
		value: func(d *tui.Display) string { return d.T(name(*setting)) },
		step:  func(by int) { *setting = T(tui.Cycle(int(*setting), by, count)) },
		reset: func() { *setting = usual },
	}
}

func languageOption(language *config.Language, usual config.Language) option {
	o := cycle("Language", "English or Chinese; auto follows the system.", language, usual, config.Languages, config.Language.String)
	o.bilingual, o.value = true, func(d *tui.Display) string { return text.LanguageName(d, *language) }
	return o
}

func toggle(label, about string, setting *bool, usual bool) option {
	return option{
		label: label, about: about,
		value: func(d *tui.Display) string { return d.T(map[bool]string{false: "off", true: "on"}[*setting]) },
		step:  func(int) { *setting = !*setting },
		reset: func() { *setting = usual },
	}
}

func (s *Screen) nameOption() option {
	if s.host.OnServer() {
		return option{
			label: "Name", about: "On a server, your name is the one that your key first played under.",
			value: func(*tui.Display) string { return s.loginName },
		}
	}
	return option{
		label: "Name", about: "Your name in the score tables. Leave it empty for your login name.",
		limit: scores.MaxNameLen,
		draft: func() string { return s.edited.Name },
		value: func(d *tui.Display) string {
			if s.edited.Name == "" {
				return d.Catalog.Sprintf("%s (login)", s.loginName)
			}
			return s.edited.Name
		},
		enter: func(text string) error {
			s.edited.Name = ""
			if strings.TrimSpace(text) != "" {
				s.edited.Name = scores.CleanName(text)
			}
			return nil
		},
		reset: func() { s.edited.Name = "" },
	}
}

// nextMultiple returns the nearest multiple of stride below n if by is negative, and otherwise above
// n.
func nextMultiple(n, by, stride int) int {
	if by < 0 {
		return (n+stride-1)/stride*stride - stride
	}
	return n/stride*stride + stride
}

// enterNumber returns an option's enter function, which calls set with a number from 0 to most. Typing
// nothing changes nothing.
func enterNumber(most int, set func(int)) func(string) error {
	return func(text string) error {
		if text == "" {
			return nil
		}
		n, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil || n < 0 || n > most {
			return fmt.Errorf("%q is not a whole number from 0 to %d", text, most)
		}
		set(n)
		return nil
	}
}

const numberLimit = 4

// milliseconds returns an option for a time, which Left and Right change by stride.
func milliseconds(label, about string, t *play.Time, usual, most play.Time, stride int) option {
	get := func() int { return int(*t / play.Millisecond) }
	set := func(n int) { *t = min(max(play.Time(n)*play.Millisecond, 0), most) }
	return option{
		label: label, about: about,
		value: func(d *tui.Display) string { return d.Catalog.Sprintf("%d ms", get()) },
		step:  func(by int) { set(nextMultiple(get(), by, stride)) },
		enter: enterNumber(int(most/play.Millisecond), set), limit: numberLimit,
		reset: func() { *t = usual },
	}
}

func softDropOption(factor *int, usual int) option {
	const instant, stride = 0, 5
	return option{
		label: "SDF (soft drop)", about: "How many times faster than gravity a soft drop falls; 0 is instant.",
		value: func(d *tui.Display) string {
			if *factor == instant {
				return d.T("instant")
			}
			return strconv.Itoa(*factor) + "x"
		},
		// Instant lies beyond the greatest factor.
		step: func(by int) {
			switch {
			case *factor == instant && by < 0:
				*factor = play.MaxSoftDrop
			case *factor == instant || *factor == play.MaxSoftDrop && by > 0:
				*factor = instant
			default:
				*factor = min(max(nextMultiple(*factor, by, stride), 1), play.MaxSoftDrop)
			}
		},
		enter: enterNumber(play.MaxSoftDrop, func(n int) { *factor = n }), limit: numberLimit,
		reset: func() { *factor = usual },
	}
}

// presetOption cycles the presets. The player's own keys stay in the cycle, so that a look at a preset
// does not lose them.
func (s *Screen) presetOption() option {
	const custom = config.Preset(config.Presets)
	current := func() config.Preset {
		p := config.Preset(0)
		for p < custom && !p.Keys().Equal(s.edited.Keys) {
			p++
		}
		return p
	}
	var own []config.Keys
	choose := func(p config.Preset) {
		if current() == custom {
			own = []config.Keys{s.edited.Keys}
		}
		if p == custom {
			s.edited.Keys = own[0]
		} else {
			s.edited.Keys = p.Keys()
		}
	}
	return option{
		label: "Keys", about: "Ready-made keys. Your own stay among the choices until you leave.", gap: true,
		value: func(d *tui.Display) string {
			if p := current(); p != custom {
				return d.T(p.String())
			}
			return d.T("custom")
		},
		step: func(by int) {
			count := max(config.Presets+len(own), int(current())+1)
			choose(config.Preset(tui.Cycle(int(current()), by, count)))
		},
		reset: func() { choose(config.Arrows) },
	}
}
