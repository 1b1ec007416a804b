package metric

import (
	"cmp"
	"slices"

	"example.com/canvass/spec/survey"
)

// Scoring says how generated respondents are compared with a cell's people.
type Scoring struct {
	Percentiles []float64 `json:"percentiles"`
	MinAnswers  int       `json:"minAnswers"`
	Take        int       `json:"take,omitempty"` // each draw takes this many of the respondents; 0: all
	Masking     bool      `json:"masking"`
	Calibration bool      `json:"calibration"`
}

// A Score is how one generator did in one cell.
type Score struct {
	Coverage []Coverage // for each percentile
	JSD      float64
	Missing  float64 // share of answers, before masking
	LeftOut  float64 // share of a draw's respondents with too few answers to be in G, after masking

	// Of each rating and ordinal question. Where each draw has a set of its own, Means are the first
	// set's: pooled, they would have less noise than any other arm's, and a better structure score for it.
	Means, HumanMeans []float64
}

// Coverage is RCG and OSR at one percentile, averaged over the draws in which they are defined.
type Coverage struct {
	RCG, OSR  float64
	Undefined int // draws whose unit was 0, or whose G was empty
}

// Score compares generated respondents with the people. Sets holds one set for all draws, or one for each.
//
// With Q the percentile, unit is Q over H of the distance to the nearest other member of H. RCG is Q
// over H of the distance to the nearest member of G, and OSR is Q over G of the distance to the
// nearest member of H, each divided by unit.
func (r *Reference) Score(sets []survey.Respondents, how Scoring) Score {
	score := Score{HumanMeans: r.means}
	totals := make([]struct{ rcg, osr average }, len(how.Percentiles))
	var jsd, missing, leftOut average
	for i, set := range sets {
		set = r.Prepare(set, how)
		shares := Shares(r.scales, set.Answers)
		jsd.add(JSD(r.shares, shares))
		missing.add(missingShare(set.Answers))
		if i == 0 {
			score.Means = means(r.scales, shares)
		}
		from, to := i, i+1
		if len(sets) == 1 {
			to = len(r.humans)
		}
		taken := min(cmp.Or(how.Take, set.Len()), set.Len())
		r.measure(set, from, to, how, func(draw int, found neighbours) {
			leftOut.add(float64(taken-len(found.generated)) / float64(taken))
			slices.Sort(found.human)
			slices.Sort(found.generated)
			for p, percentile := range how.Percentiles {
				if unit := Quantile(r.within[draw], percentile); unit > 0 && len(found.generated) > 0 {
					totals[p].rcg.add(Quantile(found.human, percentile) / unit)
					totals[p].osr.add(Quantile(found.generated, percentile) / unit)
				}
			}
		})
	}
	for _, total := range totals {
		score.Coverage = append(score.Coverage, Coverage{total.rcg.value(), total.osr.value(), len(r.humans) - total.rcg.count})
	}
	score.JSD, score.Missing, score.LeftOut = jsd.value(), missing.value(), leftOut.value()
	return score
}

func missingShare(set survey.Answers) float64 {
	missing := len(set.Values)
	for i := range set.Len() {
		missing -= set.Valid(i)
	}
	return float64(missing) / float64(len(set.Values))
}

// Prepare does to generated respondents what is the same in every draw.
func (r *Reference) Prepare(set survey.Respondents, how Scoring) survey.Respondents {
	if how.Calibration {
		set = Calibrate(r.scales, set, r.shares, r.key("calibration"))
	}
	if how.variesByDraw(set) {
		set = set.Identified()
	}
	return set
}

func (how Scoring) variesByDraw(set survey.Respondents) bool {
	return how.Masking || how.Take > 0 && how.Take < set.Len()
}

// Generated returns the G that is compared with one draw, from a set that is prepared. Respondents with
// too few answers are left out: they would be close to everyone.
func (r *Reference) Generated(set survey.Respondents, draw int, how Scoring) survey.Respondents {
	if how.variesByDraw(set) {
		rows := everyRow(set.Answers)
		if how.Take > 0 {
			rows = r.key("panel").Number(draw).Choose(how.Take, set.IDs)
		}
		set = set.Pick(rows)
	}
	if how.Masking {
		r.mask(draw, set)
	}
	if usable := slices.DeleteFunc(everyRow(set.Answers), func(i int) bool { return !set.Reaches(i, how.MinAnswers) }); len(usable) < set.Len() {
		return set.Pick(usable)
	}
	return set
}

// measure finds the nearest neighbours between one set and each of the draws from..to-1.
func (r *Reference) measure(set survey.Respondents, from, to int, how Scoring, each func(int, neighbours)) {
	var generated points
	for step := 1; from < to; from += step {
		if generated.tiles == nil || how.variesByDraw(set) {
			generated = r.space.packAll(r.Generated(set, from, how).Answers)
		}
		if !how.variesByDraw(set) {
			// This many draws at once keep the distances in hand below about 128 MB.
			step = 1 + (32<<20)/(1+generated.count)
		}
		for i, found := range r.space.nearest(r.line, r.humans[from:min(from+step, to)], generated) {
			each(from+i, found)
		}
	}
}

func everyRow(set survey.Answers) []int {
	rows := make([]int, set.Len())
	for i := range rows {
		rows[i] = i
	}
	return rows
}
