package figure

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot"
)

// A Series is one generator's line. Y holds an estimate for each of X.
type Series struct {
	Name  string
	Style Style
	X     []float64
	Y     []Estimate
}

// Lines is estimates by depth or, with LogX, a size curve. Each X gets a tick, and series are set a
// little apart there so that their intervals show. A line breaks at an undefined value.
type Lines struct {
	Title, XLabel, YLabel string
	Series                []Series
	LogX                  bool
	Reference             float64 // a dashed line at this Y, such as 1 for RCG; 0: none
}

type step struct {
	x float64
	y Estimate
}

// runs returns the unbroken stretches of a series, from left to right.
func (s Series) runs(positive bool) (runs [][]step) {
	var steps []step
	for i, x := range s.X[:min(len(s.X), len(s.Y))] {
		if defined(x) && (x > 0 || !positive) {
			steps = append(steps, step{x, s.Y[i]})
		}
	}
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(a.x, b.x) })
	for i, next := range steps {
		if !defined(next.y.Value) {
			continue
		}
		if i == 0 || !defined(steps[i-1].y.Value) {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], next)
	}
	return runs
}

// gather returns a key for each series, and the values that the axes must span.
func gather(series []Series, positive bool) (keys []key, xs, ys []float64) {
	for _, s := range series {
		steps := slices.Concat(s.runs(positive)...)
		for _, next := range steps {
			xs, ys = append(xs, next.x), append(ys, next.y.extent()...)
		}
		if len(steps) == 0 {
			keys = append(keys, absent(s.Name, s.Style))
		} else {
			keys = append(keys, key{s.Name, s.Style})
		}
	}
	return keys, xs, ys
}

func (l Lines) draw() *drawing {
	d := newDrawing(l.Title)
	keys, xs, ys := gather(l.Series, l.LogX)
	if xs == nil {
		return d.note(nothing, width/2).legend(keys)
	}
	slices.Sort(xs)
	x := newAxis(l.XLabel, xs...)
	if x.ticks = slices.Compact(xs); l.LogX {
		low, high := x.ticks[0], x.ticks[len(x.ticks)-1]
		room := max(math.Pow(high/low, 0.07), 1.05)
		x.low, x.high, x.scale = low/room, high*room, plot.LogScale{}
	}
	f := d.ruledFrame(x, l.YLabel, ys, l.Reference)
	apart := min(3, min(26, 120/float64(len(x.ticks)))/float64(len(l.Series)))
	for i, s := range l.Series {
		shift := apart * (float64(i) - float64(len(l.Series)-1)/2)
		for _, run := range s.runs(l.LogX) {
			var path []xy
			for _, next := range run {
				at := xy{f.x.at(next.x) + shift, f.y.at(next.y.Value)}
				if path = append(path, at); next.y.hasInterval() {
					d.line(s.Style.color(), 0.9, xy{at.x, f.y.at(next.y.Low)}, xy{at.x, f.y.at(next.y.High)})
				}
			}
			d.line(s.Style.color(), 1.2, path...)
			for _, at := range path {
				d.marker(s.Style, at)
			}
		}
	}
	return d.legend(keys)
}
