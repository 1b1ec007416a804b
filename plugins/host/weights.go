package host

import (
	"context"

	"example.com/canvass/internal/chance"
	"example.com/canvass/plugins/sdk/wire"
)

// People are those to whom a baseline is fitted.
type People struct {
	Answers []int16   // whole people, one after another
	Weights []float64 // on any scale; nil: all equal
}

// relativeWeights average 1.
func (p People) relativeWeights() (relative []float64) {
	total := 0.0
	for _, weight := range p.Weights {
		total += weight
	}
	for _, weight := range p.Weights {
		relative = append(relative, weight/total*float64(len(p.Weights)))
	}
	return relative
}

// resampled returns as many people, each as often as their relative weight, rounded up or down (systematic sampling).
func (p People) resampled(key chance.Key) (out People) {
	width, due := len(p.Answers)/len(p.Weights), key.Float()
	for i, weight := range p.relativeWeights() {
		for due += weight; due >= 1; due-- {
			out.Answers = append(out.Answers, p.Answers[i*width:][:width]...)
		}
	}
	return out
}

// generateByWeight gives resampled people to a plugin that does not say that it heeds weights.
func (p Baseline) generateByWeight(ctx context.Context, task *wire.BaselineTask, people People) (Sample, error) {
	sample, err := p.Generate(ctx, task, people)
	if err != nil || people.Weights == nil || sample.Weighted {
		return sample, err
	}
	return p.Generate(ctx, task, people.resampled(chance.New(int64(task.Seed), "resample")))
}
