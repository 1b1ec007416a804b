// Package summary turns the scores of cells into an experiment's results: means with intervals, paired
// differences and size curves.
package summary

import (
	"math"
	"slices"

	"example.com/canvass/results/effect"
	"example.com/canvass/results/estimate"
	"example.com/canvass/results/metric"
	"example.com/canvass/results/paired"
)

// An Experiment is the results of the main experiment or an ablation.
type Experiment struct {
	Name  string
	Pilot int // cells of each survey; 0: not a pilot
	Arms  []*Arm

	// Guesses are the trivial ones that stand beside paired scores, by survey.
	Guesses map[string][]Guess
}

// A Guess is scored on the people who have a twin.
type Guess struct {
	Name string
	paired.Scores
}

// An Arm is one generator's results with one combination of settings, in one survey.
type Arm struct {
	Design
	Cells []Cell // those that were scored

	Structure      float64 // for the human reference, the ceiling
	StructureFloor float64
	StructureCells int

	// Of all a model's answers, the shares that are unusable and that were asked for again; and the mean
	// probability that fell on no choice.
	Unusable, Retried, OffChoice float64

	Paired    paired.Scores   // nil unless its respondents are twins of the people
	Effects   []effect.Effect // nil without treatments, or without respondents for everyone
	Estimates []estimate.Row

	// Set by [Summarize].
	Scored  bool // in some cell. It still says so where the cells are not kept
	Rows    []Row
	Depths  []Depth
	Human   struct{ Missing, Copied float64 } // of the people in its cells
	Coarse  bool                              // the questions tell people apart too little for RCG to be read
	Uneven  bool                              // so few people hold most of the weight that intervals fail
	Verdict metric.Verdict
	Caveats []string
}

// A Design is what an arm is, as the study says.
type Design struct {
	Survey            string
	Generator         string
	Kind              string // model, panel, baseline or human
	Name              string
	Varied            map[string]string
	Against           map[string]string // each baseline's arm with the same applicable settings
	Curve             string            // its name without respondents, if the experiment varies those
	Note              string            // the study's own, on its generator
	Unchecked         bool              // its survey has no data
	Twins             int               // how many a model made
	Masking           bool
	Calibration       bool
	PilotPeople       int  // outside each draw, whom it is calibrated or fitted to; 0: the study sets no number
	Retries, Logprobs bool // it asks again; it draws answers from probabilities
	Respondents       int
	Humans            int
	Draws             int
	Percentile        float64
	Skipped           int    // cells of the experiment that it could not be scored in
	SkipReason        string // which those are
}

// IsReference reports whether the arm is other real people.
func (d Design) IsReference() bool { return d.Kind == "human" }

// HasPilot reports whether the arm is calibrated to a few people outside each draw.
func (d Design) HasPilot() bool { return d.Calibration && d.PilotPeople > 0 }

// IsBaseline reports whether it was fitted to the people.
func (d Design) IsBaseline() bool { return d.Kind == "baseline" }

// IsSubject reports whether it is neither, and so what the study is about.
func (d Design) IsSubject() bool { return !d.IsReference() && !d.IsBaseline() }

// A Cell is one arm's score in one cell.
type Cell struct {
	Name      string
	Depth     int
	Chance    float64 // of a cell of its depth to be chosen; 0: they were not sampled
	People    int
	Effective float64 // how many equal people their weights amount to; 0 without weights

	metric.Coverage
	Pilot                     metric.Estimate // the RCG of the people whom it is calibrated to, if those are a pilot
	JSD, Alignment            metric.Estimate
	Missing, Unreadable       metric.Estimate // shares of generated answers
	Copied                    metric.Estimate // share of generated respondents
	HumanMissing, HumanCopied float64         // the same of the people
	LeftOut                   float64         // share of generated respondents with too few answers
	Fitted                    float64         // share of the people that a baseline was fitted to
	Filled                    bool            // it filled their gaps
}

// A Row is one metric of an arm. Undefined values are NaN.
type Row struct {
	Metric           string
	Value, Low, High float64
	Cells            int
}

// A Depth is an arm's metrics over the cells of one depth.
type Depth struct {
	Depth int
	Rows  []Row
}

// Row returns one of the arm's metrics, which is undefined if the arm has none of that name.
func (a *Arm) Row(name string) Row {
	if i := slices.IndexFunc(a.Rows, func(r Row) bool { return r.Metric == name }); i >= 0 {
		return a.Rows[i]
	}
	return plain(name, math.NaN(), 0)
}

func plain(name string, value float64, cells int) Row {
	return Row{name, value, math.NaN(), math.NaN(), cells}
}

// Range returns the value with its interval.
func (r Row) Range() metric.Range { return metric.Range{Value: r.Value, Low: r.Low, High: r.High} }
