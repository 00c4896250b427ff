package contest

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"tetris/internal/game/mode"
	"tetris/internal/textfile"
	"tetris/scores"
)

// format is that of results.txt, which docs/formats.md describes. The file holds no seed.
var format = textfile.Format{Name: "tetris-contest", Version: 1}

// noRoom stands in the file for a host's room, which has no name. No room can have this one.
const noRoom = "."

// Lines implements safefile.Contents.
func (r *Results) Lines() string {
	var lines strings.Builder
	if r.Mode != "" { // A repair may have lost this line, and still have the games.
		fmt.Fprintln(&lines, "contest", cmp.Or(r.Room, noRoom), r.Mode, r.Rank, r.Date.UTC().Format(time.RFC3339), int(r.Length.Seconds()), r.Ending)
	}
	for _, s := range r.Standings {
		who := "player"
		if s.Guest {
			who = "guest"
		}
		fmt.Fprintln(&lines, who, s.ID, s.Status, s.Score, s.Lines, s.ToGo, s.PlayedMS, s.Name)
	}
	return lines.String()
}

// ReadLine implements safefile.Contents.
func (r *Results) ReadLine(line string) error {
	words := strings.Fields(line)
	keyword := strings.ToLower(words[0])
	switch {
	case keyword == "contest" && len(words) == 7:
		return r.readHeading(strings.Fields(strings.ToLower(line))[1:])
	case (keyword == "player" || keyword == "guest") && len(words) >= 8:
		return r.readStanding(keyword == "guest", strings.Fields(strings.ToLower(line))[1:7], strings.Join(words[7:], " "))
	}
	return errors.New(`want "contest" and six fields, or "player" or "guest" and seven`)
}

func (r *Results) readHeading(words []string) error {
	room, name, rank, ending := words[0], words[1], slices.Index(mode.RankNames(), words[2]), Ending(words[5])
	date, badDate := time.Parse(time.RFC3339, strings.ToUpper(words[3]))
	seconds, badNumber := textfile.Counts(words[4:5], math.MaxInt32)
	if room == noRoom {
		room = ""
	} else if err := scores.CheckTableName(room); err != nil {
		return err
	}
	if err := cmp.Or(scores.CheckTableName(name), badDate, badNumber); err != nil {
		return err
	}
	if year := date.UTC().Year(); rank <= int(mode.Unranked) || !slices.Contains(endings, ending) || year < 0 || year > 9999 {
		return errors.New("the ranking, the date or the ending is not one that a contest can have")
	}
	r.Room, r.Mode, r.Rank, r.Date, r.Length, r.Ending = room, mode.Name(name), mode.Rank(rank), date.UTC(), time.Duration(seconds[0])*time.Second, ending
	return nil
}

func (r *Results) readStanding(guest bool, words []string, name string) error {
	id, status := words[0], Status(words[1])
	n, badNumber := textfile.Counts(words[2:], math.MaxInt32)
	if err := cmp.Or(scores.CheckTableName(id), badNumber); err != nil {
		return err
	}
	s := Standing{ID: id, Name: scores.CleanName(name), Guest: guest, Status: status, Score: int(n[0]), Lines: int(n[1]), ToGo: int(n[2]), PlayedMS: int(n[3])}
	switch i := slices.IndexFunc(r.Standings, func(other Standing) bool { return other.ID == id }); {
	case !slices.Contains(statuses, status):
		return fmt.Errorf("%.20q is not how a game can stand", status)
	case i >= 0:
		r.Standings[i] = s
	case len(r.Standings) == MaxPlayers:
		return fmt.Errorf("a contest has at most %d players", MaxPlayers)
	default:
		r.Standings = append(r.Standings, s)
	}
	return nil
}
