package capture

import (
	"fmt"
	"strings"

	"tetris/internal/led/part"
)

// Setting is one of a part's settings, as in the grammar of parts.
type Setting struct{ Key, Value string }

// ParseSetting reads KEY=VALUE.
func ParseSetting(text string) (Setting, error) {
	key, value, _ := strings.Cut(text, "=")
	s := Setting{strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)}
	if s.Key == "" || s.Value == "" {
		return s, fmt.Errorf("%q is not KEY=VALUE, such as size=20x4", text)
	}
	return s, nil
}

func applySettings(p *part.Part, settings []Setting) error {
	for _, s := range settings {
		if err := p.Set(s.Key, s.Value); err != nil {
			return fmt.Errorf("--set %.40s: %w", s.Key, err)
		}
	}
	return nil
}
