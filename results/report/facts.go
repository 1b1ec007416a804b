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

// A Survey is one of an experiment's. Only the main experiment needs its cells and questions.
type Survey struct {
	Title      string
	People     int
	MinAnswers int
	Cells      []survey.Cell
	Questions  []survey.Question
}

// Settings are how an arm's respondents were generated and scored.
type Settings struct {
	Source      string   // the model, or a baseline's plugin
	Sampling    []string // such as "temperature 0.5", as far as the study sets them
	History     int      // negative: all earlier answers
	Elicitation string   // a sentence
	Percentile  float64
	Masking     bool
	Calibration bool
	HoldOut     bool
}

// Evidence is what was computed for the page alone. Its slices have an entry for each arm.
type Evidence struct {
	Usage      []Usage
	Calibrated []*summary.Row // nil: not calibrated
	Exchanges  [][]Exchange
	Diagnoses  map[string]*Diagnoses // by survey
}

// Usage is the replies behind an arm.
type Usage struct {
	Replies, Counted int // the latter have token counts
	Input, Output    int64
	USD              float64 // NaN without a price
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
