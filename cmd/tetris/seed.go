package main

import (
	"errors"
	"math/rand/v2"
	"strconv"
)

// seedValue is the --seed flag. It is always decimal, so that 010 is ten, and a
// negative number stands for the seed 2⁶⁴ above it.
type seedValue struct {
	n   uint64
	set bool
}

func (s *seedValue) Set(text string) error {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		signed, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return errors.New("want a whole number up to 18446744073709551615")
		}
		n = uint64(signed)
	}
	s.n, s.set = n, true
	return nil
}

func (s *seedValue) String() string { return strconv.FormatUint(s.n, 10) }

func (*seedValue) Type() string { return "number" }

// orRandom returns the seed that was given, or else a new one.
func (s *seedValue) orRandom() (seed uint64, chosen bool) {
	if s.set {
		return s.n, true
	}
	return rand.Uint64(), false
}
