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
	People     int
	Unreadable metric.Estimate
}

type scoreWork struct {
	Draws       graph.Job[metric.Reference]
	Respondents graph.Job[Generated]
	metric.Scoring
	Everyone bool `json:"everyone,omitempty"` // only that cell's answer shares are kept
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
	out := &scored{Score: reference.Score(respondents.Sets, w.Scoring), Origin: respondents.Origin, People: reference.People.Len()}
	if respondents.Unusable != nil {
		out.Unreadable = reference.MeanOf(respondents.Sets[0], respondents.Unusable)
	}
	if !w.Everyone {
		out.Shares = nil
	}
	return out, nil
}
