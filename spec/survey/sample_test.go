package survey

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"
)

// madeUp returns people with independent attributes, of which one value in fifty is missing. Each
// choice is ratio times as common as the one before.
func madeUp(random *rand.Rand, people int, ratio float64, levels ...int) *Data {
	d := &Data{Respondents: Respondents{Answers: NewAnswers(people, 1)}, Traits: NewAnswers(people, len(levels))}
	for a, size := range levels {
		attribute := Levels{Attribute: fmt.Sprintf("a%02d", a)}
		for choice := range size {
			attribute.Labels = append(attribute.Labels, strconv.Itoa(choice))
		}
		d.Attributes = append(d.Attributes, attribute)
		for row := range people {
			if random.IntN(50) > 0 {
				d.Traits.Row(row)[a] = int16(math.Log(1-random.Float64()*(1-math.Pow(ratio, float64(size)))) / math.Log(ratio))
			}
		}
	}
	return d
}

// enumerate counts each person towards every set of their attributes, and returns the people by cell.
func enumerate(d *Data, depths []int, minHumans int) map[string]int {
	people := map[string]int{}
	for row := range d.Len() {
	sets:
		for set := range 1 << len(d.Attributes) {
			var cell Cell
			for a, choice := range d.Traits.Row(row) {
				if set>>a&1 == 0 {
					continue
				}
				if choice == Missing {
					continue sets
				}
				cell.Traits = append(cell.Traits, Trait{d.Attributes[a].Attribute, d.Attributes[a].Labels[choice]})
			}
			if slices.Contains(depths, cell.Depth()) {
				people[cell.Name()]++
			}
		}
	}
	for name, count := range people {
		if count < minHumans {
			delete(people, name)
		}
	}
	return people
}

func sampled(t testing.TB, d *Data, seed int64, depths []int, perDepth, minHumans int) []Cell {
	t.Helper()
	cells, err := d.SampleCells(seed, depths, perDepth, minHumans)
	check(t, err)
	return cells
}

func atDepth(cells []Cell, depth int) []Cell {
	return slices.DeleteFunc(slices.Clone(cells), func(cell Cell) bool { return cell.Depth() != depth })
}

func TestALargeSampleIsEveryCellOfEnoughPeople(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	for seed := range int64(60) {
		levels := make([]int, random.IntN(6))
		for a := range levels {
			levels[a] = 1 + random.IntN(4)
		}
		d := madeUp(random, 1+random.IntN(120), 0.7, levels...)
		depths, minHumans := random.Perm(7)[:1+random.IntN(7)], 2+random.IntN(10)
		cells, got := sampled(t, d, seed, depths, math.MaxInt, minHumans), map[string]int{}
		for _, cell := range cells {
			got[cell.Name()] = cell.People
			same(t, "people in "+cell.Name(), d.In(cell).Len(), cell.People)
		}
		same(t, "cells", got, enumerate(d, depths, minHumans))
		same(t, "cells, with any that stands twice", len(cells), len(got))
	}
}

func TestFiveCellsADepthAreAmongTheHundred(t *testing.T) {
	depths := []int{0, 1, 2, 3, 4}
	d := madeUp(rand.New(rand.NewPCG(13, 14)), 600, 0.8, 2, 3, 4, 5, 2, 3, 4)
	for seed := range int64(3) {
		all := sampled(t, d, seed, depths, math.MaxInt, 5)
		if deep := len(atDepth(all, 3)); deep <= 200 {
			t.Fatalf("%d cells are too few for a sample of 100 to be trimmed on the way", deep)
		}
		drawn := InDrawnOrder(seed, ByName(all))
		for _, size := range []int{1, 5, 100} {
			some := sampled(t, d, seed, depths, size, 5)
			for _, depth := range depths {
				want := atDepth(drawn, depth)
				same(t, fmt.Sprint(size, " of depth ", depth), atDepth(some, depth), firstOf(want, size))
			}
		}
		same(t, "a depth alone", sampled(t, d, seed, []int{3}, 5, 5), firstOf(atDepth(all, 3), 5))
	}
}

