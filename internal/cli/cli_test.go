package cli_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"tetris/internal/cli"
)

// newProgram has a command that prints its numeric flags and checks no write.
func newProgram() *cobra.Command {
	root, show := &cobra.Command{Use: "program"}, &cobra.Command{Use: "show"}
	games := root.PersistentFlags().Int("games", 3, "play `N` games")
	seed := show.Flags().Uint64("seed", 0, "the seed")
	speed := show.Flags().Float64("speed", 0, "the speed")
	show.Run = func(cmd *cobra.Command, _ []string) { fmt.Fprintln(cmd.OutOrStdout(), *games, *seed, *speed) }
	root.AddCommand(show)
	return root
}

func run(stdout io.Writer, args string) (code int, stderr string) {
	var messages strings.Builder
	root := newProgram()
	root.SetArgs(strings.Fields(args))
	root.SetOut(stdout)
	root.SetErr(&messages)
	code = cli.Run(root, cli.ExitFailure)
	return code, messages.String()
}

func TestNumbersAreDecimal(t *testing.T) {
	for flags, want := range map[string]string{
		"--games 010 --seed 08 --speed 010":             "10 8 10\n",
		"--games -09 --speed 1.5":                       "-9 0 1.5\n",
		"--games +7 --seed 018446744073709551615":       "7 18446744073709551615 0\n",
		"--games 000 --seed 0 --speed 2.5e-1 --games 4": "4 0 0.25\n",
	} {
		var out strings.Builder
		if code, stderr := run(&out, "show "+flags); code != cli.ExitOK || out.String() != want {
			t.Errorf("%s: exit %d, printed %q, %s", flags, code, &out, stderr)
		}
	}
}

func TestOtherNumbersAreRefusedPlainly(t *testing.T) {
	for cause, flags := range map[string]string{
		"want a whole decimal number": "--games=0x10 --games=1_0 --games=0b1 --games=0o7 --games=1.5 --games= --seed=0x1",
		"want a decimal number":       "--speed=0x1p4 --speed=1_0 --speed=NaN --speed=inf --speed=1e999",
		"the number is out of range":  "--games=9223372036854775808 --seed=-1 --seed=18446744073709551616",
	} {
		for flag := range strings.FieldsSeq(flags) {
			code, stderr := run(io.Discard, "show "+flag)
			if code != cli.ExitUsage || !strings.Contains(stderr, cause) || strings.Contains(stderr, "strconv") {
				t.Errorf("%s: exit %d, %s", flag, code, stderr)
			}
		}
	}
}

func TestDecimalFlagsLeaveHelpAsCobraWritesIt(t *testing.T) {
	var want, got strings.Builder
	root := newProgram()
	root.SetArgs([]string{"show", "--help"})
	root.SetOut(&want)
	if err := root.Execute(); err != nil {
		t.Fatal(err)
	}
	run(&got, "show --help")
	if got.String() != want.String() {
		t.Errorf("got:\n%s\nwant:\n%s", &got, &want)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("disk full") }

func TestAFailedWriteIsReportedOnce(t *testing.T) {
	const want = "program: cannot write to standard output: disk full\n"
	for _, args := range []string{"show", "--help", "help show", "--version", "completion bash"} {
		if code, stderr := run(fullDisk{}, args); code != cli.ExitFailure || stderr != want {
			t.Errorf("%s: exit %d, %q", args, code, stderr)
		}
	}
}
