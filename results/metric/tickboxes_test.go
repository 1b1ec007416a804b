package metric

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"example.com/canvass/spec/survey"
)

// A rating from 0 to 4, and a multiple question of three choices.
var withBoxes = append(scalesOf(survey.Rating, 5), []survey.Scale{
	{Question: "m=a", Kind: survey.Nominal, Size: 2, Box: 0, Boxes: 3},
	{Question: "m=b", Kind: survey.Nominal, Size: 2, Box: 1, Boxes: 3},
	{Question: "m=c", Kind: survey.Nominal, Size: 2, Box: 2, Boxes: 3},
}...)

func TestAMultipleQuestionCountsOnce(t *testing.T) {
	person := []int16{0, 1, 0, 0}
	for want, other := range map[float64][]int16{(0.25 + 2.0/3) / 2: {1, 0, 1, 0}, 1.0 / 3: {gap, 1, 1, 0}, 0.5: {2, gap, gap, gap}} {
		near(t, fmt.Sprint("the distance to ", other), Gower(withBoxes, person, other), want, 1e-8)
		near(t, "its parts", sum(Parts(withBoxes, person, other)), want, 1e-12)
	}

	r, how := NewReference(withBoxes, as(matrix(person, []int16{4, 1, 0, 1})), 1, "all", 2, 1), usual
	how.MinAnswers = 2
	got := r.Score(one(matrix([]int16{0, 0, 0, 0}, []int16{4, gap, gap, gap}, []int16{gap, 0, 0, 1})), how)
	near(t, "JSD, where only one box differs, and wholly", got.JSD.Value, (0+1.0/3)/2, 1e-12)
	near(t, "missing", got.Missing.Value, 2.0/6, 1e-12)
	near(t, "left out", got.LeftOut, 2.0/3, 1e-12)
}

func TestBoxesAreFilledTogether(t *testing.T) {
	rng, how := seeded(1), usual
	how.Fill = true
	lacking := func(count int, share float64) survey.Respondents {
		set := anyone(rng, withBoxes, count, 0)
		for i := range int(math.Round(share * float64(count))) {
			copy(set.Row(i)[1:], []int16{gap, gap, gap})
		}
		return as(set)
	}
	filled := NewReference(withBoxes, lacking(50, 0.2), 1, "all", 20, 1).Prepare(lacking(40, 0.5), how).Compared
	near(t, "missing", missingShare(withBoxes, filled), 0.1, 0.015)
	for i := range filled.Len() {
		if boxes := filled.Row(i)[1:]; slices.Min(boxes) == gap && slices.Max(boxes) != gap {
			t.Errorf("got %v", boxes)
		}
	}
}
