package draft

import (
	"slices"
	"strconv"
	"strings"

	"example.com/canvass/spec/survey"
)

// question guesses a question, or returns why there is none. Asked for by name, any whole numbers will do.
func (v *variable) question(named bool) (q survey.Question, reason string) {
	q.Variable, q.Columns = survey.Variable{Name: v.Name, Text: redact(v.text)}, v.spread
	if reason = v.whyUnlisted(); len(v.answers) == 2 && reason == tooManyAnswers {
		reason = oneRareAnswer
	}
	v.joinSpellings()
	if v.takeTyped(); len(v.answers) < 2 || count(v.answers, isHeld) == 0 {
		return q, reason
	}
	before := *v
	v.takeOffScale()
	v.nameTickBox(&q)
	switch worded := count(v.answers, isWorded); {
	case v.Order == nil && v.ratingWithWordsForEnds(&q):
		return q, ""
	case v.spread != nil && worded > 0:
		v.followColumns(v.answers)
		q.Kind = v.kindOfLabels()
	case v.followBattery():
		q.Kind = survey.Ordinal
	case !all(v.answers, isNumber):
		q.Kind = v.kindOfWords()
	case v.labelsRenumber():
		q.Kind = v.kindOfNumerals()
	case worded == len(v.answers) && worded <= maxChoices:
		q.Kind = v.kindOfLabels()
	case worded == 1 && len(v.answers) > 2 && isNothing(v.answers[len(v.answers)-1].folded()) && isRun(v.answers[:len(v.answers)-1]) && howMany().MatchString(inEnglish(v.text)):
		// "None" has the last code.
		q.Kind, v.answers = survey.Ordinal, slices.Concat(v.answers[len(v.answers)-1:], v.answers[:len(v.answers)-1])
	case worded == len(v.answers):
		return q, tooManyAnswers
	case v.rating(&q, named):
		return q, ""
	case len(v.answers) > 11 && v.answers[0].number >= 0 && v.answers[len(v.answers)-1].number <= 101 && v.answers[len(v.answers)-1].number >= 70 && !howMany().MatchString(inEnglish(v.text)):
		return q, mayBeSlider
	case len(v.answers) > 11 && v.answers[0].number < 0 && v.answers[0].number >= -100 && v.answers[len(v.answers)-1].number <= 100:
		return q, mayBeSignedSlider
	case len(v.answers) > 11:
		return q, "a count or an amount, with no fixed scale"
	case len(v.answers) == 2 && (v.answers[1].number <= 2 || worded > 0 || strings.Contains(v.text, "?") && !v.asksDegree()):
		q.Kind = survey.Nominal
	case worded == 0 && (v.IsClosed || !v.holdsWhatWasShown()) && !v.inBattery && v.asksWhich():
		q.Kind = survey.Nominal
		v.check(aboutKind, "the kind: codes without words are taken to have no order, as the question asks which")
	default:
		areAnswers := v.holdsWhatWasShown() && (!asksWhat().MatchString(inEnglish(v.text)) || howMany().MatchString(inEnglish(v.text)) || v.asksDegree())
		if worded == 0 && areAnswers {
			v.fillGaps()
		}
		if q.Kind = survey.Ordinal; (!v.inBattery || v.asksWhich()) && !areAnswers && !v.asksDegree() && (worded == 0 || !runsOneWay(places(v.answers))) {
			v.check(aboutKind, "the kind: codes without words are taken to be in order")
		}
	}
	if q.Kind == survey.Ordinal && v.Order == nil {
		v.takeOffEnds()
	}
	// Without a scale, nothing is off it.
	if q.Kind == survey.Nominal && len(v.missing) > len(before.missing) {
		v.answers, v.missing = append(v.answers, v.missing[len(before.missing):]...), before.missing
		v.checks = slices.DeleteFunc(v.checks, func(c check) bool { return c.concern == aboutMissing && !slices.Contains(before.checks, c) })
	}
	if v.fillChoices(&q.Variable); q.Choices == nil {
		v.check(aboutCodes, "")
	}
	return q, ""
}

// holdsWhatWasShown reports whether numbers are answers, and not codes: a file that spells out its
// questions or other choices would spell out these.
func (v *variable) holdsWhatWasShown() bool {
	return v.Values == nil && (v.amongWords || v.Label == "" && v.text != "")
}

// fillGaps adds the points of a short scale that nobody chose.
func (v *variable) fillGaps() {
	for i := 1; i < len(v.answers) && v.answers[len(v.answers)-1].number-v.answers[0].number < 7; i++ {
		if next := v.answers[i-1].number + 1; next < v.answers[i].number && !slices.ContainsFunc(v.missing, func(x value) bool { return x.number == next }) {
			v.answers = slices.Insert(v.answers, i, value{code: number(next), number: next, isNumber: true})
		}
	}
}

// nameTickBox gives No and Yes to a column in which only the tick has a label.
func (v *variable) nameTickBox(q *survey.Question) {
	if a := v.answers; len(a) == 2 && a[0].code == "0" && a[1].code == "1" && !isWorded(a[0]) && isWorded(a[1]) {
		if box := a[1].folded(); !ticked().MatchString(box) && !strings.Contains(inEnglish(q.Text), box) {
			q.Text = strings.TrimPrefix(q.Text+" - "+a[1].label, " - ")
		}
		a[0].label, a[1].label = "No", "Yes"
	}
}

// fillChoices gives codes alone where the file has no words, so that no model is asked to choose "1" or "2".
func (v *variable) fillChoices(into *survey.Variable) {
	usual := true
	for i, x := range v.answers {
		label := x.seen()
		if survey.Codes(into.Choices).Has(label) {
			label += " (" + x.code + ")"
		}
		into.Choices, into.Codes = append(into.Choices, label), append(into.Codes, survey.Codes{x.code})
		for _, other := range v.otherSpellings[x.code] {
			into.Codes[i] = append(into.Codes[i], other.code)
		}
		usual = usual && x.code == strconv.Itoa(i+1)
	}
	switch worded := count(v.answers, isWorded); {
	case v.otherSpellings != nil, v.labelsRenumber():
	case worded == 0:
		into.Choices = nil
	case slices.ContainsFunc(v.missing, func(x value) bool { return isWhole(x) && x.number >= 1 && int(x.number) <= len(v.answers) }):
		// Without codes that number would stand for a choice.
	case usual && worded == len(v.answers), count(v.answers, isNumber) == 0 && all(v.answers, func(x value) bool { return x.label == "" }):
		into.Codes = nil
	}
}
