package netplay

import (
	"fmt"
	"slices"
	"time"

	"tetris/internal/game/mode"
)

// leader is whoever opened the room, with a seat or without. While they are not in it, the person who has
// been there longest stands in. A contest is never handed to one of its players in that way: only whoever
// started it can stand in. So a room may have no leader, and this is then nil.
func (r *room) leader() *member {
	if opener := first(r.members, func(m *member) bool { return m.ID == r.opener && !m.projector }); opener != nil {
		return opener
	}
	return first(r.members, func(m *member) bool { return !m.projector && (!r.contest.goesOn() || m.ID == r.starter) })
}

// arrange is the only way to the leader's powers.
func (r *room) arrange(now time.Duration, m *member, a *Arrange) (refusal string) {
	switch leader := r.leader(); {
	case m.projector:
		return "A projector only watches."
	case leader == nil:
		return "Nobody leads the room until the contest ends, or its leader is back."
	case m.ID != leader.ID:
		return fmt.Sprintf("Only %s can change the room.", leader.Name)
	}
	r.change()
	switch {
	case a.Stop:
		r.countEnds = never
		if r.contest.goesOn() {
			r.contest.endEarly(now)
		}
	case a.Readmit:
		r.door.readmit()
	case a.Unseat != 0:
		r.unseat(a.Unseat)
	case a.Remove != 0:
		return r.remove(now, m, a.Remove)
	case r.playing():
		return matchIsOn
	case a.Start:
		r.starter = m.ID
		return r.startCount(now)
	case a.Plan != nil:
		return r.replan(m, *a.Plan)
	default:
		return r.addBot(a.AddBot)
	}
	return ""
}

const noSuchGame = "There is no such game or bot."

func (r *room) startCount(now time.Duration) (refusal string) {
	if !r.canStart() {
		return "Too few have a seat to start."
	}
	if r.plan.Game == Contest {
		if err := r.hall.options.Storage.CheckRoomForContest(); err != nil {
			return fmt.Sprintf("No contest can start: %v.", err)
		}
	}
	r.countEnds = min(r.countEnds, now+StartCount)
	return ""
}

func (r *room) replan(leader *member, plan Plan) (refusal string) {
	switch {
	case !plan.isValid():
		return noSuchGame
	case len(r.seated()) > plan.Game.Seats():
		return fmt.Sprintf("A match has only %d seats.", plan.Game.Seats())
	}
	if plan.Game == Contest && r.plan.Game != Contest {
		r.bots = nil
		// The seat came with opening the room, and a teacher must not be entered unawares.
		if leader.stance == Seated {
			leader.stance = Watching
		}
	}
	if plan.FirstTo != r.plan.FirstTo || plan.Game == Contest {
		r.clearWins()
	}
	r.plan, r.countEnds = plan, never
	r.unready() // They had agreed to another game.
	return ""
}

func (r *room) addBot(level int) (refusal string) {
	switch {
	case level < 1 || level > mode.MaxBot || r.plan.Game == Contest:
		return noSuchGame
	case r.isFull():
		return roomIsFull
	}
	r.bots = append(r.bots, &seatedBot{number: r.hall.newNumber(), level: level})
	return ""
}

func (r *room) numbered(number int) *member {
	return first(r.members, func(m *member) bool { return m.number == number })
}

// unseat moves someone to the spectators. They may sit down again for the next game.
func (r *room) unseat(number int) {
	m := r.numbered(number)
	if m == nil || m.stance == Watching {
		return
	}
	r.stopGameOf(m)
	m.stance = Watching
	m.send(Message{Notice: "The leader has moved you to the spectators."})
}

func (r *room) stopGameOf(m *member) {
	const why = "the leader has taken you out"
	r.forfeit(m, why)
	if e := r.contest.entrantOf(m.ID); e != nil {
		e.forfeit(0, why)
	}
}

const removedFromRoom = "the leader has removed you from the room"

// remove takes away a bot, or sends a person out with all their windows and keeps them out.
func (r *room) remove(now time.Duration, leader *member, number int) (refusal string) {
	target := r.numbered(number)
	switch {
	case target == nil && r.playing():
		return matchIsOn
	case target == nil:
		r.bots = slices.DeleteFunc(r.bots, func(b *seatedBot) bool { return b.number == number })
		return ""
	case target.credential() == leader.credential():
		return "You cannot remove yourself."
	}
	r.door.shutOut(target.Person)
	r.hall.options.Log.Info("removed", "room", r.name, "name", target.Name, "by", leader.Name)
	for _, m := range slices.Clone(r.members) {
		if m.credential() != target.credential() {
			continue
		}
		r.stopGameOf(m)
		switch {
		case m.peer == nil:
			r.hall.remove(now, m)
		case r.hall.options.Private:
			r.hall.Dismiss(now, m.peer, removedFromRoom)
		default:
			r.leave(now, m)
			m.send(Message{Notice: "The leader has removed you from the room."})
		}
	}
	return ""
}

// door keeps removed people out of a room for as long as it is open. Anyone can become a new guest by
// typing another name, so their addresses are also closed to guests who have not been in before.
type door struct {
	// removed has IDs, keys and addresses, and people counts whose they are.
	removed map[string]bool
	people  int
	// guests has the IDs of those who have been in.
	guests map[string]bool
}

func newDoor() door { return door{removed: map[string]bool{}, guests: map[string]bool{}} }

func (d *door) admit(m *member) bool {
	switch {
	case !m.isGuest():
		return !d.removed[m.Key]
	case m.projector: // It has no name, and takes no part.
		return true
	case d.removed[m.ID] || d.removed[m.Origin] && !d.guests[m.ID]:
		return false
	}
	if len(d.guests) < maxGuestsKnown {
		d.guests[m.ID] = true
	}
	return true
}

func (d *door) shutOut(p Person) {
	d.removed[p.ID], d.removed[p.credential()], d.removed[p.Origin] = true, true, true
	d.people++
}

func (d *door) readmit() {
	clear(d.removed)
	d.people = 0
}
