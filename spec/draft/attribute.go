package draft

import (
	"slices"
	"strconv"
	"strings"

	"example.com/canvass/spec/survey"
)

// attribute guesses an attribute, or returns why there is none.
func (v *variable) attribute(c *concept) (a survey.Attribute, reason string) {
	a.Variable, a.Columns = survey.Variable{Name: attributeName.Replace(v.Name), Column: v.Name}, v.spread
	if c != nil {
		a.Name, a.Text = c.name, c.text
	} else if words := strings.Fields(redact(v.text)); len(words) > 0 && len(words) <= 4 {
		a.Text = strings.ToLower(strings.Join(words, " "))
	}
	isAge := a.Name == "age"
	inYears := isAge && v.takeAllButYears()
	if v.takeWriteIns(); len(v.answers) <= maxChoices {
		v.takeTyped()
	}
	switch {
	case count(v.answers, isHeld) < 2:
		return a, v.unusable()
	case inYears || all(v.answers, isNumber) && len(v.answers) > 12 && 2*count(v.answers, isWorded) < len(v.answers):
		v.takeTopCodes()
		a.Bins = v.quartiles()
		youngest, oldest := v.answers[0].number, v.answers[len(v.answers)-1].number
		// The usual bins would put a class of students in one.
		if usual := slices.DeleteFunc([]float64{30, 45, 60}, func(edge float64) bool { return edge <= youngest || edge > oldest }); isAge && oldest < 130 &&
			len(usual) > 1 && a.Bins[len(a.Bins)-1] >= 30 {
			a.Bins = slices.Insert(usual, 0, youngest)
		} else {
			v.check(aboutBins, "the bins, which are quartiles")
		}
		a.Choices = binLabels(a.Bins, all(v.answers, isWhole), isAge)
	case v.overflow && all(v.answers, isNumber) || len(v.answers) > maxChoices:
		return a, "too many values for an attribute"
	default:
		if v.spread != nil {
			v.followColumns(v.answers)
		} else if !all(v.answers, isNumber) && !v.followFile() && !putInOrder(v.answers) {
			sortBy(v.answers, roughPlaces(v.answers))
		}
		if v.fillChoices(&a.Variable); a.Choices == nil {
			v.check(aboutCodes, "add choices: the file has only codes")
		}
	}
	return a, ""
}

// takeAllButYears reports whether a column holds ages in years, and if so makes missing the few typed as words.
func (v *variable) takeAllButYears() bool {
	numbers, typed := v.answers[:count(v.answers, isNumber)], 0
	for _, x := range v.answers[len(numbers):] {
		typed += x.people
	}
	if len(numbers) < 3 || numbers[len(numbers)/2].number < 13 || 2*count(numbers, isWorded) >= len(numbers) || 10*typed > v.answered() {
		return false
	}
	for _, x := range v.take(func(x value) bool { return !x.isNumber }) {
		if !v.mayBeTyped(x) {
			v.check(aboutStrays, "%s is no number and counts as no answer", x)
		}
	}
	return true
}

// takeTopCodes makes missing the likes of 99, which a run would refuse to put in the last bin.
func (v *variable) takeTopCodes() {
	amounts := without(v.answers, func(x value) bool { return survey.LikeMissingCode(x.code) })
	for _, x := range v.take(func(x value) bool {
		return len(amounts) > 1 && survey.LikeMissingCode(x.code) && survey.StandsApart(x.number, x.people, amounts[len(amounts)-1].number)
	}) {
		v.guessed = append(v.guessed, x.code)
	}
}

var attributeName = strings.NewReplacer("=", "_", ";", "_", `\`, "_")

func (v *variable) quartiles() (edges []float64) {
	below, people := 0, v.answered()
	for _, x := range v.answers {
		if 4*below >= len(edges)*people && len(edges) < 4 {
			edges = append(edges, x.number)
		}
		below += x.people
	}
	return edges
}

func binLabels(edges []float64, whole, isAge bool) (labels []string) {
	for i, edge := range edges {
		switch from := number(edge); {
		case i == len(edges)-1 && isAge:
			labels = append(labels, from+" or older")
		case i == len(edges)-1:
			labels = append(labels, from+" or more")
		case whole && edges[i+1] == edge+1:
			labels = append(labels, from)
		case whole:
			labels = append(labels, from+" to "+number(edges[i+1]-1))
		default:
			labels = append(labels, from+" to under "+number(edges[i+1]))
		}
	}
	return labels
}

func number(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
