package metric

import (
	"slices"
	"sort"

	"example.com/canvass/internal/chance"
	"example.com/canvass/spec/survey"
)

// A masker is what masking needs of a cell's people, for all generators.
type masker struct {
	gaps   [][]int32                      // by person, the questions
	donors []func(ids []chance.Key) []int // by draw: for each respondent, the person whose gaps they get
}

func (r *Reference) newMasker() (m masker) {
	// What a person was not asked is no gap.
	people := withSkipsMarked(r.People)
	for person := range people.Len() {
		var gaps []int32
		for q, answer := range people.Row(person) {
			if answer == survey.Missing {
				gaps = append(gaps, int32(q))
			}
		}
		m.gaps = append(m.gaps, gaps)
	}
	for draw := range r.humans {
		m.donors = append(m.donors, r.donors(draw))
	}
	return m
}

// mask makes each respondent lose the answers that a donor lacks, and the follow-ups that those led to.
func (r *Reference) mask(draw int, generated survey.Respondents) {
	m := r.masker()
	for i, person := range m.donors[draw](generated.IDs) {
		answers := generated.Row(i)
		for _, q := range m.gaps[person] {
			answers[q] = survey.Missing
		}
	}
	if r.People.Logics != nil {
		generated.ApplyLogic()
	}
}

// donors are random people outside the draw. Where nobody is, the draw's own are dealt out one each, or by weight.
func (r *Reference) donors(draw int) func([]chance.Key) []int {
	key, drawn, outside := r.key("mask").Number(draw), r.humans[draw].Rows, r.People.Len()-r.size()
	switch {
	case r.People.Weights != nil:
		return func(ids []chance.Key) []int {
			if outside == 0 {
				return weightedDonors(key, ids, r.People.Weights)
			}
			return weightedDonors(key, ids, r.outside(draw))
		}
	case outside == 0:
		return func(ids []chance.Key) []int {
			donors := make([]int, len(ids))
			for turn, i := range key.Shuffle(ids) {
				donors[i] = drawn[turn%len(drawn)]
			}
			return donors
		}
	}
	// The k-th person outside the draw is found among those in it, who are far fewer than the cell's people.
	passed := slices.Sorted(slices.Values(drawn))
	for i := range passed {
		passed[i] -= i
	}
	return func(ids []chance.Key) []int {
		donors := make([]int, len(ids))
		for i, id := range ids {
			k := key.With(id).Below(outside)
			donors[i] = k + sort.SearchInts(passed, k+1)
		}
		return donors
	}
}

func weightedDonors(key chance.Key, ids []chance.Key, weights []float64) []int {
	upTo, donors := slices.Clone(weights), make([]int, len(ids))
	for i := range upTo[1:] {
		upTo[i+1] += upTo[i]
	}
	for i, id := range ids {
		donors[i] = sort.SearchFloat64s(upTo, key.With(id).Float()*upTo[len(upTo)-1])
	}
	return donors
}
