package summary

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/canvass/results/metric"
)

var undefined = math.NaN()

// newArm returns an arm with a cell for each RCG, with no error. Name is as in the tables.
func newArm(kind, generator, name string, rcgs ...float64) *Arm {
	a := &Arm{Design: Design{Survey: "s", Generator: generator, Kind: kind, Name: name, Respondents: 100, Humans: 100, Draws: 50, Percentile: 0.95}}
	if setting, value, varied := strings.Cut(name, "="); varied {
		a.Varied = map[string]string{setting: value}
	}
	for i, rcg := range rcgs {
		c := Cell{Name: fmt.Sprint("a", i, "=x"), Depth: 1, Fitted: 1}
		c.RCG.Value, c.OSR.Value, c.Fewer = rcg, rcg/2, []float64{rcg + 0.6, rcg + 0.5, rcg + 0.4, rcg + 0.3, rcg + 0.2, rcg + 0.1, rcg}
		a.Cells = append(a.Cells, c)
	}
	return a
}

func summarize(arms ...*Arm) { Summarize(&Experiment{Arms: arms}) }

// withError gives every cell's RCG the same halves, whose interval reaches 2.306 times this standard error.
func (a *Arm) withError(standardError float32) *Arm {
	for i := range a.Cells {
		for s := range metric.Splits {
			a.Cells[i].RCG.Halves[s] = 2 * standardError * float32(s%2*2-1)
		}
	}
	return a
}

// hasRow compares a row's value, bounds and cells.
func hasRow(t *testing.T, row Row, want string) {
	t.Helper()
	if got := fmt.Sprintf("%.4f [%.4f, %.4f] %d", row.Value, row.Low, row.High, row.Cells); got != want {
		t.Errorf("%s: got %s, want %s", row.Metric, got, want)
	}
}

func TestMeansAreUnweightedAndSkipUndefinedCells(t *testing.T) {
	a := newArm("model", "m", "main", 1, 2, undefined, 6)
	a.Cells[0].People, a.Cells[0].Depth = 10_000, 0
	a.Cells[2].JSD.Value, a.Cells[2].Missing.Value, a.Cells[2].Unreadable.Value = 0.4, 1, 0.8
	summarize(a)
	hasRow(t, a.Row("rcg"), "3.0000 [3.0000, 3.0000] 3")
	hasRow(t, a.Row("osr"), "1.5000 [1.5000, 1.5000] 3")
	hasRow(t, a.Row("jsd"), "0.1000 [0.1000, 0.1000] 4")
	hasRow(t, a.Row("missing"), "0.2500 [0.2500, 0.2500] 4")
	hasRow(t, a.Row("unreadable"), "0.2000 [0.2000, 0.2000] 4")
	if len(a.Depths) != 2 || a.Depths[0].Depth != 0 {
		t.Fatalf("got depths %v", a.Depths)
	}
	hasRow(t, a.Depths[0].Rows[0], "1.0000 [1.0000, 1.0000] 1")
	hasRow(t, a.Depths[1].Rows[0], "4.0000 [4.0000, 4.0000] 2")
}

func TestCellsThatShareTheirErrorAreNoMoreEvidence(t *testing.T) {
	one, many := newArm("model", "one", "main", 1).withError(0.1), newArm("model", "many", "main", 1, 1, 1, 1).withError(0.1)
	summarize(one, many)
	hasRow(t, one.Row("rcg"), "1.0000 [0.7694, 1.2306] 1")
	hasRow(t, many.Row("rcg"), "1.0000 [0.7694, 1.2306] 4")
	if one.Verdict != metric.CannotTell || !strings.Contains(one.Caveats[0], "about 6 times the data") {
		t.Errorf("got %q and %q", one.Verdict, one.Caveats)
	}
}

func TestWorthIsOverTheCellsThatHaveOtherPeople(t *testing.T) {
	a, otherDraws := newArm("panel", "p", "main", 1.3, 1.3, 9).withError(0.1/2.306004), newArm("panel", "q", "main", 1.3)
	otherDraws.Humans = 50
	summarize(a, otherDraws, newArm("human", "human", "main", 1, 1))
	hasRow(t, a.Row("worth"), "30.0000 [20.0000, 50.0000] 2")
	hasRow(t, otherDraws.Row("worth"), "NaN [NaN, NaN] 0")
}

