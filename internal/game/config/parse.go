package config

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
)

// maxMends bounds the work on a file of slips, each of which costs a new scan.
const maxMends = 100

// document is a file that has loaded.
type document struct {
	text     []byte
	settings Settings
	// entries holds the file's settings and headings under their proper paths.
	entries map[string]entry
}

// parse reads decoded text, which it may change. Errors begin with name.
func parse(name string, text []byte) (*document, error) {
	entries, bad := scan(text)
	for n := 0; n < maxMends && bad != nil && mend(text, bad.at); n++ {
		entries, bad = scan(text)
	}
	doc := &document{text: text, settings: Default(), entries: map[string]entry{}}
	if earlier := doc.read(entries); earlier != nil {
		bad = earlier
	}
	if bad != nil {
		return nil, fmt.Errorf("%s:%d: %w", name, doc.line(bad.at), bad.cause)
	}
	return doc, nil
}

func (d *document) line(offset int) int { return 1 + bytes.Count(d.text[:offset], []byte("\n")) }

func (d *document) read(entries []entry) *fault {
	// A newer format explains every other fault, wherever its line stands.
	for _, e := range entries {
		if fold(e.path) != "version" {
			continue
		}
		if err := e.value.checkVersion(); errors.Is(err, ErrNewerVersion) {
			return &fault{e.at, err}
		}
	}
	all, defaults := schema(), d.settings.Keys
	d.settings.Keys = Keys{}
	for _, e := range entries {
		if err := d.take(all, e); err != nil {
			return &fault{e.at, err}
		}
	}
	d.addDefaultKeys(defaults)
	return nil
}

func (d *document) take(all []setting, e entry) error {
	path := fold(e.path)
	if e.heading {
		if path != handlingTable && path != keysTable {
			return fmt.Errorf("unknown table %q; there are [%s] and [%s]", e.path, handlingTable, keysTable)
		}
		return d.record(path, e)
	}
	i := slices.IndexFunc(all, func(s setting) bool { return fold(s.path()) == path })
	if i < 0 {
		return fmt.Errorf("unknown setting %q; %s", e.path, suggest(all, e.path))
	}
	if err := d.record(all[i].path(), e); err != nil {
		return err
	}
	if err := all[i].read(&d.settings, e.value); err != nil {
		return fmt.Errorf("%s: %w", all[i].path(), err)
	}
	return nil
}

func (d *document) record(path string, e entry) error {
	if first, ok := d.entries[path]; ok {
		return fmt.Errorf("%s appears twice: it is on line %d too", path, d.line(first.at))
	}
	d.entries[path] = e
	return nil
}

// addDefaultKeys gives each command that the file leaves out those of its
// default keys that are still free.
func (d *document) addDefaultKeys(defaults Keys) {
	keys := &d.settings.Keys
	for c := range Command(Commands) {
		if _, given := d.entries[join(keysTable, c.String())]; given {
			continue
		}
		for _, k := range defaults[c] {
			if _, taken := keys.Command(k); !taken {
				keys[c] = append(keys[c], k)
			}
		}
	}
}
