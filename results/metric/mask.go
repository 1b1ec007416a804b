package metric

import (
	"sort"

	"example.com/canvass/spec/survey"
)

// mask makes each respondent lose the answers that a random person outside the draw lacks. Where
// nobody is outside it, the draw's own gaps are dealt out one each, or by weight.
func (r *Reference) mask(draw int, generated survey.Respondents) {
	people := r.People.Answers
	if r.People.Logics != nil {
		// What a person was not asked is no gap. A follow-up goes with the answer that led to it.
		people = r.gaps().marked
		defer generated.ApplyLogic()
	}
	key, weights := r.key("mask").Number(draw), r.People.Weights
	if r.People.Len() > r.size() {
		weights = r.outside(draw)
	}
	if weights == nil {
		for turn, i := range key.Shuffle(generated.IDs) {
			blank(generated.Row(i), people.Row(r.humans[draw].Rows[turn%r.size()]))
		}
		return
	}
	donors, upTo, total := make([]int, 0, len(weights)), make([]float64, 0, len(weights)), 0.0
	for person, weight := range weights {
		if weight > 0 {
			total += weight
			donors, upTo = append(donors, person), append(upTo, total)
		}
	}
	for i, id := range generated.IDs {
		donor := key.With(id).Below(len(donors))
		if r.People.Weights != nil {
			donor = sort.SearchFloat64s(upTo, key.With(id).Float()*total)
		}
		blank(generated.Row(i), people.Row(donors[donor]))
	}
}

// blank takes from some answers those that a person lacks.
func blank(answers, person []int16) {
	for q, answer := range person[:len(answers)] {
		answers[q] |= answer >> 15 // all ones, which is Missing, for a missing answer
	}
}
