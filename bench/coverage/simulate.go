package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"example.com/canvass/plugins/baseline"
	"example.com/canvass/plugins/sdk"
	"example.com/canvass/results/metric"
	"example.com/canvass/results/summary"
	"example.com/canvass/spec/survey"
)

// A design is a study on a fresh sample of people. It has up to so many cells of one depth.
type design struct {
	people, humans, depth, cells int
	weighted                     bool
}

// A quantity is a row of an arm's summary. The arms are in the order of [arms]. The last is a difference between two
// replicates of one generator, whose truth is 0.
var quantities = []struct {
	title  string
	arm    int
	metric string
}{
	{"panel", 0, "rcg"}, {"its OSR", 0, "osr"}, {"its JSD", 0, "jsd"}, {"its worth", 0, "worth"},
	{"marginals", 1, "rcg"}, {"copula", 2, "rcg"}, {"panel - copula", 0, "rcg-copula"}, {"replicates", 3, "rcg-main"},
}

func arms(humans int) (all []*summary.Arm) {
	for _, d := range []summary.Design{
		{Generator: "panel", Kind: "panel", Name: "main", Against: map[string]string{"copula": "main"}},
		{Generator: "marginals", Kind: "baseline", Name: "main"},
		{Generator: "copula", Kind: "baseline", Name: "main"},
		{Generator: "copula", Kind: "baseline", Name: "replicate=2", Varied: map[string]string{"replicate": "2"}},
		{Generator: "human", Kind: "human", Name: "main"},
	} {
		d.Humans = humans
		all = append(all, &summary.Arm{Design: d})
	}
	return all
}

// An outcome is how the intervals of one quantity did. The truth is the mean over all runs, and the ideal
// width is 3.92 standard deviations.
type outcome struct{ covered, width float64 }

func (p *population) simulate(d design, runs int) (cells string, outcomes []outcome, err error) {
	// Cells that nearly every sample has enough people for.
	least := d.humans * p.people.Len() / d.people
	if d.depth > 0 {
		least = least * 5 / 4
	}
	eligible, err := p.people.SampleCells(1, []int{d.depth}, math.MaxInt, least)
	if err != nil {
		return "", nil, err
	}
	chosen := min(max(d.cells, 1), len(eligible))
	if cells = fmt.Sprint(chosen); chosen < len(eligible) {
		cells += fmt.Sprint(" of ", len(eligible))
	}
	found := make([][]metric.Range, runs)
	var running errgroup.Group
	running.SetLimit(runtime.GOMAXPROCS(0))
	for run := range found {
		running.Go(func() (err error) {
			found[run], err = p.run(d, eligible, chosen, run)
			return err
		})
	}
	if err := running.Wait(); err != nil {
		return "", nil, err
	}
	for q := range quantities {
		outcomes = append(outcomes, judge(found, q))
	}
	return cells, outcomes, nil
}

func judge(found [][]metric.Range, quantity int) (o outcome) {
	// Worth needs a cell with twice the people.
	found = slices.DeleteFunc(slices.Clone(found), func(run []metric.Range) bool { return math.IsNaN(run[quantity].Value) })
	if len(found) == 0 {
		return outcome{math.NaN(), math.NaN()}
	}
	var values []float64
	for _, run := range found {
		values = append(values, run[quantity].Value)
	}
	truth, deviation := stat.MeanStdDev(values, nil)
	if quantity == len(quantities)-1 {
		truth = 0
	}
	for _, run := range found {
		r := run[quantity]
		if r.Low <= truth && truth <= r.High {
			o.covered += 1 / float64(len(found))
		}
		o.width += (r.High - r.Low) / (3.92 * deviation) / float64(len(found))
	}
	return o
}

// run returns each quantity's interval from one study.
func (p *population) run(d design, eligible []survey.Cell, chosen, seed int) (ranges []metric.Range, err error) {
	random := rand.New(rand.NewPCG(uint64(seed), uint64(d.people+d.humans)))
	people, panel := p.sample(random, d.people)
	if d.weighted {
		weigh(random, people)
		weigh(random, panel)
	}
	e := &summary.Experiment{Arms: arms(d.humans)}
	for _, i := range random.Perm(len(eligible))[:chosen] {
		cell := eligible[i]
		if people.Count(cell) < d.humans || panel.Count(cell) < d.humans {
			continue
		}
		reference := metric.NewReference(people.Scales, people.In(cell), int64(seed), cell.Name(), d.humans, 50)
		score := func(arm int, how metric.Scoring, sets ...survey.Respondents) {
			how.Percentiles, how.MinAnswers, how.Fill = []float64{0.95}, p.minAnswers, !how.Others
			found := reference.Score(sets, how)
			e.Arms[arm].Cells = append(e.Arms[arm].Cells, summary.Cell{
				Name: cell.Name(), Depth: d.depth, Chance: float64(chosen) / float64(len(eligible)), Coverage: found.Coverage[0], JSD: found.JSD,
			})
		}
		score(0, metric.Scoring{Take: d.humans}, panel.In(cell))
		for i, generate := range []sdk.Baseline{baseline.Marginals, baseline.Copula, baseline.Copula} {
			set, err := fit(generate, reference, d.humans, random.IntN(1<<31))
			if err != nil {
				return nil, err
			}
			score(1+i, metric.Scoring{}, set)
		}
		if others := reference.Others(); others != nil {
			score(4, metric.Scoring{Others: true}, others...)
		}
	}
	summary.Summarize(e)
	for _, q := range quantities {
		ranges = append(ranges, e.Arms[q.arm].Row(q.metric).Range())
	}
	return ranges, nil
}
func fit(generate sdk.Baseline, to *metric.Reference, count, seed int) (survey.Respondents, error) {
	task := sdk.Task{Count: count, Seed: seed}
	for _, scale := range to.Scales() {
		task.Scales = append(task.Scales, sdk.Scale{Question: scale.Question, Kind: string(scale.Kind), Size: scale.Size})
	}
	task.People = slices.Collect(slices.Chunk(convert[int32](to.People.Values), to.People.Width))
	if weights := to.People.Weights; weights != nil {
		task.Weights = floats.ScaleTo(make([]float64, len(weights)), 1/stat.Mean(weights, nil), weights)
	}
	sample, err := generate(context.Background(), task)
	drawn := survey.Answers{Width: to.People.Width}
	for chunk := range sample.Chunks(task) {
		drawn.Values = append(drawn.Values, convert[int16](chunk)...)
	}
	return survey.Respondents{Answers: drawn}, err
}

func convert[To, From int16 | int32](values []From) []To {
	converted := make([]To, len(values))
	for i, value := range values {
		converted[i] = To(value)
	}
	return converted
}
