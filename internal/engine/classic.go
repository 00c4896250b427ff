package engine

// Classic returns the rules of the console game: a well 18 by 28 inside, and
// pieces that turn with a 4×4 box and arrive in any form.
func Classic() *Rules {
	shape := func(picture string) Shape {
		// Column 8 of the screen, whose column 0 is the left wall.
		return Shape{Forms: Rotations(4, picture), Spawn: Point{X: 7}}
	}
	return &Rules{
		Width:         18,
		Height:        28,
		ClockwiseOnly: true,
		Shapes: [...]Shape{
			T: shape("..../###./.#../...."),
			L: shape("..../.#../.#../.##."),
			J: shape("..../..#./..#./.##."),
			Z: shape("..../##../.##./...."),
			S: shape("..../.##./##../...."),
			O: shape("..../.##./.##./...."),
			I: shape(".#../.#../.#../.#.."),
		},
		Dealing: Dealing{AnyForm: true, Previews: 1},
		TopOut:  TopOut{Blocked: true, StackIn: 2},
		Scoring: TenALine(),
	}
}
