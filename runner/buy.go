package runner

import (
	"context"
	"fmt"
	"sync"

	"example.com/canvass/runner/dispatch"
	"example.com/canvass/runner/purchase"
)

// buy returns what was bought, and why models stopped early.
func (r *runner) buy(ctx context.Context, plan *Plan, budget *dispatch.Budget) (*Result, []error) {
	for _, part := range plan.unsealed {
		if ctx.Err() == nil {
			purchase.Seal(part)
		}
	}
	causes := r.call(ctx, plan, budget)
	r.Graph.Refresh()
	if out := r.Ledger.AllBatchesOut(); out > 0 {
		r.Events.Note(fmt.Sprintf("Batches are still out (%d), and are paid for. A run that needs calls of their model collects them; "+
			"providers keep results for some weeks only.", out))
	}
	spent := budget.Spending()
	calls := Calls{spent.Replies, max(plan.Calls.New+plan.Calls.Reused-spent.Replies, 0)}
	if r.Shard.Of > 0 {
		calls.Reused = plan.Calls.Reused
	}
	return &Result{Totals: Totals{countJobs(nil), calls, spent.Billed.USD(), r.Pilot}, Uncertain: spent.Uncertain.USD(), Overshoot: budget.Overshoot(), Written: []string{}}, causes
}

func (r *runner) call(ctx context.Context, plan *Plan, budget *dispatch.Budget) (causes []error) {
	switch {
	case plan.clients == nil:
		return nil
	case r.Offline:
		return []error{errOffline}
	case r.Account != "":
		closeAccount, err := budget.KeepAccount(r.Account)
		if err != nil {
			return []error{err}
		}
		defer func() { causes = append(causes, closeAccount()) }()
	}
	for _, c := range plan.clients {
		r.Shard.shareLimits(c)
	}
	r.Ledger.Contended = sync.OnceFunc(func() {
		r.Events.Note("Another run is buying for this study. This one takes other work, and then waits for it.")
	})
	r.Ledger.Personal.Contended = r.Ledger.Contended
	if err := r.storeProfiles(ctx, plan); err != nil {
		return []error{err}
	}
	r.Events.Begin("buying replies", plan.Calls.New)
	defer r.Events.End()
	buyer := &purchase.Buyer{Ledger: r.Ledger, Budget: budget, KeepGoing: r.KeepGoing, SkipFailing: r.SkipFailing, Progress: r.Events.Advance, Note: r.Events.Note}
	return buyer.Buy(ctx, plan.clients)
}
