package metric

import (
	"cmp"
	"fmt"

	"example.com/canvass/internal/chance"
	"example.com/canvass/spec/survey"
)

// Splits is how often people and respondents are split in halves, to learn how much a score owes to chance.
const Splits = 10

// An Estimate is a value with the means to tell its error.
type Estimate struct {
	Value float64

	// For each split, the value in the first half less that in the second. All cells and generators share
	// the splits, so these can be averaged and subtracted as the values are.
	Halves [Splits]float32
}

// Minus returns the paired difference.
func (e Estimate) Minus(other Estimate) Estimate {
	e.Value -= other.Value
	for s := range e.Halves {
		e.Halves[s] -= other.Halves[s]
	}
	return e
}

// splitRows returns each split's two halves, which are of equal size. A respondent who is in several cells
// or files falls in the same half of all, but for those near the middle. A half takes at most so many.
func splitRows(seed int64, ids []chance.Key, most int) (halves [Splits][2][]int) {
	rows := chance.New(seed, "halves").Choose(2*most, ids)
	chosen := make([]chance.Key, len(rows))
	for i, row := range rows {
		chosen[i] = ids[row]
	}
	for s := range halves {
		order := chance.New(seed, "split").Number(s).Shuffle(chosen)
		for i := range order {
			order[i] = rows[order[i]]
		}
		size := len(order) / 2
		halves[s] = [2][]int{order[:size], order[len(order)-size:]}
	}
	return halves
}

// A half holds at most this many draws' worth of people or of a panel's rows, beyond which their number
// hardly bears on the error. Likewise it holds at most so many respondents.
const mostDrawsInHalf, mostRespondentsInHalf = 100, 500

// split returns a reference for each half of the people, with draws of half the size.
func (r *Reference) split() (halves [Splits][2]*Reference) {
	n := r.size()
	if n < 4 {
		return halves
	}
	// Few draws add noise of their own, which is the greater the less they overlap.
	draws := min(len(r.humans), max(3, 4*(r.People.Len()-n)/n))
	if r.People.Len() == n {
		draws = min(draws, 2)
	}
	for s, sides := range splitRows(r.seed, r.People.IDs, mostDrawsInHalf*n/2) {
		for side, rows := range sides {
			halves[s][side] = newReference(r.scales, r.space, r.People.Pick(rows), r.seed, fmt.Sprint(r.cell, s, side), n/2, draws)
		}
	}
	return halves
}

// addSplits scores half of the respondents against half of the people, on both sides of each split.
func (r *Reference) addSplits(w *workspace, score *Score, sets []Prepared, how Scoring) {
	most := mostRespondentsInHalf
	if how.Take > 0 && how.Take < sets[0].Compared.Len() {
		how.Take = (how.Take + 1) / 2
		most = mostDrawsInHalf * how.Take
	}
	var rows [][Splits][2][]int // by set
	for s, sides := range r.halves() {
		var halves [2]Score
		for side, half := range sides {
			var own []Prepared
			var ownRows [][]int
			switch {
			case half == nil:
			case how.Others:
				own = half.prepareAll(half.Others(), how)
			default:
				own = sets[:min(len(sets), len(half.humans))]
				for i, set := range own {
					if i == len(rows) {
						rows = append(rows, splitRows(r.seed, set.Compared.IDs, most))
					}
					ownRows = append(ownRows, rows[i][s][side])
				}
			}
			halves[side] = cmp.Or(half, r).measure(w, own, ownRows, how)
		}
		first, second := halves[0].estimates(), halves[1].estimates()
		for i, e := range score.estimates() {
			e.Halves[s] = float32(first[i].Value - second[i].Value)
		}
	}
}

func (s *Score) estimates() []*Estimate {
	all := []*Estimate{&s.JSD, &s.Alignment, &s.Missing}
	for p := range s.Coverage {
		all = append(all, &s.Coverage[p].RCG, &s.Coverage[p].OSR)
	}
	return all
}

func (p Prepared) pick(w *workspace, rows []int) Prepared {
	picked := pickInto(&w.compared, p.Compared, rows)
	if len(rows) == 0 || &p.Answered.Values[0] == &p.Compared.Values[0] {
		return Prepared{picked, picked, p.unanswered}
	}
	return Prepared{pickInto(&w.answered, p.Answered, rows), picked, p.unanswered}
}

// MeanOf estimates the mean of a value that each respondent has.
func (r *Reference) MeanOf(set survey.Respondents, values []float64) Estimate {
	set = set.Identified()
	over := func(rows []int) float64 {
		total, weights := 0.0, 0.0
		for _, row := range rows {
			total, weights = total+set.Weight(row)*values[row], weights+set.Weight(row)
		}
		return total / weights
	}
	e := Estimate{Value: over(everyRow(set.Answers))}
	for s, sides := range splitRows(r.seed, set.IDs, set.Len()) {
		e.Halves[s] = float32(over(sides[0]) - over(sides[1]))
	}
	return e
}
