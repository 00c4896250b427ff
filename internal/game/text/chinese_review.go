package text

// chineseReview is the texts that explain a mistake.
func chineseReview() map[string]string {
	return map[string]string{
		"piece %d, step %d/%d": "第%s块，第%s/%s步",
		"step":                 "逐步",
		"garbage cleared %d":   "已消垃圾行 %s",
		"lines %d, holes %d":   "消行 %s，洞 %s",

		"Your line tops out, and the better one does not.":                  "实战的下法触顶了，更好的下法不会。",
		"The better line reaches the goal sooner.":                          "更好的下法能更早完成目标。",
		"Your line breaks the combo, and the better one keeps it.":          "实战的下法断了连击，更好的下法能接下去。",
		"Your first move covers a hole.":                                    "第一步盖住了一个洞。",
		"Your first move covers %d holes.":                                  "第一步盖住了 %s 个洞。",
		"Your first move leaves no clean place for the %c.":                 "第一步之后，%s 怎么放都会留洞。",
		"The better line clears one more row of garbage.":                   "更好的下法多消一行垃圾行。",
		"The better line clears %d more rows of garbage.":                   "更好的下法多消 %s 行垃圾行。",
		"The better line makes a tetris, and yours does not.":               "更好的下法做出了四消，实战没有。",
		"The better line clears with a spin of the %c, and yours does not.": "更好的下法用 %s 旋消行，实战没有。",
		"Your first move blocks the well.":                                  "第一步堵住了留给 I 的井。",
		"The better line opens a hole that yours leaves covered.":           "更好的下法挖开了一个洞，实战还盖着它。",
		"The better line opens %d holes that yours leaves covered.":         "更好的下法挖开了 %s 个洞，实战还盖着它们。",
		"Your line stacks %d rows higher, near the top.":                    "实战的下法多堆高了 %s 行，已接近顶部。",
	}
}
