package text

// chineseClass is what a class needs of play with others: names, a room's leader, contests and the projector.
func chineseClass() map[string]string {
	return map[string]string{
		// Names.
		"Your name":  "你的名字",
		"next field": "下一栏",
		"go on":      "继续",
		"Type the name that the others will know you by.":      "输入你的名字，其他人看到的就是它。",
		"someone called %s is here already; take another name": "这里已经有人叫 %s，请换个名字",
		"type your own name where the line has NAME":           "那一行里的 NAME 要换成你自己的名字",

		// The hall.
		"Seats":             "座位",
		"go in":             "进入",
		"Playing alone: %d": "单人游戏中：%s",
		"Type a name for the room, or only Enter for a number.": "给房间起个名字，或直接按 Enter 使用编号。",

		// Who is in a room.
		"Seats: %d of %d":                        "座位：%s/%s",
		"Spectators: %d":                         "观战：%s",
		"Leader: %s":                             "主持：%s",
		"Removed: %d":                            "已移出：%s",
		"take part":                              "参加",
		"(first to %d)":                          "(先赢 %s 局)",
		"%s takes the series":                    "%s 赢得系列赛",
		"Starting in %d":                         "%s 秒后开始",
		"You are watching. Press Enter to play.": "你正在观战。按 Enter 参加。",
		"A game is on. Whoever has a seat plays in the next.":                    "比赛正在进行，入座的人可以参加下一局。",
		"The match begins when everyone is ready, or when the leader starts it.": "所有人都准备后，或由主持人宣布，比赛就开始。",
		"Your seat is in another window. Enter moves it here.":                   "你的座位在另一个窗口。按 Enter 移到这里。",
		"You now play in another window.":                                        "你的座位已移到另一个窗口。",
		"Your key has a seat here already, under another name.":                  "你的密钥已经用另一个名字入座了。",

		// The leader.
		"start":              "开始",
		"call off":           "取消",
		"end now":            "结束",
		"first to":           "局数",
		"move to spectators": "移到观战席",
		"select a player":    "选择玩家",
		"readmit":            "解禁",
		"First select someone, with the arrow keys.":                                          "请先用方向键选择一个人。",
		"The same key again removes %s, who cannot then come back.":                           "再按一次将移出 %s，此后不能再进入。",
		"E again ends the contest now, for everyone.":                                         "再按 E 将立即结束所有人的比赛。",
		"Too few have a seat to start.":                                                       "入座的人太少，还不能开始。",
		"A match has only %d seats.":                                                          "对战和竞赛只有 %s 个座位。",
		"Nobody leads the room until the contest ends, or its leader is back.":                "比赛结束或主持人回来之前，房间无人主持。",
		"You cannot remove yourself.":                                                         "不能移出自己。",
		"The leader has moved you to the spectators.":                                         "主持人把你移到了观战席。",
		"The leader has removed you from the room.":                                           "主持人已将你移出房间。",
		"the leader has removed you from the room":                                            "主持人已将你移出房间",
		"the leader has taken you out":                                                        "主持人让你退出",
		"You cannot enter that room. Its leader has removed you, or someone at your address.": "你不能进入那个房间：主持人移出过你，或与你同一地址的人。",

		// A contest.
		"contest":   "排位赛",
		"standings": "排名",
		"Contest: %v, with the same pieces for all, for %s": "排位赛：%s，所有人的方块相同，限时 %s",
		"Press S to start, once everyone has a seat.":       "所有人都入座后，按 S 开始。",
		"You are in. %s will start the contest.":            "你已参加，等待 %s 宣布开始。",
		"Place":                                             "名次",
		"Ends in":                                           "剩余",
		"Your place: %d of %d":                              "你的名次：%s/%s",
		"Enter: standings":                                  "Enter：查看排名",
		"%v: final standings":                               "%s：最终排名",
		"%v: %s left":                                       "%s：剩余 %s",
		"is out":                                            "已出局",
		"stopped":                                           "已中止",
		"Your game is stopped: %v.":                         "你的对局已中止：%s。",
		"Esc again leaves the room. Your pieces go on falling.":       "再按 Esc 将离开房间，你的方块会继续下落。",
		"No contest can start: %v.":                                   "无法开始排位赛：%s。",
		"the server keeps %d, which is its limit":                     "服务器已保存 %s 场，达到上限",
		"The results could not be saved. Copy them from this screen.": "成绩未能保存，请从屏幕上抄下来。",
		"%w: there can be no such standings":                          "%s：不可能有这样的排名",

		// The projector.
		"projector":                 "投影",
		"A projector only watches.": "投影只能观看。",
		"To join, type either line, with your own name for NAME:":                  "输入任意一行即可加入，把 NAME 换成你的名字：",
		"To join, type either line. The code ends the first, and ssh asks for it:": "输入任意一行即可加入。第一行末尾是房间码，ssh 会询问它：",
		"Once you are in the room, press Enter to play.":                           "进入房间后，按 Enter 参加。",
		"name the room to show, as in: projector class":                            "请指定要显示的房间，例如：projector class",
	}
}