func TestGapsAndCopiesAreJudgedAgainstThePeoples(t *testing.T) {
	for _, c := range []struct {
		missing, humanMissing, copied, humanCopied float64
		want                                       metric.Verdict
	}{
		{0.3, 0.05, 0, 0, metric.Unusable}, {0.3, 0.25, 0, 0, metric.NearHuman}, {0, 0, 0.3, 0.01, metric.Copies}, {0, 0, 0.3, 0.25, metric.NearHuman},
	} {
		a := newArm("model", "m", "main", 1)
		own := &a.Cells[0]
		own.Missing.Value, own.HumanMissing, own.Copied.Value, own.HumanCopied = c.missing, c.humanMissing, c.copied, c.humanCopied
		if summarize(a); a.Verdict != c.want {
			t.Errorf("%+v: got %q", c, a.Verdict)
		}
	}
}
func TestDifferencesArePairedByCell(t *testing.T) {
	control := newArm("model", "m", "main", 1, 2, 3, 4, 5, 6, 7)
	masked := newArm("model", "m", "masking=true", 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, undefined)
	masked.Against = map[string]string{"copula": "masking=true"}
	baseline := newArm("baseline", "copula", "masking=true", 100, 0.5, 1.5, 2.5, 3.5, 4.5, 100)
	baseline.Cells = baseline.Cells[1:]
	slices.Reverse(baseline.Cells)
	elsewhere := newArm("model", "m", "main", 9, 9, 9)
	elsewhere.Survey = "other"
	control.withError(0.3)
	masked.withError(0.3)
	baseline.withError(0.3)
	summarize(control, masked, newArm("baseline", "copula", "main", 9, 9, 9), baseline, elsewhere)
	// The cells differ widely and the differences not at all, so only a paired interval has no width.
	hasRow(t, masked.Row("rcg-main"), "0.5000 [0.5000, 0.5000] 6")
	hasRow(t, masked.Row("rcg-copula"), "2.0000 [2.0000, 2.0000] 5")
	hasRow(t, baseline.Row("rcg-main"), "-8.0000 [-8.6918, -7.3082] 2")
}

func TestEachKindHasItsMetrics(t *testing.T) {
	for kind, want := range map[string]string{
		"model":    "rcg osr jsd structure structure_floor missing unreadable alignment copied worth",
		"baseline": "rcg osr jsd structure structure_floor missing alignment copied worth",
		"panel":    "rcg osr jsd structure structure_floor missing alignment copied worth",
		"human":    "rcg osr jsd structure missing alignment copied",
	} {
		a := newArm(kind, "g", "main")
		summarize(a)
		var got []string
		for _, row := range a.Rows {
			got = append(got, row.Metric)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", kind, got, want)
		}
		hasRow(t, a.Row("rcg"), "NaN [NaN, NaN] 0")
	}
}

func TestVerdictNeedsSetsOfOneSizeAndTheUsualPercentile(t *testing.T) {
	equal, larger := newArm("model", "m", "main", 1.2), newArm("model", "m", "respondents=1000", 1.2)
	larger.Respondents = 1000
	human, unscored := newArm("human", "human", "main", 1), newArm("panel", "p", "main", undefined)
	median := newArm("model", "m", "percentile=0.5", 1.2)
	median.Percentile = 0.5
	summarize(equal, larger, human, unscored, median)
	for a, want := range map[*Arm]metric.Verdict{equal: metric.Contraction, larger: "", median: "", human: "", unscored: ""} {
		if got := a.Verdict; got != want {
			t.Errorf("%s %s: got %q, want %q", a.Generator, a.Name, got, want)
		}
	}
}

