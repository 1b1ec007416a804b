package metric

import (
	"fmt"
	"slices"
	"testing"

	"example.com/canvass/internal/chance"
	"example.com/canvass/spec/survey"
)

func TestWholeWeightsAreRepeatedRows(t *testing.T) {
	rng := seeded(1)
	people, set := as(anyone(rng, mixed, 40, 0.1)), one(anyone(rng, mixed, 30, 0.1))
	var rows []int
	for i := range people.Len() {
		times := 1 + rng.IntN(5)
		people.Weights, rows = append(people.Weights, float64(times)), append(rows, slices.Repeat([]int{i}, times)...)
	}
	weighted := NewReference(mixed, people, 1, "all", 20, 1).Score(set, usual)
	repeated := NewReference(mixed, as(people.Answers.Pick(rows)), 1, "all", 20, 1).Score(set, usual)
	near(t, "JSD", weighted.JSD.Value, repeated.JSD.Value, 1e-12)
	near(t, "alignment", weighted.Alignment.Value, repeated.Alignment.Value, 1e-12)
	near(t, "the people's gaps", weighted.HumanMissing, repeated.HumanMissing, 1e-12)
	for q := range weighted.HumanMeans {
		near(t, "a mean", weighted.HumanMeans[q], repeated.HumanMeans[q], 1e-12)
	}
}

func TestADrawGivesEachPersonTheirWeight(t *testing.T) {
	const draws = 4000
	people := as(anyone(seeded(2), mixed, 12, 0)).Identified()
	people.Weights = []float64{30, 9, 5, 4, 3, 2, 2, 1, 1, 1, 1, 1}
	shares := make([]float64, 12)
	for d := range draws {
		drawn := NewDraw(chance.Of("test").Number(d), 6, people)
		for i, row := range drawn.Rows {
			shares[row] += drawn.Weights[i] / sum(drawn.Weights) / draws
		}
	}
	for i, weight := range people.Weights {
		near(t, fmt.Sprint("person ", i), shares[i]/(weight/60), 1, 0.15)
	}
}

// A tenth of the population is of a group that the generator never makes.
func TestAnOversampledGroupIsWeightedBack(t *testing.T) {
	const cells = 24
	group := population{2, 1}
	for _, c := range []struct {
		most, group int
		tolerance   float64
	}{{900, 3000, 0.02}, {135, 15 * 30, 0.04}} {
		rng := seeded(c.most)
		var plain, weighted, unweighted float64
		for cell := range cells {
			most, few, set := realPeople.sample(rng, c.most), group.sample(rng, c.group), one(realPeople.sample(rng, 100))
			rcg := func(few []int16, weights []float64) float64 {
				people := survey.Respondents{Answers: survey.Answers{Width: most.Width, Values: slices.Concat(most.Values, few)}, Weights: weights}
				r := NewReference(attitudes, people, 1, fmt.Sprint(cell), 100, 20)
				return r.measure(new(workspace), r.prepareAll(set, usual), nil, usual).Coverage[0].RCG.Value / cells
			}
			plain += rcg(few.Values[:len(few.Values)/30], nil)
			weighted += rcg(few.Values, slices.Concat(slices.Repeat([]float64{30}, c.most), slices.Repeat([]float64{1}, c.group)))
			unweighted += rcg(few.Values, nil)
		}
		near(t, fmt.Sprint("RCG with ", c.most), weighted, plain, c.tolerance)
		if unweighted-plain < 0.1 {
			t.Errorf("without weights, RCG is %.3f against %.3f, so this shows nothing", unweighted, plain)
		}
	}
}
