package rig

import "slices"

// Picture is a display as text, a string for each row.
type Picture []string

func rectangle(cols, rows int) []int { return slices.Repeat([]int{cols}, rows) }

func pictureOf(shape []int, letter func(x, y int) byte) Picture {
	picture := make(Picture, len(shape))
	for y, length := range shape {
		row := make([]byte, length)
		for x := range row {
			row[x] = letter(x, y)
		}
		picture[y] = string(row)
	}
	return picture
}
