package survey

import (
	"slices"

	"example.com/canvass/internal/chance"
)

// Respondents are people, or what any generator yields. Scoring knows nothing else of where they came from.
type Respondents struct {
	Answers
	IDs     []chance.Key // nil: they are known by their answers
	Weights []float64    // positive, on any scale; nil: all equal
	Logics  []Logic      // one for all, or one for each; nil: every question applies
	Arms    Answers      // of each treatment
}

// Pick returns a copy of some of the respondents.
func (r Respondents) Pick(rows []int) Respondents { return r.PickWith(r.Answers.Pick(rows), rows) }

// PickWith is Pick for a caller that has copied their answers itself.
func (r Respondents) PickWith(answers Answers, rows []int) Respondents {
	logics := r.Logics
	if len(logics) > 1 {
		logics = pick(logics, rows)
	}
	return Respondents{answers, pick(r.IDs, rows), r.WeightsOf(rows), logics, r.Arms.Pick(rows)}
}

// WeightsOf returns those of some rows. Equal ones become none, so that they change no bit of any result.
func (r Respondents) WeightsOf(rows []int) []float64 {
	weights := pick(r.Weights, rows)
	if !slices.ContainsFunc(weights, func(w float64) bool { return w != weights[0] }) {
		return nil
	}
	return weights
}

// Weight returns that of one respondent.
func (r Respondents) Weight(i int) float64 {
	if r.Weights == nil {
		return 1
	}
	return r.Weights[i]
}

func pick[T any](all []T, rows []int) []T {
	if all == nil {
		return nil
	}
	picked := make([]T, len(rows))
	for i, row := range rows {
		picked[i] = all[row]
	}
	return picked
}

// Identified returns the respondents with IDs. Those who had none are named by what they answered, so that
// draws do not depend on the order of a file's rows. Equal rows are numbered.
func (r Respondents) Identified() Respondents {
	if r.IDs != nil {
		return r
	}
	r.IDs = make([]chance.Key, r.Len())
	seen := make(map[chance.Key]int, r.Len())
	for i := range r.IDs {
		var id chance.Key
		for _, answer := range r.Row(i) {
			id = id.Number(int(answer))
		}
		r.IDs[i] = id.Number(seen[id])
		seen[id]++
	}
	return r
}
