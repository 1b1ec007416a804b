package summary

import (
	"fmt"
	"math"

	"example.com/canvass/results/metric"
)

// caveats says what an arm's numbers leave out.
func caveats(a *Arm) []string {
	notes := unscoredCaveats(a)
	if a.Calibration && !a.HasPilot() {
		notes = append(notes, "calibrated to all the people, those scored against included, so this is an upper bound on what calibration does; calibration: 30 uses 30 others")
	}
	if a.Skipped > 0 {
		notes = append(notes, fmt.Sprintf("not scored in %d of %d cells, which have %s", a.Skipped, a.Skipped+len(a.Cells), a.SkipReason))
	}
	var undefined, unscored, filled int
	var leftOut, fitted float64
	for _, c := range a.Cells {
		undefined += c.Undefined
		leftOut += c.LeftOut
		fitted += c.Fitted
		if math.IsNaN(c.RCG.Value) {
			unscored++
		}
		if c.Filled {
			filled++
		}
	}
	notes = append(notes, verdictCaveats(a)...)
	cells := float64(len(a.Cells))
	if leftOut > 0 {
		notes = append(notes, percent(leftOut/cells)+" of respondents have fewer than minAnswers valid answers, and are left out")
	}
	if undefined > 0 {
		notes = append(notes, fmt.Sprintf("%d of %d draws are left out: too many of the people drawn have the same answers as another, "+
			"or no respondent is usable", undefined, a.Draws*len(a.Cells)))
	}
	if a.Coarse {
		notes = append(notes, "RCG and OSR are unreliable here, and get no reading: it takes more questions, or larger draws, to tell these people apart")
	}
	if unscored > 0 {
		notes = append(notes, fmt.Sprintf("no draw is left in %d of %d cells, which have no RCG or OSR", unscored, len(a.Cells)))
	}
	if a.IsBaseline() && fitted < cells {
		notes = append(notes, "fitted to "+percent(fitted/cells)+" of the people")
	}
	if filled > 0 {
		notes = append(notes, fmt.Sprintf("gaps were filled before fitting in %d of %d cells", filled, len(a.Cells)))
	}
	return notes
}

// unscoredCaveats are those that take no score.
func unscoredCaveats(a *Arm) (notes []string) {
	if a.Note != "" {
		notes = append(notes, a.Note)
	}
	if a.Retried > 0 {
		notes = append(notes, percent(a.Retried)+" of its questions were asked again")
	}
	if a.Logprobs {
		notes = append(notes, percent(a.OffChoice)+" of its probability fell on no choice, and is left out")
	}
	if len(a.Cells) == 0 && a.Unusable > 0 {
		notes = append(notes, percent(a.Unusable)+" of its replies were unusable")
	}
	return notes
}

// At 15% of gaps, a generator with none has an RCG about 0.05 higher than one with as many.
const manyGaps = 0.10

// verdictCaveats gives the evidence for a verdict that is not in RCG and OSR, or what it would take to have one.
func verdictCaveats(a *Arm) (notes []string) {
	if a.MissesUnlikePeople() && a.Row("missing").Value > a.Human.Missing {
		notes = append(notes, fmt.Sprintf("%s of its answers are missing, against %s of the people's", percent(a.Row("missing").Value), percent(a.Human.Missing)))
	}
	if a.IsSubject() && !a.Masking && a.Human.Missing-a.Row("missing").Value >= manyGaps {
		notes = append(notes, fmt.Sprintf("%s of the people's answers are missing, against %s of its own, which raises its RCG a little; masking: true gives it their gaps",
			percent(a.Human.Missing), percent(a.Row("missing").Value)))
	}
	if a.IsSubject() && len(a.Cells) == 1 && a.Cells[0].People == a.Humans {
		notes = append(notes, "its one cell has no more people than a draw, so its 95% intervals are a little narrow")
	}
	if effective := a.effectivePeople(); effective < float64(a.Humans)/2 || a.Uneven {
		notes = append(notes, fmt.Sprintf("the weights are so uneven that a cell counts as %.0f people on average", effective)+
			map[bool]string{true: ", too few for a reading; trim the largest weights"}[a.Uneven])
	}
	if a.IsSubject() && a.Verdict != metric.Copies && a.Human.Copied > tooManyCopies {
		notes = append(notes, "with so few questions, copies of the people could go unnoticed")
	}
	switch a.Verdict {
	case metric.Copies:
		notes = append(notes, fmt.Sprintf("%s of its respondents are near copies of a person, against %s of other people", percent(a.Row("copied").Value), percent(a.Human.Copied)))
	case metric.CannotTell:
		notes = append(notes, a.WhatWouldSettle())
	}
	return notes
}

// WhatWouldSettle says how to get a verdict in place of "cannot tell".
func (a *Arm) WhatWouldSettle() string {
	rcg := a.Row("rcg").Range()
	if math.IsNaN(rcg.Low) {
		return "a reading needs an interval, which needs larger draws (settings humans and respondents)"
	}
	return fmt.Sprintf("a reading would take about %.0f times the data: more cells, or larger draws (settings humans and respondents)", max(metric.TimesTheData(rcg), 2))
}

// isCoarse finds the two signs that RCG's unit is often near 0: many draws in which it is 0, and other
// real people who score far from 1.
func isCoarse(a, reference *Arm) bool {
	undefined, draws := 0, 0
	for _, c := range a.Cells {
		if !math.IsNaN(c.RCG.Value) {
			undefined, draws = undefined+c.Undefined, draws+a.Draws
		}
	}
	rcg := reference.MeanOf(func(c Cell) float64 { return c.RCG.Value })
	return 10*undefined > draws || draws > 0 && (rcg < 0.8 || rcg > 1.25)
}

// percent never rounds to none or to all.
func percent(share float64) string {
	switch {
	case share > 0 && share < 0.005:
		return "under 1%"
	case share >= 0.995 && share < 1:
		return "over 99%"
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}
