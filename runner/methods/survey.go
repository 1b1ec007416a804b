package methods

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/canvass/spec"
	"example.com/canvass/spec/survey"
)

// silentInSurvey says why nothing is said of a field of a survey or of its cells.
var silentInSurvey = map[string]string{
	"Source":        "tells a user how to get the data",
	"Wording":       "is where the questions' texts are read from",
	"NeedsEveryone": "follows from other fields",
	"HasTwins":      "follows from the settings",
	"At":            "is a place in the study's files",
}

var ofData = []entry[Survey]{
	{"Name Title Data Questions MinAnswers", func(s Survey) string {
		title, questions := cmp.Or(s.Title, "the survey "+s.Name), counted(len(survey.DeclaredNames(s.Questions)), "question", "questions")
		if s.Unchecked() {
			return sprintf("Nobody had answered the %s of %s, so the results are %s.", questions, title, survey.Unchecked)
		}
		return sprintf("We used the answers of %s to %s of %s, leaving out anyone with fewer than %s.", people(s.Data.Len()), questions, title, s.validAnswers())
	}},
	{"SampledFrom", func(s Survey) string {
		return when(s.SampledFrom > len(survey.DeclaredNames(s.Questions)), "The questions were a random sample of %d.", s.SampledFrom)
	}},
	{"Where", func(s Survey) string {
		return when(s.Selection() != nil, "Only rows in which %s were used.", list(s.Selection()))
	}},
	{"Missing Unlisted", func(s Survey) string {
		missing := list([]string{when(s.Missing != nil, "the codes %s", strings.Join(s.Missing, ", ")), when(s.Unlisted == "missing", "values that were not among a question's answers")})
		return when(missing != "" && !s.Unchecked(), "We took %s as missing.", missing)
	}},
	{"Weight", func(s Survey) string {
		if s.Data.Weights == nil {
			return when(!s.Unchecked(), "People were not weighted.")
		}
		return sprintf("People were weighted by the variable %s, in answer shares, in draws and in fitting baselines. "+
			"Intervals allow for the weights but not for strata or clusters, and so may be too narrow for a clustered sample.", s.Weight)
	}},
	{"Attributes", func(s Survey) string {
		return when(len(s.Attributes) > 0, "The %s %s.", either(len(s.Attributes) == 1, "attribute was", "attributes were"),
			listOf(s.Attributes, func(a survey.Attribute) string {
				return a.Name + when(a.Choices != nil, " (%s)", counted(len(a.Choices), "value", "values"))
			}))
	}},
	{"Cells Depths PerDepth MinHumans Only", func(s Survey) string { return "The analysis was of " + cellsChosen(s) + "." }},
	{"Questions", func(s Survey) string {
		followUps := survey.DeclaredNames(slices.DeleteFunc(slices.Clone(s.Questions), func(q survey.Question) bool { return q.AskIf == nil }))
		return when(len(followUps) > 0, "Skip logic applied to %s, for people and generated respondents alike; a model was shown the answers that led to a follow-up.",
			counted(len(followUps), "question", "questions"))
	}},
	{"Questions", func(s Survey) string {
		return when(slices.ContainsFunc(s.Questions, func(q survey.Question) bool { return q.Box != nil }), "A select-all question counted once in a distance, "+
			"as the share of its choices on which two respondents differed; a model was asked for the numbers of all that applied.")
	}},
	{"Population", func(s Survey) string {
		return when(s.PopulationSize() > 0, "A population of %s who were not surveyed was %s.", people(s.PopulationSize()),
			either(s.Population.Size > 0, "made up by drawing each attribute on its own, by set shares", "read from a file"))
	}},
}

var ofPanels = []entry[Survey]{{"Panels ID", func(s Survey) string {
	panels := slices.Sorted(maps.Keys(s.Panels))
	matched := listOf(panels, func(name string) string { return when(s.Matched(name), "%s", name) })
	return when(len(panels) > 0, "Respondents generated elsewhere came from %s%s.", list(panels),
		when(matched != "", "; %s matched to the people by id", either(matched == list(panels), "they were", "those of "+matched+" were")))
}}}

var ofDesign = []entry[Survey]{
	{"Treatments", func(s Survey) string {
		return when(s.Treatments != nil, "The treatments were %s. Twins were in their person's arm, and other respondents were assigned at random. "+
			"Effects are differences in means from the first arm, with Welch's intervals.", listOf(s.Treatments, func(t survey.Treatment) string {
			return t.Name + " (" + strings.Join(t.Arms, ", ") + when(t.Shares != nil, "; in shares of %s", listOf(t.Shares, func(share float64) string { return fmt.Sprint(share) })) + ")"
		}))
	}},
	{"Estimates", func(s Survey) string {
		made := listOf(s.Estimates, func(e spec.Estimate) string { return when(s.estimated(e.Name), "%s", Estimate(e)) })
		return when(made != "", "With sandwich standard errors (HC1), we estimated %s.", made)
	}},
}

// Estimate says what one is, such as "the mean of trust by age".
func Estimate(e spec.Estimate) string {
	outcome := e.Outcome + when(e.Share != nil, " being %s", strings.Join(e.Share, " or "))
	if e.On != nil || e.Link == "logistic" {
		return sprintf("a %s regression of %s%s", e.Link, outcome, when(e.On != nil, " on %s", list(e.On)))
	}
	return either(e.Share != nil, "the share with ", "the mean of ") + outcome + when(e.By != "", " by %s", e.By)
}

func (s Survey) estimated(name string) bool {
	for _, model := range s.Models {
		if model.Name == name {
			return true
		}
	}
	return false
}

func (s Survey) validAnswers() string { return counted(s.MinAnswers, "valid answer", "valid answers") }

// cellsChosen goes by the cells themselves, since a pilot or an ablation narrows the study's choice.
func cellsChosen(s Survey) string {
	if len(s.Chosen) == 0 {
		return "no cell"
	}
	sizes, sampled, smallest := map[int]int{}, map[int]bool{}, s.Chosen[0].People
	for _, cell := range s.Chosen {
		sizes[cell.Depth()]++
		sampled[cell.Depth()], smallest = cell.Chance > 0 && cell.Chance < 1, min(smallest, cell.People)
	}
	if len(s.Chosen) == sizes[0] {
		return "everyone as one cell"
	}
	rule := sprintf("a cell needed %s", people(s.Cells.MinHumans))
	if s.Cells.Only != nil {
		rule = "the study named them (" + listOf(s.Chosen, survey.Cell.Name) + ")"
	}
	return sprintf("%s, a cell being the people who share their values of some attributes: %s; %s, and the smallest held %d", counted(len(s.Chosen), "cell", "cells"),
		listOf(slices.Sorted(maps.Keys(sizes)), func(depth int) string {
			return either(depth == 0, "everyone", sprintf("%d%s with %s", sizes[depth], when(sampled[depth], " chosen at random"), counted(depth, "attribute", "attributes")))
		}), rule, smallest)
}
