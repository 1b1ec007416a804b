package estimate

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"example.com/canvass/spec/survey"
)

// unequalAt is the p, after Bonferroni's correction, below which two samples are not of one population.
const unequalAt = 0.001

// unequalAttribute returns one in whose shares two samples of a file's rows differ, if there is any.
func unequalAttribute(data *survey.Data, a, b []Case) string {
	tests := 0
	for _, levels := range data.Attributes {
		tests += len(levels.Labels) - map[bool]int{true: 1}[len(levels.Labels) == 2]
	}
	for at, levels := range data.Attributes {
		// By choice, after one for no answer.
		if unequalShares(a, b, len(levels.Labels)+1, tests, 0, func(row int) int { return int(data.Covariate(row, at)) + 1 }) {
			return levels.Attribute
		}
	}
	return ""
}

// unequalPair returns two attributes that go together otherwise in one sample than in the other, if there are any.
func unequalPair(data *survey.Data, a, b []Case) string {
	tests := 0
	for i, first := range data.Attributes {
		for _, second := range data.Attributes[:i] {
			tests += len(first.Labels) * len(second.Labels)
		}
	}
	for i, first := range data.Attributes {
		for j, second := range data.Attributes[:i] {
			width := len(second.Labels) + 1
			both := func(row int) int { return int(data.Covariate(row, i)+1)*width + int(data.Covariate(row, j)+1) }
			// Many combinations are too rare for a z test.
			if unequalShares(a, b, (len(first.Labels)+1)*width, tests, fewestInCategory, both) {
				return second.Attribute + " and " + first.Attribute
			}
		}
	}
	return ""
}

// unequalShares gives a z test, with the variance of both samples together, to each of size groups that is
// expected to hold fewest cases or more.
func unequalShares(a, b []Case, size, tests int, fewest float64, groupOf func(row int) int) bool {
	limit, spread := distuv.UnitNormal.Quantile(1-unequalAt/2/float64(max(tests, 1))), 1/effective(a)+1/effective(b)
	// By group: each sample's share, both's weights, and their squares.
	difference, weights, squares := make([]float64, size), make([]float64, size), make([]float64, size)
	for side, cases := range [][]Case{a, b} {
		total := totalWeight(cases)
		for _, c := range cases {
			group, w := groupOf(c.row), c.W/total*float64(len(cases))
			difference[group] += float64(1-2*side) * c.W / total
			weights[group] += w
			squares[group] += w * w
		}
	}
	allWeights, allSquares := floats.Sum(weights), floats.Sum(squares)
	for group := range size {
		p, heavy := weights[group]/allWeights, squares[group]/allSquares
		if p/spread >= fewest && math.Abs(difference[group])-spread/2 > limit*math.Sqrt(spread*(heavy*(1-p)*(1-p)+(1-heavy)*p*p)) {
			return true
		}
	}
	return false
}
