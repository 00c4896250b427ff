package wintest

import (
	"errors"
	"log"
	"os"
	"os/exec"

	"golang.org/x/sys/windows"
)

// UnderWine reports whether Wine stands in for Windows.
func UnderWine() bool {
	return windows.NewLazySystemDLL("ntdll.dll").NewProc("wine_get_version").Find() == nil
}

// launchFlag, as its first argument, makes a test binary run the rest as a command.
const launchFlag = "-wintest.launch"

// throughLauncher has a copy of the test binary start cmd. Wine 8 attaches a process to
// a pseudoconsole but leaves its standard handles null, so the copy opens them for cmd.
func throughLauncher(cmd *exec.Cmd) *exec.Cmd {
	launcher := exec.Command(os.Args[0], append([]string{launchFlag}, cmd.Args...)...)
	launcher.Env = cmd.Env
	return launcher
}

func init() {
	if len(os.Args) > 2 && os.Args[1] == launchFlag {
		os.Exit(launch(exec.Command(os.Args[2], os.Args[3:]...)))
	}
}

// launch runs cmd on this process's console, and returns its exit code.
func launch(cmd *exec.Cmd) int {
	in, inErr := os.OpenFile("CONIN$", os.O_RDWR, 0)
	out, outErr := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	if err := errors.Join(inErr, outErr); err != nil {
		log.Fatal(err)
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = in, out, out
	if err := cmd.Run(); cmd.ProcessState == nil {
		log.Fatal(err)
	}
	return cmd.ProcessState.ExitCode()
}
