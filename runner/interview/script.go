package interview

import (
	"slices"
	"strings"
	"sync"

	"example.com/canvass/internal/chance"
	"example.com/canvass/internal/mistake"
	v1 "example.com/canvass/runner/interview/v1"
	"example.com/canvass/spec"
	"example.com/canvass/spec/survey"
)

// A Design is everything about a survey and an arm that shapes the prompts.
type Design struct {
	v1.Context
	Questions   []survey.Question `json:"questions"` // a multiple one is whole here
	History     spec.History      `json:"history"`
	Elicitation string            `json:"elicitation"`
	Logic       survey.Logic      `json:"logic,omitempty"`
	Declared    []int             `json:"declared,omitempty"` // the questions, if their order is not random
}

// NewDesign returns how an arm puts a survey, whose codebook must have the labels of its files.
func NewDesign(study *spec.Study, s *spec.Survey, arm *spec.Arm) (*Design, error) {
	d := &Design{
		Context: v1.Context{Title: s.Title, Year: s.Year, Country: s.Country, Wording: study.Prompts[arm.PromptFor(s)]},
		History: arm.Settings.History, Elicitation: arm.Settings.Elicitation,
	}
	// How the data stores an answer shapes no prompt.
	wordsOf := func(v survey.Variable) survey.Variable {
		return survey.Variable{Name: v.Name, Text: v.Text, Choices: v.Choices}
	}
	for _, a := range s.Attributes {
		if a.Choices == nil {
			return nil, s.At.In("attributes", a.Name).Mistake("attribute %s has only codes, and a persona needs words; give it choices", a.Name)
		}
		a.Variable, a.Bins = wordsOf(a.Variable), nil
		d.Attributes = append(d.Attributes, a)
	}
	var unworded []string
	for _, own := range s.Questions {
		q := survey.Question{Variable: wordsOf(own.Variable), Kind: own.Kind, Min: own.Min, Max: own.Max, Low: own.Low, High: own.High, Last: own.Last}
		if own.Box != nil && own.Box.Choice > 0 {
			continue
		} else if own.Box != nil {
			q.Name, q.Choices = own.Box.Of.Name, own.Box.Of.Choices
		}
		if strings.TrimSpace(q.Text) == "" || q.Kind.HasChoices() && q.Choices == nil {
			unworded = append(unworded, q.Name)
		}
		if _, err := q.LastChoices(); err != nil && q.Choices != nil {
			return nil, s.At.In("questions", q.Name, "last").Mistake("%w", err)
		}
		d.Questions = append(d.Questions, q)
	}
	if unworded != nil {
		return nil, s.At.In("questions", unworded[0]).Mistake("a model cannot be asked a question that lacks its text or choices: %s.\n"+
			"    Write them in the study, use a labelled .sav or .dta file, or give survey %s a wording table\n"+
			"    with the columns name, text and choices (separated by |).", mistake.List(unworded, 6), s.Name)
	}
	for _, name := range s.Declared {
		if q := slices.IndexFunc(d.Questions, func(q survey.Question) bool { return q.Name == name }); q >= 0 {
			d.Declared = append(d.Declared, q)
		}
	}
	var err error
	d.Logic, err = s.Logic()
	return d, err
}

// A Script is a design made ready for many interviews.
type Script struct {
	Design
	elicitation Elicitation
	questions   []*v1.Question
	ids         []chance.Key
	starts      []int // each call's first column of answers
	callOf      []int // by column

	afterOpening func() float64 // the mean length of a prompt without its opening
}

// New prepares a design.
func New(design Design) *Script {
	s := &Script{Design: design, elicitation: Elicitations[design.Elicitation]}
	for call, declared := range design.Questions {
		columns := 1
		if declared.Kind == survey.Multiple {
			columns = len(declared.Choices)
		}
		s.starts, s.callOf = append(s.starts, len(s.callOf)), append(s.callOf, slices.Repeat([]int{call}, columns)...)
		q := v1.NewQuestion(declared, design.Wording)
		s.questions, s.ids = append(s.questions, q), append(s.ids, q.ID)
	}
	s.afterOpening = sync.OnceValue(s.measureAfterOpening)
	return s
}

// FewestCalls returns how many an interview takes if it skips every question that it can.
func (c Cohort) FewestCalls() int { return len(c.questions) - len(c.rules) }

// Width returns how many columns a respondent's answers take.
func (s *Script) Width() int { return len(s.callOf) }

// AppendColumns appends the answer to a call: one column, or one for each choice of a multiple question.
func (s *Script) AppendColumns(row []int16, call, answer int) []int16 {
	if !s.questions[call].Multiple {
		return append(row, int16(answer))
	}
	for choice := range s.questions[call].Size {
		row = append(row, int16(min(answer, answer>>choice&1))) // Missing stays
	}
	return row
}

// elicitationOf returns the script's, but for a multiple question, whose sets of choices are too many to list.
func (s *Script) elicitationOf(q *v1.Question) (_ Elicitation, howToReply string) {
	if q.Multiple {
		return selectAll{}, s.Wording.SelectAll
	}
	return s.elicitation, s.Wording.Reply[s.Elicitation]
}

// Calls returns how many an interview takes if it skips none. Each asks the question of the same number.
func (s *Script) Calls() int { return len(s.questions) }

// Constrains reports whether calls list the replies that they allow.
func (s *Script) Constrains() bool { return s.elicitation.allowed(s.questions[0]) != nil }

// A Cohort is the respondents of one cell and replicate.
type Cohort struct {
	*Script
	*v1.Persona
	rules map[int]survey.Rule // by call, for this cell
}

// Cohort prepares the interviews of a cell.
func (s *Script) Cohort(seed int64, cell survey.Cell, replicate int) Cohort {
	c := Cohort{s, s.Persona(seed, cell, replicate), map[int]survey.Rule{}}
	for _, rule := range s.Logic.In(cell) {
		c.rules[s.callOf[rule.Question]] = rule
	}
	return c
}
