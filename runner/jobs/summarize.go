package jobs

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/results/summary"
	"example.com/canvass/runner/graph"
	"example.com/canvass/runner/purchase"
)

// summarized is an experiment's results, and the replies behind each of its arms.
type summarized struct {
	summary.Experiment
	Usage []purchase.Usage
}

type summarizeWork struct {
	Scores     []graph.Job[scored]    // arm by arm, cell by cell
	Structures []graph.Job[structure] // for each arm
	Name       string                 `json:"name"`
	Pilot      int                    `json:"pilot"`
	Seed       int64                  `json:"seed"`
	Arms       []armLayout            `json:"arms"`
}

type armLayout struct {
	Design     summary.Design
	Percentile int // its place among those that were scored
	Cells      []Cell
}

func (arm *Arm) layout() armLayout {
	return armLayout{arm.design, slices.Index(arm.percentiles(), arm.Settings.Percentile), arm.Cells}
}

func (e *Experiment) addSummary() graph.Job[summarized] {
	work := summarizeWork{Name: e.Name, Pilot: e.Pilot, Seed: e.Study.Seed}
	for _, arm := range e.Arms {
		work.Arms, work.Scores = append(work.Arms, arm.layout()), append(work.Scores, arm.scores...)
		work.Structures = append(work.Structures, e.addStructure(arm))
	}
	return graph.Add(e.Graph, graph.Options{Stage: Summarize, Names: []string{e.Name}}, work)
}

func (w summarizeWork) Run(ctx context.Context) (*summarized, error) {
	out := &summarized{Experiment: summary.Experiment{Name: w.Name, Pilot: w.Pilot}, Usage: make([]purchase.Usage, len(w.Arms))}
	structures, err := graph.Values(ctx, w.Structures)
	if err != nil {
		return nil, err
	}
	scores, err := graph.Values(ctx, w.Scores)
	if err != nil {
		return nil, err
	}
	for i, layout := range w.Arms {
		s := structures[i]
		arm := &summary.Arm{Design: layout.Design, Structure: s.Score, StructureFloor: s.Floor, StructureCells: s.Cells}
		for _, cell := range layout.Cells {
			arm.Cells = append(arm.Cells, scores[0].in(cell, layout.Percentile))
			out.Usage[i].Add(scores[0].Usage)
			scores = scores[1:]
		}
		out.Arms = append(out.Arms, arm)
	}
	summary.Summarize(&out.Experiment, w.Seed)
	for i, arm := range out.Arms {
		if served := slices.Sorted(maps.Keys(out.Usage[i].Served)); len(served) > 1 {
			arm.Caveats = append(arm.Caveats, fmt.Sprintf("its replies come from %d served models: %s", len(served), mistake.List(served, 4)))
		}
	}
	return out, nil
}

func (s *scored) in(cell Cell, percentile int) summary.Cell {
	coverage := s.Coverage[percentile]
	return summary.Cell{
		Name: cell.name, AttributeSet: cell.AttributeSet(), Depth: cell.Depth(), People: s.People,
		RCG: coverage.RCG, OSR: coverage.OSR, Undefined: coverage.Undefined, JSD: s.JSD,
		Missing: s.Missing, Unreadable: float64(s.Usage.Unusable()) / float64(s.Usage.Replies()),
		LeftOut: s.LeftOut, Fitted: s.Fitted, Filled: s.Filled,
	}
}
