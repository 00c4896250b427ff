package capture

import (
	"fmt"
	"io"
	"slices"
	"strconv"

	"tetris/internal/led/part"
)

// A small display's address and size are judged by playing the file's first changes into a model
// that is then thrown away.

// probe returns the model of a part after the first changes, or nil if the part cannot be built.
func (c *Capture) probe(p part.Part) part.Model {
	trial := &Capture{reader: c.reader, lines: slices.Clone(c.lines), changes: c.changes, err: io.EOF}
	if trial.build([]part.Part{p}) != nil || trial.playBefore(End) != nil {
		return nil
	}
	return trial.hardware.Chips[0].Model
}

// guessSmallDisplay gives a part the first address and backpack at which it is sent anything that
// it understands, and the size or layout that then suits it. The options' own settings still hold.
func (c *Capture) guessSmallDisplay(p *part.Part, o Options) error {
	for _, settings := range candidateSettings(*p) {
		candidate := p.Kind.On(p.Pins)
		if err := applySettings(&candidate, slices.Concat(settings, o.Settings)); err != nil {
			return err
		}
		likely := likelyOptions(c.probe(candidate), o.Awake)
		if likely == nil {
			continue
		}
		p.Options = likely
		if err := applySettings(p, settings); err != nil {
			return err
		}
		break
	}
	if err := o.Mount(p); err != nil {
		return err
	}
	c.noteGuesses(p, o)
	return nil
}

// candidateSettings lists every address and backpack that a part can have.
func candidateSettings(p part.Part) (all [][]Setting) {
	const addresses = 128
	scratch := p.Kind.On(p.Pins)
	backpack, hasBackpack := scratch.Setting("backpack")
	for address := range addresses {
		setting := Setting{"address", strconv.Itoa(address)}
		if scratch.Set(setting.Key, setting.Value) != nil {
			continue
		}
		if !hasBackpack {
			all = append(all, []Setting{setting})
		}
		for _, name := range backpack.Choices {
			all = append(all, []Setting{setting, {backpack.Key, name}})
		}
	}
	if all == nil {
		return [][]Setting{nil}
	}
	return all
}

// likelyOptions is nil unless a model has been sent something. A character LCD must also have
// been set up, if the capture has its set-up, since the wrong backpack garbles what it is sent.
func likelyOptions(model part.Model, awake bool) part.Options {
	if model == nil || model.Traffic() == nil {
		return nil
	}
	switch chip := model.(type) {
	case *part.OLED:
		options := chip.LikelyOptions()
		if awake { // the set-up, which says which way up the picture is, has been missed
			options.Rotate = 0
		}
		return options
	case *part.HT16K33Chip:
		return chip.LikelyOptions()
	case *part.TM1637Chip:
		return chip.LikelyOptions()
	case *part.LCD:
		if awake || chip.WasSetUp() {
			return chip.LikelyOptions()
		}
	}
	return nil
}

// noteGuesses names each setting that is not the default, and was not given.
func (c *Capture) noteGuesses(p *part.Part, o Options) {
	given := p.Kind.On(p.Pins)
	if o.Mount(&given) != nil {
		return
	}
	for _, s := range p.Options.Settings(p) {
		if unguessed, _ := given.Setting(s.Key); unguessed.Get() != s.Get() {
			c.Notes = append(c.Notes, fmt.Sprintf("the first traffic suggests %s=%s; --set %[1]s=VALUE gives another", s.Key, s.Get()))
		}
	}
}
