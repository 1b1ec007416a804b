package metric

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"example.com/canvass/internal/chance"
	"example.com/canvass/spec/survey"
)

// plainDraw returns the G of one draw, and how many respondents it took. It shares only the random
// choices with the code under test.
func plainDraw(r *Reference, set survey.Respondents, draw int, how Scoring) (g survey.Answers, taken int) {
	ids := set.Identified().IDs
	if how.Calibration {
		set = Calibrate(r.scales, set, Shares(r.scales, r.People), r.key("calibration"))
	}
	rows := r.key("panel").Number(draw).Shuffle(ids)
	if how.Take > 0 {
		rows = rows[:how.Take]
	}
	var outside []int
	for person := range r.People.Len() {
		if !slices.Contains(r.humans[draw].Rows, person) {
			outside = append(outside, person)
		}
	}
	g.Width = set.Width
	for _, i := range rows {
		respondent := set.Pick([]int{i})
		if how.Masking {
			for q, answer := range r.People.Row(outside[r.key("mask").Number(draw).With(ids[i]).Below(len(outside))]) {
				if answer == gap {
					respondent.Values[q] = gap
				}
			}
		}
		if respondent.Valid(0) >= how.MinAnswers {
			g.Values = append(g.Values, respondent.Values...)
		}
	}
	return g, len(rows)
}

func TestScoreFollowsTheDefinition(t *testing.T) {
	const draws = 5
	rng := seeded(3)
	r := NewReference(mixed, as(anyone(rng, mixed, 45, 0.15)), 1, "all", 20, draws)
	set := anyone(rng, mixed, 30, 0.3)
	for name, c := range map[string]struct {
		sets []survey.Respondents
		how  Scoring
	}{
		"everyone":                {one(set), Scoring{MinAnswers: 1}},
		"near-empty left out":     {one(set), Scoring{MinAnswers: 7}},
		"one respondent":          {one(set.Pick([]int{0})), Scoring{MinAnswers: 1}},
		"several stretches":       {one(anyone(rng, mixed, 1100, 0.1)), Scoring{MinAnswers: 8}},
		"masked":                  {one(set), Scoring{MinAnswers: 6, Masking: true}},
		"a panel":                 {one(set), Scoring{MinAnswers: 7, Take: 12}},
		"a whole panel":           {one(set), Scoring{MinAnswers: 7, Take: 30}},
		"masked and calibrated":   {one(set), Scoring{MinAnswers: 5, Take: 12, Masking: true, Calibration: true}},
		"some draws with no G":    {one(set), Scoring{MinAnswers: 8, Take: 1}},
		"other people":            {r.Others(), Scoring{MinAnswers: 1}},
		"a masked set every draw": {r.Others(), Scoring{MinAnswers: 7, Masking: true}},
	} {
		c.how.Percentiles = []float64{0.5, 0.95, 1}
		got := r.Score(c.sets, c.how)
		for p, percentile := range c.how.Percentiles {
			var rcg, osr, leftOut, defined float64
			for draw := range draws {
				g, taken := plainDraw(r, c.sets[draw%len(c.sets)], draw, c.how)
				leftOut += (1 - float64(g.Len())/float64(taken)) / draws
				if a, b := plainRatios(mixed, r.People.Answers.Pick(r.humans[draw].Rows), g, percentile); !math.IsNaN(a) {
					rcg, osr, defined = rcg+a, osr+b, defined+1
				}
			}
			what := fmt.Sprint(name, " at ", percentile)
			near(t, what+": RCG", got.Coverage[p].RCG.Value, rcg/defined, 1e-7)
			near(t, what+": OSR", got.Coverage[p].OSR.Value, osr/defined, 1e-7)
			near(t, what+": undefined", float64(got.Coverage[p].Undefined), draws-defined, 0)
			near(t, what+": left out", got.LeftOut, leftOut, 1e-12)
		}
	}
}

func TestDrawsAreUniformAndDisjoint(t *testing.T) {
	const people, humans, draws = 25, 10, 2000
	r := NewReference(mixed, as(anyone(seeded(4), mixed, people, 0)), 1, "all", humans, draws)
	var inH, inG [people]float64
	for d, others := range r.Others() {
		drawn := r.humans[d].Of(r.People)
		if both := slices.Sorted(slices.Values(slices.Concat(drawn.IDs, others.IDs))); len(slices.Compact(both)) != 2*humans {
			t.Fatalf("draw %d holds %v and %v", d, drawn.IDs, others.IDs)
		}
		for i := range humans {
			inH[r.humans[d].Rows[i]]++
			inG[slices.Index(r.People.IDs, others.IDs[i])]++
		}
	}
	for _, count := range slices.Concat(inH[:], inG[:]) {
		// Four standard errors.
		near(t, "share of the draws that hold a person", count/draws, 0.4, 0.044)
	}
	if others := NewReference(mixed, r.People, 1, "all", 13, 2).Others(); len(others) > 0 {
		t.Error("25 people gave two sets of 13")
	}
}

func TestGapsAreDealtOutWhereNobodyIsOutside(t *testing.T) {
	// Person i lacks question i.
	scales := scalesOf(survey.Ordinal, 2, 2, 2, 2)
	r := NewReference(scales, as(matrix([]int16{gap, 0, 0, 0}, []int16{0, gap, 0, 0}, []int16{0, 0, gap, 0}, []int16{0, 0, 0, gap})), 1, "all", 4, 3)
	for _, each := range []int{1, 3} {
		for draw := range 3 {
			set := survey.Answers{Width: 4, Values: make([]int16, 16*each)}
			masks := map[string]int{}
			r.mask(draw, as(set).Identified())
			for i := range set.Len() {
				masks[fmt.Sprint(set.Row(i))]++
			}
			for q := range 4 {
				near(t, "respondents with a person's gap", float64(masks[fmt.Sprint(r.People.Row(q))]), float64(each), 0)
			}
		}
	}
}

