package part_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

const hub75Line = "hub75 r1=2 g1=3 b1=4 r2=5 g2=6 b2=7 a=A0 b=A1 c=A2 clk=8 oe=9 lat=10"

// panelBench scans a 32x16 panel whose colours have four bits each.
type panelBench struct {
	*wiredBench
	colours, address []*sim.Wire
	picture          [16][32][3]uint8
	// jitter is how much longer than it should a row may stay lit.
	jitter func() sim.Time
}

func newPanelBench(tb testing.TB) *panelBench {
	b := &panelBench{wiredBench: newWiredBench(tb, hub75Line), jitter: func() sim.Time { return 0 }}
	for i := range 6 {
		b.colours = append(b.colours, b.Net("D"+strconv.Itoa(2+i)))
	}
	b.address = []*sim.Wire{b.Net("A0"), b.Net("A1"), b.Net("A2")}
	return b
}

// show lights one bit of a pair of rows, for a time that suits the bit.
func (b *panelBench) show(row, plane int) {
	b.Net("D9").Drive(sim.High)
	for x := range 32 {
		for i, w := range b.colours {
			w.Drive(sim.LevelOf(b.picture[row+i/3*8][x][i%3]>>plane&1 != 0))
		}
		pulse(b.Net("D8"))
	}
	pulse(b.Net("D10"))
	b.Net("D10").Drive(sim.Low)
	for i, w := range b.address {
		w.Drive(sim.LevelOf(row>>i&1 != 0))
	}
	b.wait(5 * sim.Microsecond)
	b.Net("D9").Drive(sim.Low)
	b.wait(55*sim.Microsecond<<plane + b.jitter())
}

func TestAHUB75IsAsBrightAsItsRowsAreLitAndSteady(t *testing.T) {
	for name, turn := range map[string]func(step int) (row, plane int){
		"each row's bits in turn": func(step int) (int, int) { return step / 4 % 8, step % 4 },
		"a scan for each bit":     func(step int) (int, int) { return step % 8, step / 8 % 4 },
	} {
		b, rng := newPanelBench(t), rand.New(rand.NewPCG(1, 1))
		b.jitter = func() sim.Time { return sim.Time(rng.IntN(6000)) }
		for x := range 16 {
			b.picture[0][x] = [3]uint8{uint8(x), 0, 0}
		}
		b.picture[15][31], b.picture[9][2] = [3]uint8{0, 15, 15}, [3]uint8{0, 0, 1}
		var first []sim.RGB
		for step := range 30 * 32 {
			b.show(turn(step))
			if step == 12*32 {
				first = slices.Clone(b.light().Dots)
			}
			if first != nil && !slices.Equal(b.light().Dots, first) {
				t.Fatalf("%s: the light changes at %v", name, b.Now())
			}
		}
		light := b.light()
		for x := 1; x < 16; x++ {
			if light.At(x, 0).R <= light.At(x-1, 0).R {
				t.Errorf("%s: level %d is no brighter than the one before: %v", name, x, light.Dots[:16])
			}
		}
		same(t, name, []int{litCount(light), light.At(2, 9).Hue()}, []int{17, 4})
		same(t, name, light.At(31, 15), sim.RGB{G: 255, B: 255})
		b.Net("D9").Drive(sim.High)
		b.wait(6 * part.Persistence)
		same(t, "lit once OE stays high", litCount(b.light()), 0)
	}
}

func TestHUB75AllocatesNothing(t *testing.T) {
	b := newPanelBench(t)
	b.picture[3][3][1] = 15
	same(t, "allocations", testing.AllocsPerRun(10, func() {
		for row := range 8 {
			b.show(row, 3)
		}
		b.light()
	}), 0)
}

func FuzzHUB75(f *testing.F) {
	f.Add([]byte{2, 8, 8, 10, 10, 0xF1, 14, 0xF2, 14, 0xFF, 9, 0xFF})
	f.Fuzz(func(t *testing.T, steps []byte) {
		b := newPanelBench(t)
		wires := slices.Concat(b.colours, b.address, []*sim.Wire{b.Net("D8"), b.Net("D9"), b.Net("D10")})
		for _, step := range steps {
			w := wires[int(step&15)%len(wires)]
			w.Drive(sim.LevelOf(!w.High()))
			b.wait(sim.Microsecond << (step >> 4))
		}
		b.Net("D9").Drive(sim.High)
		b.wait(6 * part.Persistence)
		same(t, "lit with OE high", litCount(b.light()), 0)
	})
}
