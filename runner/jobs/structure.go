package jobs

import (
	"context"
	"math"
	"slices"

	"example.com/canvass/internal/chance"
	"example.com/canvass/results/metric"
	"example.com/canvass/runner/dataset"
	"example.com/canvass/runner/graph"
	"example.com/canvass/spec/survey"
)

func (e *Experiment) addStructure(arm *Arm) graph.Job[structure] {
	options := graph.Options{Stage: Summarize}
	if arm.design.IsReference() {
		// Over the cells that the generators are scored in, though the reference itself needs larger ones.
		return graph.Add(e.Graph, options, ceilingWork{arm.Survey.People, e.cellsOfAtLeast(arm.Survey, arm.Settings.Humans), e.Study.Seed})
	}
	work := structureWork{Scores: arm.scores, Seed: e.Study.Seed}
	for _, cell := range arm.Cells {
		work.Cells = append(work.Cells, cell.name)
	}
	return graph.Add(e.Graph, options, work)
}

func (e *Experiment) cellsOfAtLeast(s *dataset.Survey, people int) []survey.Cell {
	return slices.DeleteFunc(slices.Clone(e.Cells[s.Name]), func(cell survey.Cell) bool { return cell.People < people })
}

type structure struct {
	Score, Floor float64
	Cells        int
}

type structureWork struct {
	Scores []graph.Job[scored]
	Cells  []string
	Seed   int64 `json:"seed"`
}

func (w structureWork) Run(ctx context.Context) (*structure, error) {
	scores, err := graph.Values(ctx, w.Scores)
	if err != nil {
		return nil, err
	}
	var human, generated [][]float64
	for _, score := range scores {
		human, generated = append(human, score.HumanMeans), append(generated, score.Means)
	}
	floor := metric.StructureFloor(human, generated, chance.Names(w.Cells), chance.New(w.Seed, "floor"))
	return &structure{metric.Structure(human, generated), floor, len(scores)}, nil
}

type ceilingWork struct {
	People graph.Job[survey.Data]
	Cells  []survey.Cell `json:"cells"`
	Seed   int64         `json:"seed"`
}

func (w ceilingWork) Run(ctx context.Context) (*structure, error) {
	data, err := w.People.Value(ctx)
	if err != nil {
		return nil, err
	}
	return &structure{metric.StructureCeiling(data, w.Cells, chance.New(w.Seed, "ceiling")), math.NaN(), len(w.Cells)}, nil
}
