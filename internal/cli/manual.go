//go:build manual

package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tetris/internal/tools/manual"
)

// addBuildCommands adds the command by which the Makefile has a program print
// its manual page. Only package main has the commands to describe, and the
// build tag keeps this out of what is shipped.
func addBuildCommands(root *cobra.Command) {
	var (
		section int
		epoch   int64
	)
	cmd := &cobra.Command{
		Use:    "manual",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			abridgeCompletion(root)
			page := manual.Page{Root: root, Section: section, Version: version, Date: time.Unix(epoch, 0)}
			_, err := fmt.Fprint(cmd.OutOrStdout(), page)
			return err
		},
	}
	cmd.Flags().IntVar(&section, "section", 1, "the manual's section")
	cmd.Flags().Int64Var(&epoch, "epoch", 0, "the page's date, in Unix seconds")
	root.AddCommand(cmd)
}

// abridgeCompletion keeps cobra's four essays on shells from filling the page.
func abridgeCompletion(root *cobra.Command) {
	for _, cmd := range root.Commands() {
		if cmd.Name() != "completion" {
			continue
		}
		var shells []string
		for _, shell := range cmd.Commands() {
			shells = append(shells, shell.Name())
		}
		cmd.RemoveCommand(cmd.Commands()...)
		cmd.Use += " " + strings.Join(shells, "|")
		cmd.Long = "Print a script that completes commands and flags in that shell. Add --help to learn how to load it."
		cmd.Run = func(*cobra.Command, []string) {} // so that the synopsis lists it
	}
}
