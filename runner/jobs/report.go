package jobs

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"example.com/canvass/results/report"
	"example.com/canvass/results/summary"
	"example.com/canvass/runner/dataset"
	"example.com/canvass/runner/graph"
	"example.com/canvass/runner/methods"
	"example.com/canvass/runner/purchase"
	"example.com/canvass/spec"
)

// Reported is an experiment's files, and as much of its results as the terminal and the manifest show.
type Reported struct {
	Files map[string][]byte
	summarized
}

// reportWork makes an experiment's tables, its figures and its section of the page.
type reportWork struct {
	Summary    graph.Job[summarized]
	Diagnoses  []graph.Job[report.Diagnoses]  // for each of Diagnosed
	Calibrated []graph.Job[summary.Row]       // for each arm, or absent
	Exchanges  []graph.Job[[]report.Exchange] // for each arm, or absent
	Shares     []graph.Job[report.Everyone]   // for each arm, or absent
	Diagnosed  []string                       // surveys
	Prices     []*spec.Price                  // for each arm
	Facts      report.Facts
}

func (e *Experiment) addReport(ctx context.Context) graph.Job[Reported] {
	work := reportWork{
		Summary: e.addSummary(), Facts: report.Facts{Version: e.Version, Seed: e.Study.Seed, Surveys: map[string]report.Survey{}},
		Calibrated: make([]graph.Job[summary.Row], len(e.Arms)), Exchanges: make([]graph.Job[[]report.Exchange], len(e.Arms)),
		Prices: make([]*spec.Price, len(e.Arms)),
	}
	for _, arm := range e.Study.Experiments[0].Arms {
		work.Facts.Generators = append(work.Facts.Generators, arm.Generator)
	}
	main := e.Name == spec.Main
	for _, s := range e.surveys {
		if main && !s.Unchecked() {
			work.Diagnosed, work.Diagnoses = append(work.Diagnosed, s.Name), append(work.Diagnoses, e.addDiagnosis(s))
		}
		work.Facts.Surveys[s.Name] = e.factsOf(s)
	}
	if main {
		work.Calibrated = e.addCalibrated(ctx)
	}
	for i, arm := range e.Arms {
		work.Facts.Arms, work.Shares = append(work.Facts.Arms, methods.Generator(*arm.Arm)), append(work.Shares, e.addShares(arm))
		if arm.Model == nil {
			continue
		}
		work.Prices[i] = arm.Model.Price
		// A twin's prompt holds a person's answers, so it is never shown.
		if main && arm.ByCell != nil {
			work.Exchanges[i] = e.replays[arm.ByCell[len(arm.ByCell)-1].Job.Node].addExchanges(e.Graph)
		}
	}
	return graph.Add(e.Graph, graph.Options{Stage: Report, Names: []string{e.Name}}, work)
}

func (e *Experiment) factsOf(s *dataset.Survey) report.Survey {
	facts := report.Survey{Title: s.Title, Questions: s.Questions, Declared: s.Declared, Notes: s.Notes(), Unchecked: s.Unchecked(), Estimates: map[string]report.Estimate{}}
	for _, declared := range s.Estimates {
		facts.Estimates[declared.Name] = report.Estimate{Outcome: declared.Outcome, Meaning: methods.Estimate(declared)}
	}
	for _, mistake := range s.Unestimated {
		facts.Unestimated = append(facts.Unestimated, mistake.Message)
	}
	if s.Data.Weights != nil {
		facts.Weight = s.Weight
	}
	if told := (methods.Survey{Survey: s, Chosen: e.Cells[s.Name]}); e.Name == spec.Main {
		facts.Cells, facts.Methods = told.Chosen, methods.Main(told, e.Experiment.Arms)
	} else {
		facts.Methods = methods.Ablation(told)
	}
	return facts
}

func (w reportWork) Run(ctx context.Context) (*Reported, error) {
	results, err := w.Summary.Value(ctx)
	if err != nil {
		return nil, err
	}
	evidence, err := w.evidence(ctx, results.Usage)
	if err != nil {
		return nil, err
	}
	out := &Reported{summarized: *results}
	if out.Files, err = report.Files(&results.Experiment, &w.Facts, evidence); err != nil {
		return nil, err
	}
	out.Arms = nil
	for _, arm := range results.Arms {
		brief := *arm
		brief.Cells, brief.Depths = nil, nil
		out.Arms = append(out.Arms, &brief)
	}
	return out, nil
}

func (w reportWork) evidence(ctx context.Context, usages []purchase.Usage) (out *report.Evidence, err error) {
	out = &report.Evidence{Diagnoses: map[string]*report.Diagnoses{}, Arms: make([]report.ArmEvidence, len(usages))}
	for i, name := range w.Diagnosed {
		if out.Diagnoses[name], err = w.Diagnoses[i].Value(ctx); err != nil {
			return nil, err
		}
	}
	for i, usage := range usages {
		arm, tokens, usd := &out.Arms[i], usage.Total(), math.NaN()
		if w.Prices[i] != nil {
			usd = usage.USD(w.Prices[i])
		}
		arm.Usage = report.Usage{
			Replies: usage.Replies, Counted: usage.Counted, Input: tokens.Input, Output: tokens.Output, USD: usd, Served: slices.Sorted(maps.Keys(usage.Served)),
		}
		arm.Overpriced = usd > 0 && tokens.Cached > 0 && w.Prices[i].CachedInput == nil
		err = errors.Join(readInto(ctx, &arm.Calibrated, w.Calibrated[i]), readInto(ctx, &arm.Exchanges, w.Exchanges[i]), readInto(ctx, &arm.Everyone, w.Shares[i]))
		if err != nil {
			return nil, err
		}
	}
	return out, nil
}

// readInto does nothing for a job that is absent.
func readInto[T any](ctx context.Context, into *T, job graph.Job[T]) error {
	if job.Node == nil {
		return nil
	}
	value, err := job.Value(ctx)
	if err == nil {
		*into = *value
	}
	return err
}
