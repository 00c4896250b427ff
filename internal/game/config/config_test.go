package config

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/pelletier/go-toml/v2"
	"pgregory.net/rapid"

	"tetris/internal/game/play"
	"tetris/internal/safefile"
	"tetris/internal/testkit"
	"tetris/internal/textfile"
	"tetris/scores"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func fileWith(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "config.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func contents(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func expect(t rapid.TB, text string, want Settings) {
	t.Helper()
	doc, err := parse("file", textfile.Decode([]byte(text)))
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	if diff := cmp.Diff(want, doc.settings, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s\nin:\n%s", diff, text)
	}
}

// sample is what testdata/version1.toml says.
func sample() Settings {
	s := Settings{
		Name: "Zoë 李", Keys: Vim.Keys(), Previews: 3, Theme: ColourBlind,
		Handling: play.Handling{DAS: 100 * play.Millisecond, SoftDrop: 40},
		Effects:  true, Legend: true, Countdown: 1200 * play.Millisecond, DropGuard: 100 * play.Millisecond,
	}
	s.Keys[Hold], s.Keys[Restart] = []Key{"tab", ";"}, nil
	return s
}

// sample2 is what testdata/version2.toml says.
func sample2() Settings {
	s := sample()
	s.Keys, s.Scale, s.Effects, s.Countdown, s.DropGuard, s.Language = Guideline.Keys(), 3, false, 0, 250*play.Millisecond, Chinese
	s.Handling.Cut, s.Handling.KeepCharge = 17*play.Millisecond, true
	s.ShowFaults, s.Keys[PerfectClear] = true, []Key{"9"}
	return s
}

func TestVersion2Loads(t *testing.T) { expect(t, contents(t, "testdata/version2.toml"), sample2()) }

// sample3 is what testdata/version3.toml says.
func sample3() Settings {
	s := sample2()
	s.ShowDAS, s.Handling.SoftDropEnds, s.Legend = true, true, false
	return s
}

func TestVersion3Loads(t *testing.T) { expect(t, contents(t, "testdata/version3.toml"), sample3()) }

func TestASavedFileTakesTheNewestVersion(t *testing.T) {
	path, s := fileWith(t, "version = 1\n"), Default()
	s.Effects = false
	if err := Save(path, Default(), s); err != nil || contents(t, path) != "version = 3\neffects = false\n" {
		t.Errorf("%v:\n%s", err, contents(t, path))
	}
}

