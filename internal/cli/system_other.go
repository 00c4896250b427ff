//go:build !windows

package cli

import "github.com/spf13/cobra"

// Only Windows needs these.

func findUserFolders()               {}
func keepErrorInView(*cobra.Command) {}
