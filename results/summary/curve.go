package summary

import (
	"slices"

	"example.com/canvass/results/metric"
)

// addCurves gives each size curve's slopes and extrapolation to its largest arm. A curve is the arms of
// one generator that differ only in their number of respondents.
func addCurves(arms []*Arm) {
	curves := map[armKey][]*Arm{}
	for _, a := range arms {
		if key := (armKey{a.Survey, a.Generator, a.Curve}); a.Curve != "" && len(a.Cells) > 0 {
			curves[key] = append(curves[key], a)
		}
	}
	for _, curve := range curves {
		// Of two arms of one size, the named one stays rather than main.
		slices.Reverse(curve)
		slices.SortStableFunc(curve, func(a, b *Arm) int { return a.Respondents - b.Respondents })
		if curve = slices.CompactFunc(curve, func(a, b *Arm) bool { return a.Respondents == b.Respondents }); len(curve) < 2 {
			continue
		}
		largest := curve[len(curve)-1]
		rcg := slope("rcg_slope", curve, func(c Cell) float64 { return c.RCG.Value })
		osr := slope("osr_slope", curve, func(c Cell) float64 { return c.OSR.Value })
		needed := metric.RespondentsNeeded(largest.Respondents, largest.Row("rcg").Value, rcg.Value)
		largest.Rows = append(largest.Rows, rcg, osr, plain("respondents_needed", needed, rcg.Cells))
	}
}

// slope is over the cells that every arm of the curve has.
func slope(name string, curve []*Arm, of func(Cell) float64) Row {
	var sizes []int
	byCell := map[string][]float64{}
	for _, a := range curve {
		sizes = append(sizes, a.Respondents)
		for _, c := range a.Cells {
			byCell[c.Name] = append(byCell[c.Name], of(c))
		}
	}
	var values [][]float64
	for _, c := range curve[0].Cells {
		if len(byCell[c.Name]) == len(curve) {
			values = append(values, byCell[c.Name])
		}
	}
	value, count := metric.Slope(sizes, values)
	return plain(name, value, count)
}
