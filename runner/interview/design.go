package interview

import (
	"cmp"
	"slices"
	"strings"

	"example.com/canvass/internal/mistake"
	v1 "example.com/canvass/runner/interview/v1"
	"example.com/canvass/spec"
	"example.com/canvass/spec/survey"
)

// A Design is everything about a survey and an arm that shapes the prompts.
type Design struct {
	v1.Context
	Questions   []survey.Question  `json:"questions"` // a multiple one is whole here
	History     spec.History       `json:"history"`
	Elicitation string             `json:"elicitation"`
	Logic       survey.Logic       `json:"logic,omitempty"`
	Declared    []int              `json:"declared,omitempty"` // the questions, if their order is not random
	Treatments  []survey.Treatment `json:"treatments,omitempty"`

	PageSize int        `json:"questionsPerCall,omitempty"` // 0: one, which is no page
	System   bool       `json:"system,omitempty"`
	Retry    spec.Retry `json:"retry,omitzero"`

	// What twins are told beside their attributes.
	Given      []survey.Question `json:"given,omitempty"`
	GivenOrder []int             `json:"givenOrder,omitempty"`
	Profile    bool              `json:"profile,omitempty"`
}

// NewDesign returns how an arm puts a survey, whose codebook must have the labels of its files and pass [CheckPersonas].
func NewDesign(study *spec.Study, s *spec.Survey, arm *spec.Arm) (d *Design, err error) {
	d = &Design{
		Context: v1.Context{Title: s.Title, Year: s.Year, Country: s.Country, Wording: study.Prompts[arm.PromptFor(s)]},
		History: arm.Settings.History, Elicitation: arm.Settings.Elicitation, System: arm.Settings.System, Retry: arm.Model.Retry,
	}
	for _, a := range s.Attributes {
		a.Variable, a.Columns, a.Bins, a.Shares = wordsOf(a.Variable), nil, nil, nil
		d.Attributes = append(d.Attributes, a)
	}
	for _, t := range s.Treatments {
		t.Column, t.Codes = "", nil
		d.Treatments = append(d.Treatments, t)
	}
	if d.Questions, err = asPut(s, s.Questions); err != nil {
		return nil, err
	}
	if size := arm.Settings.QuestionsPerCall; size == spec.AllQuestions {
		d.PageSize = len(d.Questions)
	} else if size > 1 {
		d.PageSize = min(int(size), len(d.Questions))
	}
	d.Declared = inDeclaredOrder(s, d.Questions)
	if arm.Settings.Persona == spec.PersonPersona {
		if d.Given, err = asPut(s, s.Given); err != nil {
			return nil, err
		}
		d.GivenOrder, d.Profile = inDeclaredOrder(s, d.Given), s.Profile != ""
	}
	d.Logic, err = s.Logic()
	return d, err
}

// wordsOf leaves out how the data store an answer, which shapes no prompt.
func wordsOf(v survey.Variable) survey.Variable {
	return survey.Variable{Name: v.Name, Text: v.Text, Choices: v.Choices}
}

// asPut returns some of a codebook's questions as a model sees them.
func asPut(s *spec.Survey, questions []survey.Question) (put []survey.Question, err error) {
	var unworded []string
	var first string
	for _, own := range questions {
		q := survey.Question{Variable: wordsOf(own.Variable), Kind: own.Kind, Min: own.Min, Max: own.Max, Low: own.Low, High: own.High, Last: own.Last, By: own.By}
		if own.Box != nil && own.Box.Choice > 0 {
			continue
		} else if own.Box != nil {
			q.Name, q.Choices = own.Box.Of.Name, own.Box.Of.Choices
		}
		for _, version := range own.Versions {
			q.Versions = append(q.Versions, wordsOf(version))
		}
		for combination := range q.By.Count() {
			version := q.Version(combination)
			if strings.TrimSpace(version.Text) == "" || q.Kind.HasChoices() && version.Choices == nil {
				unworded, first = append(unworded, version.Name), cmp.Or(first, q.Name)
			}
			if _, err := version.LastChoices(); err != nil && version.Choices != nil {
				return nil, s.At.In("questions", q.Name, "last").Mistake("%w", err)
			}
		}
		put = append(put, q)
	}
	if unworded != nil {
		return nil, s.At.In("questions", first).Mistake("a model cannot be asked a question that lacks its text or choices: %s.\n"+
			"    Write them in the study, use a labelled .sav or .dta file, or give survey %s a wording table\n"+
			"    with the columns name, text and choices (separated by |).", mistake.List(unworded, 6), s.Name)
	}
	return put, nil
}

// inDeclaredOrder returns nil for a survey whose order is random.
func inDeclaredOrder(s *spec.Survey, questions []survey.Question) (order []int) {
	for _, name := range s.Declared {
		if q := slices.IndexFunc(questions, func(q survey.Question) bool { return q.Name == name }); q >= 0 {
			order = append(order, q)
		}
	}
	return order
}
