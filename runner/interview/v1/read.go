package v1

import (
	"regexp"
	"strconv"
	"strings"

	"example.com/canvass/spec/survey"
)

// ReadAnswer reads a reply that names one answer. It never guesses: an unreadable reply is counted where
// the user sees it, and a misread one is not.
func (r *Respondent) ReadAnswer(q *Question, reply string) (answer int, ok bool) {
	return r.parse(q, inLastTag(withoutReasoning(strings.ToLower(reply))))
}

// numbered returns the answer that a number stands for, if it was offered.
func (r *Respondent) numbered(q *Question, digits string) (answer int, ok bool) {
	number, err := strconv.Atoi(digits)
	switch {
	case err != nil:
		return 0, false
	case q.choices == nil && number == q.dontKnow:
		return survey.Missing, true
	case number < q.first || number >= q.first+q.Size:
		return 0, false
	case q.choiceIDs != nil:
		return r.shuffled(q)[number-q.first], true
	}
	return number - q.first, true
}

// "2.0" is 2, but "1.000" could be a thousand. "2.5" and "2-5" are not a number with the label "5".
var numberAndRest = regexp.MustCompile(`^([+-]?\d+)(?:\.00?)?[*_\]]*(?: ?[.-](\D.*)?|(?: ?[:)=]| )(.*))?$`)

// parse accepts a number, a number with its own label, or exactly one label.
func (r *Respondent) parse(q *Question, text string) (answer int, ok bool) {
	if answer, ok := r.numbered(q, text); ok {
		return answer, true
	}
	text = fold(text)
	labels, stripped := &q.labels, bare(text)
	labelled, isLabel := labels.find(text)
	if parts := numberAndRest.FindStringSubmatch(stripped); parts != nil {
		answer, offered := r.numbered(q, parts[1])
		rest := bare(parts[2] + parts[3])
		if offered && (rest == "" || labels.names(rest, answer)) {
			// Among the choices "Yes", "No" and "1 Yes", the reply "1 Yes" could be the first or the third.
			return answer, !isLabel || labelled == answer
		}
	}
	return labelled, isLabel
}
