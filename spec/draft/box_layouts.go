package draft

import (
	"maps"
	"slices"
	"strings"

	"example.com/canvass/spec/survey"
)

// This file knows the layouts of select-alls that no single header gives away.

// What Excel, pandas and R call a column that had no header.
var placeholder = pattern(`^(Column ?\d+|Unnamed: \d+|\.\.\.\d+|X\.\d+)$`)

// findParents notes the question that a column stands under: Kobo's "Question" before "Question/Bus/tram", SoSci's AB01
// before AB01_01, or the last real header before some placeholders.
func findParents(variables []*variable) {
	for i, v := range variables {
		end := i + 1
		for end < len(variables) && isSoScisOf(v.Name, variables[end]) {
			end++
		}
		v.countsTicks = end > i+2 && countsTicks(v, variables[i+1:end])
	}
	for i, parent := 1, 0; i < len(variables); i++ {
		switch v, name := variables[i], unrepeated(variables[parent].Name); {
		case strings.HasPrefix(v.Name, name+"/") && v.Name != name+"/", variables[parent].countsTicks && isSoScisOf(name, v):
			v.parent = variables[parent]
		case placeholder().MatchString(v.Name) && !placeholder().MatchString(name):
			v.parent, variables[parent].parent = variables[parent], variables[parent]
		default:
			parent = i
		}
	}
}

// isQuantumBox reports whether 1 is labelled "Bus" and 0 "no Bus", as in the files of market researchers.
func (v *variable) isQuantumBox() bool {
	return len(v.answers) == 2 && v.answers[0].code == "0" && v.answers[1].code == "1" && !v.isPrivate &&
		slices.Contains([]string{"no " + fold(v.answers[1].label), "no to: " + fold(v.answers[1].label)}, fold(v.answers[0].label))
}

// SoSci Survey counts the ticks of AB01 in a column of that name, and codes AB01_01 as 1 for no and 2 for yes.
var soSciBox = pattern(`^[A-Z][A-Z\d]\d\d_\d\da?$`)

func isSoScisOf(parent string, v *variable) bool {
	return strings.HasPrefix(v.Name, parent+"_") && soSciBox().MatchString(v.Name)
}

// isTypedBeside reports whether a column is the likes of AB01_05a, which holds what was typed beside a box.
func isTypedBeside(v *variable) bool { return strings.HasSuffix(v.Name, "a") }

func (v *variable) isSoSciBox() bool {
	return v.parent != nil && v.parent != v && v.parent.countsTicks && !isTypedBeside(v)
}

// countsTicks reports whether a column's numbers add up to the 2s of some others, which hold only 1 and 2.
func countsTicks(parent *variable, boxes []*variable) bool {
	counted, ticks := 0.0, 0
	for _, x := range parent.answers {
		counted += x.number * float64(x.people)
	}
	for _, v := range slices.DeleteFunc(slices.Clone(boxes), isTypedBeside) {
		for _, x := range v.answers {
			if x.code == "2" {
				ticks += x.people
			} else if x.code != "1" {
				return false
			}
		}
	}
	return ticks > 0 && all(parent.answers, isWhole) && counted == float64(ticks)
}

func (v *variable) isNumberedBox() bool {
	return v.text == "" && v.isZeroOrOne() && itemOfSet().MatchString(v.Name)
}

// findNumberedBoxes tells select-alls from the items of a test, which are numbered columns of 0 and 1 too. A file has one
// or two tests, or several of one length, where its select-alls have any number of choices.
func findNumberedBoxes(variables []*variable) {
	sizes := map[string]int{}
	for _, v := range variables {
		if strings.Contains(v.Name, "___") || v.parent != nil {
			return // the file has another layout for them
		}
		if v.isNumberedBox() {
			sizes[v.grid()]++
		}
	}
	maps.DeleteFunc(sizes, func(_ string, size int) bool { return size < 2 })
	areBoxes := len(slices.Compact(slices.Sorted(maps.Values(sizes)))) > 2
	for _, v := range variables {
		v.amongNumberedBoxes = areBoxes
	}
}

// checkRunsOfYesAndNo doubts the first of three or more columns of yes and no that are not each a question of their own.
func (d *Draft) checkRunsOfYesAndNo() {
	mayBeBox := func(q drafted[survey.Question]) bool {
		isBinary := count(q.answers, isTicked) == 1 && count(q.answers, isUnticked) == 1 && len(q.answers) == 2
		isBinary = isBinary || soSciBox().MatchString(q.Name) && len(q.answers) == 2 && q.answers[0].seen() == "1" && q.answers[1].seen() == "2"
		return isBinary && q.item == nil && q.selectAll == nil && (q.grid() != "" || !addressed().MatchString(q.text))
	}
	for start, end := 0, 1; start < len(d.questions); start, end = end, end+1 {
		first := d.questions[start]
		for mayBeBox(first) && end < len(d.questions) && mayBeBox(d.questions[end]) && d.questions[end].grid() == first.grid() {
			end++
		}
		if end-start > 2 {
			first.check(aboutKind, "the kind of this and the next %d: if they are the boxes of one question, make them one multiple", end-start-1)
		}
	}
}