func TestWhatTOMLForbidsIsNamed(t *testing.T) {
	for text, want := range map[string]string{"\nghost = False": ":2: unexpected character U+0046 'F'", "ghost\u00a0= false": ":1: unexpected character U+00A0"} {
		if _, err := Load(fileWith(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func TestFormat(t *testing.T) { testkit.Golden(t, "default.toml", string(Default().Format())) }

// The sample stands for files that players have, so it is never rewritten.
func TestVersion1LoadsHoweverItIsSaved(t *testing.T) {
	text := contents(t, "testdata/version1.toml")
	windows := "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
	var notepad []byte
	for _, unit := range utf16.Encode([]rune(windows)) {
		notepad = append(notepad, byte(unit), byte(unit>>8))
	}
	shouted := strings.NewReplacer("ZOË", "Zoë", "FALSE", "false").Replace(strings.ToUpper(text))
	for _, variant := range []string{text, windows, string(notepad), shouted} {
		got, err := Load(fileWith(t, variant))
		if diff := cmp.Diff(sample(), got, cmpopts.EquateEmpty()); err != nil || diff != "" {
			t.Errorf("%v %s\nin %q", err, diff, variant)
		}
	}
}

func TestNoFileGivesDefaults(t *testing.T) {
	empty := fileWith(t, "")
	for _, path := range []string{"", os.DevNull, empty, empty + ".missing", filepath.Join(empty, "below")} {
		if got, err := Load(path); err != nil || !cmp.Equal(got, Default()) {
			t.Errorf("%q gives %v, %v", path, got, err)
		}
	}
}

func TestBindingDisplacesADefault(t *testing.T) {
	want := Default()
	want.Keys[Left], want.Keys[Right] = []Key{"a"}, []Key{"x", "enter"}
	want.Keys[TurnHalf], want.Keys[TurnClockwise] = nil, []Key{"up"}
	expect(t, "[keys]\nleft = 'A'\nright = ['x', 'Return']", want)
	expect(t, "keys = {left = 'a', right = ['x', 'enter']}", want)
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"\n\npreviews = 6":                   ":3: previews: 6 is not a whole number from 0 to 5",
		"[handling]\ndelay_ms = -1":          ":2: handling.delay_ms: -1 is not a whole number from 0 to 1000",
		"handling.repeat_ms = 1.5":           "1.5 is not a whole number",
		"ghost = 1":                          "1 is neither true nor false",
		"theme = 'neon'":                     `"neon" is not one of "standard"`,
		"\ntheme = course":                   `:2: `,
		"theme = {}":                         `unknown table "theme"`,
		"name = “Ann”":                       "unexpected character U+201C",
		"name = 7":                           "7 is not text in quotes",
		`name = "\u001b[2J"`:                 "control character",
		"name = 'abcdefghijklmnopqrstuvwxy'": "longer than 24",
		"\nname = 'Zo\xeb'":                  ":2: this line is not UTF-8",
		"gohst = true":                       `:1: unknown setting "gohst"; did you mean ghost?`,
		"delay = 1":                          "did you mean delay_ms under [handling]?",
		"[keys]\ntheme = 'course'":           "did you mean theme, above the first [table]?",
		"[handling]\nxyzzy = 1":              "the settings here are delay_ms, repeat_ms, soft_drop_factor",
		"[colours]":                          `unknown table "colours"`,
		"[[keys]]":                           "single brackets",
		"ghost = true\nGhost = false":        ":2: ghost appears twice: it is on line 1 too",
		"[keys]\n[Keys]":                     ":2: keys appears twice",
		"[keys]\nleft = 'q'\nhold = ['Q']":   `:3: keys.hold: the key "Q" is bound twice: left has it too`,
		"[keys]\nleft = ['q', 'q']":          "bound twice in this list",
		"[keys]\nleft = 'Esc'":               "reserved",
		"[keys]\nleft = '?'":                 "reserved",
		"[keys]\nleft = 'alt'":               `"alt" is not a key`,
		"\nscale = 0":                        `:2: scale: 0 is neither "auto" nor a whole number from 1 to 9`,
		"scale = 'big'":                      `"big" is neither "auto"`,
		"effects = 'some'":                   `:1: effects: "some" is neither true nor false`,
		"countdown_ms = 5001":                "from 0 to 5000",
		"drop_guard_ms = -1":                 "from 0 to 1000",
		"language = 'fr'":                    `:1: language: "fr" is not one of "auto", "en", "zh"`,
		"[keys]\nleft = ''":                  `"" is not a key`,
		"[keys]\nleft = [\n'a'":              ":3: ",
		"keys.left = [" + strings.Repeat("'a',", 201) + "]": "at most 200 keys",
		"version = 0":                          "not a known format",
		"novelty = 1\nversion = 4\nnot = toml": ":2: a newer tetris wrote it",
	} {
		path := fileWith(t, text)
		_, err := Load(path)
		if err == nil || !strings.HasPrefix(err.Error(), path+":") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
		if err := Save(path, Default(), sample()); err == nil || contents(t, path) != text {
			t.Errorf("%q was overwritten (%v)", text, err)
		}
	}
}

func TestErrorsThatCallersTestFor(t *testing.T) {
	for text, want := range map[string]error{
		"version = 4":                      ErrNewerVersion,
		strings.Repeat("#", MaxFileSize+1): safefile.ErrTooLarge,
	} {
		path := fileWith(t, text)
		if _, err := Load(path); !errors.Is(err, want) {
			t.Errorf("Load gives %v, want %v", err, want)
		}
		if err := Save(path, Default(), Default()); !errors.Is(err, want) {
			t.Errorf("Save gives %v, want %v", err, want)
		}
	}
	if err := Save("", Default(), Default()); !errors.Is(err, ErrNoFolder) {
		t.Errorf("Save with no path gives %v", err)
	}
}

func TestSaveKeepsCommentsAndLink(t *testing.T) {
	target := fileWith(t, "# mine\nGhost = true # why\n\n[keys] # hands\nhold = 'C'\n")
	link := filepath.Join(t.TempDir(), "link.toml")
	if err := os.Symlink(target, link); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	if _, err := os.Lstat(link); err != nil {
		t.Skip("Wine reports a link made, but makes none:", err)
	}
	s := Default()
	s.Ghost, s.Handling.ARR, s.Keys[Left] = false, 0, []Key{"q"}
	if err := Save(link, Default(), s); err != nil {
		t.Fatal(err)
	}
	const want = "handling.repeat_ms = 0\n# mine\nGhost = false # why\n\n[keys] # hands\nleft = [\"q\"]\nhold = 'C'\n"
	if got := contents(t, target); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestSaveAddsToATableInBraces(t *testing.T) {
	path, s := fileWith(t, "# mine\nkeys = {hold = 'c'} # hands\nhandling = {}\n"), Default()
	s.Handling.DAS, s.Handling.ARR, s.Keys[Left] = 0, 0, []Key{"q"}
	testkit.Must(t, Save(path, Default(), s))
	const want = "# mine\nkeys = { left = [\"q\"],hold = 'c'} # hands\nhandling = { delay_ms = 0, repeat_ms = 0}\n"
	if got := contents(t, path); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestFillKeepsWhatIsThereAndAddsTheRest(t *testing.T) {
	for _, text := range []string{
		"", "# only a comment", "# mine\nTheme = 'course' # why", "[keys] # hands\nleft = 'x'\n", "keys.left = 'z'\nhandling = {cut_ms = 5}",
	} {
		path := fileWith(t, text)
		before, err := Load(path)
		testkit.Must(t, errors.Join(err, Fill(path)))
		filled := contents(t, path)
		expect(t, filled, before)
		for word := range strings.FieldsSeq(strings.ReplaceAll(text, "{", "")) {
			if !strings.Contains(filled, word) {
				t.Errorf("no %s in:\n%s", word, filled)
			}
		}
		var strict map[string]any
		doc, _ := parse(path, []byte(filled))
		for _, line := range schema() {
			if _, given := doc.given[line.Path()]; !given {
				t.Errorf("no %s in:\n%s", line.Path(), filled)
			}
		}
		if err := errors.Join(toml.Unmarshal([]byte(filled), &strict), Fill(path)); err != nil || contents(t, path) != filled {
			t.Errorf("%v, and filling again gives:\n%s", err, contents(t, path))
		}
	}
}

func TestSaveMakesTheFileButNotABadOne(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "config.toml")
	if err := Save(path, Default(), sample()); err != nil {
		t.Fatal(err)
	}
	if err := Save(path, Default(), Settings{Previews: 9}); err == nil {
		t.Error("nine previews were saved")
	}
	if got := contents(t, path); got != string(sample().Format()) {
		t.Errorf("the file holds:\n%s", got)
	}
}

func TestAnySettingsLoadAgain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := Default()
		s.Name = scores.CleanName(rapid.String().Draw(t, "name"))
		s.Theme = Theme(rapid.IntRange(0, Themes-1).Draw(t, "theme"))
		s.Handling.DAS = play.Time(rapid.IntRange(0, 1000).Draw(t, "delay")) * play.Millisecond
		for _, r := range rapid.SliceOf(rapid.OneOf(rapid.Rune(), rapid.Int32Range(' ', '~'))).Draw(t, "keys") {
			if k := CharacterKey(r); k != "" {
				s.Keys = s.Keys.Bind(Command(rapid.IntRange(0, Commands-1).Draw(t, "command")), k)
			}
		}
		expect(t, string(s.Format()), s)
	})
}

func TestPresetsBindEveryCommandToItsOwnKeys(t *testing.T) {
	for p := range Preset(Presets) {
		s := Settings{Keys: p.Keys()}
		expect(t, string(s.Format()), s)
		for c, keys := range s.Keys {
			if len(keys) == 0 {
				t.Errorf("%v has no key for %v", p, Command(c))
			}
		}
	}
}

func TestNameLimitIsThatOfScores(t *testing.T) {
	if textfile.MaxName != scores.MaxNameLen {
		t.Errorf("%d here, %d in scores", textfile.MaxName, scores.MaxNameLen)
	}
}

// FuzzParse checks that whatever loads can be printed and edited.
func FuzzParse(f *testing.F) {
	f.Add(contents(f, "testdata/version1.toml"))
	f.Add("GHOST = True\nkeys = {left = 'a'}\n[handling] # c")
	f.Add("\"keys\" . hold = [\n'z', # c\n]\nname = '''x'''")
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := parse("file", textfile.Decode([]byte(text)))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "file:") {
				t.Fatalf("no file in %v", err)
			}
			return
		}
		expect(t, string(doc.settings.Format()), doc.settings)
		expect(t, string(doc.edited(sample())), sample())
		expect(t, string(doc.edited(Default())), Default())
		expect(t, string(doc.filled()), doc.settings)
	})
}

