package server

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"golang.org/x/crypto/ssh"

	"tetris/internal/game/mode"
	"tetris/internal/game/online/netplay"
	"tetris/internal/game/report"
	"tetris/internal/game/screen/app"
	"tetris/scores"
)

// command is what a session has asked for. Its words never reach a shell or a path.
type command struct {
	protocol bool
	words    []string
}

func commandOf(r *ssh.Request) (c command, isCommand bool) {
	var asked struct{ Text string }
	switch named := ssh.Unmarshal(r.Payload, &asked) == nil; {
	case r.Type == "exec" && named:
		c.words = strings.Fields(strings.ToLower(fmt.Sprintf("%.200s", asked.Text)))
		return c, true
	case r.Type == "subsystem" && named:
		return command{protocol: true}, asked.Text == netplay.Subsystem
	}
	return c, r.Type == "shell"
}

func (c command) String() string {
	if c.protocol {
		return "protocol"
	}
	return strings.Join(c.words, " ")
}

// usageError is a mistake in a command.
type usageError struct{ error }

const usage = "the commands are: menu, play MODE, resume, join [ROOM], projector ROOM and scores [TABLE] [--json]"

func (c *connection) run(command command) error {
	verb, args := "", command.words
	if len(args) > 0 {
		verb, args = args[0], args[1:]
	}
	switch argument := strings.Join(args, " "); {
	case command.protocol:
		return c.relay()
	case verb == "projector":
		return c.project(argument)
	case c.isRoom() && verb != "":
		return usageError{refusal("this is one room, and its only command is projector")}
	case verb == "":
		return c.show(c.menuOrSeat)
	case verb == "menu" && argument == "":
		return c.show((*app.App).Menu)
	case verb == "resume" && argument == "":
		return c.show((*app.App).MenuAndResume)
	case verb == "join":
		if err := netplay.CheckRoomName(argument); argument != "" && err != nil {
			return usageError{err}
		}
		return c.show(func(a *app.App) { a.EnterHall(argument) })
	case verb == "play":
		return c.play(argument)
	case verb == "scores":
		return c.scores(args)
	}
	return usageError{refusal(usage)}
}

// menuOrSeat is called once the player has a name, by which a guest is known.
func (c *connection) menuOrSeat(a *app.App) {
	if c.isRoom() || c.hall.HasSeatFor(c.player.id) {
		a.EnterHall("")
	} else {
		a.Menu()
	}
}

func (c *connection) project(room string) error {
	if !c.isRoom() && netplay.CheckRoomName(room) != nil {
		return usageError{refusal("name the room to show, as in: projector class")}
	}
	c.becomeProjector()
	return c.show(func(a *app.App) { a.Project(room) })
}

func (c *connection) play(name string) error {
	m, found := mode.Builtin.Find(name)
	if !found {
		return usageError{refusef("name one of the modes, with no flag: %s", strings.Join(mode.Builtin.Names(), ", "))}
	}
	game := mode.Game{Mode: m}
	if m.IsMatch() {
		game = game.Against(1)
	}
	return c.show(func(a *app.App) { a.Play(game) })
}

func (c *connection) scores(args []string) error {
	names := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == "--json" })
	name := strings.Join(names, " ")
	if name != "" && (name[0] == '-' || scores.CheckTableName(name) != nil) {
		return usageError{refusal(usage)}
	}
	if c.tables.loading() {
		c.say(c.channel.Stderr(), c.translate("The tables are loading..."))
	}
	board, err := c.tables.board(c.ctx)
	if err != nil {
		return err
	}
	format := report.Text
	if len(names) < len(args) {
		format = report.JSON
	}
	return report.Board(lineWriter{c}, board, name, format, time.Local)
}

// lineWriter sends text with the line ends that the client needs. It does so in pieces, as
// a slow link is allowed only so long for each write.
type lineWriter struct{ c *connection }

func (w lineWriter) Write(text []byte) (int, error) {
	for piece := range slices.Chunk(text, 16<<10) {
		if _, err := io.WriteString(w.c, w.c.terminal.lines(string(piece))); err != nil {
			return 0, err
		}
	}
	return len(text), nil
}
