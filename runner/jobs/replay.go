package jobs

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"example.com/canvass/results/report"
	"example.com/canvass/runner/graph"
	"example.com/canvass/runner/interview"
	"example.com/canvass/runner/ledger"
	"example.com/canvass/runner/purchase"
	"example.com/canvass/spec"
	"example.com/canvass/spec/survey"
)

// A Replay is the job that reads one model's interviews in one cell, or its twins'.
type Replay struct {
	graph.Job[Generated]
	Parts []purchase.Part // with no files listed

	work replayWork
}

// replayWork's key holds the names of its blocks' files, which are hashes of their bytes. So merging,
// deleting or swapping replies can never leave a stale number.
type replayWork struct {
	Interview graph.Job[interview.Design]
	Twins     graph.Job[survey.Data]      // their people, if it is not of a cell
	Replies   []graph.Job[ledger.Listing] // for each part
	spec.Source
	Seed        int64  `json:"seed"`
	Cell        string `json:"cell"`
	Replicate   int    `json:"replicate"`
	Respondents int    `json:"respondents"`

	parts []purchase.Part
}

type listWork struct{ Dir string }

func (w listWork) Run(context.Context) (*ledger.Listing, error) {
	listing, err := ledger.List(w.Dir)
	return &listing, err
}

// addReplay completes work that has its jobs.
func (b *Builder) addReplay(options graph.Options, work replayWork, order *purchase.Order) graph.Job[Generated] {
	work.Source, work.Seed, work.Cell = order.Model.Source, order.Seed, order.Cell.Name()
	work.Replicate, work.Respondents, work.parts = order.Replicate, order.Respondents, order.Parts(b.Ledger)
	for _, part := range work.parts {
		if b.listings[part.Block.Dir].Node == nil {
			b.listings[part.Block.Dir] = graph.Observe(b.Graph, listWork{part.Block.Dir})
		}
		work.Replies = append(work.Replies, b.listings[part.Block.Dir])
	}
	job := graph.Add(b.Graph, options, work)
	if b.replays[job.Node] == nil {
		b.replays[job.Node] = &Replay{job, work.parts, work}
	}
	return job
}

// ReplayOf returns the replay that a job is, or nil.
func (b *Builder) ReplayOf(job *graph.Node) *Replay { return b.replays[job] }

// Listings returns what was last seen in each block that a job has looked at, by folder.
func (b *Builder) Listings(ctx context.Context) map[string]*ledger.Listing {
	all := map[string]*ledger.Listing{}
	for dir, job := range b.listings {
		if job.Done() {
			all[dir], _ = job.Value(ctx)
		}
	}
	return all
}

// Listed returns the parts with their files. The job must have been checked.
func (r *Replay) Listed(ctx context.Context) ([]purchase.Part, error) { return r.work.listed(ctx) }

func (w replayWork) listed(ctx context.Context) ([]purchase.Part, error) {
	parts := slices.Clone(w.parts)
	listings, err := graph.Values(ctx, w.Replies)
	for i, listing := range listings {
		parts[i].Listing = *listing
	}
	return parts, err
}

// Keep stores a complete replay as the job's result, so that its files are not read twice.
func (r *Replay) Keep(replayed *purchase.Replayed) error { return r.Job.Keep(generatedFrom(replayed)) }

func generatedFrom(replayed *purchase.Replayed) *Generated {
	return &Generated{[]survey.Respondents{replayed.Respondents}, replayed.Unusable, Origin{Usage: replayed.Usage, Skipped: replayed.Skipped}}
}

// ErrRepliesMissing is the error of a replay that is run before all its replies are stored.
var ErrRepliesMissing = errors.New("some replies are not stored")

func (w replayWork) Run(ctx context.Context) (*Generated, error) {
	parts, err := w.listed(ctx)
	if err != nil {
		return nil, err
	}
	replayed, err := purchase.Replay(ctx, parts)
	if err != nil || replayed.Missing > 0 {
		return nil, cmp.Or(err, ErrRepliesMissing)
	}
	return generatedFrom(replayed), nil
}

// exchangesWork reads examples from the first block of a replay.
type exchangesWork struct {
	Respondents graph.Job[Generated] // so that it waits until every reply is stored
	Replies     graph.Job[ledger.Listing]
	Interview   graph.Job[interview.Design]

	replay replayWork
}

func (r *Replay) addExchanges(g *graph.Graph) graph.Job[[]report.Exchange] {
	return graph.Add(g, graph.Options{Stage: Report}, exchangesWork{r.Job, r.work.Replies[0], r.work.Interview, r.work})
}

func (w exchangesWork) Run(ctx context.Context) (*[]report.Exchange, error) {
	parts, err := w.replay.listed(ctx)
	if err != nil {
		return nil, err
	}
	found, err := purchase.Exchanges(parts[0])
	var exchanges []report.Exchange
	for _, e := range found {
		exchanges = append(exchanges, report.Exchange{Cell: w.replay.Cell, Respondent: e.Respondent, Prompt: e.System + e.Prompt, Reply: e.Reply, Outcome: e.Outcome.String()})
	}
	return &exchanges, err
}
