package netplay

import (
	"testing"
	"time"
)

func TestARoomAskedForByNameIsTheOneThatOpens(t *testing.T) {
	w := newWorld(t, 1)
	red := w.visit(keyed("ada"), Visit{Room: "red"})
	blue := w.visit(keyed("ada"), Visit{Room: "blue"})
	if red.Bye != "" || red.Room.Name != "red" || blue.Room.Name != "blue" || blue.Name != "ada" {
		t.Errorf("the first has %+v, and the second %+v", red.Client, blue.Client)
	}
	red.cutOff(true)
	blue.cutOff(false)
	green := w.visit(keyed("ada"), Visit{Room: "green"})
	blue.reconnect()
	red.reconnect()
	w.wait(100 * ms)
	for name, p := range map[string]*player{"red": red, "blue": blue, "green": green} {
		if p.Lost || p.Room.Name != name || len(p.Room.Seats) != 1 || p.Room.Seats[0].Away {
			t.Errorf("%s has %+v", name, p.Room)
		}
	}
}

func TestOneKeyPlaysInOneWindowAndWatchesInAnother(t *testing.T) {
	w := newWorld(t, 1)
	ada, bob := w.duel()
	second := w.visit(keyed("ada"), Visit{Room: "den"})
	if ada.Match.Own(w.now) == nil || second.Match.Seat != NoSeat || !second.Room.Elsewhere || len(bob.Room.Spectators) > 0 {
		t.Fatalf("the second window has %+v", second.Room)
	}
	second.SetStance(Seated)
	w.wait(200 * ms)
	if ada.Match.Own(w.now) != nil || second.Match.Own(w.now) == nil || names(bob.Room.Seats) != "bob ada" {
		t.Fatalf("after asking for the seat, it has %+v", second.Room)
	}
	bob.topOut()
	if ada.winner() != "ada" || second.winner() != "ada" || len(ada.replays) != 0 || len(second.replays) != 1 {
		t.Errorf("the windows keep %d and %d replays", len(ada.replays), len(second.replays))
	}
	w.wait(100 * ms)
	if seat := second.Room.Seats[second.Room.You]; seat.Wins != 1 {
		t.Errorf("%+v", seat)
	}
}

func TestANewWindowGetsTheSeatOfOneThatHasDropped(t *testing.T) {
	for _, noticedFirst := range []bool{true, false} {
		w := newWorld(t, 1)
		ada, bob := w.duel()
		ada.cutOff(noticedFirst)
		back := w.visit(keyed("ada"), Visit{})
		w.hall.Drop(w.now, ada.peer)
		w.wait(ReconnectWindow + time.Second)
		if back.Match.Own(w.now) == nil || len(bob.Room.Seats) != 2 || len(bob.Room.Spectators) != 0 {
			t.Errorf("noticed first: %v: %+v", noticedFirst, back.Room)
		}
	}
}

func TestTheSecondOfTwoPeopleWithOneNameIsNumbered(t *testing.T) {
	w := newWorld(t, 1)
	w.room("ada")
	if namesake := w.visit(guest("Ada"), Visit{}); namesake.Name != "Ada 2" {
		t.Error(namesake.Name)
	}
}
