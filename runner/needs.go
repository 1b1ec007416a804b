package runner

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/canvass/internal/chance"
	"example.com/canvass/internal/mistake"
	"example.com/canvass/runner/graph"
	"example.com/canvass/runner/interview"
	"example.com/canvass/runner/jobs"
	"example.com/canvass/runner/purchase"
	"example.com/canvass/spec"
	"example.com/canvass/spec/survey"
)

// needs finds the calls and the jobs that the chosen experiments lack. With keep, a replay that proves
// complete is cached; without, asking again gives the same plan.
func (r *runner) needs(ctx context.Context, keep bool) (*Plan, error) {
	r.Graph.Check(r.targets()...)
	p := &planner{
		runner: r, Plan: &Plan{estimator: purchase.NewEstimator()},
		seen: map[*graph.Node]bool{}, parts: map[purchase.Identity]*claim{}, asking: map[promptPool]*interview.Script{},
		twins: map[claimedTwin]bool{},
	}
	if err := p.replay(ctx, keep); err != nil {
		return nil, err
	}
	r.Graph.Check(r.targets()...)
	p.Totals = Totals{Stages: countJobs(r.targets()), Pilot: r.Pilot}
	for _, e := range r.chosen {
		p.addExperiment(e)
	}
	p.price()
	var buying []purchase.Need
	for _, c := range p.claims {
		if c.need.Calls > 0 {
			buying = append(buying, c.need)
		} else if c.need.Order != nil {
			p.unsealed = append(p.unsealed, c.need.Part)
		}
	}
	p.clients = purchase.Clients(r.Host, buying)
	for _, c := range p.clients {
		c.Stored, c.Served = p.estimator.Stored(c.Needs[0].Order), p.estimator.Served(c.Needs[0].Order)
	}
	p.conditional = slices.ContainsFunc(buying, func(need purchase.Need) bool { return need.Script.Logic != nil })
	if p.conditional {
		p.Notes = append(p.Notes, "These calls and dollars are for every follow-up that may be asked. Those that askIf skips cost nothing.")
	}
	if slices.ContainsFunc(buying, func(need purchase.Need) bool { return need.Script.Retry.Times > 0 }) {
		p.conditional, p.Notes = true, append(p.Notes, "A call that retry makes is counted only once the reply before it is known to be unusable.")
	}
	if out := r.Ledger.AllBatchesOut(); out > 0 {
		p.Notes = append(p.Notes, fmt.Sprintf("Batches are out (%d). A run of their model collects them first, and does not buy their calls again.", out))
	}
	return p.Plan, nil
}

type planner struct {
	*runner
	*Plan
	replayed map[*graph.Node]*purchase.Replayed
	seen     map[*graph.Node]bool
	parts    map[purchase.Identity]*claim
	claims   []*claim // in the order of buying
	twins    map[claimedTwin]bool
	asking   map[promptPool]*interview.Script
}

// Scripts in one pool can put some of the same prompts, as two lengths of history do at an interview's start.
type promptPool struct{ block, way, firstQuestion string }

// A claim is the most that any arm wants of some interviews.
type claim struct {
	size int
	need purchase.Need
}

// replay reads the replies of each model's job that is not cached, and shows them to the estimator.
func (p *planner) replay(ctx context.Context, keep bool) error {
	var cached, waiting []*jobs.Replay
	for _, job := range graph.Jobs(p.targets()...) {
		if replay := p.ReplayOf(job); replay != nil && job.Done() {
			cached = append(cached, replay)
		} else if replay != nil {
			waiting = append(waiting, replay)
		}
	}
	p.Events.Begin("replaying", len(waiting))
	defer p.Events.End()
	found, errs := make([]*purchase.Replayed, len(waiting)), make([]error, len(waiting))
	var replaying errgroup.Group
	replaying.SetLimit(runtime.GOMAXPROCS(0))
	for i, job := range waiting {
		replaying.Go(func() error {
			found[i], errs[i] = p.read(ctx, job, keep)
			p.Events.Advance(1)
			return nil
		})
	}
	_ = replaying.Wait()
	if err := mistake.Join(errs...); err != nil {
		return err
	}
	p.replayed = map[*graph.Node]*purchase.Replayed{}
	for i, job := range waiting {
		p.replayed[job.Node] = found[i]
		p.estimator.Learn(job.Parts[0].Order, found[i].Usage)
	}
	short := slices.ContainsFunc(found, func(r *purchase.Replayed) bool { return r.Missing > 0 })
	for _, job := range cached {
		order := job.Parts[0].Order
		teaches := short && p.estimator.Wants(order)
		if !teaches && order.Script.Logic == nil && order.Script.Retry.Times == 0 {
			continue
		}
		value, err := job.Value(ctx)
		if err != nil {
			return err
		}
		if teaches {
			p.estimator.Learn(order, value.Usage)
		}
		p.replayed[job.Node] = &purchase.Replayed{Skipped: value.Skipped}
	}
	return nil
}

