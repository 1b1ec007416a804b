package metric

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/canvass/spec/survey"
)

func TestClosestAgreesWithAllDistances(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	scales := slices.Repeat([]survey.Scale{{Kind: survey.Ordinal, Size: 5}, {Kind: survey.Nominal, Size: 3}}, 4)
	people := survey.NewAnswers(2*stretch+1, len(scales))
	for i := range people.Values {
		people.Values[i] = int16(random.IntN(4) - 1)
	}
	r := NewReference(scales, as(people), 1, "all", 2, 1)
	for _, same := range []bool{false, true} {
		rows, distances := r.Closest(people, people, same)
		r.Distances(people, people, func(row int, all []float64) {
			if same {
				all[row] = math.Inf(1)
			}
			if least := slices.Min(all); distances[row] != least || rows[row] != slices.Index(all, least) {
				t.Fatalf("row %d: got %d at %v, want %d at %v", row, rows[row], distances[row], slices.Index(all, least), least)
			}
		})
	}
}
