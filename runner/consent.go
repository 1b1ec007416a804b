package runner

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/runner/dispatch"
	"example.com/canvass/runner/jobs"
	"example.com/canvass/runner/purchase"
	"example.com/canvass/spec"
)

// inspect starts each plugin that has calls to make, to learn what it honours and where it sends.
func (r *runner) inspect(ctx context.Context, plan *Plan) error {
	if err := mistake.Join(r.CheckBaselines(ctx), r.checkParams(plan), r.checkNesting(plan)); err != nil || r.Offline {
		return err
	}
	var arms []spec.Arm
	for _, e := range r.chosen {
		arms = append(arms, e.Experiment.Arms...)
	}
	if err := purchase.Inspect(ctx, plan.clients, arms); err != nil {
		return err
	}
	for _, c := range plan.clients {
		plan.estimator.LearnCache(c)
		for _, e := range plan.Experiments {
			for _, bought := range e.Purchases {
				if slices.ContainsFunc(c.Needs, func(need purchase.Need) bool { return need.Name == bought.Model }) {
					bought.Local, bought.Routes = c.Local, c.Routes
				}
			}
		}
		// Under a budget near the estimate, such calls would wait for each other.
		estimate := plan.estimate(c)
		if c.Reserved(estimate) > estimate.USD && !estimate.LowerBound && estimate.WorstCall > 10*estimate.USD/float64(estimate.Calls) {
			plan.Notes = append(plan.Notes, fmt.Sprintf("model %s: each call in flight holds about $%.4f of the budget, mostly for maxTokens. "+
				"A lower maxTokens lets more go out at once, and counts as a new setting.", c.Name, estimate.WorstCall))
		}
	}
	plan.price()
	plan.cautions = slices.Concat(r.twinNotes(ctx, plan), r.serverNotes(plan), r.unaskedNotes(plan))
	plan.Notes = append(plan.Notes, plan.cautions...)
	return nil
}

// checkParams refuses to buy with params that are a mistake. They are part of what finds a reply, so a study that has
// all its replies keeps them, and is only warned of a key.
func (r *runner) checkParams(plan *Plan) error {
	var mistakes []error
	for _, c := range plan.clients {
		mistakes = append(mistakes, c.Model.KeyInParams())
		// To remove a param is to buy again, so a model that has begun with it may finish.
		if c.Stored == 0 {
			mistakes = append(mistakes, c.Model.LogprobsInParams(), c.Model.MisspeltParams())
		}
	}
	err := mistake.Join(mistakes...)
	if err == nil && slices.ContainsFunc(r.chosen, func(e *jobs.Experiment) bool {
		return slices.ContainsFunc(e.Experiment.Arms, func(arm spec.Arm) bool { return arm.Model != nil && arm.Model.KeyInParams() != nil })
	}) {
		r.Events.Note("A model's params hold a key, and so do its stored replies. Results hide it. Revoke it before you share the study or its replies.")
	}
	return err
}

// checkNesting refuses to buy while replies lie in the wrong place, since they may be the ones that are missing.
func (r *runner) checkNesting(plan *Plan) error {
	nested := append(r.Ledger.Nested(), r.Ledger.Personal.Nested()...)
	if plan.clients != nil {
		return mistake.Join(nested...)
	}
	for _, err := range nested {
		r.Events.Note(err.Error())
	}
	return nil
}

// consent returns the budget, once each model is ready and the user has agreed to what could cost money.
func (r *runner) consent(ctx context.Context, plan *Plan) (*dispatch.Budget, error) {
	if err := r.inspect(ctx, plan); err != nil || r.Offline {
		return dispatch.NewBudget(0), err
	}
	var mistakes []error
	for _, c := range plan.clients {
		mistakes = append(mistakes, c.Ready(), r.Shard.accepts(c, r.Ledger))
	}
	if err := mistake.Join(mistakes...); err != nil {
		return nil, err
	}
	// Whoever is asked sees the whole plan.
	if r.Budget != nil || r.Confirm == nil || !slices.ContainsFunc(plan.clients, (*purchase.Client).NeedsConsent) {
		for _, note := range plan.cautions {
			r.Events.Note(note)
		}
	}
	if r.Budget != nil {
		return dispatch.NewBudget(dispatch.Dollars(*r.Budget)), nil
	}
	if !slices.ContainsFunc(plan.clients, (*purchase.Client).NeedsConsent) {
		return dispatch.NewBudget(0), nil
	}
	usd := plan.SuggestedBudget()
	if r.Confirm == nil {
		return nil, mistake.New("this run would make %d calls, which may cost money or send a key.\n"+
			"    See them with `canvass plan`, then allow them with --budget %g, or another ceiling in US dollars.", plan.Calls.New, usd)
	}
	if !r.Confirm(plan, usd) {
		return nil, Stopped{errors.New("nothing was called")}
	}
	return dispatch.NewBudget(dispatch.Dollars(usd)), nil
}

// SuggestedBudget leaves room for the estimate's error, and for what the calls in flight hold.
func (p *Plan) SuggestedBudget() float64 {
	usd := 1.5 * p.USD
	for _, c := range p.clients {
		usd += c.Reserved(p.estimate(c))
	}
	if usd >= 100 {
		// As it is printed, so that a user agrees to the very amount.
		return math.Ceil(usd)
	}
	return math.Ceil(usd*100) / 100
}
