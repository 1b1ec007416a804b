package metric

import "math"

// A Verdict puts RCG and OSR in words.
type Verdict string

// The verdicts. Their bands are canvass's own, not the paper's.
const (
	NearHuman     Verdict = "near human"
	Contraction   Verdict = "contraction"
	OffSupport    Verdict = "off-support"
	Undercoverage Verdict = "undercoverage"
	CannotTell    Verdict = "cannot tell"
	Unusable      Verdict = "many unusable answers"
	Copies        Verdict = "copies people"
)

// A ratio counts as human within BandLow to BandHigh, if its interval does not reach ClearlyAbove. These
// were made for BandPercentile.
const (
	BandLow        = 0.95
	BandHigh       = 1.05
	ClearlyAbove   = 1.1
	BandPercentile = 0.95
)

// A Range is a value with its interval, which may be undefined.
type Range struct{ Value, Low, High float64 }

// Judge returns the verdict that the intervals support, or none if RCG is undefined.
func Judge(rcg, osr Range) Verdict {
	covers := rcg.Value <= BandHigh && rcg.High < ClearlyAbove
	switch {
	case math.IsNaN(rcg.Value):
		return ""
	case covers && osr.Low > ClearlyAbove:
		return OffSupport
	case covers:
		return NearHuman
	case rcg.Value <= BandHigh || math.IsNaN(rcg.Low) || rcg.Low <= 1:
		return CannotTell
	case osr.Value < BandLow:
		return Contraction
	case osr.Value > BandHigh:
		return OffSupport
	}
	return Undercoverage
}

// TimesTheData returns about how many times as much data would narrow RCG's interval enough for a verdict,
// if its value stayed as it is.
func TimesTheData(rcg Range) float64 {
	room := rcg.Value - 1
	if rcg.Value <= BandHigh {
		room = ClearlyAbove - rcg.Value
	}
	times := (rcg.High - rcg.Value) / room
	return math.Ceil(times * times)
}

// Meaning explains a verdict.
func (v Verdict) Meaning() string {
	return map[Verdict]string{
		NearHuman:     "real people are at most 5% farther from its respondents than from other people",
		Contraction:   "plausible respondents, but too alike: they miss the less typical people",
		OffSupport:    "many respondents are unlike any real person",
		Undercoverage: "misses some real people, with respondents about as unusual as real ones",
		CannotTell:    "the interval is too wide to say whether people are covered",
		Unusable:      "lacks far more answers than the people do, so its RCG says little",
		Copies:        "repeats real people's answers, so its RCG says nothing about new people",
	}[v]
}
