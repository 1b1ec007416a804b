package jobs

import (
	"context"
	"slices"
	"strings"

	"example.com/canvass/results/estimate"
	"example.com/canvass/runner/graph"
	"example.com/canvass/spec/survey"
)

type estimatesWork struct {
	People   graph.Job[survey.Data]
	Everyone graph.Job[survey.Data] // absent for the people's own
	Cells    []graph.Job[survey.Data]
	Names    []string // of those
	Models   []estimate.Model

	ByCell, Twins, Unchecked, Drawn bool
}

func (e *Experiment) addEstimates(arm *Arm) (job graph.Job[[]estimate.Row]) {
	s := arm.Survey
	if s.Models == nil {
		return job
	}
	work := estimatesWork{People: s.People, Models: s.Models, ByCell: arm.everyone().Node == nil, Twins: arm.matched(), Unchecked: s.Unchecked()}
	work.Drawn = s.Population.Size > 0
	if !arm.design.IsReference() {
		if work.Everyone = e.addEveryone(arm); work.Everyone.Node == nil {
			return job
		}
	}
	for _, cell := range arm.cellRespondents() {
		if work.ByCell && cell.Depth() == 1 && slices.ContainsFunc(s.Models, func(m estimate.Model) bool { return m.By != nil && m.By.Name == cell.Traits[0].Attribute }) {
			work.Cells, work.Names = append(work.Cells, graph.Derive(e.Graph, cellAsFileWork{s.People, cell.Job})), append(work.Names, cell.name)
		}
	}
	if beyond := estimate.Beyond(s.Models, len(s.Attributes), work.Names); beyond != nil && work.ByCell && arm.design.IsSubject() {
		arm.addNote("no estimate " + strings.Join(beyond, ", ") + ", which takes twins or, for a mean by an attribute, those cells")
	}
	return graph.Add(e.Graph, graph.Options{Stage: Summarize}, work)
}

func (w estimatesWork) Run(ctx context.Context) (*[]estimate.Row, error) {
	people, err := w.People.Value(ctx)
	if err != nil {
		return nil, err
	} else if w.Everyone.Node == nil {
		return new(estimate.OfPeople(w.Models, people)), nil
	}
	files, err := graph.Values(ctx, append(slices.Clip(w.Cells), w.Everyone))
	if err != nil {
		return nil, err
	}
	sample := estimate.Sample{Data: files[len(w.Cells)], Twins: w.Twins, Drawn: w.Drawn}
	if w.ByCell {
		sample.Cells = map[string]*survey.Data{}
	}
	for i, name := range w.Names {
		sample.Cells[name] = files[i]
	}
	if w.Unchecked {
		people = nil
	}
	return new(estimate.OfGenerator(w.Models, people, sample)), nil
}
