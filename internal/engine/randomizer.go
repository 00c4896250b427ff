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

// dealer makes the stream of pieces and holds the ones that come next.
type dealer struct {
	random Random
	script Sequence
	cursor int
	// bag has a bit for each Kind that the current bag has dealt.
	bag   uint8
	queue [MaxPreviews]Piece
}

func newDealer(r *Rules, seed uint64, script Sequence) dealer {
	d := dealer{random: Random(seed), script: script}
	for i := range d.queue {
		d.queue[i] = d.draw(r)
	}
	return d
}

// deal takes the first piece of the queue and draws a new last one.
func (d *dealer) deal(r *Rules) Piece {
	next := d.queue[0]
	copy(d.queue[:], d.queue[1:])
	d.queue[len(d.queue)-1] = d.draw(r)
	return next
}

func (d *dealer) draw(r *Rules) Piece {
	if d.script != "" {
		kind, _ := KindOf(rune(d.script[d.cursor]))
		d.cursor = (d.cursor + 1) % len(d.script)
		return r.Arrival(kind, 0)
	}
	kind := d.pick(r.Dealing.Bags)
	form := 0
	if r.Dealing.AnyForm {
		form = d.random.Below(len(r.Shapes[kind].Forms))
	}
	return r.Arrival(kind, uint8(form))
}

// pick chooses evenly among the kinds not yet dealt from the bag.
func (d *dealer) pick(bags bool) Kind {
	left := Kinds - RowSet(d.bag).Count()
	if !bags || left == 0 {
		d.bag, left = 0, Kinds
	}
	kind := None
	for skip := d.random.Below(left); skip >= 0; {
		if kind++; d.bag>>kind&1 == 0 {
			skip--
		}
	}
	d.bag |= 1 << kind
	return kind
}
