// Package manual writes a program's manual page from its cobra commands.
//
// Cobra's own generator reads help as Markdown, which runs tables together and
// drops the names of flags' values. Here help is plain text: an indented line
// keeps its layout, and other lines are filled.
package manual

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// Page is one manual page, for a program and all of its commands.
type Page struct {
	Root    *cobra.Command
	Section int
	Version string
	Date    time.Time
}

// String returns the page in the man macros of roff.
func (p Page) String() string {
	var r roff
	root, commands := p.Root, descendants(p.Root)
	r.request(fmt.Sprintf(`TH %s %d %s "%s %s"`,
		strings.ToUpper(root.Name()), p.Section, p.Date.UTC().Format(time.DateOnly), root.Name(), p.Version))
	// Hyphenation would break flags and file names.
	r.request("nh", "ad l", "SH NAME")
	r.line(root.Name() + " - " + root.Short)

	r.request("SH SYNOPSIS")
	r.synopsis(root)
	for _, cmd := range commands {
		r.synopsis(cmd)
	}
	r.request("SH DESCRIPTION")
	r.text(cmp.Or(root.Long, root.Short))

	root.InitDefaultHelpFlag()
	root.InitDefaultVersionFlag()
	r.request("SH OPTIONS")
	r.flags(root.LocalNonPersistentFlags())
	if root.HasAvailablePersistentFlags() {
		r.request("SS For every command")
		r.flags(root.PersistentFlags())
	}
	if root.Example != "" {
		r.request("SH EXAMPLES")
		r.text(root.Example)
	}
	if len(commands) > 0 {
		r.request("SH COMMANDS")
	}
	for _, cmd := range commands {
		r.command(cmd)
	}
	return r.String()
}

// descendants lists the visible commands below cmd, each before its own.
func descendants(cmd *cobra.Command) (all []*cobra.Command) {
	for _, child := range cmd.Commands() {
		if child.IsAvailableCommand() {
			all = append(append(all, child), descendants(child)...)
		}
	}
	return all
}

func (r *roff) synopsis(cmd *cobra.Command) {
	if cmd.Runnable() {
		path := cmd.CommandPath()
		fmt.Fprintf(r, "\\fB%s\\fR%s\n.br\n", escape(path), escape(strings.TrimPrefix(cmd.UseLine(), path)))
	}
}

func (r *roff) command(cmd *cobra.Command) {
	r.request("SS " + escape(strings.TrimSuffix(cmd.UseLine(), " [flags]")))
	r.text(cmp.Or(cmd.Long, strings.TrimSuffix(cmd.Short, ".")+"."))
	if len(cmd.Aliases) > 0 {
		r.text("Also called " + strings.Join(cmd.Aliases, ", ") + ".")
	}
	r.flags(cmd.LocalFlags())
	if cmd.Example != "" {
		r.text("Examples:\n" + cmd.Example)
	}
}

func (r *roff) flags(flags *pflag.FlagSet) {
	flags.VisitAll(func(f *pflag.Flag) {
		if f.Hidden {
			return
		}
		r.request("TP")
		if f.Shorthand != "" {
			fmt.Fprintf(r, `\fB\-%s\fR, `, escape(f.Shorthand))
		}
		fmt.Fprintf(r, `\fB\-\-%s\fR`, escape(f.Name))
		value, usage := pflag.UnquoteUsage(f)
		if value != "" {
			fmt.Fprintf(r, ` \fI%s\fR`, escape(value))
		}
		r.WriteByte('\n')
		switch f.DefValue {
		case "", "false", "0", "0s", "[]":
		default:
			usage += " (default: " + f.DefValue + ")"
		}
		r.line(strings.Join(strings.Fields(usage), " "))
	})
}
