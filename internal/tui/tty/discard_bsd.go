//go:build darwin || dragonfly || freebsd || netbsd || openbsd

package tty

import "golang.org/x/sys/unix"

// discardOutput is tcflush(3).
func discardOutput() error { return unix.IoctlSetPointerInt(stdout, unix.TIOCFLUSH, unix.TCOFLUSH) }
