package report

import (
	"example.com/canvass/results/diagnosis"
	"example.com/canvass/results/summary"
	"example.com/canvass/spec/survey"
)

// Facts are what the page tells of an experiment beside its results, as the study says it.
type Facts struct {
	Version    string
	Generators []string // of the whole study, which decides their colours
	Seed       int64
	Surveys    map[string]Survey
	Arms       []Settings // one for each of the experiment's
}

// A Survey is one of an experiment's. Only the main experiment needs its cells.
type Survey struct {
	Title     string
	Weight    string   // its column, unless all are equal
	Notes     []string // on how its files were read
	Cells     []survey.Cell
	Questions []survey.Question
	Declared  []string // the questions, if they are asked in that order
	Unchecked bool     // nobody has answered it
	Methods   Methods

	Estimates   map[string]Estimate // by name
	Unestimated []string            // the mistakes in estimates
}

// Methods are the sentences of the methods paragraph that need no result, in the order in which they stand.
type Methods struct{ Data, Generation, Scoring, Design []string }

// An Estimate is a declared one.
type Estimate struct {
	Outcome string // a question's name
	Meaning string // such as "the mean of trust by age"
}

// Settings describe an arm's generator.
type Settings struct {
	Source  string   // the model, or a baseline's plugin
	Details []string // such as "temperature 0.5"
	HoldOut bool
}

// Evidence is what was computed beside the summary.
type Evidence struct {
	Arms      []ArmEvidence
	Diagnoses map[string]*Diagnoses // by survey
}

// ArmEvidence is that of one arm.
type ArmEvidence struct {
	Usage
	Calibrated summary.Row // over no cells if it was not calibrated
	Exchanges  []Exchange
	Everyone   // empty if it has respondents for some cells only
}

// Everyone is how all of a generator's respondents answered, by question.
type Everyone struct {
	Shares    [][]float64
	Effective []float64 // how many answered, by Kish's formula; nil for calibrated answers
}

// Usage is the replies behind an arm.
type Usage struct {
	Replies, Counted int // the latter have token counts
	Input, Output    int64
	USD              float64 // NaN without a price
	Overpriced       bool    // cached tokens count at the full price, for want of their own
	Served           []string
}

// An Exchange is a stored prompt and its reply.
type Exchange struct {
	Cell          string
	Respondent    int
	Prompt, Reply string
	Outcome       string
}

// Diagnoses are of a survey's main arms.
type Diagnoses struct {
	Cells, Draws int                            // how many were sampled
	Of           map[string]diagnosis.Diagnosis // by generator
	MapCell      string
	Map          *diagnosis.Map
	Mapped       []string // the map's generators
}
