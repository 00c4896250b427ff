package netplay

import (
	"slices"
	"strings"
	"time"

	"tetris/internal/engine"
	"tetris/internal/game/mode"
	"tetris/internal/game/online/contest"
	"tetris/internal/game/play"
	"tetris/scores"
)

// The messages in this file are what a server shows of itself. Each replaces the one before.

// HallView lists the rooms, and who is playing alone.
type HallView struct {
	Rooms []Listing `json:"rooms"`
	// Alone names some of those who are, and AloneCount counts them all.
	Alone      []Soloist `json:"alone,omitempty"`
	AloneCount int       `json:"alone_count,omitempty"`
}

// Listing is a room as the hall shows it.
type Listing struct {
	Name       string   `json:"name"`
	Game       Game     `json:"game"`
	Players    []string `json:"players"`
	Spectators int      `json:"spectators"`
	Playing    bool     `json:"playing"`
	// Plus is set for matches under the plus rules.
	Plus bool `json:"plus,omitempty"`
}

// Soloist is someone who is playing on the server outside any room.
type Soloist struct {
	Name string `json:"name"`
	// Mode is the mode's title.
	Mode string `json:"mode"`
}

// RoomView is a room as one window in it sees it.
type RoomView struct {
	Name string `json:"name"`
	Plan Plan   `json:"plan"`
	// Seats has the people and then the bots. You indexes it, or is NoSeat.
	Seats      []PersonView `json:"seats"`
	You        int          `json:"you"`
	Spectators []PersonView `json:"spectators,omitempty"`
	// Elsewhere is set if the player has a seat here through another window.
	Elsewhere bool `json:"elsewhere,omitempty"`
	Playing   bool `json:"playing"`
	// Leader is the leader's name, and Leads is set for the leader.
	Leader string `json:"leader,omitempty"`
	Leads  bool   `json:"leads,omitempty"`
	// StartsIn, unless 0, is what is left of the count.
	StartsIn Millis `json:"starts_in,omitempty"`
	// Champion has won the series.
	Champion string `json:"champion,omitempty"`
	// Removed counts the people who are kept out.
	Removed int `json:"removed,omitempty"`
}

// NoSeat stands for the seat of a spectator, or the winner of a match that had none.
const NoSeat = -1

// PersonView is a person or a bot in a room.
type PersonView struct {
	// Number names them in an Arrange.
	Number int    `json:"number"`
	Name   string `json:"name"`
	Bot    int    `json:"bot,omitempty"`
	Guest  bool   `json:"guest,omitempty"`
	Ready  bool   `json:"ready,omitempty"`
	Away   bool   `json:"away,omitempty"`
	Wins   int    `json:"wins,omitempty"`
}

func (v *RoomView) isPossible() bool {
	return v.You >= NoSeat && v.You < len(v.Seats) && slices.Contains(Games(), v.Plan.Game)
}

// Standings is how a room's contest stands. It holds neither the seed nor any coming piece.
type Standings struct {
	Contest string    `json:"contest"`
	Mode    mode.Name `json:"mode"`
	Rank    mode.Rank `json:"rank"`
	// Left is the time that is left. Final is set once the contest has ended and its results are kept.
	Left  Millis `json:"left"`
	Final bool   `json:"final,omitempty"`
	// Rows is left out of a message if it is as in the one before.
	Rows []contest.Standing `json:"rows,omitempty"`
	// You indexes the player's own row, or is NoSeat. Here is set if their game is in this window.
	You  int  `json:"you"`
	Here bool `json:"here,omitempty"`
	// Wells are the leaders'. Nobody whose own game goes on is sent them, as they may be some pieces ahead.
	Wells []Well `json:"wells,omitempty"`
}

// Well is a picture of a field.
type Well struct {
	// Row indexes the standings.
	Row int `json:"row"`
	// Cells has the rows from the top, in the letters of the pieces.
	Cells []string `json:"cells"`
}

func cellsOf(p *play.Player) (cells []string) {
	rules := p.Game.Rules
	row := make([]byte, rules.Width)
	for y := rules.Hidden; y < rules.Height; y++ {
		for x := range row {
			row[x] = p.Game.At(x, y).Letter()
		}
		cells = append(cells, string(row))
	}
	return cells
}

func (s *Standings) isPossible() bool {
	return s.You >= NoSeat && s.You < len(s.Rows) && len(s.Rows) > 0 && len(s.Rows) <= contest.MaxPlayers && s.Rank <= mode.ByLines &&
		!slices.ContainsFunc(s.Wells, func(w Well) bool { return w.Row < 0 || w.Row >= len(s.Rows) || !w.fitsAField() })
}

func (w Well) fitsAField() bool {
	return len(w.Cells) > 0 && len(w.Cells) <= engine.MaxHeight && len(w.Cells[0]) <= engine.MaxWidth &&
		!slices.ContainsFunc(w.Cells, func(row string) bool { return len(row) != len(w.Cells[0]) })
}

// Tables is the top of each of a server's score tables.
type Tables struct {
	Tables []Table `json:"tables"`
}

// Table is a scores.Table as it is sent.
type Table struct {
	Name    string         `json:"name"`
	Ranking scores.Ranking `json:"ranking"`
	Rows    []TableRow     `json:"rows"`
}

// TableRow is one player's best game.
type TableRow struct {
	Name   string    `json:"name"`
	Score  int       `json:"score"`
	Lines  int       `json:"lines"`
	Played Millis    `json:"time_ms"`
	Date   time.Time `json:"date"`
}

func tablesOf(board scores.Board) *Tables {
	// So many rows fit in MaxFromServer, whatever the names.
	const mostInAll, mostInOne = 4000, 200
	t := new(Tables)
	for _, table := range board.Tables {
		sent := Table{Name: table.Name, Ranking: table.Ranking}
		for _, e := range table.Entries[:min(len(table.Entries), mostInOne, mostInAll/len(board.Tables))] {
			sent.Rows = append(sent.Rows, TableRow{e.Name, e.Score, e.Lines, Millis(e.Played.Milliseconds()), e.Date})
		}
		t.Tables = append(t.Tables, sent)
	}
	return t
}

// Board returns the tables, whose entries have no ids.
func (t *Tables) Board() (board scores.Board) {
	for _, sent := range t.Tables {
		table := scores.Table{Name: strings.ToLower(sent.Name), Ranking: sent.Ranking}
		for _, r := range sent.Rows {
			table.Entries = append(table.Entries, scores.Entry{Name: r.Name, Score: r.Score, Lines: r.Lines, Played: max(r.Played, 0).Duration(), Date: r.Date})
		}
		board.Tables = append(board.Tables, table)
	}
	return board
}
