package baseline

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// A clue is a number for each level of a question, which the answers so far make more or less likely.
const (
	predictedClue = iota // the level agrees with the ridge's prediction
	extremityClue        // it is as far from the scale's middle as predicted
	steadyClue           // it is near the prediction, and so were the respondent's earlier answers
	habitClue            // they have often used its position
	recentClue           // they have used it lately
	rutClue              // they keep to a few positions, as one who ticks down a column does, and it is among those
	repeatClue           // it repeats their answer to the sibling, and they tend to repeat
	parentClue           // it goes with their answer to a parent; there is one for each
	clueCount     = parentClue + mostParents
)

// usualSlopes, and the other constants of the method, were chosen on two surveys: see docs/validation.md.
var usualSlopes = [clueCount]float64{0.9, 0.4, 0.7, 0.33, 0.3, 0.1, 0.5, 0.3, 0.15, 0.1}

const (
	greatestMiss  = 3   // one wild answer does not make a respondent erratic
	leastVariance = 0.1 // keeps a near-perfect prediction from ruling out all else
	unusedHabit   = 0.7 // how often a position counts as used before it has been
)

// mainCodes returns a level's codes without its extremity.
func (it *item) mainCodes(level int) []float64 {
	if it.hasExtremity() {
		return it.codes[level][:1]
	}
	return it.codes[level]
}

// miss returns a level's squared distance from the prediction. A gap's is the usual one.
func (s *step) miss(h *history, level int) (squares float64) {
	if level == s.valid {
		return s.usualMiss
	}
	for j, code := range s.mainCodes(level) {
		squares += (code - h.predicted[j]) * (code - h.predicted[j])
	}
	return squares
}

// A clueTable holds each clue for every level, history after history.
type clueTable [clueCount][]float64

func (t *clueTable) resize(n int) {
	for f := range t {
		t[f] = resized(t[f], n)
	}
}

func (t *clueTable) addTo(logits []float64, slopes [clueCount]float64) {
	for f, slope := range slopes {
		floats.AddScaled(logits, slope, t[f])
	}
}

// writeClues writes a history's clues to a step that has been predicted, from a row of the table on.
func (s *step) writeClues(h *history, t *clueTable, row int) {
	// As for a normal variable, a prediction tells the more, the less it usually misses by.
	precision := 0.6 / (s.usualMiss/float64(max(1, len(s.mainCodes(0)))) + leastVariance)
	erratic, repeating, repeated := h.misses.log(), h.repeats.log(), -1
	if s.sibling.step >= 0 {
		repeated = s.sibling.positions[h.levels[s.sibling.step]]
	}
	uses := h.uses(s)
	for level, position := range s.positions {
		at := row + level
		t[predictedClue][at], t[extremityClue][at] = 0, 0
		for j, code := range s.mainCodes(level) {
			t[predictedClue][at] += precision * code * h.predicted[j]
		}
		if s.hasExtremity() {
			t[extremityClue][at] = s.codes[level][1] * h.predicted[1] / (extremityScale * extremityScale)
		}
		t[steadyClue][at] = erratic * min(s.miss(h, level), greatestMiss) / 2
		t[habitClue][at] = math.Log(h.used[position] + unusedHabit)
		t[recentClue][at] = math.Log(h.usedLately[position] + unusedHabit)
		chance := 0.0
		for i, belief := range h.beliefs {
			chance += belief * h.chanceIf(i, s, level, uses)
		}
		t[rutClue][at] = math.Log(chance / s.shares[level])
		t[repeatClue][at] = repeating * indicator(position == repeated)
	}
	for i := range mostParents {
		lifts := t[parentClue+i][row:][:len(s.shares)]
		if i >= len(s.parents) {
			clear(lifts)
			continue
		}
		p := &s.parents[i]
		from := h.levels[p.step] * len(lifts)
		copy(lifts, p.lifts[from:])
		if h.weight > 0 {
			own := s.levels[h.person]
			lifts[own] = s.lift(p.counts[from+own]-h.weight, own)
		}
	}
}
