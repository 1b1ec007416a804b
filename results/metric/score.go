package metric

import (
	"cmp"

	"example.com/canvass/spec/survey"
)

// Scoring says how generated respondents are compared with a cell's people.
type Scoring struct {
	Percentiles []float64 `json:"percentiles"`
	MinAnswers  int       `json:"minAnswers"`
	Take        int       `json:"take,omitempty"` // each draw takes this many of the respondents; 0: all
	Fill        bool      `json:"fillGaps"`
	Masking     bool      `json:"masking"`
	Calibration bool      `json:"calibration"`
	Pilot       int       `json:"pilot,omitempty"`  // calibration is to so many people outside each draw; 0: to all
	Others      bool      `json:"others,omitempty"` // the respondents are [Reference.Others]
}

// A Score is how one generator did in one cell.
type Score struct {
	Coverage       []Coverage // for each percentile
	JSD, Alignment Estimate
	Missing        Estimate // share of answers, before filling and masking
	Copied         Estimate
	LeftOut        float64 // share of a draw's respondents with too few answers to be in G, after masking

	// The same of the cell's people.
	HumanMissing, HumanCopied float64
	Effective                 float64 // their number by Kish's formula; 0 without weights

	// By question, and of each ordered question. Where each draw has a set of its own, these are the first
	// set's: pooled, they would have less noise than any other arm's, and a better structure score for it.
	Shares            [][]float64
	Means, HumanMeans []float64
}

// Coverage is RCG and OSR at one percentile, averaged over the draws in which they are defined.
type Coverage struct {
	RCG, OSR  Estimate
	Undefined int       // draws whose unit was 0, or whose G was empty with gaps skipped
	Fewer     []float64 // for other people: the RCG of as many as each of [WorthSizes]
}

// Score compares generated respondents with the people. Sets holds one set for all draws, or one for each.
//
// With Q the percentile, unit is Q over H of the distance to the nearest other member of H. RCG is Q
// over H of the distance to the nearest member of G, and OSR is Q over G of the distance to the
// nearest member of H, each divided by unit.
func (r *Reference) Score(sets []survey.Respondents, how Scoring) Score {
	prepared := r.prepareAll(sets, how)
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	score := r.measure(w, prepared, nil, how)
	r.addSplits(w, &score, prepared, how)
	if len(prepared) > 0 {
		score.Shares = Shares(r.scales, prepared[0].Answered)
	}
	score.Means, score.HumanMeans, score.HumanMissing = meansOf(r.scales, score.Shares), meansOf(r.scales, r.shares), r.missing()
	score.Copied, score.HumanCopied = r.copied(prepared, how), r.copies().amongPeople.Value
	if weights := r.People.Weights; weights != nil {
		score.Effective = sum(weights) / weightedMean(r.People, r.People.Weight)
	}
	if how.Others {
		r.addFewer(w, &score, sets, how)
	}
	return score
}

// Of a panel, at most this many draws' worth are calibrated to each pilot.
const mostDrawsCalibrated = 50

func (r *Reference) prepareAll(sets []survey.Respondents, how Scoring) []Prepared {
	if how.Pilot > 0 {
		// Each draw keeps a calibrated copy, of which it takes only a few.
		set := sets[0].Identified()
		if most := mostDrawsCalibrated * how.Take; most > 0 && most < set.Len() {
			set = NewDraw(r.key("calibrated"), most, set).Of(set)
		}
		var prepared []Prepared
		for draw, pilot := range r.OthersOf(how.Pilot) {
			prepared = append(prepared, r.prepare(set, how, Shares(r.scales, pilot), r.key("calibration").Number(draw)))
		}
		return prepared
	}
	prepared := make([]Prepared, len(sets))
	for i, set := range sets {
		prepared[i] = r.Prepare(set, how)
	}
	return prepared
}

