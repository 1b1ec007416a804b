package main

import (
	"context"
	"math"
	"math/rand/v2"
	"os"
	"slices"

	"example.com/canvass/results/metric"
	"example.com/canvass/runner/dataset"
	"example.com/canvass/runner/graph"
	"example.com/canvass/spec"
	"example.com/canvass/spec/survey"
)

// A population is a real survey, from which smaller ones are drawn. They are drawn without replacement, since
// a person's duplicate would be their nearest neighbour.
type population struct {
	people, panel *survey.Data
	minAnswers    int
}

func load(dir string) (*population, error) {
	study, err := spec.Load(dir)
	if err != nil {
		return nil, err
	}
	cache, err := os.MkdirTemp("", "coverage")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(cache)
	g := graph.Open(cache, [16]byte{})
	defer g.Close()
	surveys, err := dataset.NewLoader(study, g).Surveys(context.Background(), study.Surveys)
	if err != nil {
		return nil, err
	}
	p := &population{people: surveys[0].Data, minAnswers: surveys[0].MinAnswers}
	for _, panel := range surveys[0].PanelData {
		p.panel, err = panel.Value(context.Background())
	}
	return p, err
}

func pick(from *survey.Data, rows []int) *survey.Data {
	return &survey.Data{Respondents: from.Pick(rows), Scales: from.Scales, Attributes: from.Attributes, Traits: from.Traits.Pick(rows)}
}

// sample returns n people and a panel of as many. Where the study has no panel, it is other people, with
// a third of their answers changed to the commonest.
func (p *population) sample(random *rand.Rand, n int) (people, panel *survey.Data) {
	order := random.Perm(p.people.Len())
	people = pick(p.people, order[:n])
	if p.panel != nil {
		return people, pick(p.panel, random.Perm(p.panel.Len())[:n])
	}
	panel = pick(p.people, order[n:2*n])
	for q, shares := range metric.Shares(p.people.Scales, p.people.Respondents) {
		for i := range n {
			if random.IntN(3) == 0 {
				panel.Row(i)[q] = int16(slices.Index(shares, slices.Max(shares)))
			}
		}
	}
	return people, panel
}

// weigh gives weights as uneven as a real poll's: their design effect is about 1.6.
func weigh(random *rand.Rand, data *survey.Data) {
	data.Weights = make([]float64, data.Len())
	for i := range data.Weights {
		data.Weights[i] = math.Exp(0.7 * random.NormFloat64())
	}
}