func TestSmallAndUndefinedCells(t *testing.T) {
	scales := scalesOf(survey.Rating, 11)
	for name, c := range map[string]struct {
		people, generated []int16
		rcg, osr          float64
		missing           float64
	}{
		// The unit is 0.4, the people are 0.1 and 0.3 from G, and the respondents 0.1 and 0.4 from H.
		"two people":           {[]int16{2, 6}, []int16{3, 10}, 0.29 / 0.4, 0.385 / 0.4, 0},
		"copies":               {[]int16{2, 6}, []int16{6, gap, 2, 2}, 0, 0, 0.25},
		"unit 0":               {[]int16{2, 2, 6, 6}, []int16{3}, undefined, undefined, 0},
		"no usable respondent": {[]int16{2, 6}, []int16{gap, gap}, undefined, undefined, 1},
	} {
		r := NewReference(scales, as(survey.Answers{Width: 1, Values: c.people}), 1, "all", len(c.people), 3)
		for _, masking := range []bool{false, true} {
			how := usual
			how.Masking = masking
			got := r.Score(one(survey.Answers{Width: 1, Values: c.generated}), how)
			near(t, name+": RCG", got.Coverage[0].RCG.Value, c.rcg, 1e-8)
			near(t, name+": OSR", got.Coverage[0].OSR.Value, c.osr, 1e-8)
			near(t, name+": missing", got.Missing.Value, c.missing, 0)
			near(t, name+": left out", got.LeftOut, c.missing, 0)
			if (got.Coverage[0].Undefined == 3) != math.IsNaN(c.rcg) || math.IsNaN(got.JSD.Value) != (c.missing == 1) {
				t.Errorf("%s: %+v", name, got)
			}
		}
	}
}

func TestOnlyDrawsWithUnit0AreLeftOut(t *testing.T) {
	// A draw is the twins, or else has unit 1, with G at 0.5 from both.
	r := NewReference(scalesOf(survey.Rating, 3), as(survey.Answers{Width: 1, Values: []int16{0, 0, 2}}), 1, "all", 2, 300)
	got := r.Score(one(matrix([]int16{1})), usual).Coverage[0]
	near(t, "RCG", got.RCG.Value, 0.5, 1e-8)
	near(t, "undefined draws", float64(got.Undefined), 100, 30)
}

func TestASetForEachDraw(t *testing.T) {
	r := NewReference(scalesOf(survey.Ordinal, 2), as(survey.Answers{Width: 1, Values: []int16{0, 1}}), 1, "all", 2, 2)
	got := r.Score([]survey.Respondents{as(matrix([]int16{1}, []int16{gap})), as(matrix([]int16{0}, []int16{1}))}, usual)
	// All on one side against an even split diverges by H(1/4) - 1/2 bits.
	near(t, "JSD", got.JSD.Value, math.Sqrt(0.25*2+0.75*math.Log2(4.0/3)-0.5)/2, 1e-12)
	near(t, "missing", got.Missing.Value, 0.25, 0)
	near(t, "the first set's mean", got.Means[0], 1, 0)
	near(t, "the people's mean", got.HumanMeans[0], 0.5, 0)
}

func TestASecondSampleOfPeopleScoresAbout1(t *testing.T) {
	var rcg, osr float64
	const cells = 8
	for cell := range cells {
		r := NewReference(attitudes, as(realPeople.sample(seeded(cell), 400)), 1, fmt.Sprint(cell), 100, 20)
		got := r.Score(r.Others(), usual).Coverage[0]
		rcg, osr = rcg+got.RCG.Value/cells, osr+got.OSR.Value/cells
	}
	near(t, "RCG", rcg, 1, 0.02)
	near(t, "OSR", osr, 1, 0.02)
}

func TestALargerTakeOfAPanelNeverCoversLess(t *testing.T) {
	rng := seeded(5)
	people, panel := anyone(rng, mixed, 40, 0.1), anyone(rng, mixed, 40, 0.1)
	r, before := NewReference(mixed, as(people), 1, "all", 20, 3), math.Inf(1)
	for how := usual; how.Take < panel.Len(); {
		how.Take++
		rcg := r.Score(one(panel), how).Coverage[0].RCG.Value
		if rcg > before {
			t.Errorf("RCG rises from %v to %v at %d respondents", before, rcg, how.Take)
		}
		before = rcg
	}
}

func TestTheOrderOfAPanelsRowsChangesNoScore(t *testing.T) {
	rng := seeded(6)
	r, panel := NewReference(mixed, as(anyone(rng, mixed, 40, 0.1)), 1, "all", 20, 3), anyone(rng, mixed, 40, 0.1)
	how := Scoring{Percentiles: usual.Percentiles, MinAnswers: 5, Take: 20, Masking: true, Calibration: true}
	shuffled := panel.Pick(chance.Key(1).Shuffle(as(panel).Identified().IDs))
	if a, b := fmt.Sprint(r.Score(one(panel), how)), fmt.Sprint(r.Score(one(shuffled), how)); a != b {
		t.Errorf("got\n%s\nand\n%s", a, b)
	}
}
