package figure

import (
	"slices"

	"example.com/canvass/results/metric"
)

// A Point is one generator in a scatter.
type Point struct {
	Name  string
	Style Style
	X, Y  Estimate
}

// A Scatter is labelled points, such as RCG against JSD. A name that has no room beside its point goes
// in a legend below, as does that of an undefined point.
type Scatter struct {
	Title, XLabel, YLabel string
	Points                []Point
	Reference             float64 // a dashed line at this Y, such as 1 for RCG; 0: none
}

func (s Scatter) draw() *drawing {
	d := newDrawing(s.Title)
	points, keys, xs, ys := sortOut(s.Points)
	if points == nil {
		return d.note(nothing, width/2).legend(keys)
	}
	f := d.ruledFrame(newAxis(s.XLabel, xs...), s.YLabel, ys, s.Reference)
	return d.legend(append(d.scatter(f, points, nil), keys...))
}

// ruledFrame adds a frame with a grid, and a dashed line at the reference unless that is 0.
func (d *drawing) ruledFrame(x axis, yLabel string, ys []float64, reference float64) frame {
	ruled := reference != 0 && defined(reference)
	if ruled {
		ys = append(ys, reference)
	}
	f := d.frame(x, newAxis(yLabel, ys...), 240)
	d.grid(f)
	if ruled {
		y := f.y.at(reference)
		d.reference(xy{f.left, y}, xy{f.right, y})
		f.rules = []box{{f.left, y, f.right, y}}
	}
	return f
}

// Regions is a scatter of RCG (Y) against OSR (X), over the regions of the verdicts.
type Regions struct {
	Title  string
	Points []Point
}

func (r Regions) draw() *drawing {
	d := newDrawing(r.Title)
	points, keys, xs, ys := sortOut(r.Points)
	if points == nil {
		return d.note(nothing, width/2).legend(keys)
	}
	x := newAxis("OSR (higher: respondents less like real people)", append(xs, 0.87, 1.13)...)
	y := newAxis("RCG (higher: real people less covered)", append(ys, 0.99, 1.12)...)
	// Each region keeps room for its name, however far out a point lies.
	x.low, x.high = min(x.low, 1-0.45*(x.high-1)), max(x.high, 1+0.45*(1-x.low))
	y.low -= 0.05 * (y.high - y.low)
	for _, a := range []*axis{&x, &y} { // that room may reach below 0, where no ratio lies
		a.ticks = slices.DeleteFunc(roundNumbers(a.low, a.high), func(v float64) bool { return v < 0 })
	}
	d.height += lineHeight
	f := d.frame(x, y, 270)

	low, high := f.at(metric.BandLow, metric.BandHigh), f.at(metric.BandHigh, metric.BandHigh)
	above, inside := f.top-lineHeight-1, f.bottom-lineHeight-1
	var shades []shape
	var taken []box
	for _, region := range []struct {
		verdict    metric.Verdict
		area       box
		fill, text string
		at         xy
		anchor     anchor
	}{
		{metric.Contraction, box{f.left, f.top, low.x, low.y}, "#e6f0f9", "#2b5f8a", xy{f.left + 2, above}, start},
		{metric.Undercoverage, box{low.x, f.top, high.x, low.y}, "#f1f1f1", muted, xy{f.x.at(1), above}, middle},
		{metric.OffSupport, box{high.x, f.top, f.right, low.y}, "#fdeee2", "#9a4a12", xy{f.right - 2, above}, end},
		{metric.NearHuman, box{f.left, low.y, f.right, f.bottom}, "#e5f4ec", "#1d6b47", xy{f.left + 4, inside}, start},
	} {
		shades = append(shades, shape{rings: region.area.ring(), fill: region.fill, stroke: white, thickness: 1})
		d.write([]string{string(region.verdict)}, region.at, region.anchor, region.text)
		taken = append(taken, d.labels[len(d.labels)-1].box())
	}
	d.shapes = slices.Concat(shades, d.shapes)
	return d.legend(append(d.scatter(f, points, taken), keys...))
}

// sortOut returns the defined points, keys for the others, and the values that the axes must span.
func sortOut(all []Point) (points []Point, keys []key, xs, ys []float64) {
	for _, p := range all {
		if defined(p.X.Value) && defined(p.Y.Value) {
			points, xs, ys = append(points, p), append(xs, p.X.extent()...), append(ys, p.Y.extent()...)
		} else {
			keys = append(keys, absent(p.Name, p.Style))
		}
	}
	return points, keys, xs, ys
}
