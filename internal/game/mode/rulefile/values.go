package rulefile

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"tetris/internal/engine"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/tomlfile"
)

// byLines is a table with a figure for each number of lines, from first to last.
func byLines(first, last, most int) tomlfile.Codec[[5]int] {
	list := tomlfile.ListOf[[]int](last-first+1, last-first+1, tomlfile.Number(0, most))
	return tomlfile.Codec[[5]int]{
		Read: func(v tomlfile.Value) (table [5]int, err error) {
			figures, err := list.Read(v)
			copy(table[first:], figures)
			return table, err
		},
		Write: func(table [5]int) string { return list.Write(table[first : last+1]) },
	}
}

// chainSteps is a list of lengths that rise. A chain has length 1 at its first back-to-back, which has the plain bonus.
func chainSteps() tomlfile.Codec[[]int] {
	const mostSteps, shortest = 8, 2
	list := tomlfile.ListOf[[]int](0, mostSteps, tomlfile.Number(shortest, maxLines))
	return tomlfile.Codec[[]int]{
		Read: func(v tomlfile.Value) ([]int, error) {
			lengths, err := list.Read(v)
			if !slices.IsSorted(lengths) {
				return nil, errors.New("the lengths must be in order, the shortest first")
			}
			return lengths, err
		},
		Write: list.Write,
	}
}

func milliseconds(most play.Time) tomlfile.Codec[play.Time] {
	return tomlfile.Codec[play.Time]{
		Read: func(v tomlfile.Value) (play.Time, error) {
			ms, err := strconv.ParseFloat(strings.ReplaceAll(v.Text, "_", ""), 64)
			if inRange := ms >= 0 && ms <= float64(most/play.Millisecond); err != nil || !inRange {
				return 0, fmt.Errorf("%v is not a number of milliseconds from 0 to %d", v, most/play.Millisecond)
			}
			return play.Time(math.Round(ms * float64(play.Millisecond))), nil
		},
		Write: func(t play.Time) string {
			return strconv.FormatFloat(float64(t)/float64(play.Millisecond), 'f', -1, 64)
		},
	}
}

// timeOrNever is for a wait that may have no end.
func timeOrNever() tomlfile.Codec[play.Time] {
	finite := milliseconds(maxWait)
	return tomlfile.Codec[play.Time]{
		Read: func(v tomlfile.Value) (play.Time, error) {
			if tomlfile.Fold(v.Text) == "never" {
				return play.Never, nil
			}
			return finite.Read(v)
		},
		Write: func(t play.Time) string {
			if t == play.Never {
				return `"never"`
			}
			return finite.Write(t)
		},
	}
}

func name() tomlfile.Codec[string] {
	return tomlfile.Codec[string]{
		Read: func(v tomlfile.Value) (string, error) {
			name, err := v.Name()
			if err == nil && name == "" {
				err = errors.New("the name is empty")
			}
			return name, err
		},
		Write: tomlfile.Quote,
	}
}

func sequence() tomlfile.Codec[engine.Sequence] {
	return tomlfile.Codec[engine.Sequence]{
		Read: func(v tomlfile.Value) (engine.Sequence, error) {
			text, err := v.Quoted()
			switch pieces, bad, ok := engine.SequenceOf(text); {
			case !ok:
				return "", fmt.Errorf("%q %s", bad, engine.NotAPiece)
			case len(pieces) > mode.MaxPieces:
				return "", fmt.Errorf("a queue may have at most %d pieces", mode.MaxPieces)
			default:
				return pieces, err
			}
		},
		Write: func(pieces engine.Sequence) string { return tomlfile.Quote(string(pieces)) },
	}
}

// picture is a list of rows, or one string with a row in each line or between slashes.
func picture() tomlfile.Codec[engine.Position] {
	list := tomlfile.ListOf[[]string](0, engine.MaxHeight, tomlfile.Codec[string]{Read: tomlfile.Value.Quoted, Write: tomlfile.Quote})
	rowsOf := func(text string) []string { return strings.Fields(strings.ReplaceAll(text, "/", " ")) }
	return tomlfile.Codec[engine.Position]{
		Read: func(v tomlfile.Value) (engine.Position, error) {
			texts, err := list.Read(v)
			text := strings.NewReplacer("#", "X", "_", ".").Replace(strings.ToUpper(strings.Join(rowsOf(strings.Join(texts, " ")), "/")))
			if rest := strings.TrimLeft(text, "./XIOTSZJL"); rest != "" {
				return "", fmt.Errorf(`%.1q is not a cell; use "." for an empty one, and "X" or a piece's letter`, rest)
			}
			return engine.Position(text), err
		},
		Write: func(p engine.Position) string { return list.Write(rowsOf(string(p))) },
	}
}
