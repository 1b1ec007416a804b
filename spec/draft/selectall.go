package draft

import (
	"cmp"
	"html"
	"slices"
	"strings"

	"example.com/canvass/spec/survey"
	"example.com/canvass/spec/table"
)

// findSelectAlls drafts those that stand as a list in one column, or as neighbouring columns of one tick each.
func findSelectAlls(variables []*variable) {
	findParents(variables)
	findNumberedBoxes(variables)
	// Google Forms lists a select-all's ticks in one column, so its "Question [Item]" is a row of a grid.
	isGoogleForm := len(variables) > 0 && googleTimestamp().MatchString(fold(variables[0].Name))
	for i, v := range variables {
		if v.selectAll != nil || v.isLaterBox || v.isPrivate {
			continue
		}
		isGridRow := isGoogleForm && strings.HasSuffix(bare(v.Name), "]")
		if !isGridRow && joinNamedBoxes(variables, i) {
			continue
		}
		if boxes := boxesFrom(variables[i:]); !isGridRow && len(boxes) > 1 && len(boxes) <= survey.MaxTickBoxes {
			if joinBoxes(boxes); boxes[0].stem != "" && excludeEachOther(boxes) && !allThatApply().MatchString(inEnglish(boxes[0].stem+" "+v.text)) {
				gatherChoices(boxes, variables)
			}
		} else {
			v.selectAll = cmp.Or(v.listOf(";"), v.listOf("|"), v.listOf("┋"), v.listOf(","), v.listOf(" / "))
		}
		if v.selectAll == nil && areNames(v.answers) {
			v.selectAll = v.listOf(" ")
		}
	}
	// A stem may be the name of another column.
	standing := map[string]*variable{}
	for _, v := range variables {
		if !v.isLaterBox {
			standing[v.Name] = v
		}
	}
	for _, v := range variables {
		if v.selectAll != nil && v.selectAll.Columns != nil && standing[v.selectAll.Name] != nil {
			v.selectAll.Name = v.Name
		}
	}
}

// LimeSurvey names a box "Question [Choice]", REDCap "Question (choice=Choice)", and Kobo "Question/Choice".
var namedBox = pattern(`(?s)^(.+?) +(?:\[(.+)\]|\(choice=(.+)\))$|^(.+[^ /])/([^/]+)$|^(\w+)\[(\w+)\]$`)

// ODK names a box "question-choice" or "the_question_choice", and fills it with True and False.
var booleanBox = pattern(`^(\S+)[-.](\pL\w*)$|^([^_ ]+_[^_ ]+)_(\pL\w*)$`)

func isBoolean(x value) bool { return survey.Codes{"true", "false"}.Has(x.code) }

var subquestionCode = pattern(`^\pL{0,3}\d+$`)

var boxComment = pattern(`\[([CK]omm?ent\pL*|\w+comment)\](#\d+)?$`)

// LimeSurvey may put codes first: "Use[SQ001]. Question [Choice]".
var boxCode = pattern(`^(\w+)\[\w+\]\. `)

func isTicked(x value) bool   { return ticked().MatchString(x.folded()) }
func isUnticked(x value) bool { return unticked().MatchString(x.folded()) }

// isNotSelected is how tools word a box of a select-all, and no other answer.
func isNotSelected(x value) bool { return isUnticked(x) && strings.HasSuffix(x.folded(), "ed") }

// asNamedBox returns nothing unless the column holds only yes and no.
func (v *variable) asNamedBox() (question, choice string) {
	header := unrepeated(v.Name)
	parts := namedBox().FindStringSubmatch(boxCode().ReplaceAllString(header, "$1. "))
	if v.parent != nil {
		if own, ok := strings.CutPrefix(header, unrepeated(v.parent.Name)+"/"); ok {
			parts = []string{4: v.parent.Name, 5: own, 7: ""}
		}
	}
	if odk := booleanBox().FindStringSubmatch(v.Name); parts == nil && odk != nil && len(v.answers) > 0 && all(v.answers, isBoolean) {
		return odk[1] + odk[3], odk[2] + odk[4]
	}
	if parts == nil || v.missing != nil || parts[6] != "" && v.text != "" || v.isPrivate || count(v.answers, isTicked)+count(v.answers, isUnticked) < len(v.answers) {
		return "", ""
	}
	return parts[1] + parts[4] + parts[6], strings.TrimSpace(parts[2] + parts[3] + parts[5] + parts[7])
}

