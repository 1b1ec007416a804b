package jobs

import (
	"context"

	"example.com/canvass/results/metric"
	"example.com/canvass/runner/graph"
	"example.com/canvass/spec/survey"
)

// referenceWork is the human side of a cell. It is derived, not stored: the jobs of one cell run
// together and share it.
type referenceWork struct {
	People graph.Job[survey.Data]
	Seed   int64
	Cell   Cell
	Humans int
	Draws  int
}

func (w referenceWork) Run(ctx context.Context) (*metric.Reference, error) {
	data, err := w.People.Value(ctx)
	if err != nil {
		return nil, err
	}
	return metric.NewReference(data.Scales, data.In(w.Cell.Cell), w.Seed, w.Cell.name, w.Humans, w.Draws), nil
}

type scored struct {
	metric.Score
	Origin
	People int
}

type scoreWork struct {
	Draws       graph.Job[metric.Reference]
	Respondents graph.Job[Generated]
	metric.Scoring
}

func (w scoreWork) Run(ctx context.Context) (*scored, error) {
	reference, err := w.Draws.Value(ctx)
	if err != nil {
		return nil, err
	}
	respondents, err := w.Respondents.Value(ctx)
	if err != nil {
		return nil, err
	}
	return &scored{reference.Score(respondents.Sets, w.Scoring), respondents.Origin, reference.People.Len()}, nil
}
