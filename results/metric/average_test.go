package metric

import (
	"fmt"
	"slices"
	"testing"
)

func TestQuantile(t *testing.T) {
	// numpy.quantile.
	for p, want := range map[float64]float64{0: 0.1, 0.025: 0.115, 0.5: 0.35, 0.75: 1.15, 0.95: 2.52, 1: 3} {
		near(t, fmt.Sprint(p), Quantile([]float64{0.1, 0.2, 0.2, 0.35, 0.9, 1.4, 3}, p), want, 1e-12)
	}
	var hundred []distance
	for i := range distance(100) {
		hundred = append(hundred, i+1)
	}
	near(t, "1 to 100", Quantile(hundred, 0.95), 95.05, 1e-12)
	near(t, "one value", Quantile([]float64{4}, 0.95), 4, 0)
	near(t, "no value", Quantile([]float64{}, 0.95), undefined, 0)
}

func TestAQuantileThatFallsOnAValueIsThatValue(t *testing.T) {
	for percent := range 100 {
		values := slices.Concat(make([]distance, percent+1), slices.Repeat([]distance{farthest}, 100-percent))
		near(t, fmt.Sprint("percentile ", percent), Quantile(values, float64(percent)/100), 0, 0)
	}
}

func TestMeanSkipsWhatIsUndefined(t *testing.T) {
	mean, count := Mean([]float64{1, undefined, 4})
	near(t, "mean", mean, 2.5, 0)
	near(t, "count", float64(count), 2, 0)
	mean, _ = Mean([]float64{undefined})
	near(t, "mean of nothing", mean, undefined, 0)
}

func TestSortDistances(t *testing.T) {
	rng := seeded(1)
	for n := range 300 {
		got := make([]distance, n%150)
		for i := range got {
			got[i] = distance(rng.Uint32() >> (n % 32))
		}
		want := slices.Sorted(slices.Values(got))
		if sortDistances(got); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
