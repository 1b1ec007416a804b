package metric

import (
	"math"
	"slices"

	"example.com/canvass/spec/survey"
)

// WorthSizes returns the numbers of other people whose RCG is found: from 5% to all of a draw's.
func WorthSizes(humans int) (sizes []int) {
	for _, percent := range []int{5, 10, 20, 30, 50, 70, 100} {
		sizes = append(sizes, max((percent*humans+50)/100, 1))
	}
	return slices.Compact(sizes)
}

// addFewer scores the first few of each draw's other people.
func (r *Reference) addFewer(w *workspace, score *Score, others []survey.Respondents, how Scoring) {
	sizes := WorthSizes(r.size())
	totals := make([]average, len(how.Percentiles)*len(sizes))
	row, nearest := make([]distance, r.size()), make([]distance, len(sizes)*r.size())
	for d, draw := range r.humans {
		packed := w.pack(r.space, others[d].Answers, w.everyRow(others[d].Answers))
		for place, person := range draw.Rows {
			r.space.distances(row, r.everyone.at(person), packed, 0)
			least, from := farthest, 0
			for s, size := range sizes {
				least, from = min(least, slices.Min(row[from:size])), size
				nearest[s*r.size()+place] = least
			}
		}
		for s := range sizes {
			found := rank(nearest[s*r.size():][:r.size()], draw.Weights)
			for p, percentile := range how.Percentiles {
				if unit := r.within[d].quantile(percentile); unit > 0 {
					totals[p*len(sizes)+s].add(found.quantile(percentile) / unit)
				}
			}
		}
	}
	for i, total := range totals {
		own := &score.Coverage[i/len(sizes)]
		own.Fewer = append(own.Fewer, total.value())
	}
}

// Worth returns how many other people have an RCG, given that of each size. It interpolates on the logarithm
// of their number, and stops at the smallest and the largest size.
func Worth(rcg float64, sizes []int, rcgs []float64) float64 {
	if math.IsNaN(rcg + sum(rcgs)) {
		return math.NaN()
	}
	i := slices.IndexFunc(rcgs, func(own float64) bool { return own <= rcg })
	switch i {
	case -1:
		return float64(sizes[len(sizes)-1])
	case 0:
		return float64(sizes[0])
	}
	part := (rcgs[i-1] - rcg) / (rcgs[i-1] - rcgs[i])
	return float64(sizes[i-1]) * math.Pow(float64(sizes[i])/float64(sizes[i-1]), part)
}
