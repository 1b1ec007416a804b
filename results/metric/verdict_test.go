package metric

import "testing"

func TestAVerdictNeedsItsEvidence(t *testing.T) {
	about := func(value, reach float64) Range { return Range{value, value - reach, value + reach} }
	for _, c := range []struct {
		rcg, osr Range
		want     Verdict
	}{
		{about(1.05, 0.04), about(1, 0.1), NearHuman},
		{about(0.9, 0.1), about(0.5, 0.1), NearHuman},
		{about(1, 0.05), about(1.15, 0.1), NearHuman},
		{about(1, 0.05), about(1.98, 0.2), OffSupport},
		{about(1.04, 0.07), about(1, 0.1), CannotTell},
		{about(1.06, 0.07), about(0.5, 0.1), CannotTell},
		{about(1, undefined), about(1, undefined), CannotTell},
		{about(2, undefined), about(1, undefined), CannotTell},
		{about(1.06, 0.05), about(0.94, 0.1), Contraction},
		{about(1.06, 0.05), about(0.95, 0.1), Undercoverage},
		{about(1.06, 0.05), about(1.05, 0.1), Undercoverage},
		{about(1.06, 0.05), about(1.06, 0.1), OffSupport},
		{about(undefined, 0), about(undefined, 0), ""},
	} {
		if got := Judge(c.rcg, c.osr); got != c.want {
			t.Errorf("RCG %v and OSR %v are %q, want %q", c.rcg, c.osr, got, c.want)
		}
	}
}

func TestPopulationsGetTheirVerdicts(t *testing.T) {
	for want, generator := range map[Verdict]population{NearHuman: realPeople, Contraction: {0, 0.3}, OffSupport: {1.5, 1}} {
		for seed := range 3 {
			rng := seeded(seed)
			var rcg, osr []CellEstimate
			for range 5 {
				r := NewReference(attitudes, as(realPeople.sample(rng, 200)), int64(seed), "all", 100, 10)
				got := r.Score(one(generator.sample(rng, 100)), usual).Coverage[0]
				rcg, osr = append(rcg, CellEstimate{Estimate: got.RCG}), append(osr, CellEstimate{Estimate: got.OSR})
			}
			if got := Judge(rangeOf(rcg...), rangeOf(osr...)); got != want {
				t.Errorf("%+v, seed %d: RCG %.3f and OSR %.3f are %s, want %s", generator, seed, rangeOf(rcg...), rangeOf(osr...), got, want)
			}
		}
	}
}

func rangeOf(cells ...CellEstimate) (r Range) {
	r.Value, r.Low, r.High, _ = Interval(cells)
	return r
}

func TestWorthInterpolatesOnTheLogarithm(t *testing.T) {
	sizes, rcgs := []int{5, 10, 40, 100}, []float64{1.4, 1.3, 1.1, 1}
	for rcg, want := range map[float64]float64{1.2: 20, 1.3: 10, 1.5: 5, 0.9: 100, undefined: undefined} {
		near(t, "worth", Worth(rcg, sizes, rcgs), want, 1e-9)
	}
}

func TestOtherPeopleAreWorthTheirNumber(t *testing.T) {
	rng, others := seeded(1), usual
	others.Others = true
	r := NewReference(attitudes, as(realPeople.sample(rng, 2000)), 1, "all", 100, 200)
	curve := r.Score(r.Others(), others).Coverage[0]
	near(t, "the curve's end", curve.Fewer[len(curve.Fewer)-1], curve.RCG.Value, 1e-12)
	for _, people := range []int{15, 40} {
		panel := usual
		panel.Take = people
		rcg := r.Score(one(realPeople.sample(rng, 2000)), panel).Coverage[0].RCG.Value
		near(t, "worth over their number", Worth(rcg, WorthSizes(100), curve.Fewer)/float64(people), 1, 0.2)
	}
}
