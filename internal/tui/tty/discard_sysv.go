//go:build linux || solaris || aix

package tty

import "golang.org/x/sys/unix"

// discardOutput is tcflush(3).
func discardOutput() error { return unix.IoctlSetInt(stdout, unix.TCFLSH, unix.TCOFLUSH) }
