package config

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"

	"tetris/internal/textfile"
)

// value is what stands to the right of an equals sign.
type value struct {
	kind unstable.Kind
	// text is a string's contents, or any other single value as it was typed.
	text  string
	items []value
}

func valueOf(n *unstable.Node) value {
	v := value{kind: n.Kind, text: string(n.Data)}
	for it := n.Children(); n.Kind == unstable.Array && it.Next(); {
		v.items = append(v.items, valueOf(it.Node()))
	}
	return v
}

// String names the value in an error.
func (v value) String() string {
	switch v.kind {
	case unstable.Array:
		return "a list"
	case unstable.InlineTable:
		return "a table"
	case unstable.String:
		return fmt.Sprintf("%.40q", v.text)
	}
	return fmt.Sprintf("%.40s", v.text)
}

func (v value) number(most int) (int, error) {
	base := 10
	if v.kind == unstable.Integer {
		base = 0 // TOML's prefixes and underscores are Go's
	}
	n, err := strconv.ParseInt(v.text, base, 32)
	if err != nil || n < 0 || int(n) > most {
		return 0, fmt.Errorf("%v is not a whole number from 0 to %d", v, most)
	}
	return int(n), nil
}

func (v value) checkVersion() error {
	switch n, _ := v.number(math.MaxInt32); {
	case n > version:
		return fmt.Errorf("%w (format %d; this one reads %d)", ErrNewerVersion, n, version)
	case n < 1:
		return fmt.Errorf("%v is not a known format; write %d", v, version)
	}
	return nil
}

func (v value) scale() (int, error) {
	if fold(v.text) == "auto" {
		return AutoScale, nil
	}
	n, err := v.number(MaxScale)
	if err != nil || n < 1 {
		return 0, fmt.Errorf(`%v is neither "auto" nor a whole number from 1 to %d`, v, MaxScale)
	}
	return n, nil
}

func (v value) boolean() (bool, error) {
	word := fold(v.text)
	if word != "true" && word != "false" {
		return false, fmt.Errorf("%v is neither true nor false", v)
	}
	return word == "true", nil
}

func (v value) playerName() (string, error) {
	switch name := strings.TrimSpace(v.text); {
	case v.kind != unstable.String:
		return "", fmt.Errorf("%v is not text in quotes", v)
	case textfile.Printable(name) != name:
		return "", fmt.Errorf("%v holds a control character", v)
	case utf8.RuneCountInString(name) > textfile.MaxName:
		return "", fmt.Errorf("%v is longer than %d characters", v, textfile.MaxName)
	default:
		return name, nil
	}
}

func (v value) theme() (Theme, error) {
	word := strings.Replace(fold(v.text), "color", "colour", 1)
	for t := range Theme(Themes) {
		if word == fold(t.String()) {
			return t, nil
		}
	}
	return 0, fmt.Errorf("%v is not one of %s", v, quotedList(themeNames[:]))
}

// keys reads one key or a list of them, none of which may be bound already.
func (v value) keys(bound Keys) ([]Key, error) {
	items := v.items
	if v.kind != unstable.Array {
		items = []value{v}
	}
	var keys []Key
	for _, item := range items {
		k, err := item.key()
		if err != nil {
			return nil, err
		}
		if other, taken := bound.Command(k); taken {
			return nil, fmt.Errorf("the key %v is bound twice: %s has it too", item, other)
		}
		if slices.Contains(keys, k) {
			return nil, fmt.Errorf("the key %v is bound twice in this list", item)
		}
		keys = append(keys, k)
	}
	return keys, nil
}

func (v value) key() (Key, error) {
	word := fold(v.text)
	switch word {
	case "esc", "escape", "?":
		return "", errors.New("the keys Esc and ? are reserved and cannot be bound")
	case "return":
		return "enter", nil
	case "control":
		return "ctrl", nil
	}
	var names []string
	for _, named := range &namedKeys {
		if word == string(named.key) || word != "" && word == named.symbol {
			return named.key, nil
		}
		names = append(names, string(named.key))
	}
	if r, size := utf8.DecodeRuneInString(v.text); size == len(v.text) && CharacterKey(r) != "" {
		return CharacterKey(r), nil
	}
	return "", fmt.Errorf("%v is not a key; write one character or one of %s", v, strings.Join(names, ", "))
}
