package engine

// MaxPreviews is how many coming pieces a game knows.
const MaxPreviews = 5

// Sequence is a list of pieces, as capital letters. It is a string so that a
// Game stays a plain value.
type Sequence string

// SequenceOf reads piece letters in either case, skipping spaces and commas.
// On failure it returns the character that names no piece.
func SequenceOf(text string) (seq Sequence, bad rune, ok bool) {
	pieces := make([]byte, 0, len(text))
	for _, c := range text {
		kind, isPiece := KindOf(c)
		switch {
		case isPiece:
			pieces = append(pieces, kind.Letter())
		case c != ' ' && c != ',':
			return "", c, false
		}
	}
	return Sequence(pieces), 0, true
}

// randomizer makes the stream of pieces and holds the ones that come next.
type randomizer struct {
	random   Random
	sequence Sequence
	cursor   int
	// bag has a bit for each Kind that the current bag has dealt.
	bag   uint8
	queue [MaxPreviews]Piece
}

func newRandomizer(r *Rules, seed uint64, sequence Sequence) randomizer {
	rz := randomizer{random: Random(seed), sequence: sequence}
	for i := range rz.queue {
		rz.queue[i] = rz.generate(r)
	}
	return rz
}

// next takes the first piece of the queue and generates a new last one.
func (rz *randomizer) next(r *Rules) Piece {
	piece := rz.queue[0]
	copy(rz.queue[:], rz.queue[1:])
	rz.queue[len(rz.queue)-1] = rz.generate(r)
	return piece
}

func (rz *randomizer) generate(r *Rules) Piece {
	if rz.sequence != "" {
		kind, _ := KindOf(rune(rz.sequence[rz.cursor]))
		rz.cursor = (rz.cursor + 1) % len(rz.sequence)
		return r.Arrival(kind, 0)
	}
	kind := rz.randomKind(r.Dealing.Bags)
	form := 0
	if r.Dealing.AnyForm {
		form = rz.random.Below(len(r.Shapes[kind].Forms))
	}
	return r.Arrival(kind, uint8(form))
}

// randomKind chooses evenly among the kinds not yet dealt from the bag.
func (rz *randomizer) randomKind(bags bool) Kind {
	left := Kinds - RowSet(rz.bag).Count()
	if !bags || left == 0 {
		rz.bag, left = 0, Kinds
	}
	kind := None
	for skip := rz.random.Below(left); skip >= 0; {
		kind++
		if rz.bag>>kind&1 == 0 {
			skip--
		}
	}
	rz.bag |= 1 << kind
	return kind
}
