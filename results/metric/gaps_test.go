package metric

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/canvass/spec/survey"
)

// blanked loses a share of the answers to the first so many questions.
func blanked(rng *rand.Rand, set survey.Answers, questions int, share float64) survey.Answers {
	set.Values = slices.Clone(set.Values)
	for i := range set.Values {
		if i%set.Width < questions && rng.Float64() < share {
			set.Values[i] = gap
		}
	}
	return set
}

func TestNotAnsweringNeverImprovesRCG(t *testing.T) {
	const cells, bad = 6, 9
	for name, generator := range map[string]population{"human": realPeople, "contracted": {0, 0.3}, "shifted": {1, 1}} {
		rng := seeded(1)
		change, unfilled := map[string]float64{}, 0.0
		for cell := range cells {
			r, set := NewReference(attitudes, as(realPeople.sample(rng, 200)), 1, fmt.Sprint(cell), 100, 5), generator.sample(rng, 100)
			if name != "human" {
				// Its worst questions are those on which it is stuck at one end.
				for i := range set.Len() {
					clear(set.Row(i)[:bad])
				}
			}
			rcg := func(set survey.Answers, fill bool) float64 {
				how := usual
				how.Fill = fill
				return r.measure(new(workspace), r.prepareAll(one(set), how), nil, how).Coverage[0].RCG.Value / cells
			}
			whole := rcg(set, true)
			for _, share := range []float64{0.1, 0.3, 0.7} {
				change[fmt.Sprint(share, " of all")] += rcg(blanked(rng, set, set.Width, share), true) - whole
				change[fmt.Sprint(share, " of the worst")] += rcg(blanked(rng, set, bad, share), true) - whole
			}
			change["the worst, whole"] += rcg(blanked(rng, set, bad, 1), true) - whole
			unfilled += rcg(blanked(rng, set, set.Width, 0.7), false) - whole
		}
		for how, by := range change {
			if by < -0.02 {
				t.Errorf("%s: blanking %s changes RCG by %.3f", name, how, by)
			}
		}
		if unfilled > -0.05 {
			t.Errorf("%s: without filling, blanking changes RCG by only %.3f, so this shows nothing", name, unfilled)
		}
	}
}

func TestFillingKeepsThePeoplesShareOfGapsAndUsesOwnAnswers(t *testing.T) {
	scales := scalesOf(survey.Ordinal, 5, 5)
	people, set := survey.NewAnswers(50, 2), survey.NewAnswers(20, 2)
	for i := range 50 {
		people.Row(i)[0] = int16(i % 5)
		if i >= 10 {
			people.Row(i)[1] = 0
		}
		if i < 20 {
			set.Row(i)[0] = int16(i % 5)
		}
		if i < 5 {
			set.Row(i)[1] = 3
		}
	}
	how := usual
	how.Fill = true
	r := NewReference(scales, as(people), 1, "all", 20, 1)
	prepared, counts := r.Prepare(as(set), how), map[int16]int{}
	for i := range 20 {
		counts[prepared.Compared.Row(i)[1]]++
	}
	if counts[gap] != 4 || counts[3] != 16 || !slices.Equal(prepared.Answered.Values, set.Values) {
		t.Errorf("got the answers %v, or the set's own were changed", counts)
	}
	near(t, "missing", r.Score(one(set), how).Missing.Value, 15.0/40, 1e-12)
}

func TestCopiesAreFoundAndOtherPeopleAreNot(t *testing.T) {
	rng := seeded(2)
	people := realPeople.sample(rng, 300)
	r, copies := NewReference(attitudes, as(people), 1, "all", 100, 2), people.Pick(rng.Perm(300)[:100])
	near(t, "copies", r.Score(one(copies), usual).Copied.Value, 1, 0)
	filling := usual
	filling.Fill = true
	near(t, "copies without some questions", r.Score(one(blanked(rng, copies, 5, 1)), filling).Copied.Value, 1, 0)
	for i, answer := range realPeople.sample(rng, 100).Values {
		if rng.IntN(10) == 0 {
			copies.Values[i] = answer
		}
	}
	near(t, "copies with a tenth redrawn", r.Score(one(copies), usual).Copied.Value, 1, 0.1)
	others := r.Score(one(realPeople.sample(rng, 100)), usual)
	near(t, "other people", others.Copied.Value, 0, 0.01)
	near(t, "the people among themselves", others.HumanCopied, 0, 0.01)
}

