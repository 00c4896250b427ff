package manual

import (
	"testing"
	"time"

	"github.com/spf13/cobra"

	"tetris/internal/testkit"
)

func TestAPageHasEveryVisibleCommandAndFlag(t *testing.T) {
	run := func(*cobra.Command, []string) {}
	root := &cobra.Command{
		Use: "toy", Short: "Play", Version: "1", Run: run,
		Long: "Draws ■ in C:\\toy.\n.scn files aren't requests.\n\nA table:\n  a   b\n  cc  d\nThe end.",
	}
	root.PersistentFlags().String("dir", "here", "keep it in `DIR`")
	group := &cobra.Command{Use: "box", Short: "Work with boxes", Aliases: []string{"crate"}}
	leaf := &cobra.Command{Use: "open FILE", Short: "Open a box", Example: "  toy box open -q a.box", Run: run}
	leaf.Flags().BoolP("quiet", "q", false, "say nothing")
	leaf.Flags().Bool("secret", false, "")
	leaf.Flags().Lookup("secret").Hidden = true
	group.AddCommand(leaf)
	root.AddCommand(group, &cobra.Command{Use: "secret", Hidden: true, Run: run})

	testkit.Golden(t, "toy.6", Page{Root: root, Section: 6, Version: "1.0", Date: time.Unix(0, 0)}.String())
}
