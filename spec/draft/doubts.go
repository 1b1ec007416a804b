package draft

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A concern is a kind of doubt. They stand by the harm of a wrong guess, the worst first.
type concern int

const (
	aboutPopulation concern = iota
	aboutWeight
	aboutArms
	aboutQuestionnaire
	aboutMissing
	aboutOrder
	aboutKind
	aboutEnds
	aboutCodes
	aboutSkips
	aboutText
	aboutWriteIns
	aboutChoices
	aboutStrays
	aboutLeftOut
	aboutNoOrder
	aboutBins
)

var concerns = [...]string{
	aboutPopulation:    "the population, which is a placeholder and not any real one",
	aboutArms:          "an experiment's arms",
	aboutWeight:        "the weight, on which every figure rests",
	aboutQuestionnaire: "what people were shown, and a model will not be",
	aboutMissing:       "which values mean no answer",
	aboutOrder:         "the order of a scale",
	aboutKind:          "the kind of question",
	aboutEnds:          "the ends of a rating",
	aboutCodes:         "codes without words, which no model can be asked",
	aboutSkips:         "questions that perhaps only some were asked",
	aboutText:          "text that is absent, or may not stand alone",
	aboutWriteIns:      "rare answers, which are taken for write-ins",
	aboutChoices:       "choices that nobody chose",
	aboutStrays:        "cells that fit no point of their scale",
	aboutLeftOut:       "columns that are left out, and may be closed questions",
	aboutNoOrder:       "whether choices have an order",
	aboutBins:          "the bins of an attribute",
}

// A Doubt is one thing to check, and the columns that it bears on.
type Doubt struct {
	About   string   `json:"about"`
	Columns []string `json:"columns"`
}

// A check is a doubt about one column. Without text it has no mark of its own: the draft's head has one for all.
type check struct {
	concern
	text     string
	isRemark bool
}

func (v *variable) check(about concern, format string, args ...any) {
	v.note(check{about, fmt.Sprintf(format, args...), false})
}

// remark is for what is true of many entries, and casts no doubt on their kind or order. It gets a comment
// without CHECK, lest that word be everywhere.
func (v *variable) remark(about concern, format string, args ...any) {
	v.note(check{about, fmt.Sprintf(format, args...), true})
}

func (v *variable) note(c check) {
	if !slices.Contains(v.checks, c) {
		v.checks = append(v.checks, c)
	}
}

// comments returns what follows a column's CHECK, the worst first, and its remarks.
func (v *variable) comments() (mark, remarks string) {
	slices.SortStableFunc(v.checks, func(a, b check) int { return int(a.concern - b.concern) })
	texts := map[bool][]string{}
	for _, c := range v.checks {
		if c.text != "" {
			texts[c.isRemark] = append(texts[c.isRemark], c.text)
		}
	}
	return strings.Join(texts[false], "; "), strings.Join(texts[true], "; ")
}

// listDoubts gathers the checks of some columns by their concern.
func listDoubts(variables []*variable, leftOut []string) (doubts []Doubt) {
	columns := map[concern][]string{}
	if leftOut != nil {
		columns[aboutLeftOut] = leftOut
	}
	for _, v := range variables {
		for _, c := range v.checks {
			columns[c.concern] = append(columns[c.concern], v.Name)
		}
	}
	for _, about := range slices.Sorted(maps.Keys(columns)) {
		doubts = append(doubts, Doubt{concerns[about], slices.Compact(columns[about])})
	}
	return doubts
}
