package metric

import (
	"fmt"
	"testing"
)

func TestSlope(t *testing.T) {
	sizes := []int{100, 300, 10_000}
	slope, cells := Slope(sizes, [][]float64{{1.3, 1.22, 1.1}, {1.25, 1.2, 1.19}, {1.3, undefined, 1}, {1.4, 1.2, 1.0}, {1.1, 1.12, 1.05}})
	// The median of numpy.polyfit's slopes for the four complete cells.
	near(t, "slope", slope, -0.06247126012485728, 1e-12)
	near(t, "cells", float64(cells), 4, 0)
	slope, _ = Slope(sizes, [][]float64{{1, undefined, 1}})
	near(t, "slope of no cell", slope, undefined, 0)
}

func TestRespondentsNeeded(t *testing.T) {
	for _, c := range []struct{ rcg, slope, want float64 }{
		{1.2, -0.1, 100_000}, {1, -0.1, 1000}, {0.9, -0.1, 100},
		{1.2, 0, undefined}, {0.9, 0.1, undefined}, {1.2, -1e-17, undefined}, {0.9, -1e-17, undefined},
		{undefined, -0.1, undefined}, {1.2, undefined, undefined},
	} {
		near(t, fmt.Sprint(c), RespondentsNeeded(1000, c.rcg, c.slope), c.want, 1e-6)
	}
}
