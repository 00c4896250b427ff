package wintest

import (
	"os/exec"
	"time"

	"golang.org/x/sys/windows"

	"tetris/internal/testkit"
)

// Program is a process on a Console.
type Program struct {
	console *Console
	cmd     *exec.Cmd
	exited  chan struct{}
}

// Start runs cmd on the console.
func (c *Console) Start(cmd *exec.Cmd) *Program {
	c.t.Helper()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = c.In, c.Out, c.Out
	c.check(cmd.Start())
	p := &Program{c, cmd, make(chan struct{})}
	go func() {
		_ = cmd.Wait() // Program.Wait reports the exit code
		close(p.exited)
	}()
	c.t.Cleanup(func() {
		_ = cmd.Process.Kill() // fails if it has ended, as it should have
		<-p.exited
	})
	return p
}

// Play is Start for a full-screen program. It returns once that reads single keys.
func (c *Console) Play(cmd *exec.Cmd) *Program {
	c.t.Helper()
	p := c.Start(cmd)
	testkit.Eventually(c.t, "the program takes the console", func() bool {
		return c.Modes().In&windows.ENABLE_LINE_INPUT == 0
	})
	return p
}

// Wait returns the exit code.
func (p *Program) Wait() int {
	p.console.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(testkit.Patience):
		p.console.t.Fatal("the program did not exit")
	}
	return p.cmd.ProcessState.ExitCode()
}

// Control delivers a control event, such as CTRL_CLOSE_EVENT, the way Windows
// does: on a new thread that starts at CtrlRoutine. GenerateConsoleCtrlEvent
// cannot send a close, and a hidden console has no window to click.
func (p *Program) Control(event uint32) {
	c := p.console
	c.t.Helper()
	process, err := windows.OpenProcess(windows.PROCESS_ALL_ACCESS, false, uint32(p.cmd.Process.Pid))
	c.check(err)
	// System libraries lie at the same address in every process.
	routine := windows.NewLazySystemDLL("kernelbase.dll").NewProc("CtrlRoutine").Addr()
	thread, _, err := kernel32.NewProc("CreateRemoteThread").Call(uintptr(process), 0, 0, routine, uintptr(event), 0, 0)
	if thread == 0 {
		c.t.Fatal(err)
	}
	c.check(windows.CloseHandle(windows.Handle(thread)))
	c.check(windows.CloseHandle(process))
}
