package jobs

import (
	"cmp"
	"context"
	"slices"

	"example.com/canvass/results/effect"
	"example.com/canvass/results/estimate"
	"example.com/canvass/results/paired"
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
	Scores     []graph.Job[scored]          // arm by arm, cell by cell
	Pilots     []graph.Job[scored]          // the same, of the arms that are calibrated to one
	Structures []graph.Job[structure]       // for each arm
	Unscored   []graph.Job[Generated]       // arm by arm
	Paired     []graph.Job[paired.Scores]   // for each arm, or absent
	Effects    []graph.Job[[]effect.Effect] // for each arm, or absent
	Estimates  []graph.Job[[]estimate.Row]  // for each arm, or absent
	Guesses    []graph.Job[[]summary.Guess] // for each of Surveys, or absent
	Surveys    []string                     `json:"surveys"`
	Name       string                       `json:"name"`
	Pilot      int                          `json:"pilot"`
	Arms       []armLayout                  `json:"arms"`
}

type armLayout struct {
	Design     summary.Design
	Percentile int // its place among those that were scored
	Cells      []cellLayout
	Unscored   int
}

type cellLayout struct {
	Cell   Cell
	Chance float64
}

func (arm *Arm) layout() armLayout {
	layout := armLayout{Design: arm.design, Unscored: len(arm.unscored), Percentile: slices.Index(arm.percentiles(), arm.Settings.Percentile)}
	for _, cell := range arm.Cells {
		layout.Cells = append(layout.Cells, cellLayout{cell, cell.Chance})
	}
	return layout
}

func (e *Experiment) addSummary() graph.Job[summarized] {
	work := summarizeWork{Name: e.Name, Pilot: e.Pilot}
	for _, arm := range e.Arms {
		work.Estimates = append(work.Estimates, e.addEstimates(arm)) // first, as it may add to the arm's note
		work.Arms, work.Scores = append(work.Arms, arm.layout()), append(work.Scores, arm.scores...)
		work.Pilots = append(work.Pilots, arm.pilots...)
		work.Structures = append(work.Structures, e.addStructure(arm))
		work.Unscored, work.Paired, work.Effects = append(work.Unscored, arm.unscored...), append(work.Paired, e.addPaired(arm)), append(work.Effects, e.addEffects(arm))
	}
	for _, s := range e.surveys {
		work.Surveys, work.Guesses = append(work.Surveys, s.Name), append(work.Guesses, e.addGuessScores(s))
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
	pilots, err := graph.Values(ctx, w.Pilots)
	if err != nil {
		return nil, err
	}
	unscored, err := graph.Values(ctx, w.Unscored)
	if err != nil {
		return nil, err
	}
	for i, layout := range w.Arms {
		s := structures[i]
		arm := &summary.Arm{Design: layout.Design, Structure: s.Score, StructureFloor: s.Floor, StructureCells: s.Cells}
		for _, cell := range layout.Cells {
			arm.Cells = append(arm.Cells, scores[0].in(cell, layout.Percentile))
			out.Usage[i].Add(scores[0].Usage)
			if scores = scores[1:]; arm.HasPilot() {
				arm.Cells[len(arm.Cells)-1].Pilot, pilots = pilots[0].Coverage[layout.Percentile].RCG, pilots[1:]
			}
		}
		for _, generated := range unscored[:layout.Unscored] {
			out.Usage[i].Add(generated.Usage)
		}
		out.Arms, unscored = append(out.Arms, arm), unscored[layout.Unscored:]
		if err := cmp.Or(readInto(ctx, &arm.Paired, w.Paired[i]), readInto(ctx, &arm.Effects, w.Effects[i]), readInto(ctx, &arm.Estimates, w.Estimates[i])); err != nil {
			return nil, err
		}
		if usage := out.Usage[i]; usage.Replies > 0 {
			arm.Unusable, arm.Retried = float64(usage.Unusable())/float64(usage.Answers()), float64(usage.Retried)/float64(usage.Answers())
			arm.OffChoice = usage.OffChoice / float64(max(usage.Weighed, 1))
		}
	}
	out.Guesses = map[string][]summary.Guess{}
	for i, name := range w.Surveys {
		var guesses []summary.Guess
		if err := readInto(ctx, &guesses, w.Guesses[i]); err != nil {
			return nil, err
		}
		out.Guesses[name] = guesses
	}
	summary.Summarize(&out.Experiment)
	for i, arm := range out.Arms {
		arm.Caveats = append(arm.Caveats, out.replyCaveats(i)...)
	}
	return out, nil
}

func (s *scored) in(cell cellLayout, percentile int) summary.Cell {
	return summary.Cell{
		Name: cell.Cell.name, Depth: cell.Cell.Depth(), Chance: cell.Chance, People: s.People, Effective: s.Effective,
		Coverage: s.Coverage[percentile], JSD: s.JSD, Alignment: s.Alignment, Missing: s.Missing, Unreadable: s.Unreadable, Copied: s.Copied,
		HumanMissing: s.HumanMissing, HumanCopied: s.HumanCopied, LeftOut: s.LeftOut, Fitted: s.Fitted, Filled: s.Filled,
	}
}
