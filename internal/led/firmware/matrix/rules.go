package matrix

import "tetris/internal/engine"

const width, height = 8, 32

func rules() *engine.Rules {
	shape := func(pictures ...string) engine.Shape {
		return engine.Shape{Forms: engine.Forms(pictures...), Spawn: engine.Point{X: 2}}
	}
	// The flat I reaches one column to the left of the others, so its box does too.
	long := shape(".#/.#/.#/.#", "..../####")
	long.Spawn.X--
	return &engine.Rules{
		Width:  width,
		Height: height,
		Shapes: [...]engine.Shape{
			engine.I: long,
			engine.O: shape("##/##"),
			engine.T: shape(".#./###", ".#/##/.#", ".../###/.#.", ".#./.##/.#."),
			engine.L: shape("#./#./##", "###/#..", "##/.#/.#", "..#/###"),
			engine.J: shape(".#/.#/##", "#../###", "##/#./#.", "###/..#"),
			engine.S: shape(".##/##.", ".#./.##/..#"),
			engine.Z: shape("##./.##", "..#/.##/.#."),
		},
		TopOut:  engine.TopOut{AnyCellIn: 1},
		Scoring: engine.TenALine(),
	}
}
