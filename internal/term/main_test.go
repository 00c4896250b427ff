package term

import (
	"os"
	"testing"
	"time"

	"tetris/internal/testkit"
)

func TestMain(m *testing.M) {
	if os.Getenv("TEST_SCENE") != "" {
		runEchoScene()
		return
	}
	testkit.Main(m)
}

// echoScene shows the keys that it is given. It panics on P and ends on Q.
type echoScene struct {
	seen string
	done bool
}

func (s *echoScene) Key(_ time.Duration, k Key) {
	if k.Code == 'p' {
		panic("asked for")
	}
	s.seen += " " + describe([]event{{key: k}})[0]
	s.done = k.Code == 'q'
}

func (s *echoScene) Advance(time.Duration)   {}
func (s *echoScene) Deadline() time.Duration { return Never }
func (s *echoScene) Pause(time.Duration)     { s.seen += " pause" }
func (s *echoScene) Layout(Display) Size     { return Size{60, 1} }
func (s *echoScene) Draw(c *Canvas)          { c.Text(0, 0, "keys:"+s.seen, Style{}) }
func (s *echoScene) Done() bool              { return s.done }

func runEchoScene() {
	t, err := Open(Options{})
	if err != nil {
		panic(err)
	}
	defer t.Close()
	t.Run(new(echoScene))
}
