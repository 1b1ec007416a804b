package summary

import (
	"cmp"
	"math"

	"example.com/canvass/results/metric"
)

// An arm's share of missing answers, or of copies, tells against it when it is this far above the people's.
const tooManyMissing, tooManyCopies = 0.20, 0.10

const fewestEffective = 20

// effectivePeople is the mean over the cells that have weights, and NaN if none has.
func (a *Arm) effectivePeople() float64 {
	return a.MeanOf(func(c Cell) float64 { return cmp.Or(c.Effective, math.NaN()) })
}

// verdict puts an arm's scores in words. RCG and OSR get none where the bands do not hold: at another
// percentile, where the two sets differ in size, so that the ratios are not centred on 1, and for a coarse or uneven arm.
func verdict(a *Arm) metric.Verdict {
	switch {
	case a.IsReference():
		return ""
	case a.Row("missing").Value-a.Human.Missing >= tooManyMissing:
		return metric.Unusable
	case a.Row("copied").Low-a.Human.Copied > tooManyCopies:
		return metric.Copies
	case a.Respondents != a.Humans || a.Percentile != metric.BandPercentile || a.Coarse || a.Uneven:
		return ""
	}
	return metric.Judge(a.Row("rcg").Range(), a.Row("osr").Range())
}

// IsTrusted reports whether nothing is known that takes the meaning from an arm's RCG.
func (a *Arm) IsTrusted() bool {
	return a.Verdict != metric.Unusable && a.Verdict != metric.Copies && !a.Coarse && !a.Uneven
}

// MissesUnlikePeople reports whether an arm's share of missing answers is 2 points or more from the people's.
// A baseline that fills every gap is not remarked on.
func (a *Arm) MissesUnlikePeople() bool {
	excess := a.Row("missing").Value - a.Human.Missing
	return excess >= 0.02 || a.IsSubject() && math.Abs(excess) >= 0.02
}
