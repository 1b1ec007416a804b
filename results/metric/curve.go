package metric

import (
	"math"
	"slices"
)

// Slope returns the median over cells of the least-squares slope of a value on log10 of the size, and
// how many cells have the value at every size. Values holds, for each cell, one for each size.
func Slope(sizes []int, values [][]float64) (slope float64, cells int) {
	x := make([]float64, len(sizes))
	for i, size := range sizes {
		x[i] = math.Log10(float64(size))
	}
	centre, _ := Mean(x)
	for i := range x {
		x[i] -= centre
	}
	var slopes []float64
	for _, y := range values {
		if slope := dot(x, y) / dot(x, x); !math.IsNaN(slope) {
			slopes = append(slopes, slope)
		}
	}
	slices.Sort(slopes)
	return Quantile(slopes, 0.5), len(slopes)
}

// RespondentsNeeded extends the size curve from its largest size to RCG = 1. Real curves flatten, so
// this is a low estimate. It is NaN if the curve does not fall, or gets there outside 1 to 10^15.
func RespondentsNeeded(largest int, rcg, slope float64) float64 {
	needed := float64(largest) * math.Pow(10, (1-rcg)/slope)
	if slope >= 0 || needed < 1 || needed > 1e15 {
		return math.NaN()
	}
	return needed
}
