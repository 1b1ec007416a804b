package metric

import (
	"math"
	"math/rand/v2"
	"runtime"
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

// A search this large is shared among the cores, and must find what small ones do.
func TestALargeSearchEqualsItsParts(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	random, scales := rand.New(rand.NewPCG(1, 2)), surveyLike(14, false)
	people, generated := uniformAnswers(random, scales, 1<<13, 0.05), uniformAnswers(random, scales, pairsOnOneCore>>13+7, 0.05)
	r := NewReference(scales, survey.Respondents{Answers: people}, 1, "", people.Len(), 1)
	found := r.nearest(new(workspace), 0, 1, r.space.packAll(generated))[0]
	drawn := people.Pick(r.humans[0].Rows)
	_, all := r.Closest(drawn, generated, false)
	for person := 0; person < drawn.Len(); person += 97 {
		_, alone := r.Closest(drawn.Pick([]int{person}), generated, false)
		if got := float64(found.human[person]) / float64(farthest); got != alone[0] || all[person] != alone[0] {
			t.Fatalf("person %d is %v and %v from the nearest respondent, and %v when searched for alone", person, got, all[person], alone[0])
		}
	}
	for respondent := generated.Len() - 1; respondent >= 0; respondent -= 97 {
		_, alone := r.Closest(generated.Pick([]int{respondent}), drawn, false)
		if got := float64(found.generated[respondent]) / float64(farthest); got != alone[0] {
			t.Fatalf("respondent %d is %v from the nearest person, and %v when searched for alone", respondent, got, alone[0])
		}
	}
}
