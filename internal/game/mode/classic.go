package mode

import (
	"tetris/internal/engine"
	"tetris/internal/game/play"
)

// Classic is the game that a bare tetris starts.
var Classic = &Mode{
	Name: "classic", Version: 1, Rank: ByScore, Layout: CourseLayout, Keys: CourseKeys,
	About:  "The console game of the C course: a wide well, ten points a line",
	Config: play.Config{Rules: engine.Classic(), Timing: &play.Timing{Gravity: classicGravity()}},
}

// classicGravity takes 15% off the interval at each level, down to 50 ms.
func classicGravity() play.ByLevel {
	const fastest = 50 * play.Millisecond
	var gravity play.ByLevel
	for t := 500 * play.Millisecond; t > fastest; t = t * 85 / 100 {
		gravity = append(gravity, t)
	}
	return append(gravity, fastest)
}