// firstOf returns a sample of a depth's cells, each with its chance.
func firstOf(cells []Cell, size int) []Cell {
	if size >= len(cells) {
		return cells
	}
	first := slices.Clone(cells[:size])
	for i := range first {
		first[i].Chance = float64(size) / float64(len(cells))
	}
	return first
}

func TestEveryCellIsAsLikelyToBeDrawn(t *testing.T) {
	// The attribute sets have 4, 12 and 12 cells, of unequal sizes.
	d := madeUp(rand.New(rand.NewPCG(15, 16)), 300, 0.8, 2, 2, 6)
	const seeds, size, cells = 1400, 4, 28
	drawn := map[string]float64{}
	for seed := range int64(seeds) {
		for _, cell := range sampled(t, d, seed, []int{2}, size, 2) {
			drawn[cell.Name()]++
		}
	}
	same(t, "cells", len(drawn), cells)
	const p = float64(size) / cells
	for name, times := range drawn {
		if math.Abs(times-seeds*p) > 4*math.Sqrt(seeds*p*(1-p)) {
			t.Errorf("%s was drawn %v times, four standard deviations from %v", name, times, seeds*p)
		}
	}
}

func TestTheOrderOfChoicesLeavesNoTrace(t *testing.T) {
	d := madeUp(rand.New(rand.NewPCG(17, 18)), 300, 0.8, 4, 4, 4)
	want := sampled(t, d, 1, []int{1, 2, 3}, 5, 3)
	for _, levels := range d.Attributes {
		slices.Reverse(levels.Labels)
	}
	for i, choice := range d.Traits.Values {
		if choice != Missing {
			d.Traits.Values[i] = 3 - choice
		}
	}
	same(t, "cells", sampled(t, d, 1, []int{1, 2, 3}, 5, 3), want)
}

func TestSpread(t *testing.T) {
	// One cell of depth 0, and three of each depth to 8. People numbers them within their depth.
	cells := []Cell{{}}
	for i := range 24 {
		cells = append(cells, Cell{Traits: make([]Trait, 1+i/3), People: i % 3})
	}
	for n, want := range map[int][]int{1: {4}, 2: {2, 6}, 3: {1, 4, 7}, 11: {0, 1, 2, 3, 4, 5, 6, 7, 8, 3, 7}} {
		var depths []int
		for _, cell := range Spread(cells, n) {
			depths = append(depths, cell.Depth())
		}
		same(t, fmt.Sprint("the depths of ", n), depths, want)
	}
	for n := 1; n < 30; n++ {
		spread := Spread(cells, n)
		same(t, "size", len(spread), min(n, len(cells)))
		for depth := range 9 {
			// A pilot's replies then serve an ablation on the first cells of each depth.
			got := atDepth(spread, depth)
			if !reflect.DeepEqual(got, atDepth(cells, depth)[:len(got)]) {
				t.Errorf("of %d cells, those of depth %d are not the first: %v", n, depth, got)
			}
		}
	}
}

// BenchmarkSampleCells has the size of the World Values Survey's wave 7 in the United States: its people,
// and the choices of its 17 attributes. The more uneven the choices, the more cells have 100 people.
func BenchmarkSampleCells(b *testing.B) {
	depths := []int{0, 1, 2, 3, 4, 5, 6, 7, 8}
	for _, ratio := range []float64{0.5, 0.4, 0.25} {
		b.Run(fmt.Sprint("ratio=", ratio), func(b *testing.B) {
			d := madeUp(rand.New(rand.NewPCG(1, 2)), 2594, ratio, 2, 8, 9, 8, 10, 6, 10, 2, 2, 2, 4, 5, 11, 3, 7, 5, 4)
			all := sampled(b, d, 1, depths, math.MaxInt, 100)
			searched, deepest := len(all), len(atDepth(all, 8))
			for b.Loop() {
				sampled(b, d, 1, depths, 100, 100)
			}
			b.ReportMetric(float64(searched), "cells")
			b.ReportMetric(float64(deepest), "deepest")
		})
	}
}
