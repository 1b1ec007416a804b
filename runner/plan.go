package runner

import (
	"context"
	"slices"

	"example.com/canvass/runner/graph"
	"example.com/canvass/runner/purchase"
)

// Totals are what a command would do, or has done.
type Totals struct {
	Stages map[string]*Stage `json:"stages"`
	Calls  Calls             `json:"calls"`
	USD    float64           `json:"usd"`
	Pilot  int               `json:"pilot,omitempty"`
}

// Calls counts replies.
type Calls struct {
	New    int `json:"new"`
	Reused int `json:"reused"`
}

// A Stage counts jobs. One that waits for another counts as one to run, though it is skipped if the
// other yields the same bytes as before.
type Stage struct {
	Run    int      `json:"run"`
	Cached int      `json:"cached"`
	Shared int      `json:"shared,omitempty"` // to run, and counted under an earlier experiment
	Why    []string `json:"why,omitempty"`
}

// A Plan is what a run would do, and why. Work that experiments share is counted under the first.
type Plan struct {
	Totals
	Experiments []*ExperimentPlan `json:"experiments"`
	Notes       []string          `json:"notes,omitempty"`

	clients     []*purchase.Client // with calls to make
	unsealed    []purchase.Part    // complete, but not in one sealed file
	conditional bool               // skip logic may spare some of the calls, or retries add some
	cautions    []string           // those of the notes that must be seen before any call
	estimator   *purchase.Estimator
}

// An ExperimentPlan is one experiment's part of a plan.
type ExperimentPlan struct {
	Name string `json:"name"`
	Totals
	Models    int         `json:"models"`
	Cells     int         `json:"cells"`
	Purchases []*Purchase `json:"purchases,omitempty"`
}

// A Purchase is the calls to one model.
type Purchase struct {
	Model string `json:"model"`
	purchase.Estimate
	AtMost bool     `json:"atMost"` // some of the calls may prove to be stored
	Priced bool     `json:"priced"`
	Local  bool     `json:"local"`
	Routes []string `json:"routes"`

	needs []purchase.Need
}

// MakePlan checks a study and its data, and says what a run would do. It calls no model, and writes
// only to the cache.
func MakePlan(ctx context.Context, options Options) (*Plan, error) {
	r, err := open(options)
	if err != nil {
		return nil, err
	}
	defer r.close()
	if err := r.load(ctx); err != nil {
		return nil, err
	}
	plan, err := r.needs(ctx, false)
	if err == nil {
		err = r.inspect(ctx, plan)
	}
	if err != nil {
		return nil, err
	}
	for _, c := range plan.clients {
		if err := c.Ready(); err != nil && !slices.Contains(plan.Notes, err.Error()) {
			plan.Notes = append(plan.Notes, err.Error())
		}
	}
	return plan, nil
}

func countJobs(targets []*graph.Node) map[string]*Stage {
	stages := map[string]*Stage{}
	for _, stage := range Stages {
		stages[stage] = &Stage{}
	}
	for _, job := range graph.Jobs(targets...) {
		if job.Cached() {
			stages[job.Stage].Cached++
		} else {
			stages[job.Stage].Run++
		}
	}
	return stages
}

func (plan *ExperimentPlan) purchaseOf(need purchase.Need) *Purchase {
	i := slices.IndexFunc(plan.Purchases, func(p *Purchase) bool { return p.Model == need.Name })
	if i < 0 {
		i, plan.Purchases = len(plan.Purchases), append(plan.Purchases, &Purchase{Model: need.Name, Priced: need.Model.Price != nil})
	}
	return plan.Purchases[i]
}

func (p *Plan) estimate(c *purchase.Client) (total purchase.Estimate) {
	for _, need := range c.Needs {
		total.Add(p.estimator.Estimate(need))
	}
	return total
}

// price is done again once the plugins have said what their providers cache.
func (p *Plan) price() {
	p.USD = 0
	for _, e := range p.Experiments {
		e.USD = 0
		for _, bought := range e.Purchases {
			bought.Estimate = purchase.Estimate{}
			for _, need := range bought.needs {
				bought.Add(p.estimator.Estimate(need))
			}
			e.USD += bought.USD
		}
		p.USD += e.USD
	}
}