func TestCopiedFollowsTheDefinition(t *testing.T) {
	rng, scales := seeded(3), mixed[:4]
	people, set := anyone(rng, scales, 90, 0.1), anyone(rng, scales, 150, 0)
	want := 0.0
	for i := range set.Len() {
		for p := range people.Len() {
			nearest := 1.0
			for other := range people.Len() {
				if other != p {
					nearest = min(nearest, plainGower(scales, people.Row(p), people.Row(other)))
				}
			}
			if plainGower(scales, set.Row(i), people.Row(p)) < nearest/2-1e-7 {
				want += 1.0 / 150
				break
			}
		}
	}
	if want == 0 {
		t.Fatal("nobody is near enough")
	}
	near(t, "copied", NewReference(scales, as(people), 1, "all", 20, 1).Score(one(set), usual).Copied.Value, want, 1e-9)
}

func TestPilingGapsOnAFewGainsNoMoreThanHavingThePeoples(t *testing.T) {
	const cells = 8
	rng, how := seeded(4), usual
	how.Fill = true
	var spread, piled, unfilled float64
	for cell := range cells {
		r := NewReference(attitudes, as(blanked(rng, realPeople.sample(rng, 200), len(attitudes), 0.15)), 1, fmt.Sprint(cell), 100, 5)
		set := population{0, 0.6}.sample(rng, 100)
		few := survey.Answers{Width: set.Width, Values: slices.Clone(set.Values)}
		copy(few.Values, blanked(rng, set, set.Width, 0.75).Values[:20*set.Width])
		spread += r.Score(one(blanked(rng, set, set.Width, 0.15)), how).Coverage[0].RCG.Value / cells
		piled += r.Score(one(few), how).Coverage[0].RCG.Value / cells
		unfilled += r.Score(one(few), usual).Coverage[0].RCG.Value / cells
	}
	if piled < spread || unfilled > spread-0.05 {
		t.Errorf("RCG is %.3f with the people's gaps, %.3f with them piled up, and %.3f if those are not filled", spread, piled, unfilled)
	}
}

func TestRefusingACellIsTheWorstAnswer(t *testing.T) {
	rng, how := seeded(5), usual
	how.Fill = true
	r, poor := NewReference(attitudes, as(realPeople.sample(rng, 100)), 1, "all", 100, 1), population{3, 0}.sample(rng, 100)
	answered, refused := r.Score(one(poor), how).Coverage[0], r.Score(one(blanked(rng, poor, poor.Width, 1)), how).Coverage[0]
	if !(refused.RCG.Value > answered.RCG.Value) {
		t.Errorf("refusing takes RCG from %v to %v", answered.RCG.Value, refused.RCG.Value)
	}
}

func TestFillingCalibratingAndMaskingKeepToSkipLogic(t *testing.T) {
	rng := seeded(6)
	logic := survey.Logic{
		{Question: 4, AnyOf: [][]survey.Test{{{Questions: []int{3}, Answers: []int16{1}}}}},
		{Question: 5, AnyOf: [][]survey.Test{{{Questions: []int{4}, Answers: []int16{0, 1}}}}},
	}
	following := func(count int, gaps float64) survey.Respondents {
		set := as(anyone(rng, mixed, count, gaps)).OfCell(survey.Cell{}, logic, nil)
		set.ApplyLogic()
		return set
	}
	for _, peoplesGaps := range []float64{0, 0.2} {
		r := NewReference(mixed, following(60, peoplesGaps), 1, "all", 20, 1)
		for _, how := range []Scoring{{}, {Calibration: true}, {Masking: true}, {Calibration: true, Masking: true}} {
			how.Fill = true
			prepared := r.Prepare(following(200, 0.3), how)
			generated := r.Generated(prepared.Compared, 0, how)
			if generated.ApplyLogic() != nil || prepared.Answered.ApplyLogic() != nil {
				t.Errorf("%+v: the logic is broken", how)
			}
			if left := missingShare(r.scales, generated); peoplesGaps == 0 && left > 1e-12 || left > peoplesGaps+0.05 {
				t.Errorf("%+v: %v of the answers are missing, and %v of the people's", how, left, peoplesGaps)
			}
		}
	}
}
