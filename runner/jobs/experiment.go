package jobs

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"example.com/canvass/results/metric"
	"example.com/canvass/results/summary"
	"example.com/canvass/runner/dataset"
	"example.com/canvass/runner/graph"
	"example.com/canvass/spec"
	"example.com/canvass/spec/survey"
)

// An Experiment is a declared one as jobs.
type Experiment struct {
	*spec.Experiment
	Pilot   int                      // cells of each survey; 0: all
	Cells   map[string][]survey.Cell // by survey
	Arms    []*Arm
	Report  graph.Job[Reported]
	Targets []*graph.Node // all that it needs

	*Builder
	surveys    []*dataset.Survey
	definition func() ([32]byte, []*graph.Node)
}

// An Arm is the work of one arm in one survey.
type Arm struct {
	*spec.Arm
	Survey    *dataset.Survey
	Cells     []Cell                 // those in which it is scored
	Generated []graph.Job[Generated] // for each of those

	// Its own respondents, if it has any: those of each cell, whether or not that is scored, or else its twins.
	ByCell []CellRespondents
	Twins  graph.Job[survey.Data]

	Unasked string // the follow-ups that its cells keep from a model, in words

	generator
	design   summary.Design
	scores   []graph.Job[scored]
	scorings []scoreWork            // the work of each of those
	pilots   []graph.Job[scored]    // for each of those, if it is calibrated to one: the pilot alone
	unscored []graph.Job[Generated] // whose replies no score counts
}

// CellRespondents are those that were generated for one cell.
type CellRespondents struct {
	Cell
	Job graph.Job[Generated]
}

// A Cell is one that is hashed by its name.
type Cell struct {
	survey.Cell
	name string
}

// MarshalText returns the name.
func (c Cell) MarshalText() ([]byte, error) { return []byte(c.name), nil }

// Experiment returns the jobs of an experiment, or of a pilot on so many of its cells.
func (b *Builder) Experiment(ctx context.Context, declared *spec.Experiment, pilot int) (_ *Experiment, err error) {
	if e := b.experiments[variant{declared, pilot}]; e != nil {
		return e, nil
	}
	e := &Experiment{Experiment: declared, Pilot: pilot, Builder: b}
	if e.surveys, err = b.Data.Surveys(ctx, declared.Surveys); err != nil {
		return nil, err
	}
	if e.Cells, err = b.Data.Cells(ctx, declared, pilot); err != nil {
		return nil, err
	}
	for _, s := range e.surveys {
		if err := e.addSurvey(ctx, s); err != nil {
			return nil, err
		}
		e.Targets = append(e.Targets, s.CellsJob)
	}
	e.Report = e.addReport(ctx)
	e.Targets, e.definition = append(e.Targets, e.Report.Node), sync.OnceValues(e.Report.Definition)
	b.experiments[variant{declared, pilot}] = e
	return e, ctx.Err()
}

// addSurvey adds jobs cell by cell, which is the order in which they run and replies are bought.
func (e *Experiment) addSurvey(ctx context.Context, s *dataset.Survey) error {
	cells := e.Cells[s.Name]
	if len(cells) == 0 {
		return nil
	}
	var arms []*Arm
	for i, declared := range e.Experiment.Arms {
		if !declared.Answers(s.Survey) {
			continue
		}
		arm := &Arm{Arm: &e.Experiment.Arms[i], Survey: s, design: e.designOf(s, declared)}
		var err error
		if arm.generator, err = generators[arm.Kind](ctx, e, arm); err != nil {
			return err
		}
		arm.scorings = make([]scoreWork, 0, len(cells))
		arms = append(arms, arm)
	}
	for _, cell := range cells {
		named := Cell{cell, cell.Name()}
		references := map[[2]int]graph.Job[metric.Reference]{}
		for _, arm := range arms {
			if lack := cmp.Or(arm.lacks(named), lacksPeople(named, arm.Settings.Humans+arm.Settings.PilotPeople)); lack != "" || s.Unchecked() {
				arm.design.Skipped, arm.design.SkipReason = arm.design.Skipped+1, lack
				if arm.byCell() && (s.Unchecked() || s.NeedsEveryone && cell.Depth() == 0) {
					arm.unscored = append(arm.unscored, arm.addRespondents(named, &scoreWork{}))
				}
				continue
			}
			sizes := [2]int{arm.Settings.Humans, arm.Settings.Draws}
			if references[sizes].Node == nil {
				references[sizes] = graph.Derive(e.Graph, referenceWork{s.People, e.Study.Seed, named, sizes[0], sizes[1]})
			}
			e.addCell(arm, named, references[sizes])
		}
	}
	if !s.NeedsEveryone && !slices.ContainsFunc(arms, func(arm *Arm) bool { return arm.Cells != nil || arm.matched() }) {
		largest := slices.MaxFunc(cells, func(a, b survey.Cell) int { return a.People - b.People })
		return s.Cells.At.Mistake("survey %s: a draw takes %d people, and the largest cell of experiment %s (%s) has %d; lower settings.humans, or choose larger cells",
			s.Name, arms[0].Settings.Humans, e.Name, largest.Name(), largest.People)
	}
	for _, arm := range arms {
		if arm.Model != nil {
			arm.noteUnasked()
		}
	}
	e.Arms = append(e.Arms, arms...)
	return nil
}

