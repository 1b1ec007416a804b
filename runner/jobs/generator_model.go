package jobs

import (
	"context"

	"example.com/canvass/runner/graph"
	"example.com/canvass/runner/interview"
	"example.com/canvass/runner/purchase"
	"example.com/canvass/spec"
	"example.com/canvass/spec/survey"
)

// A model's respondents are replayed from its stored replies.
type model struct {
	*Builder
	arm    *Arm
	design graph.Job[interview.Design]
}

func newModel(ctx context.Context, e *Experiment, arm *Arm) (generator, error) {
	b := e.Builder
	if !b.hasPersonas[arm.Survey] {
		if err := interview.CheckPersonas(arm.Survey.Survey); err != nil {
			return nil, err
		}
		b.hasPersonas[arm.Survey] = true
	}
	design, err := interview.NewDesign(b.Study, arm.Survey.Survey, arm.Arm)
	if err != nil {
		return nil, err
	}
	// Arms that put the same prompts share one script.
	g := model{b, arm, graph.Constant(b.Graph, design)}
	if b.scripts[g.design] == nil {
		b.scripts[g.design] = interview.New(*design)
	}
	arm.design.Note, arm.design.Retries, arm.design.Logprobs = arm.Model.Note, arm.Model.Retry.Times > 0, arm.Settings.Elicitation == spec.Logprobs
	if tokens := b.scripts[g.design].MeanReplyTokens(); design.PageSize > 0 && tokens > float64(arm.Model.MaxTokens) {
		return nil, arm.Model.At.Mistake("model %s (arm %s): the reply to a page takes about %.0f tokens, and maxTokens is %d; raise that, or lower questionsPerCall",
			arm.Generator, arm.Name, tokens, arm.Model.MaxTokens)
	}
	if arm.Settings.MakesTwins() {
		return newTwins(ctx, e, g)
	}
	return g, nil
}

func (g model) lacks(cell Cell) string                { return lacksPeople(cell, g.arm.Settings.Humans) }
func (model) everyone() (none graph.Job[survey.Data]) { return none }
func (model) matched() bool                           { return false }
func (model) byCell() bool                            { return true }

func (g model) order() *purchase.Order {
	order := &purchase.Order{
		Name: g.arm.Generator, Survey: g.arm.Survey.Survey, Model: g.arm.Model, Script: g.scripts[g.design], Seed: g.Study.Seed,
		Replicate: g.arm.Settings.Replicate, Respondents: g.arm.Settings.Respondents,
	}
	if tier := g.arm.Varied["tier"]; tier != "" {
		order.Name += " (" + tier + ")"
	}
	return order
}

func (g model) generate(cell Cell, options graph.Options, score *scoreWork) {
	order := g.order()
	order.Cell = cell.Cell
	score.Respondents = g.addReplay(options, replayWork{Interview: g.design}, order)
}
