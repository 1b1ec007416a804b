// Package jobs turns a study's experiments into the jobs of a graph. Every job is a pure function of what
// it hashes. Buying is not one: a model's job only replays the replies that are stored.
package jobs

import (
	"example.com/canvass/plugins/host"
	"example.com/canvass/runner/dataset"
	"example.com/canvass/runner/graph"
	"example.com/canvass/runner/interview"
	"example.com/canvass/runner/ledger"
	"example.com/canvass/spec"
)

// The stages after those of package dataset, in order.
const (
	Generate  = "generate"
	Score     = "score"
	Summarize = "summarize"
	Report    = "report"
)

// A Builder adds one study's jobs to a graph, each experiment when it is first wanted.
type Builder struct {
	Study   *spec.Study
	Graph   *graph.Graph
	Data    *dataset.Loader
	Ledger  *ledger.Ledger
	Host    *host.Host
	Version string

	experiments map[variant]*Experiment
	scripts     map[graph.Job[interview.Design]]*interview.Script
	replays     map[*graph.Node]*Replay
	listings    map[string]graph.Job[ledger.Listing] // by folder
	hasPersonas map[*dataset.Survey]bool
}

type variant struct {
	*spec.Experiment
	pilot int
}

// NewBuilder returns one that has added nothing yet.
func NewBuilder(study *spec.Study, g *graph.Graph, l *ledger.Ledger, h *host.Host, version string) *Builder {
	return &Builder{
		study, g, dataset.NewLoader(study, g), l, h, version,
		map[variant]*Experiment{}, map[graph.Job[interview.Design]]*interview.Script{}, map[*graph.Node]*Replay{}, map[string]graph.Job[ledger.Listing]{},
		map[*dataset.Survey]bool{},
	}
}
