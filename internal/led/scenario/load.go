package scenario

import "tetris/internal/textfile"

// Load reads a scenario.
func Load(path string) (*Scenario, error) { return load(path, parser{}) }

// LoadPictures reads a file of expected pictures. It may lack the board line,
// in which case Board is nil and the pictures may have any shape.
func LoadPictures(path string) (*Scenario, error) { return load(path, parser{boardless: true}) }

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
