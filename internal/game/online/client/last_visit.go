package client

import (
	"errors"
	"path/filepath"
	"strings"

	"tetris/internal/safefile"
	"tetris/internal/textfile"
	"tetris/scores"
)

// lastVisit is where the player last joined, and under what name. docs/formats.md describes its file.
type lastVisit struct{ address, name string }

var lastVisitFormat = textfile.Format{Name: "tetris-join", Version: 1}

func (n Network) lastVisitFile() safefile.Store[lastVisit, *lastVisit] {
	folder := ""
	if n.Folder != "" {
		folder = filepath.Join(n.Folder, "ssh")
	}
	return safefile.NewStore[lastVisit](folder, "join.txt", lastVisitFormat)
}

// Last returns the address and the name of the latest visit, or "" if there has been none.
func (n Network) Last() (address, name string) {
	last, _, _ := n.lastVisitFile().Load() // At worst, the player types them again.
	return last.address, last.name
}

func (n Network) remember(address Address, name string) {
	visit := lastVisit{address.place(), scores.CleanName(name)}
	if address, name := n.Last(); visit != (lastVisit{address, name}) {
		_, _, _ = n.lastVisitFile().Update(func(last *lastVisit) { *last = visit }) // as in Last
	}
}

// Lines implements safefile.Contents.
func (v *lastVisit) Lines() string { return "address " + v.address + "\nname " + v.name + "\n" }

// ReadLine implements safefile.Contents. A repair may have left a line with no value.
func (v *lastVisit) ReadLine(line string) error {
	keyword, value := textfile.CutField(line)
	switch keyword = strings.ToLower(keyword); {
	case keyword != "address" && keyword != "name":
		return errors.New(`want "address ADDRESS" or "name NAME"`)
	case value == "":
	case keyword == "name":
		v.name = scores.CleanName(value)
	default:
		address, err := ParseAddress(value)
		if err != nil {
			return err
		}
		v.address = address.place()
	}
	return nil
}
