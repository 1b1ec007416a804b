package survey

import (
	"fmt"
	"slices"
	"strings"

	"example.com/canvass/spec/table"
)

// Ordinal questions have choices in order.
const Ordinal Kind = "ordinal"

type ordinal struct{}

func (ordinal) fields() (required, optional []string) {
	return nil, []string{"choices", "codes", "columns"}
}
func (ordinal) size(q Question) int        { return len(q.Choices) }
func (ordinal) ordered() bool              { return true }
func (ordinal) decoder(q Question) decoder { return q.choiceDecoder() }

// check has nothing to add to the checks that choices share with an attribute's.
func (ordinal) check(Question, Codes) []Problem { return nil }

func (ordinal) spellings(q Question, asLabels bool) []string { return q.choiceSpellings(asLabels) }

func (ordinal) label(q Question, answer int) string {
	if answer < len(q.Choices) {
		return q.Choices[answer]
	}
	return "code " + q.CodesOf(answer)[0]
}

func (ordinal) labelsFrom(q Question, column table.Column, missing Codes) Labels {
	return q.choicesFrom(column, missing)
}

func (ordinal) wordingFrom(q Question, row map[string]string, missing Codes) (l Labels, err error) {
	if q.Choices != nil || row["choices"] == "" {
		return l, nil
	}
	for label := range strings.SplitSeq(row["choices"], "|") {
		label = strings.TrimSpace(label)
		if label == "" || Codes(l.Choices).Has(label) {
			return l, fmt.Errorf("choice %q is blank or stands twice", label)
		}
		l.Choices = append(l.Choices, label)
	}
	if len(l.Choices) < 2 || len(l.Choices) > MaxScale {
		return l, fmt.Errorf("choices must hold 2 to %d labels, separated by |", MaxScale)
	}
	if q.Codes != nil && len(l.Choices) != len(q.Codes) {
		return l, fmt.Errorf("there are %d choices for %d codes; give a label for each, separated by |", len(l.Choices), len(q.Codes))
	}
	q.Choices = l.Choices
	for _, code := range slices.Concat(missing, q.Missing) {
		if q.Offers(code) {
			return l, fmt.Errorf("%s is both a choice and missing; remove it from one", show(code))
		}
	}
	return l, nil
}
