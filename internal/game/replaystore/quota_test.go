package replaystore

import (
	"strings"
	"testing"

	"tetris/internal/testkit"
)

func TestAQuotaRefusesMoreUntilTheOldestArePruned(t *testing.T) {
	const block = 4096
	s := In(t.TempDir())
	s.Quota = 6 * block
	for n := range 5 {
		store(t, s, n, marathon, toTheTop)
	}
	recording := s.Record(headerFor(5, marathon))
	defer recording.Close(true)
	testkit.Must(t, recording.Write(make([]byte, block), false))
	if err := recording.Write(make([]byte, block+1), false); err == nil || !strings.Contains(err.Error(), "24 KiB") {
		t.Errorf("a seventh block gives %v", err)
	}
	testkit.Must(t, s.Prune(linking(idFor(0))))
	if left := ids(t, s); len(left) != 5 || statsOf(t, s).Games != 5 {
		t.Errorf("%v are left", left) // the one being written, the linked one, and half the quota
	}
}
