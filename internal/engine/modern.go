package engine

// Modern returns today's standard rules: a 10×20 field, bags, hold, the kicks
// of the Super Rotation System, and T-spins.
func Modern() *Rules {
	const visible, hidden = 20, 20
	return (&Rules{
		Width:          10,
		Height:         visible + hidden,
		Hidden:         hidden,
		RotationSystem: SRS,
		Queue:          QueueRules{Randomizer: SevenBag, StepIn: true, Hold: true, Previews: MaxPreviews},
		TopOut:         TopOut{Blocked: true, AllCellsIn: hidden},
		Levelling:      EveryTenLines(),
		Scoring: Scoring{
			Lines: [...][5]int{
				NoSpin:   {0, 100, 300, 500, 800},
				MiniSpin: {100, 200, 400},
				FullSpin: {400, 800, 1200, 1600},
			},
			Perfect:           [5]int{0, 800, 1200, 1800, 2000},
			PerfectBackToBack: 3200,
			BackToBackPercent: 50,
			Combo:             50,
			LevelMultiplier:   LevelBefore,
			SoftDrop:          1,
			HardDrop:          2,
		},
	}).SetShapes()
}

// Plus returns a copy of some modern rules with what players of TETR.IO are used to: its kicks, spins
// of every piece, the steps of its back-to-back chain, and a clear that saves a piece above the field.
func (r *Rules) Plus() *Rules {
	plus := *r
	plus.RotationSystem, plus.TopOut.Clutch = SRSPlus, true
	plus.Scoring.Spins, plus.Scoring.ChainSteps = AllSpins, []int{3, 8, 24, 67}
	return plus.SetShapes()
}
