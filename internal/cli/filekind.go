package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"tetris/internal/textfile"
)

// FileKind is a format of file.
type FileKind struct {
	name, extension string
	// An EEPROM image and a log can have any contents. The first is
	// recognised by size, and the second by its name alone.
	isEEPROM, isLog bool
}

// The kinds of file that commands write.
var (
	GIF       = FileKind{name: "a GIF", extension: ".gif"}
	PNG       = FileKind{name: "a PNG", extension: ".png"}
	WAV       = FileKind{name: "a WAV sound", extension: ".wav"}
	VCD       = FileKind{name: "a VCD capture", extension: ".vcd"}
	Scenario  = FileKind{name: "a scenario", extension: ".scn"}
	Asciicast = FileKind{name: "an asciicast", extension: ".cast"}
	JSON      = FileKind{name: "JSON", extension: ".json"}
	EEPROM    = FileKind{name: "an EEPROM's contents", extension: ".eeprom", isEEPROM: true}
	EEP       = FileKind{name: "an EEPROM in Intel HEX", extension: ".eep"}
	Log       = FileKind{name: "a log", extension: ".log", isLog: true}
)

// eepromSizes are those of the ATmegas.
var eepromSizes = []int64{512, 1024, 2048, 4096}

// The kinds that are only recognised.
var (
	unknownKind = FileKind{}
	gameData    = FileKind{name: "a replay, scores or totals"}
	foreignKind = FileKind{name: "another program's data"}
)

// sniffSize leaves room for long comments before a file's first statement.
const sniffSize = 64 << 10

// kindOfFile tells a regular file's kind from its start. One that cannot be read is unknown.
func kindOfFile(path string) FileKind {
	file, err := os.Open(path)
	if err != nil {
		return unknownKind
	}
	defer file.Close() //nolint:errcheck // it is only read
	head, _ := io.ReadAll(io.LimitReader(file, sniffSize))
	return kindOf(head)
}

func kindOf(head []byte) FileKind {
	switch start := string(head); {
	case hasAnyPrefix(start, "GIF87a", "GIF89a"):
		return GIF
	case hasAnyPrefix(start, "\x89PNG"):
		return PNG
	case hasAnyPrefix(start, "RIFF") && strings.Index(start, "WAVE") == len("RIFFsize"):
		return WAV
	case hasAnyPrefix(start, "\xFF\xD8\xFF", "%PDF-", "PK\x03\x04", "\x7FELF"): // JPEG, PDF, ZIP, a program
		return foreignKind
	}
	text := textfile.Decode(head)
	switch words := firstStatement(text); {
	case len(words) == 0:
		return unknownKind
	case hasAnyPrefix(words[0], "tetris-"):
		return gameData
	case words[0] == "board" && len(words) == 2, words[0] == "firmware" && len(words) == 2, words[0] == "at" && len(words) == 3 && words[2] == "expect":
		return Scenario
	case hasAnyPrefix(words[0], "$date", "$version", "$timescale", "$comment", "$scope", "$var"),
		bytes.Contains(text, []byte("\n$enddefinitions")): // sigrok may put a line of its own first
		return VCD
	case isAsciicast(text):
		return Asciicast
	case hasAnyPrefix(words[0], "{", "[") && startsAsJSON(text):
		return JSON
	}
	return unknownKind
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// firstStatement returns the lower-case words of the first line that is more than a comment.
func firstStatement(text []byte) []string {
	for line := range strings.Lines(string(text)) {
		line, _, _ = strings.Cut(line, "#")
		if words := strings.Fields(strings.ToLower(line)); len(words) > 0 {
			return words
		}
	}
	return nil
}

// isAsciicast looks for the header of version 2, which has a width, or of 3, which has a terminal.
func isAsciicast(text []byte) bool {
	var header struct {
		Version, Width int
		Term           struct{ Cols int }
	}
	line, _, _ := bytes.Cut(text, []byte("\n"))
	return json.Unmarshal(line, &header) == nil && header.Version > 0 && header.Width+header.Term.Cols > 0
}

// startsAsJSON reports whether text is JSON as far as it goes.
func startsAsJSON(text []byte) bool {
	err := json.NewDecoder(bytes.NewReader(text)).Decode(new(json.RawMessage))
	return err == nil || errors.Is(err, io.ErrUnexpectedEOF)
}