func TestSavingKeepsEditsMadeSinceTheFileWasLoaded(t *testing.T) {
	path := filepath.Join(t.TempDir(), "config.toml")
	if err := os.WriteFile(path, []byte("previews = 2 # mine\n[keys]\nhold = [\"q\", \"v\"]\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	changed := Default()
	changed.Ghost, changed.Keys = false, changed.Keys.Bind(Pause, "q")
	if err := Save(path, Default(), changed); err != nil {
		t.Fatal(err)
	}
	want := changed
	want.Previews, want.Keys[Hold] = 2, []Key{"v"}
	if got, err := Load(path); err != nil || !bytes.Equal(got.Format(), want.Format()) || !strings.Contains(contents(t, path), "# mine") {
		t.Errorf("%v:\n%s", err, contents(t, path))
	}
}

func TestEverySettingCanBeSavedAsAChange(t *testing.T) {
	defaults, changed := Default(), sample3()
	changed.Keys = Keys{}
	saved := defaults.withChanges(defaults, changed)
	for _, line := range schema() {
		if want := line.Write(&changed); line.Write(&saved) != want || want == line.Write(&defaults) && line.Name != "version" {
			t.Errorf("%s is %s, want %s and not the default", line.Path(), line.Write(&saved), want)
		}
	}
}
