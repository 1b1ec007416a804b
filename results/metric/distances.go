package metric

import (
	"math"
	"slices"

	"example.com/canvass/spec/survey"
)

// Distances calls each with every row of from, and its Gower distance to every row of to. The
// distances are valid until the next call.
func (r *Reference) Distances(from, to survey.Answers, each func(row int, distances []float64)) {
	people, packed := r.space.packAll(from), r.space.packAll(to)
	fixed, distances := make([]distance, to.Len()), make([]float64, to.Len())
	for row := range from.Len() {
		r.space.distances(fixed, people.at(row), packed, 0)
		for i, d := range fixed {
			distances[i] = float64(d) / float64(farthest)
		}
		each(row, distances)
	}
}

// Closest returns, for every row of from, the first of the nearest rows of to, and its distance. With
// same, the two are one set, and nobody is their own neighbour.
func (r *Reference) Closest(from, to survey.Answers, same bool) (rows []int, distances []float64) {
	people, packed := r.space.packAll(from), r.space.packAll(to)
	rows, distances = make([]int, from.Len()), slices.Repeat([]float64{math.Inf(1)}, from.Len())
	inParts(from.Len(), to.Len(), func(first, end int) {
		fixed := make([]distance, stretch)
		for start := 0; start < to.Len(); start += stretch {
			fixed = fixed[:min(stretch, to.Len()-start)]
			for row := first; row < end; row++ {
				r.space.distances(fixed, people.at(row), packed, start)
				if own := row - start; same && own >= 0 && own < len(fixed) {
					fixed[own] = math.MaxUint32
				}
				least := lower(fixed, fixed)
				if d := float64(least) / float64(farthest); d < distances[row] {
					rows[row], distances[row] = start+slices.Index(fixed, least), d
				}
			}
		}
	})
	return rows, distances
}

// Parts returns what each question adds to the Gower distance between two respondents.
func Parts(scales []survey.Scale, a, b []int16) []float64 {
	parts, shared := make([]float64, len(scales)), 0.0
	for q, scale := range scales {
		if a[q] == survey.Missing || b[q] == survey.Missing {
			continue
		}
		shared += float64(btoi(scale.Box == 0))
		if !scale.Kind.Ordered() {
			parts[q] = float64(btoi(a[q] != b[q])) / float64(scale.Span())
		} else {
			parts[q] = float64(max(a[q]-b[q], b[q]-a[q])) / float64(scale.Size-1)
		}
	}
	for q := range parts {
		parts[q] /= max(shared, 1)
	}
	return parts
}
