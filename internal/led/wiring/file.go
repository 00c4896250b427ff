package wiring

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"

	"tetris/internal/led/wokwi"
	"tetris/internal/textfile"
)

// MaxFileSize is the limit on a wiring file of either kind.
const MaxFileSize textfile.Limit = 1 << 20

// Load reads a file of "part" lines, or Wokwi's diagram.json. The warnings
// name what had to be left out. They are fit to print.
func Load(path string) (parts Parts, warnings []string, err error) {
	data, err := MaxFileSize.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	return ParseFile(path, data)
}

// ParseFile is Load from memory. The name is for messages.
func ParseFile(name string, data []byte) (parts Parts, warnings []string, err error) {
	text := textfile.Decode(data)
	if strings.EqualFold(filepath.Ext(name), ".json") || bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return parseDiagram(name, text)
	}
	number := 0
	for line := range strings.Lines(string(text)) {
		number++
		line, _, _ = strings.Cut(line, "#")
		if strings.TrimSpace(line) == "" {
			continue
		}
		if err := parts.Add(line); err != nil {
			return nil, nil, fmt.Errorf("%s:%d: %w", name, number, err)
		}
	}
	if parts == nil {
		warnings = []string{textfile.Printable(name + ": there are no parts in it")}
	}
	return parts, warnings, nil
}

// parseDiagram goes on without what it cannot use, since a diagram is made for another simulator.
func parseDiagram(name string, text []byte) (parts Parts, warnings []string, err error) {
	found, err := wokwi.Parse(name, text)
	if err != nil {
		return nil, nil, err
	}
	for _, p := range found {
		warn := func(text string) {
			warnings = append(warnings, textfile.Printable(fmt.Sprintf("%s: %.40s (%.40s) %s", name, p.ID, p.Type, text)))
		}
		err := p.Err
		if err == nil {
			err = parts.Add(p.Line)
		}
		if err != nil {
			warn("is left out: " + err.Error())
		} else if p.Note != "" {
			warn(p.Note)
		}
	}
	return parts, warnings, nil
}
