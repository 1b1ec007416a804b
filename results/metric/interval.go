package metric

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// A CellEstimate is one cell's part in a mean over cells.
type CellEstimate struct {
	Estimate
	Depth  int
	Chance float64 // of a cell of that depth to be chosen; 0: they were not sampled
}

// Interval returns the mean of the values that are defined, with its 95% interval.
//
// A half's error has twice the variance of the whole's, and a difference of halves twice that. So with d the
// mean over cells of a split's difference, people and respondents add the variance mean(d²)/4.
// Sampled cells add theirs, and Satterthwaite's rule joins the two.
func Interval(cells []CellEstimate) (mean, low, high float64, count int) {
	cells = slices.DeleteFunc(slices.Clone(cells), func(c CellEstimate) bool { return math.IsNaN(c.Value) })
	var values, squares average
	for _, c := range cells {
		values.add(c.Value)
	}
	for s := range Splits {
		var d average
		for _, c := range cells {
			d.add(float64(c.Halves[s]))
		}
		squares.add(d.value() * d.value())
	}
	mean = values.value()
	if squares.count < Splits/2 {
		return mean, math.NaN(), math.NaN(), values.count
	}
	within := squares.value() / 4
	own := float64(squares.count) * splitsFreedom / Splits
	between, freedom := cellVariance(cells)
	if between > 0 {
		freedom = (within + between) * (within + between) / (within*within/own + between*between/freedom)
	} else {
		freedom = own
	}
	reach := studentsT(freedom) * math.Sqrt(within+between)
	return mean, mean - reach, mean + reach, values.count
}

// The splits share their data, and so have fewer degrees of freedom than their number.
const splitsFreedom = 8

func studentsT(freedom float64) float64 {
	if freedom == splitsFreedom {
		return usualT
	}
	return distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(0.975)
}

var usualT = distuv.StudentsT{Sigma: 1, Nu: splitsFreedom}.Quantile(0.975)

// cellVariance returns what the choice of cells adds to the variance of their mean, and its degrees of freedom.
// Cells are sampled depth by depth. Their spread is pooled over the depths, less the part that is the noise
// of people and respondents, which is counted already.
func cellVariance(cells []CellEstimate) (variance, freedom float64) {
	byDepth, unsampled := map[int][]CellEstimate{}, 0.0
	for _, c := range cells {
		if c.Chance > 0 {
			byDepth[c.Depth], unsampled = append(byDepth[c.Depth], c), unsampled+1-c.Chance
		}
	}
	var groups [][]CellEstimate
	for _, depth := range slices.Sorted(maps.Keys(byDepth)) {
		groups, freedom = append(groups, byDepth[depth]), freedom+float64(len(byDepth[depth])-1)
	}
	if freedom == 0 {
		// With one cell a depth, only their spread across depths is known.
		groups, freedom = [][]CellEstimate{cells}, float64(len(cells)-1)
	}
	if unsampled == 0 || freedom == 0 {
		return 0, 0
	}
	spread := 0.0
	for _, group := range groups {
		spread += sumOfSquares(group, func(c CellEstimate) float64 { return c.Value })
		for s := range Splits {
			spread -= sumOfSquares(group, func(c CellEstimate) float64 { return float64(c.Halves[s]) }) / 4 / Splits
		}
	}
	return max(spread/freedom, 0) * unsampled / float64(len(cells)*len(cells)), freedom
}

// sumOfSquares is of the deviations from the mean, where they are defined.
func sumOfSquares(cells []CellEstimate, of func(CellEstimate) float64) float64 {
	var mean, squares average
	for _, c := range cells {
		mean.add(of(c))
	}
	for _, c := range cells {
		squares.add((of(c) - mean.value()) * (of(c) - mean.value()))
	}
	return squares.sum
}

// BeyondChance reports whether a difference's interval leaves out 0, once it is widened for so many
// comparisons by Bonferroni's rule.
func BeyondChance(difference Range, comparisons int) bool {
	widening := distuv.StudentsT{Sigma: 1, Nu: splitsFreedom}.Quantile(1-0.025/float64(comparisons)) / usualT
	return math.Abs(difference.Value) > (difference.High-difference.Value)*widening
}