func (p *planner) read(ctx context.Context, job *jobs.Replay, keep bool) (*purchase.Replayed, error) {
	parts, err := job.Listed(ctx)
	if err != nil {
		return nil, err
	}
	replayed, err := purchase.Replay(ctx, slices.DeleteFunc(parts, func(part purchase.Part) bool { return !p.Shard.owns(part.Block) }))
	if err != nil {
		return nil, err
	}
	if keep && replayed.Needs == nil && p.Shard.Of == 0 {
		err = job.Keep(replayed)
	}
	replayed.Respondents = survey.Respondents{}
	return replayed, err
}

func (p *planner) addExperiment(e *jobs.Experiment) {
	plan := &ExperimentPlan{Name: e.Name, Totals: Totals{Stages: countJobs(e.Targets), Pilot: e.Pilot}}
	for _, cells := range e.Cells {
		plan.Cells += len(cells)
	}
	for _, arm := range e.Experiment.Arms {
		if arm.Model != nil && arm.Name == spec.Main && slices.ContainsFunc(e.Surveys, arm.Answers) {
			plan.Models++
		}
	}
	changes := map[string]*reasons{}
	for _, job := range graph.Jobs(e.Targets...) {
		stage := plan.Stages[job.Stage]
		switch {
		case p.seen[job] && !job.Cached():
			stage.Run, stage.Shared = stage.Run-1, stage.Shared+1
		case !job.Cached() && job.Stage != jobs.Summarize && job.Stage != jobs.Report:
			if changes[job.Stage] == nil {
				changes[job.Stage] = &reasons{}
			}
			changes[job.Stage].add(job.Why())
		}
		if replay := p.ReplayOf(job); replay != nil && !p.seen[job] {
			p.claim(plan, replay)
		}
		p.seen[job] = true
	}
	for stage, reasons := range changes {
		plan.Stages[stage].Why = reasons.words()
		for _, why := range plan.Stages[stage].Why {
			if total := p.Stages[stage]; !slices.Contains(total.Why, why) {
				total.Why = append(total.Why, why)
			}
		}
	}
	p.Experiments = append(p.Experiments, plan)
	p.Calls = Calls{p.Calls.New + plan.Calls.New, p.Calls.Reused + plan.Calls.Reused}
}

// claim counts the replies of a job that no earlier one has counted.
func (p *planner) claim(plan *ExperimentPlan, job *jobs.Replay) {
	replayed := cmp.Or(p.replayed[job.Node], &purchase.Replayed{})
	needs := replayed.Needs
	for _, part := range job.Parts {
		need := purchase.Need{}
		if len(needs) > 0 && needs[0].First == part.First {
			need, needs = needs[0], needs[1:]
		}
		if !p.Shard.owns(part.Block) {
			continue
		}
		c, size := p.parts[part.Identity()], part.Size()-replayed.Skipped[part.First]
		if part.Twins != nil {
			c = nil
			need.Calls, size = p.claimTwins(part, need, size)
		}
		if c == nil {
			c = &claim{}
			p.parts[part.Identity()], p.claims = c, append(p.claims, c)
		}
		if size <= c.size {
			continue
		}
		more := need
		more.Calls -= c.need.Calls
		plan.Calls = Calls{plan.Calls.New + more.Calls, plan.Calls.Reused + size - c.size - more.Calls}
		c.size, c.need = size, need
		if more.Calls > 0 {
			bought := plan.purchaseOf(need)
			bought.needs = append(bought.needs, more)
			pool := promptPool{part.Block.Dir, fmt.Sprint(part.Script.Elicitation, part.Script.PageSize, part.Script.System), part.Script.Questions[0].Name}
			p.asking[pool] = cmp.Or(p.asking[pool], part.Script)
			bought.AtMost = bought.AtMost || need.Files() != nil && part.Script.History != 0 || p.asking[pool] != part.Script
		}
	}
}

type claimedTwin struct {
	purchase.Identity
	person chance.Key
}

// claimTwins returns the calls to make, and all the calls, of those of a part's twins that no earlier job has.
// Unlike a cell's respondents, one arm's twins need not be the start of another's.
func (p *planner) claimTwins(part purchase.Part, need purchase.Need, size int) (calls, all int) {
	fresh, people := 0, part.Twins.IDs[part.First-1:part.Last]
	for i, person := range people {
		if twin := (claimedTwin{part.Identity(), person}); !p.twins[twin] {
			if p.twins[twin], fresh = true, fresh+1; need.Each != nil {
				calls += need.Each[i]
			} else {
				calls += need.Calls / len(people)
			}
		}
	}
	return calls, max(size*fresh/len(people), calls)
}
