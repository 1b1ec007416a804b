// Package runner runs a study in six steps: load, needs, consent, buy, compute and publish.
package runner

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"sync"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/plugins/host"
	"example.com/canvass/runner/dataset"
	"example.com/canvass/runner/graph"
	"example.com/canvass/runner/jobs"
	"example.com/canvass/runner/ledger"
	"example.com/canvass/spec"
)

// Stages lists those of the jobs, in order.
var Stages = []string{dataset.Load, dataset.Cells, jobs.Generate, jobs.Score, jobs.Summarize, jobs.Report}

// Options are a command's choices. An empty folder means the study's own.
type Options struct {
	Path                string
	Replies, Cache, Out string
	Pilot               int // cells of each survey; 0: all

	Shard       Shard
	Account     string // a file that keeps what is spent, so that the budget holds over restarts
	Offline     bool
	KeepGoing   bool
	SkipFailing bool
	Budget      *float64 // US dollars

	// Confirm asks whether to carry out a plan that needs a budget and has none, spending at most usd.
	// Nil: there is nobody to ask.
	Confirm func(plan *Plan, usd float64) bool

	// Cautions returns what to know of a model's server before buying from it. It may be nil.
	Cautions func(m *spec.Model, logprobs bool) []string

	Version string
	Bundled []host.Bundled
	Events  Events
}

// Events tell of work as it happens. They come from any goroutine.
type Events interface {
	Note(text string)

	// Begin starts a stretch of work, and ends the one before. Advance counts towards its total.
	Begin(what string, total int)
	Advance(done int)
	End()
}

// A runner holds one study for one command.
type runner struct {
	Options
	*jobs.Builder
	chosen []*jobs.Experiment
}

// executableFingerprint is taken once, while the CUE is evaluated.
var executableFingerprint = sync.OnceValues(func() ([16]byte, error) {
	path, err := os.Executable()
	if err != nil {
		return [16]byte{}, err
	}
	return dataset.Fingerprint(path)
})

// open reads a study's CUE files, and none of its data.
func open(options Options) (*runner, error) {
	go executableFingerprint() //nolint:errcheck // the call below has its error
	study, err := spec.Load(options.Path)
	executable, unread := executableFingerprint()
	if err != nil || unread != nil {
		return nil, errors.Join(err, unread)
	}
	replies, err := ledger.Open(cmp.Or(options.Replies, study.Path(ledger.Folder)))
	if err != nil {
		return nil, err
	}
	for _, note := range study.Notes {
		options.Events.Note(note)
	}
	cache := graph.Open(cmp.Or(options.Cache, study.Path(".cache")), executable)
	plugins := &host.Host{Bundled: options.Bundled, Note: options.Events.Note}
	return &runner{Options: options, Builder: jobs.NewBuilder(study, cache, replies, plugins, options.Version)}, nil
}

func (r *runner) close() {
	r.Host.Close()
	r.Graph.Close()
}

// load reads the data of the chosen experiments, and expands them into jobs.
func (r *runner) load(ctx context.Context) error {
	var surveys []*spec.Survey
	chosen := slices.DeleteFunc(slices.Clone(r.Study.Experiments), func(e *spec.Experiment) bool { return !e.Chosen })
	for _, s := range r.Study.Surveys {
		if slices.ContainsFunc(chosen, func(e *spec.Experiment) bool { return slices.Contains(e.Surveys, s) }) {
			surveys = append(surveys, s)
		}
	}
	loaded, err := r.Data.Surveys(ctx, surveys)
	if err != nil {
		return err
	}
	for _, s := range loaded {
		for _, note := range s.Notes() {
			r.Events.Note("Survey " + s.Name + ": " + note + ".")
		}
		for _, e := range s.Unestimated {
			r.Events.Note(e.At.Mistake("%s", e.Message).Error())
		}
	}
	var mistakes []error
	for _, declared := range chosen {
		e, err := r.Experiment(ctx, declared, r.Pilot)
		r.chosen, mistakes = append(r.chosen, e), append(mistakes, err)
	}
	return mistake.Join(mistakes...)
}

// targets returns all that the chosen experiments need.
func (r *runner) targets() (targets []*graph.Node) {
	for _, e := range r.chosen {
		targets = append(targets, e.Targets...)
	}
	return targets
}

// compute runs the targets and what they need, and tells how far it has come.
func (r *runner) compute(ctx context.Context, what string, targets []*graph.Node) {
	r.Graph.Check(targets...)
	if waiting := len(slices.DeleteFunc(graph.Jobs(targets...), (*graph.Node).Done)); waiting > 0 {
		r.Events.Begin(what, waiting)
		defer r.Events.End()
	}
	r.Graph.Run(ctx, func() { r.Events.Advance(1) }, targets...)
}
