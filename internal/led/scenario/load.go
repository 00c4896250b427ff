package scenario

import (
	"slices"

	"tetris/internal/textfile"
)

// Load reads a scenario.
func Load(path string) (*Scenario, error) { return load(path, parser{}) }

// LoadPictures reads a file of expected pictures. It may lack the board line,
// in which case Board is nil and the pictures may have any shape. Serial text and
// PNG files are left out.
func LoadPictures(path string) (*Scenario, error) {
	s, err := load(path, parser{boardless: true})
	if err == nil {
		s.Steps = slices.DeleteFunc(s.Steps, func(step Step) bool { return step.Text != "" })
	}
	return s, err
}

// LoadDraft reads a scenario whose pictures may be empty or of any shape,
// because they are about to be replaced.
func LoadDraft(path string) (*Scenario, error) { return load(path, parser{draft: true}) }

func load(path string, p parser) (*Scenario, error) {
	data, err := textfile.Limit(MaxFileSize).ReadFile(path)
	if err != nil {
		return nil, err
	}
	return p.parse(path, data)
}

// Parse reads a scenario from memory. The name is for messages.
func Parse(name string, data []byte) (*Scenario, error) { return new(parser).parse(name, data) }
