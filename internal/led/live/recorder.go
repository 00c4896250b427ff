package live

import (
	"slices"

	"tetris/internal/led/rig"
	"tetris/internal/led/scenario"
	"tetris/internal/led/sim"
)

// pictureEvery is how often a recording looks at the display between inputs.
const pictureEvery = sim.Second

// recorder writes down one run of a board, from power-on.
type recorder struct {
	scenario.Scenario
	picture rig.Picture
	played  bool
	// bytesLeft is what the file may still take, and limit its latest time.
	bytesLeft int
	limit     sim.Time
	// ended is set once the last picture is in.
	ended bool
}

func newRecorder(m *rig.Model, o rig.Options) *recorder {
	r := &recorder{Scenario: scenario.Scenario{Board: m, Options: o}, limit: scenario.MaxTime}
	r.bytesLeft = scenario.MaxFileSize - len(r.Format())
	return r
}

// input notes a control that is about to move.
func (r *recorder) input(board *rig.Rig, c *rig.Control, value int) {
	r.notePicture(board)
	if !r.ended {
		r.played = true
		r.add(scenario.Step{At: board.Now(), Control: c, Value: value})
	}
}

// notePicture notes the picture if it has changed, and ends the recording at its limits.
func (r *recorder) notePicture(board *rig.Rig) {
	if r.ended {
		return
	}
	step := scenario.Step{At: board.Now(), Picture: board.Picture()}
	// One picture, one input and the last picture may come before the next check.
	if r.bytesLeft < 3*maxSize(step) || step.At >= r.limit {
		r.end(board)
	} else if !slices.Equal(step.Picture, r.picture) {
		r.add(step)
	}
}

func (r *recorder) end(board *rig.Rig) {
	if r.ended {
		return
	}
	r.ended = true
	if n := len(r.Steps); n == 0 || r.Steps[n-1].Control != nil || r.End() < board.Now() {
		r.add(scenario.Step{At: board.Now(), Picture: board.Picture()})
	}
}

func (r *recorder) add(step scenario.Step) {
	if step.Control == nil {
		r.picture = step.Picture
	}
	r.Steps = append(r.Steps, step)
	r.bytesLeft -= maxSize(step)
}

// maxSize is at least the bytes that a step takes in a file.
func maxSize(step scenario.Step) int {
	size := len("at 86400000 expect\nend\n")
	if step.Control != nil {
		size += len(step.Control.Name)
	}
	for _, row := range step.Picture {
		size += len(row) + 1
	}
	return size
}