func TestSizeCurve(t *testing.T) {
	sized := func(generator, name string, respondents int, rcgs ...float64) *Arm {
		a := newArm("panel", generator, name, rcgs...)
		a.Curve, a.Respondents = "main", respondents
		return a
	}
	// The slopes are -0.1, -0.2 and -0.6, and the fourth cell lacks the larger size.
	large, tooLarge := sized("p", "respondents=1000", 1000, 1.4, 1.3, 1.5), sized("p", "respondents=10000", 10_000)
	control, lone := sized("p", "main", 100, 1.5, 1.5, 2.1, 9), sized("q", "respondents=100", 100, 1.3)
	// The control is this curve's largest size too.
	named := sized("r", "respondents=100", 100, 1.2)
	summarize(control, large, tooLarge, sized("q", "main", 100, 1.3), lone, sized("r", "main", 100, 1.2), sized("r", "respondents=10", 10, 1.1), named)
	hasRow(t, large.Row("rcg_slope"), "-0.2000 [NaN, NaN] 3")
	hasRow(t, large.Row("osr_slope"), "-0.1000 [NaN, NaN] 3")
	hasRow(t, large.Row("respondents_needed"), "100000.0000 [NaN, NaN] 3")
	hasRow(t, named.Row("rcg_slope"), "0.1000 [NaN, NaN] 1")
	hasRow(t, named.Row("respondents_needed"), "NaN [NaN, NaN] 1")
	for _, a := range []*Arm{control, tooLarge, lone} {
		hasRow(t, a.Row("rcg_slope"), "NaN [NaN, NaN] 0")
	}
}

func TestNoReadingWhereOtherPeopleScoreFarFromOne(t *testing.T) {
	for human, coarse := range map[float64]bool{0.7: true, 1.1: false, 1.4: true} {
		a := newArm("baseline", "lca", "main", 1, 1)
		summarize(a, newArm("human", "human", "main", human, human))
		if (a.Verdict == "") != coarse {
			t.Errorf("beside a reference of %v, the reading is %q", human, a.Verdict)
		}
	}
}

func TestCaveats(t *testing.T) {
	sound, a := newArm("baseline", "marginals", "main", 1, 1), newArm("baseline", "lca", "main", 1, undefined)
	a.Skipped, a.SkipReason = 3, "fewer than 200 people"
	a.Cells[0].Undefined, a.Cells[1].Undefined = 2, 50
	a.Cells[0].LeftOut, a.Cells[0].Fitted, a.Cells[1].Filled = 0.001, 0.995, true
	summarize(sound, a)
	want := []string{
		"not scored in 3 of 5 cells, which have fewer than 200 people",
		"under 1% of respondents have fewer than minAnswers valid answers, and are left out",
		"52 of 100 draws are left out: too many of the people drawn have the same answers as another, or no respondent is usable",
		"no draw is left in 1 of 2 cells, which have no RCG or OSR",
		"fitted to over 99% of the people",
		"gaps were filled before fitting in 1 of 2 cells",
	}
	if !slices.Equal(a.Caveats, want) || sound.Caveats != nil {
		t.Errorf("got %q, and %q for a sound arm", a.Caveats, sound.Caveats)
	}
}

func TestNoReadingWhereAFewPeopleHoldTheWeight(t *testing.T) {
	for effective, want := range map[float64]metric.Verdict{0: metric.NearHuman, 40: metric.NearHuman, 6: ""} {
		a := newArm("panel", "p", "main", 1)
		a.Cells[0].Effective = effective
		if summarize(a); a.Verdict != want || (a.Caveats == nil) != (effective == 0) {
			t.Errorf("with %v people, got %q and %q", effective, a.Verdict, a.Caveats)
		}
	}
}

func TestFewerGapsThanPeopleHaveAreRemarkedOn(t *testing.T) {
	for _, c := range []struct {
		people        float64
		masking, said bool
	}{{0.15, false, true}, {0.15, true, false}, {0.05, false, false}} {
		a := newArm("panel", "p", "main", 1)
		a.Cells[0].HumanMissing, a.Masking = c.people, c.masking
		if summarize(a); strings.Contains(fmt.Sprint(a.Caveats), "masking") != c.said {
			t.Errorf("with %+v, got %q", c, a.Caveats)
		}
	}
}

func TestTheNarrowIntervalsOfOneSmallCellAreRemarkedOn(t *testing.T) {
	for people, said := range map[int]bool{100: true, 300: false} {
		a := newArm("panel", "p", "main", 1)
		a.Cells[0].People, a.Humans = people, 100
		if summarize(a); strings.Contains(fmt.Sprint(a.Caveats), "a little narrow") != said {
			t.Errorf("with %d people, got %q", people, a.Caveats)
		}
	}
}
