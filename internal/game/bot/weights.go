package bot

// Both sets are the output of internal/tools/tune.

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
	LandingHeight:     8,
	Eroded:            -22,
	RowTransitions:    -75,
	ColumnTransitions: -46,
	Holes:             -135,
	Wells:             -3,
	HoleDepth:         -23,
	RowsWithHoles:     -179,
	Variety:           13,
	Sent:              336,
	Burnt:             -174,
	WastedT:           -250,
	BackToBack:        204,
	Bumpiness:         -6,
	BumpinessSquared:  -12,
	Danger:            -53,
	TetrisReady:       95,
	Slot:              76,
	SlotLines:         141,
	KeptPiece:         40,
}
