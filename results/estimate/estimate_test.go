package estimate

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/canvass/spec/survey"
)

// fixture has 66 people and 198 others, from whole-number formulas that any language repeats exactly. Both have the
// same mix of regressors: ppi-python fits a linear model to each sample on its own, and else differs by order 1/n.
func fixture(regressors int, logistic bool) (s Samples) {
	s.Logistic = logistic
	for i := range 264 {
		x := []float64{1, float64(i*7%11) / 10, map[bool]float64{true: 1}[i*5%3 == 0]}
		y := 1 + 2*x[1] - x[2] + float64(i*i*13%17-8)/6
		f := 0.5 + 0.8*y + float64(i*29%13-6)/5
		if logistic {
			y, f = map[bool]float64{true: 1}[y > 1.7], map[bool]float64{true: 1}[f > 2]
		}
		if twin := (Case{X: x[:1+regressors], Y: f, W: 1}); i < 66 {
			s.People, s.Twins = append(s.People, Case{X: twin.X, Y: y, W: 1}), append(s.Twins, twin)
		} else {
			s.Others = append(s.Others, twin)
		}
	}
	return s
}

// The values and the ends of the intervals are ppi-python 0.2.3's, at lam=0.6. Its errors have no factor for a small
// sample, so ours are a few percent larger.
func TestCombinedEstimatesArePPIPythons(t *testing.T) {
	for _, c := range []struct {
		Samples
		values, highs []float64
	}{
		{fixture(0, false), []float64{1.67777778}, []float64{1.90375861}},
		{fixture(2, false), []float64{0.93808081, 2.14080808, -0.99212121}, []float64{1.27465307, 2.70499151, -0.57287817}},
		{fixture(2, true), []float64{-0.75073836, 2.37983786, -0.85702398}, []float64{0.06105457, 3.84409137, 0.16736172}},
	} {
		fit, err := c.Combine(0.6)
		if err != nil {
			t.Fatal(err)
		}
		for term, want := range c.values {
			if ratio := fit.Errors[term] / ((c.highs[term] - want) / 1.959964); math.Abs(fit.Values[term]-want) > 1e-6 || ratio < 1 || ratio > 1.05 {
				t.Errorf("term %d of %d: got %.8f, want %.8f; its error is %.3f times theirs", term, len(c.values), fit.Values[term], want, ratio)
			}
		}
	}
}

// sampled draws y = 1 + 2x + noise, where people with a high x have a third of the chance and three times the weight.
func sampled(random *rand.Rand, n, regressors int, twin func(y float64) float64) (s Samples) {
	for len(s.Others) < 200 {
		x, w := random.NormFloat64(), 1.0
		if x > 0 {
			w = 3
		}
		if y := 1 + 2*x + random.NormFloat64(); random.Float64() < 1/w {
			own := Case{X: []float64{1, x}[:1+regressors], Y: twin(y), W: w}
			if len(s.People) < n {
				s.People, s.Twins = append(s.People, Case{X: own.X, Y: y, W: w}), append(s.Twins, own)
			} else {
				s.Others = append(s.Others, own)
			}
		}
	}
	return s
}

func tuned(t *testing.T, s Samples) (alone, combined *Fit) {
	t.Helper()
	alone, err := Regress(s.People, false)
	if err == nil {
		combined, err = s.fit(Sample{Data: &survey.Data{}}, alone)
	}
	if err != nil {
		t.Fatal(err)
	}
	return alone, combined
}

func TestIntervalsHoldTheTruthWhateverTheTwinsSay(t *testing.T) {
	for name, twin := range map[string]func(float64) float64{
		"good":     func(y float64) float64 { return y + 0.3*math.Sin(1e4*y) },
		"reversed": func(y float64) float64 { return 5 - y },
		"biased":   func(y float64) float64 { return 3 + y*y/4 },
		"constant": func(float64) float64 { return 4 },
		"noise":    func(y float64) float64 { return math.Sin(1e4 * y) },
	} {
		for regressors, truth := range []float64{1, 2} {
			const repeats = 600
			random, held, widths := rand.New(rand.NewPCG(1, 2)), 0.0, 0.0
			for range repeats {
				alone, combined := tuned(t, sampled(random, 100, regressors, twin))
				r, own := combined.Range(regressors), alone.Range(regressors)
				held, widths = held+map[bool]float64{true: 1}[r.Low < truth && truth < r.High], widths+(r.High-r.Low)/(own.High-own.Low)
			}
			if most := map[bool]float64{true: 0.75, false: 1.03}[name == "good"]; held < 0.92*repeats || held > 0.98*repeats || widths > most*repeats {
				t.Errorf("%s twins, %d regressors: coverage %.3f, and %.3f times the people's width", name, regressors, held/repeats, widths/repeats)
			}
		}
	}
}

func TestNeitherAShiftNorTheScaleOfWeightsChangesAWidth(t *testing.T) {
	for regressors := range 2 {
		s := sampled(rand.New(rand.NewPCG(3, 4)), 50, regressors, func(y float64) float64 { return y/2 + math.Sin(y) })
		_, before := tuned(t, s)
		for i, cases := range [][]Case{s.People, s.Twins, s.Others} {
			for c := range cases {
				cases[c].Y, cases[c].W = cases[c].Y+100, cases[c].W*[]float64{7, 7, 0.01}[i]
			}
		}
		_, after := tuned(t, s)
		if a, b := before.Range(0), after.Range(0); math.Abs(b.Low-a.Low-100)+math.Abs(b.High-a.High-100) > 1e-8 {
			t.Errorf("%v became %v", a, b)
		}
	}
}
