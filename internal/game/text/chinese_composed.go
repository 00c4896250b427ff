package text

import (
	"fmt"
	"time"
)

// chineseComposed is the texts that stand nowhere in the source in one piece, because the program puts
// them together or the system supplies them.
func chineseComposed() map[string]string {
	entries := map[string]string{
		// A part of the names of score tables.
		"plus": "进阶",

		// What joins two messages.
		"%s: %v":                                 "%s：%s",
		"Scores are not being saved: %v":         "成绩无法保存：%s",
		"This game cannot be taken over now: %v": "现在无法接手这一局：%s",
		"the search is too large: %v":            "搜索量太大：%s",
		"the protocol was broken: %v":            "通信协议出错：%s",
		"%v.":                                    "%s。",
		"%d. %v":                                 "%s. %s",
		"%s or %d":                               "%s 或 %s",

		// Counts.
		"Player %d":              "玩家 %s",
		"it passed %d positions": "已超过 %s 个局面",
		"1 day":                  "1 天",
		"%d days":                "%s 天",
		"1 piece":                "1 块",
		"%d pieces":              "%s 块",
		"level%d":                "%s级",
		"Bot %d%c":               "电脑%s%s",
		"%d:%02d, try %d, %v":    "%s:%s，第%s次，%s",
		"no hints":               "无提示",
		"1 hint":                 "提示1次",
		"%d hints":               "提示%s次",

		// Placements.
		"%c up, %s":      "%s 上, %s",
		"%c right, %s":   "%s 朝右, %s",
		"%c down, %s":    "%s 朝下, %s",
		"%c left, %s":    "%s 朝左, %s",
		"%c flat, %s":    "%s 横放, %s",
		"%c upright, %s": "%s 竖放, %s",

		// The goals of puzzles.
		"Clear it all":   "全消",
		"Clear a line":   "消除一行",
		"Clear %d lines": "消除 %s 行",
		"Reach combo %d": "达到 %s 连击",
		"Make a tetris":  "做出四消",
		"%c-spin single": "%s 旋单消",
		"%c-spin double": "%s 旋双消",
		"%c-spin triple": "%s 旋三消",

		// Files and the network.
		"%s cannot be part of an address; of ssh's options, -p PORT and -l NAME can": "地址里不能有 %s，ssh 的选项只支持 -p 端口 和 -l 名字",
		"%s cannot be part of an address; give the key to tetris join --identity":    "地址里不能有 %s，请用 tetris join --identity 指定密钥",
		"cannot read %s: %w":                        "无法读取 %s：%s",
		"cannot write %s: %w":                       "无法写入 %s：%s",
		"cannot lock %s: %w":                        "无法锁定 %s：%s",
		"cannot make the folder %s: %w":             "无法创建目录 %s：%s",
		"did you mean %s?":                          "是想写 %s 吗？",
		"did you mean %s, above the first [table]?": "是想写 %s 吗？它要写在第一个 [表] 之前",
		"the settings here are %s":                  "这里可用的设置有 %s",
		"permission denied":                         "没有权限",
		"Access is denied.":                         "拒绝访问。",
		"no such file or directory":                 "文件或目录不存在",
		"not a directory":                           "不是目录",
		"no space left on device":                   "磁盘已满",
		"read-only file system":                     "文件系统只读",
		"connection refused":                        "连接被拒绝",
		"address already in use":                    "端口已被占用",
		"no such host":                              "找不到主机",
		"no route to host":                          "无法到达主机",
		"network is unreachable":                    "网络不可达",
		"i/o timeout":                               "超时",
	}
	for month := time.January; month <= time.December; month++ {
		entries["%d "+month.String()] = fmt.Sprint(int(month), "月%s日")
	}
	for day, name := range []rune("日一二三四五六") {
		entries[time.Weekday(day).String()+" %v"] = "%s 周" + string(name)
	}
	return entries
}
