package draw

import (
	"strconv"
	"time"
)

// Clock writes a time as minutes and seconds, cut to some decimals from 0 to 3.
func Clock(t time.Duration, decimals int) string {
	// The leading 1 keeps the zeroes, and is dropped.
	digits := strconv.Itoa(100_000 + int(t%time.Minute/time.Millisecond))
	text := strconv.Itoa(int(t/time.Minute)) + ":" + digits[1:3]
	if decimals > 0 {
		text += "." + digits[3:3+decimals]
	}
	return text
}
