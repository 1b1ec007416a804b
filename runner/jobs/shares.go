package jobs

import (
	"context"
	"slices"

	"example.com/canvass/results/metric"
	"example.com/canvass/runner/graph"
	"example.com/canvass/spec/survey"
)

// sharesWork finds how everyone answered each question: from a whole file, or from the score of the cell `all`.
type sharesWork struct {
	File  graph.Job[survey.Data]
	Score graph.Job[scored]
}

// addShares returns an absent job for an arm whose respondents are of some cells only.
func (e *Experiment) addShares(arm *Arm) (job graph.Job[[][]float64]) {
	var work sharesWork
	all := slices.IndexFunc(arm.Cells, func(cell Cell) bool { return cell.Depth() == 0 })
	switch {
	case arm.everyone().Node != nil && !arm.Settings.Calibration:
		work.File = arm.everyone()
	case all >= 0:
		work.Score = arm.scores[all]
	default:
		return job
	}
	return graph.Derive(e.Graph, work)
}

func (w sharesWork) Run(ctx context.Context) (*[][]float64, error) {
	if w.File.Node == nil {
		score, err := w.Score.Value(ctx)
		if err != nil {
			return nil, err
		}
		return &score.Shares, nil
	}
	data, err := w.File.Value(ctx)
	if err != nil {
		return nil, err
	}
	return new(metric.Shares(data.Scales, data.Respondents)), nil
}
