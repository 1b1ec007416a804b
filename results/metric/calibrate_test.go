package metric

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"example.com/canvass/internal/chance"
	"example.com/canvass/spec/survey"
)

func TestPlanByHand(t *testing.T) {
	for _, c := range []struct {
		kind     survey.Kind
		from, to []float64
		want     [][]float64
	}{
		{survey.Ordinal, []float64{0.5, 0.5, 0}, []float64{0.25, 0.25, 0.5}, [][]float64{{0.5, 0.5, 0}, {0, 0, 1}, nil}},
		{survey.Nominal, []float64{0.5, 0.5, 0}, []float64{0.25, 0.25, 0.5}, [][]float64{{0.5, 0, 0.5}, {0, 0.5, 0.5}, nil}},
		{survey.Nominal, []float64{0.5, 0.25, 0.25}, []float64{0, 0.375, 0.625}, [][]float64{{0, 0.25, 0.75}, {0, 1, 0}, {0, 0, 1}}},
		{survey.Nominal, []float64{0.5, 0.5}, []float64{0.5, 0.5}, [][]float64{{1, 0}, {0, 1}}},
	} {
		if got := Plan(c.kind, c.from, c.to); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s from %v to %v: got %v, want %v", c.kind, c.from, c.to, got, c.want)
		}
	}
}

// The least that any plan can move is the earth mover's distance for an ordered question, and the
// total variation for a nominal one.
func TestPlanReproducesTheHumanSharesAtTheLeastCost(t *testing.T) {
	for seed := range 100 {
		rng := seeded(seed)
		generated, human := Shares(mixed, as(anyone(rng, mixed, 1+rng.IntN(30), 0))), Shares(mixed, as(anyone(rng, mixed, 1+rng.IntN(30), 0)))
		for q, scale := range mixed {
			from, to, what := generated[q], human[q], fmt.Sprint("seed ", seed, ", ", scale.Question)
			reached := make([]float64, scale.Size)
			var cost, least, ahead float64
			highest := 0
			for a, row := range Plan(scale.Kind, from, to) {
				total := 0.0
				for b, p := range row {
					if p < 0 || p > 0 && to[b] == 0 || p > 1e-9 && scale.Kind != survey.Nominal && b < highest {
						t.Fatalf("%s: %d becomes %d with chance %v", what, a, b, p)
					}
					if p > 1e-9 {
						highest = b
					}
					total, reached[b] = total+p, reached[b]+from[a]*p
					cost += from[a] * p * plainGower(mixed[q:q+1], []int16{int16(a)}, []int16{int16(b)})
				}
				near(t, what+": a row's total", total, math.Ceil(from[a]), 1e-12)
				if ahead += from[a] - to[a]; scale.Kind == survey.Nominal {
					least += math.Abs(from[a]-to[a]) / 2
				} else {
					least += math.Abs(ahead) / float64(scale.Size-1)
				}
			}
			for b := range to {
				near(t, what+": a share", reached[b], to[b], 1e-12)
			}
			near(t, what+": cost", cost, least, 1e-12)
		}
	}
}

func TestCalibrateRedrawsEachAnswerIndependently(t *testing.T) {
	const count = 10_000
	scales := slices.Concat(scalesOf(survey.Ordinal, 2, 2, 2), scalesOf(survey.Nominal, 2))
	// Equal respondents, as from a model at temperature 0. No person answered the third question.
	generated := survey.Answers{Width: 4, Values: slices.Repeat([]int16{0, gap, 1, 0}, count)}
	got := Calibrate(scales, as(generated), [][]float64{{0.5, 0.5}, {0.5, 0.5}, nil, {0.2, 0.8}}, chance.New(1, "calibration")).Answers
	shares := map[[4]int16]float64{}
	for i := range count {
		shares[[4]int16(got.Row(i))] += 1.0 / count
	}
	for answers, want := range map[[4]int16]float64{{0, gap, 1, 0}: 0.1, {1, gap, 1, 0}: 0.1, {0, gap, 1, 1}: 0.4, {1, gap, 1, 1}: 0.4} {
		near(t, fmt.Sprint(answers), shares[answers], want, 0.02)
	}
	if len(shares) != 4 || !slices.Equal(generated.Values, slices.Repeat([]int16{0, gap, 1, 0}, count)) {
		t.Errorf("got %v, or the input was changed", shares)
	}
}

func TestScoreMeasuresTheCalibratedAnswers(t *testing.T) {
	rng := seeded(7)
	r, set := NewReference(attitudes, as(realPeople.sample(rng, 200)), 1, "all", 100, 2), one(population{1.5, 1}.sample(rng, 1000))
	how := usual
	how.Calibration = true
	if before, after := r.Score(set, usual).JSD.Value, r.Score(set, how).JSD.Value; before < 0.3 || after > 0.05 {
		t.Errorf("JSD goes from %v to %v", before, after)
	}
}
