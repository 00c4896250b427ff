package text

// chineseRules has the plus rules, their rows on the Custom page, and the settings and figures of NES players.
func chineseRules() map[string]string {
	return map[string]string{
		// The modes.
		"Sprint+": "竞速+",
		"Versus+": "对战+",
		"rules":   "规则",
		"Sprint with TETR.IO's kicks, half turns and spins":                 "采用 TETR.IO 的踢墙、180° 旋转和全旋的竞速",
		"Versus with TETR.IO's kicks, all spins and a growing back-to-back": "采用 TETR.IO 的踢墙、全旋和递增 B2B 的对战",

		// A room.
		"(SRS+ and all spins)": "（SRS+ 和全旋）",

		// In a game, and after it.
		"%c-SPIN":         "%s 旋",
		"%c-SPIN SINGLE":  "%s 旋单消",
		"%c-SPIN DOUBLE":  "%s 旋双消",
		"%c-SPIN TRIPLE":  "%s 旋三消",
		"CLUTCH":          "极限消",
		"Spins":           "旋消",
		"Longest drought": "最长缺 I",

		// The Custom page.
		"SRS has kicks and T-spins. SRS+ has TETR.IO's kicks, for half turns too.":  "SRS 有踢墙和 T 旋。SRS+ 采用 TETR.IO 的踢墙，180° 旋转也有。",
		"With all, any piece that a turn leaves wedged in scores as a T-spin does.": "选全部时，任何方块转入后被卡住，都按 T 旋计分。",
		"T only":     "仅 T",
		"all pieces": "全部方块",
		"A growing bonus doubles from the 3rd in a row, and rises at 8, 24 and 67.": "递增的奖励从连续第 3 次起加倍，到 8、24、67 次时再提高。",
		"fixed":   "固定",
		"growing": "递增",
		"A piece that locks above the field does not end the game if it clears.": "方块锁定在场地上方时，只要消了行，游戏就不结束。",

		// The settings.
		"NES DAS meter": "NES DAS 蓄力",
		"Shows the DAS charge beside the well, in frames.": "在场地旁显示 DAS 蓄力的帧数。",
		"Soft drop ends": "软降不延续",
		"A held soft drop ends with its piece. The next needs a new press.": "按住的软降随当前方块结束，下一块要重新按。",
	}
}
