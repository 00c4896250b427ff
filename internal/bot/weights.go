package bot

// survival is Dellacherie's hand-set weights.
var survival = Weights{
	LandingHeight:     -189,
	Eroded:            314,
	RowTransitions:    -340,
	ColumnTransitions: -526,
	Holes:             208,
	Wells:             -365,
	HoleDepth:         -192,
	RowsWithHoles:     -1464,
	Variety:           174,
}

var attack = Weights{
	LandingHeight:     4,
	Eroded:            -15,
	RowTransitions:    -75,
	ColumnTransitions: -23,
	Holes:             -191,
	Wells:             1,
	HoleDepth:         -37,
	RowsWithHoles:     6,
	Variety:           21,
	Sent:              350,
	Burnt:             -217,
	WastedT:           -204,
	BackToBack:        167,
	Bumpiness:         18,
	BumpinessSquared:  -18,
	Danger:            -22,
	TetrisReady:       60,
	Slot:              128,
	SlotLines:         99,
	KeptPiece:         71,
}
