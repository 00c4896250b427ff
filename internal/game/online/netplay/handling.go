package netplay

import "tetris/internal/game/play"

// Handling is a play.Handling as it is sent.
type Handling struct {
	DAS          Millis `json:"das"`
	ARR          Millis `json:"arr"`
	SoftDrop     int    `json:"soft_drop"`
	Cut          Millis `json:"cut,omitempty"`
	KeepCharge   bool   `json:"keep_charge,omitempty"`
	SoftDropEnds bool   `json:"soft_drop_ends,omitempty"`
}

func handlingOf(h play.Handling) Handling {
	return Handling{millisOf(h.DAS), millisOf(h.ARR), h.SoftDrop, millisOf(h.Cut), h.KeepCharge, h.SoftDropEnds}
}

// checked reports false for what the settings would not allow.
func (h Handling) checked() (play.Handling, bool) {
	p := play.Handling{
		DAS: h.DAS.time(), ARR: h.ARR.time(), SoftDrop: h.SoftDrop, Cut: h.Cut.time(),
		KeepCharge: h.KeepCharge, SoftDropEnds: h.SoftDropEnds,
	}
	return p, min(h.DAS, h.ARR, h.Cut) >= 0 && h.SoftDrop >= 0 &&
		p.DAS <= play.MaxDAS && p.ARR <= play.MaxARR && p.Cut <= play.MaxCut && p.SoftDrop <= play.MaxSoftDrop
}
