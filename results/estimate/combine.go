package estimate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Samples are what a combined estimate rests on.
type Samples struct {
	People   []Case
	Twins    []Case // of the first of those, in the same order. The rest of them have none, and still count
	Others   []Case // twins of people who were not surveyed
	Logistic bool
}

// Tune returns the λ of PPI++ (Angelopoulos et al., arXiv:2311.01453): the weight of the twins, from 0 to 1, that
// makes the coefficients' variances least in sum.
func (s Samples) Tune() (float64, error) {
	all := slices.Concat(s.Twins, s.Others)
	if !slices.ContainsFunc(all, func(c Case) bool { return c.Y != all[0].Y }) {
		return 0, nil
	}
	link := linkOf(s.Logistic)
	coefficients, inverse, err := solve(link, part{s.People, 1, 1})
	if err != nil {
		return 0, err
	}
	// Each sample's weights get a mean of 1, so that the twins of both count alike.
	for _, own := range [][]Case{all[:len(s.Twins)], all[len(s.Twins):]} {
		mean := totalWeight(own) / float64(len(own))
		for i := range own {
			own[i].W /= mean
		}
	}
	people, twins := influences(link, s.People, coefficients, inverse), influences(link, s.Twins, coefficients, inverse)
	covariance, variance := 0.0, 0.0
	for i := range twins {
		covariance += floats.Dot(people[i], twins[i])
	}
	for _, own := range influences(link, all, coefficients, inverse) {
		variance += floats.Dot(own, own)
	}
	variance *= effective(all) * (1/effective(s.Twins) + 1/effective(s.Others))
	if variance < 1e-20 {
		return 0, nil
	}
	return min(max(covariance/variance, 0), 1), nil
}

// Combine solves mean(g - λĝ) over the people + λ mean(ĝ) over the others = 0, where g is the score x(μ - y) and ĝ
// that of a twin. Its expectation is the people's own whatever the twins say, so they can only change its variance.
// Tuning λ costs a degree of freedom.
func (s Samples) Combine(lambda float64) (*Fit, error) {
	if lambda == 0 {
		return Regress(s.People, s.Logistic)
	}
	link := linkOf(s.Logistic)
	coefficients, inverse, err := solve(link, part{s.People, 1, 1}, part{s.Twins, -lambda, -lambda}, part{s.Others, lambda, lambda})
	if err != nil {
		return nil, err
	}
	f, factor := &Fit{Values: coefficients, Freedoms: freedoms(s.People, inverse, 1)}, smallSample(s.People, 1)
	people, others := influences(link, s.People, coefficients, inverse), influences(link, s.Others, coefficients, inverse)
	for i, twin := range influences(link, s.Twins, coefficients, inverse) {
		floats.AddScaled(people[i], -lambda, twin)
	}
	for _, own := range people {
		floats.Scale(factor, own)
	}
	factor = lambda * math.Sqrt(1/(1-1/effective(s.Others)))
	for _, own := range others {
		floats.Scale(factor, own)
	}
	f.Errors = errorsOf(people, others)
	return f, nil
}
