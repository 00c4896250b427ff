package sim

// Segments are the bars of seven-segment digits, which lie in the Light as DigitShape says.
const Segments = Pixels + 1

// The dots that a digit takes. A row with none fitted divides one line of digits from the next.
const (
	DigitCols = 5
	DigitRows = 5
)

// DigitShape names the segment at each dot of a digit, with P for the point.
const DigitShape = "" +
	" AA  " +
	"F  B " +
	" GG  " +
	"E  C " +
	" DD P"
