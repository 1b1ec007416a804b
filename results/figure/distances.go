package figure

import "slices"

// A Distribution is the distances at each of a figure's percentiles.
type Distribution struct {
	Name      string
	Style     Style
	Quantiles []float64
}

// Distances is cumulative distributions of nearest-neighbour distances, in RCG's unit. The farther right
// of the human curve a generator's lies, the farther people are from its respondents.
type Distances struct {
	Title, XLabel, YLabel string
	Percentiles           []float64 // rising, from 0 to 1
	Human                 Distribution
	Generated             []Distribution
}

func (c Distances) draw() *drawing {
	d := newDrawing(c.Title)
	var shares []Estimate
	for _, p := range c.Percentiles {
		shares = append(shares, Exact(max(0, min(p, 1))))
	}
	var series []Series
	for _, curve := range append(slices.Clone(c.Generated), c.Human) {
		if curve.Name != "" || curve.Quantiles != nil {
			series = append(series, Series{curve.Name, curve.Style, curve.Quantiles, shares})
		}
	}
	keys, xs, _ := gather(series, false)
	if xs == nil {
		return d.note(nothing, width/2).legend(keys)
	}
	y := newAxis(c.YLabel, 0, 1)
	y.low, y.high, y.percent, y.ticks = 0, 1, true, []float64{0, 0.25, 0.5, 0.75, 1}
	f := d.frame(newAxis(c.XLabel, xs...), y, 220)
	d.grid(f)
	for i, s := range series {
		thickness := 1.2
		if i == len(series)-1 && c.Human.Quantiles != nil {
			thickness = 2.4
		}
		for _, run := range s.runs(false) {
			var path []xy
			for _, next := range run {
				path = append(path, f.at(next.x, next.y.Value))
			}
			d.line(s.Style.color(), thickness, path...)
			// Markers are staggered, since curves lie close together.
			d.marker(s.Style, path[len(path)*(2*i+1)/(2*len(series))])
			d.marker(s.Style, path[len(path)-1])
		}
	}
	return d.legend(keys)
}
