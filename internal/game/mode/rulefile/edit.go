package rulefile

import (
	"strconv"

	"tetris/internal/tomlfile"
)

// Edit returns a decoded rule file with the settings that differ between before and after set as
// in after. It keeps the rest: comments, layout, and edits made since before was read. It fails
// with a *tomlfile.Error if the file does not load, or would not.
func Edit(text []byte, before, after Rules) ([]byte, error) {
	doc, err := parse(text)
	if err != nil {
		return nil, err
	}
	var changes []tomlfile.Change
	_, hiddenIsGiven := doc.given[hiddenRowsPath]
	for _, s := range schema() {
		if s.Write == nil {
			continue
		}
		value := s.Write(&after)
		changed := value != s.Write(&before) && value != s.Write(&doc.rules)
		if s.Path() == hiddenRowsPath && !hiddenIsGiven && after.Height != before.Height {
			changed = after.Hidden != fittingHiddenRows(doc.baseHidden, after.Height)
		}
		if changed {
			changes = append(changes, tomlfile.Change{Key: s.Key, Value: wrapped(value)})
		}
	}
	// An older tetris should say that a newer one wrote the file, and not that a setting is unknown.
	if _, given := doc.given[tomlfile.VersionKey]; given && after.oldestVersion() > 1 {
		changes = append(changes, tomlfile.Change{Key: tomlfile.Key{Name: tomlfile.VersionKey}, Value: strconv.Itoa(version)})
	}
	text = tomlfile.AddHeadings(text, doc.given, changes)
	text = tomlfile.Edit(text, doc.given, changes)
	if _, err := parse(text); err != nil {
		return nil, err
	}
	return text, nil
}
