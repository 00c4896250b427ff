package part

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tetris/internal/led/sim"
)

// Setting is one KEY=VALUE of the wiring grammar, bound to a field of a part's options.
type Setting struct {
	Key string
	Set func(text string) error
	// Get returns "" if the setting does not apply.
	Get func() string
	// Choices lists the values, if they are a fixed few.
	Choices []string
	// AlwaysShown is set if the setting is printed even when it has its default.
	AlwaysShown bool
}

// Settings lists the part's settings, apart from its pins. They are those of its options, and those that
// every control, or every display that can be rotated, has.
func (p *Part) Settings() []Setting {
	settings := p.Options.Settings(p)
	if i := slices.IndexFunc(settings, func(s Setting) bool { return s.Key == rotateKey }); i >= 0 {
		settings = slices.Insert(settings, i+1, Switch("mirror", &p.Mirrored, "no", "yes"))
	}
	switch p.Kind.KeysSetting {
	case "":
		return settings
	case "key": // a button's key says more than its other settings
		return append(p.keySettings(), settings...)
	}
	return append(settings, p.keySettings()...)
}

// Setting returns the part's setting with a key.
func (p *Part) Setting(key string) (Setting, bool) {
	for _, s := range p.Settings() {
		if s.Key == key {
			return s, true
		}
	}
	return Setting{}, false
}

// Set changes one setting, as KEY=VALUE would.
func (p *Part) Set(key, value string) error {
	s, found := p.Setting(key)
	if !found {
		return fmt.Errorf("%s has no %s", p.Kind, key)
	}
	return s.Set(value)
}

// Chain is the number of chips in the part.
func (p *Part) Chain() (length int) {
	if s, found := p.Setting("chain"); found {
		length, _ = strconv.Atoi(s.Get()) // Number prints nothing else
	}
	return max(length, 1)
}

// Named is one of the values that a setting may have, with its name in the grammar.
type Named[T comparable] struct {
	Name  string
	Value T
}

// Choice returns a setting that puts one of a few values in a field.
func Choice[T comparable](key string, field *T, values []Named[T]) Setting {
	return Setting{
		Key: key, Choices: namesOf(values),
		Set: func(text string) (err error) {
			*field, err = choose(values, text)
			return err
		},
		Get: func() string { return nameOf(values, *field) },
	}
}

// Switch returns a setting for a field that is false under one name and true under another.
func Switch(key string, field *bool, ifFalse, ifTrue string) Setting {
	return Choice(key, field, []Named[bool]{{ifFalse, false}, {ifTrue, true}})
}

// Number returns a setting for a whole number from least to most.
func Number(key string, field *int, least, most int) Setting {
	return Setting{
		Key: key,
		Set: func(text string) error {
			n, err := strconv.Atoi(text)
			if err != nil || n < least || n > most {
				return fmt.Errorf("%.40q is not a whole number from %d to %d", text, least, most)
			}
			*field = n
			return nil
		},
		Get: func() string { return strconv.Itoa(*field) },
	}
}

// listSetting returns a setting for up to most values with commas between them.
func listSetting[T any](key string, field *[]T, most int, parse func(string) (T, error), format func(T) string) Setting {
	set := func(text string) (err error) {
		if strings.Count(text, ",") >= most {
			return fmt.Errorf("there are more than %d", most)
		}
		words := strings.Split(text, ",")
		*field = make([]T, len(words))
		for i := 0; i < len(words) && err == nil; i++ {
			(*field)[i], err = parse(words[i])
		}
		return err
	}
	return Setting{Key: key, Set: set, Get: func() string { return joined(*field, format) }}
}

// joined writes values with commas between them.
func joined[T any](values []T, format func(T) string) string {
	words := make([]string, len(values))
	for i, v := range values {
		words[i] = format(v)
	}
	return strings.Join(words, ",")
}

func alwaysShown(s Setting) Setting {
	s.AlwaysShown = true
	return s
}

func choose[T comparable](values []Named[T], text string) (value T, err error) {
	for _, v := range values {
		if strings.EqualFold(v.Name, text) {
			return v.Value, nil
		}
	}
	return value, fmt.Errorf("%.40q is not one of %s", text, strings.Join(namesOf(values), ", "))
}

func namesOf[T comparable](values []Named[T]) (names []string) {
	for _, v := range values {
		names = append(names, v.Name)
	}
	return names
}

func nameOf[T comparable](values []Named[T], value T) string {
	for _, v := range values {
		if v.Value == value {
			return v.Name
		}
	}
	return ""
}

const rotateKey = "rotate"

// RotateSetting is how far a display is turned clockwise, in degrees.
func RotateSetting(field *int) Setting {
	return Choice(rotateKey, field, []Named[int]{{"0", 0}, {"90", 90}, {"180", 180}, {"270", 270}})
}

// railSetting says whether the far end of a part is on the supply or on ground.
func railSetting(toSupply *bool) Setting { return Switch("to", toSupply, Ground, Supply) }

var red = sim.RGB{R: 255}

// Colours are the colours of LED that have a name.
var Colours = []Named[sim.RGB]{
	{"red", red},
	{"green", sim.RGB{G: 255}},
	{"blue", sim.RGB{G: 96, B: 255}},
	{"yellow", sim.RGB{R: 255, G: 255}},
	{"orange", sim.RGB{R: 255, G: 144}},
	{"purple", sim.RGB{R: 176, B: 255}},
	{"white", sim.RGB{R: 255, G: 255, B: 255}},
}

// ColourSetting is the colour of a part's LEDs, by name or in hexadecimal. The zero colour stands for red.
func ColourSetting(field *sim.RGB) Setting {
	set := func(text string) (err error) {
		rgb, hexErr := hex.DecodeString(text)
		if hexErr == nil && len(rgb) == 3 && slices.Max(rgb) > 0 {
			*field = sim.RGB{R: rgb[0], G: rgb[1], B: rgb[2]}
			return nil
		}
		*field, err = choose(Colours, text)
		if err != nil {
			return fmt.Errorf("%w, or a light's red, green and blue, such as 00ffff", err)
		}
		return nil
	}
	get := func() string {
		c := cmp.Or(*field, red)
		return cmp.Or(nameOf(Colours, c), hex.EncodeToString([]byte{c.R, c.G, c.B}))
	}
	return Setting{Key: "color", Set: set, Get: get}
}

// validName keeps a name fit for a scenario's line and for the terminal.
var validName = regexp.MustCompile(`^[\pL\pM\pN_-]{1,24}$`)

// NameSetting is the part's name.
func (p *Part) NameSetting() Setting {
	set := func(text string) error {
		if !validName.MatchString(text) {
			return fmt.Errorf("%.40q is not 1 to 24 letters, digits, - and _", text)
		}
		p.Name = text
		return nil
	}
	return Setting{Key: "name", Set: set, Get: func() string { return p.Name }}
}

// parseDecimalOrHex reads a number of some bits. Unlike in C, a leading zero does not make it octal.
func parseDecimalOrHex(text string, size int) (uint64, error) {
	if digits, isHex := strings.CutPrefix(strings.ToLower(text), "0x"); isHex {
		return strconv.ParseUint(digits, 16, size)
	}
	return strconv.ParseUint(text, 10, size)
}
