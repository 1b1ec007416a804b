package metric

import (
	"math"
	"math/bits"
	"slices"
)

// Quantile interpolates between order statistics as R's type 7 and NumPy's default do: of 1..100, the
// 0.95 quantile is 95.05. It is NaN for no values.
func Quantile[T ~uint32 | ~float64](sorted []T, p float64) float64 {
	if len(sorted) == 0 {
		return math.NaN()
	}
	whole, fraction := math.Modf(p * float64(len(sorted)-1))
	if fraction < 1e-9 {
		// 0.55 * 100 is a little over 55, which would turn a unit of 0 into a tiny one and a ratio into 10^14.
		fraction = 0
	}
	below, above := float64(sorted[int(whole)]), float64(sorted[min(int(whole)+1, len(sorted)-1)])
	return below + fraction*(above-below)
}

// An average adds in order and skips NaN. gonum's sum varies in its last bits with a slice's alignment.
type average struct {
	sum   float64
	count int
}

func (a *average) add(value float64) {
	if !math.IsNaN(value) {
		a.sum += value
		a.count++
	}
}

func (a average) value() float64 { return a.sum / float64(a.count) }

// Mean returns the mean of the values that are defined, and how many those are.
func Mean(values []float64) (mean float64, count int) {
	var a average
	for _, value := range values {
		a.add(value)
	}
	return a.value(), a.count
}

// sortDistances deals a draw's few distances into ranges of equal width first, which leaves insertion little to
// do. That is twice as fast as comparing them, which would be a tenth of all scoring.
func sortDistances(distances []distance) {
	const most = 128
	if len(distances) == 0 || len(distances) > most {
		slices.Sort(distances)
		return
	}
	least := slices.Min(distances)
	shift := max(bits.Len32(uint32(slices.Max(distances)-least))-7, 0)
	var next [most + 1]uint8
	var unsorted [most]distance
	copy(unsorted[:], distances)
	for _, d := range distances {
		next[(d-least)>>shift+1]++
	}
	for i := range most {
		next[i+1] += next[i]
	}
	for _, d := range unsorted[:len(distances)] {
		at := &next[(d-least)>>shift]
		distances[*at] = d
		*at++
	}
	for i, d := range distances {
		for ; i > 0 && distances[i-1] > d; i-- {
			distances[i] = distances[i-1]
		}
		distances[i] = d
	}
}