// joinNamedBoxes reports whether the boxes of one question start at a column, and if so drafts it.
func joinNamedBoxes(variables []*variable, start int) bool {
	name, _ := variables[start].asNamedBox()
	q := &survey.Question{Kind: survey.Multiple, Variable: survey.Variable{Name: name, Text: redact(wording(table.Column{Label: questionCode().ReplaceAllString(unrepeated(name), "$1")}))}}
	// Of more boxes than a question may have, those that nobody ticked give way.
	isLong := false
	if at := start + survey.MaxTickBoxes; at < len(variables) {
		own, _ := variables[at].asNamedBox()
		isLong = own == name
	}
	var members []*variable
	ticks, people := 0, 0
	allAgree := true // as to the terms of taking part
	for _, box := range variables[start:] {
		own, choice := box.asNamedBox()
		if name != "" && boxComment().MatchString(box.Name) { // LimeSurvey may have one after each box
			continue
		}
		if own != name || name == "" || survey.Codes(q.Choices).Has(choice) {
			break
		}
		if members = append(members, box); isLong && count(box.answers, isTicked) == 0 {
			continue
		}
		q.Columns, q.Choices = append(q.Columns, box.Name), append(q.Choices, redact(html.UnescapeString(choice)))
		if people = max(people, box.answered()); count(box.answers, isUnticked) == 0 {
			people = box.rows // an empty cell may be a box not ticked
		}
		allAgree = allAgree && len(box.answers) == 1 && box.answered() == box.rows
		for _, x := range box.answers {
			if isTicked(x) {
				ticks += x.people
			}
			if usual := (survey.Codes{"Yes", "1"}); usual.Has(x.code) && !q.Ticked.Has(x.code) {
				q.Ticked = append(q.Ticked, usual...)
			} else if isTicked(x) && !q.Ticked.Has(x.code) {
				q.Ticked = append(q.Ticked, x.code)
			}
		}
	}
	// Kobo also lists the ticks in a column of the question's own name. Without one, the name is a group's.
	areBoolean := all(variables[start].answers, isBoolean)
	isGroup := (strings.HasPrefix(variables[start].Name, name+"/") || areBoolean && booleanBox().MatchString(variables[start].Name)) && !slices.ContainsFunc(variables, func(v *variable) bool { return v.Name == name })
	if allAgree || len(q.Columns) < 2 || len(q.Columns) > survey.MaxTickBoxes || q.Ticked == nil || isGroup && (len(q.Columns) < 3 || !variables[start].isZeroOrOne() && !areBoolean) {
		return false
	}
	for _, v := range variables {
		v.isLaterBox = v.isLaterBox || slices.Contains(members[1:], v) || v.Name == name
	}
	variables[start].selectAll = q
	if !areBoolean && !slices.ContainsFunc(variables[start].answers, isNotSelected) {
		variables[start].checkSeveral(ticks, people)
	}
	isCoded := gridName().MatchString(variables[start].Name) && subquestionCode().MatchString(q.Choices[0])
	if isGroup || isCoded {
		variables[start].check(aboutKind, mayBeItems)
	}
	if isCoded {
		q.Text, q.Choices = "", nil
		variables[start].check(aboutCodes, "")
	}
	return true
}

// checkSeveral doubts boxes of which hardly anybody need have ticked two. Some exports give every choice of any question a column.
func (v *variable) checkSeveral(ticks, people int) {
	if 20*ticks <= 21*people && !allThatApply().MatchString(inEnglish(v.text)) {
		v.check(aboutKind, "the kind: there are hardly more ticks than people; if each could choose only one, export the answers in one column")
	}
}

// checkSelectAll returns why a select-all cannot be declared beside some questions, if it cannot.
func (v *variable) checkSelectAll(taken []string) string {
	if v.item != nil && v.selectAll.Columns != nil && slices.Contains(taken, v.selectAll.Name) {
		v.selectAll.Name += "_" + v.item.ID
	}
	q := *v.selectAll
	if v.item != nil && len(q.Choices) > len(v.item.Choices) {
		return "a select-all whose columns do not say which choice they are"
	}
	if q.Column = q.Name; slices.Contains(taken, q.Name) {
		return "a select-all without a name of its own (CHECK)"
	} else if q.Check(nil) != nil {
		return "a select-all with too few or too many choices (CHECK)"
	}
	return ""
}
