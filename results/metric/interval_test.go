package metric

import (
	"math"
	"math/rand/v2"
	"testing"
)

// sampledMean returns the mean of 40 normal values about a centre, with its splits.
func sampledMean(rng *rand.Rand, centre float64) Estimate {
	people, values := as(anyone(rng, mixed, 40, 0)), make([]float64, 40)
	for i := range values {
		values[i] = centre + rng.NormFloat64()
	}
	return (&Reference{seed: rng.Int64()}).MeanOf(people, values)
}

// The mean of normal values has a known error, whichever part the choice of cells has in it.
func TestIntervalOfAMeanCoversAtItsWidth(t *testing.T) {
	const runs, population = 600, 40
	for _, c := range []struct {
		cells  int
		spread float64
	}{{1, 0}, {10, 0}, {10, 0.1}, {10, 1}, {30, 1}} {
		rng := seeded(c.cells)
		var covered, reach, squares float64
		for range runs {
			var cells []CellEstimate
			truth := 0.0
			for i := range population {
				centre := c.spread * rng.NormFloat64()
				if truth += centre / population; i < c.cells {
					cells = append(cells, CellEstimate{sampledMean(rng, centre), 1, float64(c.cells) / population})
				}
			}
			got := rangeOf(cells...)
			covered += float64(btoi(got.Low <= truth && truth <= got.High)) / runs
			reach, squares = reach+(got.High-got.Value)/runs, squares+(got.Value-truth)*(got.Value-truth)/runs
		}
		if width := reach / (1.96 * math.Sqrt(squares)); covered < 0.92 || width > 1.3 {
			t.Errorf("%+v: %.3f are covered, at %.2f times the ideal width", c, covered, width)
		}
	}
}

func TestBeyondChanceAllowsForManyComparisons(t *testing.T) {
	const runs, comparisons = 1000, 8
	rng, alone, among := seeded(1), 0.0, 0.0
	for range runs {
		some := false
		for range comparisons {
			difference := rangeOf(CellEstimate{Estimate: sampledMean(rng, 0)})
			alone += float64(btoi(BeyondChance(difference, 1))) / runs / comparisons
			some = some || BeyondChance(difference, comparisons)
		}
		among += float64(btoi(some)) / runs
	}
	near(t, "one false alarm", alone, 0.05, 0.015)
	near(t, "any false alarm", among, 0.05, 0.025)
}