func (e *Experiment) designOf(s *dataset.Survey, arm spec.Arm) summary.Design {
	design := summary.Design{
		Survey: s.Name, Generator: arm.Generator, Kind: string(arm.Kind), Name: arm.Name, Varied: arm.Varied, Against: arm.Against,
		Masking: arm.Settings.Masking, Calibration: arm.Settings.Calibration, PilotPeople: arm.Settings.PilotPeople, Unchecked: s.Unchecked(),
		Respondents: arm.Settings.Respondents, Humans: arm.Settings.Humans, Draws: arm.Settings.Draws, Percentile: arm.Settings.Percentile,
	}
	if arm.Settings.Fit == spec.HoldOut {
		design.PilotPeople = arm.Settings.FitPeople
	}
	if slices.ContainsFunc(e.Experiment.Arms, func(other spec.Arm) bool { return other.Varied["respondents"] != "" }) {
		others := maps.Clone(arm.Varied)
		delete(others, "respondents")
		design.Curve = spec.ArmName(others)
	}
	return design
}

// Every cell is scored at these, so the usual percentile ablation has nothing to score.
var usualPercentiles = []float64{0.5, 0.75, 0.9, 0.95, 0.99, 1}

func (arm *Arm) percentiles() []float64 {
	if slices.Contains(usualPercentiles, arm.Settings.Percentile) {
		return usualPercentiles
	}
	return []float64{arm.Settings.Percentile}
}

func (e *Experiment) addCell(arm *Arm, cell Cell, reference graph.Job[metric.Reference]) {
	work := scoreWork{Draws: reference, Everyone: cell.Depth() == 0, Scoring: metric.Scoring{
		Percentiles: arm.percentiles(), MinAnswers: arm.Survey.MinAnswers, Masking: arm.Settings.Masking, Calibration: arm.Settings.Calibration,
		Fill: arm.Settings.Gaps == "fill", Pilot: arm.Settings.PilotPeople,
	}}
	arm.Cells, arm.Generated = append(arm.Cells, cell), append(arm.Generated, arm.addRespondents(cell, &work))
	arm.scores, arm.scorings = append(arm.scores, graph.Add(e.Graph, graph.Options{Stage: Score, Names: arm.jobNames(cell, arm.Name), Bytes: arm.answerBytes()}, work)), append(arm.scorings, work)
	if work.Pilot > 0 {
		alone := scoreWork{Draws: reference, Respondents: graph.Derive(e.Graph, humanWork{reference, work.Pilot})}
		alone.Percentiles, alone.MinAnswers = work.Percentiles, work.MinAnswers
		arm.pilots = append(arm.pilots, graph.Add(e.Graph, graph.Options{Stage: Score}, alone))
	}
}

func (arm *Arm) addRespondents(cell Cell, work *scoreWork) graph.Job[Generated] {
	arm.generate(cell, graph.Options{Stage: Generate, Names: arm.jobNames(cell, arm.Name), Bytes: arm.answerBytes()}, work)
	if arm.byCell() {
		arm.ByCell = append(arm.ByCell, CellRespondents{cell, work.Respondents})
	}
	return work.Respondents
}

// answerBytes is about what one cell's respondents take in memory.
func (arm *Arm) answerBytes() int { return 2 * arm.Settings.Respondents * len(arm.Survey.Questions) }

// jobNames have a new arm explained by how it differs from its control.
func (arm *Arm) jobNames(cell Cell, name string) []string {
	start := arm.Survey.Name + "\n" + arm.Generator + "\n" + cell.name + "\n"
	return []string{start + name, start + spec.Main}
}
