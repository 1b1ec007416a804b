package report

import (
	"math"
	"slices"

	"example.com/canvass/results/effect"
	"example.com/canvass/results/estimate"
)

// privateFiles names the CSVs that hold what the page leaves out for describing too few people.
func (s *section) privateFiles() (files []string) {
	add := func(file string, holdsFew bool) {
		if holdsFew && !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	for _, part := range filter(s.surveys, func(p *surveyPart) bool { return !p.Unchecked }) {
		for _, a := range part.ofKind("human") {
			for q, people := range a.Effective {
				add("answers.csv", len(a.Shares[q]) > 0 && tooFew(people))
			}
			add("effects.csv", slices.ContainsFunc(a.Effects, func(e effect.Effect) bool { return !math.IsNaN(e.Value) && tooFew(e.Fewest) }))
			add("estimates.csv", slices.ContainsFunc(a.Estimates, func(r estimate.Row) bool { return !math.IsNaN(r.Value) && tooFew(r.Fewest) }))
		}
		for _, a := range filter(part.arms, (*arm).hasTwins) {
			add("paired.csv", a.accuracy().People > 0 && tooFew(a.accuracy().Effective))
		}
	}
	return files
}