// measure finds the values of those estimates that are scored again in halves. It takes some rows of each set, or
// all if rows is nil.
func (r *Reference) measure(w *workspace, sets []Prepared, rows [][]int, how Scoring) (score Score) {
	totals := make([]struct{ rcg, osr average }, len(how.Percentiles))
	var jsd, alignment, missing, leftOut average
	for i, set := range sets {
		if rows != nil {
			set = set.pick(w, rows[i])
		}
		shares := w.sharesOf(r.scales, set.Answered)
		jsd.add(meanJSD(r.scales, r.shares, shares))
		alignment.add(Alignment(r.scales, r.shares, shares))
		missing.add(missingShare(r.scales, set.Answered))
		from, to := i, i+1
		if len(sets) == 1 {
			to = len(r.humans)
		}
		taken := min(cmp.Or(how.Take, set.Compared.Len()), set.Compared.Len())
		r.For(set).eachDraw(w, set.Compared, from, to, how, func(draw int, human, generated ranked) {
			leftOut.add(float64(taken-len(generated.distances)) / float64(taken))
			for p, percentile := range how.Percentiles {
				// With no usable respondent, everyone is at the greatest distance. To leave that draw out
				// would reward a generator for refusing the cells that it is worst in.
				if unit := r.within[draw].quantile(percentile); unit > 0 && (len(generated.distances) > 0 || how.Fill && taken > 0) {
					totals[p].rcg.add(human.quantile(percentile) / unit)
					totals[p].osr.add(generated.quantile(percentile) / unit)
				}
			}
		})
	}
	for _, total := range totals {
		score.Coverage = append(score.Coverage, Coverage{
			RCG: Estimate{Value: total.rcg.value()}, OSR: Estimate{Value: total.osr.value()}, Undefined: len(r.humans) - total.rcg.count,
		})
	}
	score.JSD.Value, score.Alignment.Value, score.Missing.Value, score.LeftOut = jsd.value(), alignment.value(), missing.value(), leftOut.value()
	return score
}

func (how Scoring) variesByDraw(set survey.Respondents) bool {
	return how.Masking || how.Take > 0 && how.Take < set.Len()
}

// Generated returns the G that is compared with one draw, from a set that is prepared. Respondents with
// too few answers are left out: they would be close to everyone.
func (r *Reference) Generated(set survey.Respondents, draw int, how Scoring) survey.Respondents {
	return r.generated(new(workspace), set, draw, how)
}

func (r *Reference) generated(w *workspace, set survey.Respondents, draw int, how Scoring) survey.Respondents {
	switch {
	case !how.variesByDraw(set):
	case how.Take > 0 && how.Take < set.Len():
		set = NewDraw(r.key("panel").Number(draw), how.Take, set).Of(set)
	default:
		w.generated = append(w.generated[:0], set.Values...)
		set.Values = w.generated
	}
	if how.Masking {
		r.mask(draw, set)
	}
	if usable := r.usableRows(w, set, how.MinAnswers); len(usable) < set.Len() {
		return set.Pick(usable)
	}
	return set
}

// eachDraw finds the nearest neighbours, both ways, between one set and each of the draws from..to-1.
func (r *Reference) eachDraw(w *workspace, set survey.Respondents, from, to int, how Scoring, each func(draw int, human, generated ranked)) {
	var generated survey.Respondents
	var packed points
	for step, first := 1, from; from < to; from += step {
		if from == first || how.variesByDraw(set) {
			generated = r.generated(w, set, from, how)
			packed = w.pack(r.space, generated.Answers, w.everyRow(generated.Answers))
		}
		if !how.variesByDraw(set) {
			// This many draws at once keep the distances in hand below about 128 MB.
			step = 1 + (32<<20)/(1+packed.count)
		}
		for i, found := range r.nearest(w, from, min(from+step, to), packed) {
			each(from+i, rank(found.human, r.humans[from+i].Weights), rank(found.generated, generated.Weights))
		}
	}
}

func everyRow(set survey.Answers) []int { return new(workspace).everyRow(set) }
