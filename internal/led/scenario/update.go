package scenario

import (
	"tetris/internal/picture"
	"tetris/internal/safefile"
)

// Update rewrites the pictures that differed, in the scenario's file or in their own. It
// returns the mismatches that are left, since only a person knows which serial text matters.
func (s *Scenario) Update(mismatches []Mismatch) (left []Mismatch, err error) {
	var pictures []Mismatch
	for _, m := range mismatches {
		switch m.Step.Kind {
		case ExpectPNG:
			if err := picture.SavePNG(m.Step.Text, m.Image); err != nil {
				return nil, err
			}
		case ExpectPicture:
			pictures = append(pictures, m)
		default:
			left = append(left, m)
		}
	}
	if pictures != nil {
		err = safefile.WriteFile(s.File, s.Updated(pictures))
	}
	return left, err
}
