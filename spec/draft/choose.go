package draft

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/spec"
	"example.com/canvass/spec/survey"
	"example.com/canvass/spec/table"
)

// pick returns the columns that a flag names.
func pick(flag string, patterns []string, columns []table.Column) (map[int]bool, error) {
	var names []string
	for _, column := range columns {
		names = append(names, column.Name)
	}
	picked := map[int]bool{}
	var mistakes []error
	for _, pattern := range patterns {
		found := table.Find(columns, pattern)
		if from, to, isRange := strings.Cut(pattern, ".."); found == nil && isRange {
			if first, last := table.Find(columns, from), table.Find(columns, to); first != nil && last != nil {
				for i := first[0]; i <= last[0]; i++ {
					found = append(found, i)
				}
			}
		} else if found == nil {
			for i, name := range names {
				if matches, _ := path.Match(table.Fold(pattern), table.Fold(name)); matches {
					found = append(found, i)
				}
			}
		}
		for _, i := range found {
			picked[i] = true
		}
		if found == nil {
			mistakes = append(mistakes, mistake.New("%s: no column is %q%s", flag, pattern, mistake.Suggest(pattern, names)))
		}
	}
	return picked, errors.Join(mistakes...)
}

func (d *Draft) choose(profiles []*profile, leftOut map[string][]string) error {
	var columns []table.Column
	named := map[string]int{}
	for _, p := range profiles {
		columns = append(columns, p.Column)
		named[p.Name]++
	}
	attributes, err := pick("--attributes", d.options.Attributes, columns)
	questions, other := pick("--questions", d.options.Questions, columns)
	if err := errors.Join(err, other); err != nil {
		return err
	}
	var variables, free []*variable
	for i, p := range profiles {
		if variables = append(variables, newVariable(p)); !attributes[i] && !questions[i] && named[p.Name] == 1 && p.Name != "" {
			free = append(free, variables[i])
		}
	}
	if d.options.Data == "" {
		free = nil
	}
	d.declareWeight(free)
	d.declareID(slices.DeleteFunc(free, func(v *variable) bool { return v.Name == d.Weight }))
	if d.options.Questionnaire != "" {
		findItemsSelectAlls(variables)
	} else {
		findSelectAlls(variables)
	}
	byName := map[string]*variable{}
	for _, v := range variables {
		byName[strings.ToLower(v.Name)] = v
	}
	compareSiblings(variables)
	for i, p := range profiles {
		var reason string
		switch v, c := variables[i], variables[i].concept(); {
		case strings.TrimSpace(p.Name) == "" || named[p.Name] > 1:
			reason = "without a name of its own"
		case p.Name == d.ID || p.Name == d.Weight || v.isLaterBox:
		case v.isPrivate:
			reason = "contact details or an id, whose values a study should not hold"
		case !attributes[i] && !questions[i] && v.mayNamePeople():
			reason = "headed like people's names or addresses"
		case p.ofRandomizer && !attributes[i] && !questions[i]:
			reason = "set by a randomizer"
		case d.options.Questionnaire == "" && !attributes[i] && !questions[i] && !d.refused[p.Name] && v.holdsConditions():
			d.addConditions(v)
		case p.inPanels < len(d.options.Panels):
			reason = "not in the panel"
		case v.selectAll != nil && (len(questions) == 0 || questions[i]) && !attributes[i]:
			reason = d.addQuestion(v, questions[i])
		case attributes[i] || c != nil && len(attributes) == 0 && !questions[i]:
			reason = d.addAttribute(v, c, attributes[i])
		case !questions[i] && v.item == nil && v.isCopy(byName):
			reason = computed
		case len(questions) > 0 && !questions[i]:
			reason = "not among --questions"
		case c != nil && !questions[i]:
			reason = "like an attribute, and not among --attributes"
		case d.options.Questionnaire != "" && p.item == nil && !questions[i]:
			reason = "no closed question in the questionnaire's flow"
		default:
			reason = d.addQuestion(v, questions[i])
		}
		if reason != "" {
			leftOut[reason] = append(leftOut[reason], redact(p.Name))
		}
	}
	for _, t := range slices.Backward(d.treatments) {
		d.joinParallel(t)
	}
	d.Questions = nil
	for _, q := range d.questions {
		d.Questions = append(d.Questions, q.declared.Name)
	}
	d.checkAsking()
	d.checkRunsOfYesAndNo()
	for _, reason := range slices.Sorted(maps.Keys(leftOut)) {
		d.LeftOut = append(d.LeftOut, LeftOut{reason, leftOut[reason]})
	}
	switch {
	case d.options.Data == "" && d.questions == nil:
		return mistake.New("%s has no closed question to ask.%s", d.options.Questionnaire, d.describeLeftOut("\n    "))
	case d.options.Data == "":
		d.addPopulation()
	case d.questions == nil || d.People < 4:
		return mistake.New("%s has %d rows, and %d columns that look like questions; a study needs a row for each person and a column for each question.%s",
			d.options.Data, d.People, len(d.questions), d.describeLeftOut("\n    "))
	}
	return nil
}

func (d *Draft) addAttribute(v *variable, c *concept, named bool) (reason string) {
	if c != nil && slices.Contains(d.Attributes, c.name) {
		if !named {
			return "a second measure of an attribute"
		}
		c = nil
	}
	a, reason := v.attribute(c)
	if reason == "" {
		for slices.Contains(d.Attributes, a.Name) {
			a.Name += "_"
		}
		d.attributes, d.Attributes = append(d.attributes, drafted[survey.Attribute]{a, v}), append(d.Attributes, a.Name)
	}
	return reason
}

func (d *Draft) addQuestion(v *variable, named bool) (reason string) {
	if !named && v.item == nil {
		reason = v.notAnAnswer()
	}
	if v.selectAll == nil {
		v.takeFractions()
		v.takeAboveTen()
		v.takeWriteIns()
	}
	if v.selectAll == nil && (v.item == nil || v.answered() == 0) {
		reason = cmp.Or(reason, v.unusable())
	}
	var q survey.Question
	switch {
	case reason != "":
	case len(d.questions) == spec.MaxQuestions:
		reason = "beyond the limit on questions"
	case v.selectAll != nil:
		if v.item == nil && slices.Contains(d.Questions, v.selectAll.Name) {
			v.selectAll.Name = v.Name
		}
		reason = v.checkSelectAll(d.Questions)
		q = *v.selectAll
	case v.item != nil:
		q, reason = v.itemsQuestion()
	default:
		if q, reason = v.question(named); v.spread != nil && slices.Contains(d.Questions, q.Name) {
			q.Name = v.spread[0]
		}
	}
	if strings.HasSuffix(reason, "(CHECK)") {
		d.lost = append(d.lost, redact(v.Name))
	}
	if reason != "" {
		return reason
	}
	if v.item != nil {
		d.carryOver(v, &q)
	}
	d.questions, d.Questions = append(d.questions, drafted[survey.Question]{q, v}), append(d.Questions, q.Name)
	return ""
}

func (d *Draft) describeLeftOut(indent string) (text string) {
	for _, out := range d.LeftOut {
		text += indent + out.Reason + ": " + mistake.List(out.Columns, 8)
	}
	return text
}
