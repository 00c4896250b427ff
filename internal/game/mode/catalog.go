package mode

import (
	"slices"
	"strings"
)

// Catalog is a list of modes, with every version of each.
type Catalog []*Mode

// Builtin has the game's own modes, in the order of the menu, and then their old versions.
var Builtin = append(Catalog{
	Classic, Marathon, Sprint, SprintPlus, Ultra, Dig, Combo, Master, NES, Zen, Versus, VersusPlus, Race, RacePlus,
}, firstVersions()...)

// Find is like Newest, but leaves out the modes that are played only in rooms. It also takes
// a name as the screen shows it, such as "Sprint+".
func (c Catalog) Find(name string) (*Mode, bool) {
	if usual, isPlus := strings.CutSuffix(name, "+"); isPlus {
		name = usual + plusSuffix
	}
	if m, found := c.Newest(name); found && !m.Unlisted {
		return m, true
	}
	return nil, false
}

// Newest returns the newest version of the mode with a name, in any letter case.
func (c Catalog) Newest(name string) (newest *Mode, found bool) {
	for _, m := range c {
		if strings.EqualFold(string(m.Name), name) && (newest == nil || m.Version > newest.Version) {
			newest = m
		}
	}
	return newest, newest != nil
}

// Lookup returns one version of a mode, as a replay names it.
func (c Catalog) Lookup(name Name, version int) (*Mode, bool) {
	i := slices.IndexFunc(c, func(m *Mode) bool { return m.Name == name && m.Version == version })
	if i < 0 {
		return nil, false
	}
	return c[i], true
}

// Current lists the versions that new games are played under.
func (c Catalog) Current() []*Mode {
	return slices.DeleteFunc(slices.Clone(c), func(m *Mode) bool {
		newest, _ := c.Find(string(m.Name))
		return m != newest
	})
}

// Main is Current without the modes under the plus rules.
func (c Catalog) Main() Catalog {
	return slices.DeleteFunc(c.Current(), func(m *Mode) bool { return m.Usual != nil })
}

// Names lists the modes' names.
func (c Catalog) Names() (names []string) {
	for _, m := range c.Current() {
		names = append(names, string(m.Name))
	}
	return names
}
