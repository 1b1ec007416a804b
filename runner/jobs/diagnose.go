package jobs

import (
	"context"
	"slices"

	"example.com/canvass/internal/chance"
	"example.com/canvass/results/diagnosis"
	"example.com/canvass/results/metric"
	"example.com/canvass/results/report"
	"example.com/canvass/runner/dataset"
	"example.com/canvass/runner/graph"
	"example.com/canvass/spec/survey"
)

// diagnoseWork diagnoses a survey's main arms, in a sample of its cells and their first draws.
type diagnoseWork struct {
	People      graph.Job[survey.Data]
	Respondents []graph.Job[Generated]
	Seed        int64
	Humans      int
	Draws       int
	Percentile  float64
	Cells       []Cell // the largest first
	Arms        []diagnosedArm
}

type diagnosedArm struct {
	Generator   string
	Scoring     metric.Scoring
	Respondents map[string]int // places among those of the work, by cell
}

func (e *Experiment) addDiagnosis(s *dataset.Survey) graph.Job[report.Diagnoses] {
	settings := e.Study.Settings
	work := diagnoseWork{
		People: s.People, Seed: e.Study.Seed, Humans: settings.Humans, Draws: min(settings.Draws, diagnosis.MaxDraws), Percentile: settings.Percentile,
	}
	large := e.cellsOfAtLeast(s, settings.Humans)
	sample := survey.ByName(survey.Spread(survey.InDrawnOrder(e.Study.Seed, large), diagnosis.MaxCells))
	slices.SortStableFunc(sample, func(a, b survey.Cell) int { return b.People - a.People })
	for _, cell := range sample {
		work.Cells = append(work.Cells, Cell{cell, cell.Name()})
	}
	options := graph.Options{Stage: Summarize}
	for _, arm := range e.Arms {
		if arm.Survey != s || arm.design.IsReference() {
			continue
		}
		own := diagnosedArm{Generator: arm.Generator, Respondents: map[string]int{}}
		for i, cell := range arm.Cells {
			if slices.ContainsFunc(sample, cell.Equal) {
				own.Scoring, own.Respondents[cell.name] = arm.scorings[i].Scoring, len(work.Respondents)
				work.Respondents = append(work.Respondents, arm.Generated[i])
			}
		}
		work.Arms, options.Bytes = append(work.Arms, own), max(options.Bytes, arm.answerBytes())
	}
	return graph.Add(e.Graph, options, work)
}

func (w diagnoseWork) Run(ctx context.Context) (*report.Diagnoses, error) {
	data, err := w.People.Value(ctx)
	if err != nil {
		return nil, err
	}
	out := &report.Diagnoses{Cells: len(w.Cells), Draws: w.Draws, Of: map[string]diagnosis.Diagnosis{}}
	found, mapKey := make([][]diagnosis.Diagnosis, len(w.Arms)), chance.New(w.Seed, "map")
	for place, named := range w.Cells {
		cell := diagnosis.NewCell(metric.NewReference(data.Scales, data.In(named.Cell), w.Seed, named.name, w.Humans, w.Draws))
		var mapped []survey.Answers
		for i, arm := range w.Arms {
			job, scored := arm.Respondents[named.name]
			if !scored {
				continue
			}
			respondents, err := w.Respondents[job].Value(ctx)
			if err != nil {
				return nil, err
			}
			found[i] = append(found[i], cell.Diagnose(respondents.Sets, arm.Scoring, w.Percentile))
			if place == 0 {
				first := cell.Generated(cell.Prepare(respondents.Sets[0], arm.Scoring).Compared, 0, arm.Scoring)
				out.Mapped, mapped = append(out.Mapped, arm.Generator), append(mapped, diagnosis.ToPlace(first, mapKey))
			}
		}
		if place == 0 {
			out.MapCell, out.Map = named.name, cell.NewMap(mapped, mapKey)
		}
	}
	for i, arm := range w.Arms {
		out.Of[arm.Generator] = diagnosis.Average(found[i])
	}
	return out, nil
}
