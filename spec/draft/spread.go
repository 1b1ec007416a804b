package draft

import (
	"math/bits"
	"slices"
	"strings"

	"example.com/canvass/spec/survey"
	"example.com/canvass/spec/table"
)

// fewPeople may all tick one box by chance.
const fewPeople = 20

// holdsOnlyItsTick reports whether the filled rows are those that are ticked.
func holdsOnlyItsTick(b box) bool { return countRows(b.filled) == b.tick.people }

func countRows(set []uint64) (n int) {
	for _, rows := range set {
		n += bits.OnesCount64(rows)
	}
	return n
}

// tickedTogether counts the people who are known to have ticked two boxes, and those who ticked any.
func tickedTogether(boxes []box) (two, some int) {
	seen, twice := make([]uint64, len(boxes[0].filled)), make([]uint64, len(boxes[0].filled))
	for _, b := range slices.DeleteFunc(slices.Clone(boxes), func(b box) bool { return !holdsOnlyItsTick(b) }) {
		for i, rows := range b.filled {
			twice[i] |= seen[i] & rows
			seen[i] |= rows
		}
	}
	return countRows(twice), countRows(seen)
}

// excludeEachOther reports whether nobody ticked two boxes, and what a box holds tells it from the others.
func excludeEachOther(boxes []box) bool {
	var ticks survey.Codes
	for _, b := range boxes {
		if ticks.Has(b.tick.code) || !holdsOnlyItsTick(b) {
			return false
		}
		ticks = append(ticks, b.tick.code)
	}
	two, _ := tickedTogether(boxes)
	return two == 0
}

// gatherChoices makes a single choice of boxes that were joined, as SurveyMonkey may give each choice a column.
// The file's other columns supply the choices that nobody chose.
func gatherChoices(boxes []box, variables []*variable) {
	first, q := boxes[0], boxes[0].selectAll
	p := &profile{Column: table.Column{Name: q.Name, Label: q.Text}, counts: map[string]*tally{}, rows: first.rows, inPanels: first.inPanels}
	var columns, codes []string
	for _, v := range variables {
		own, isChoice := strings.CutPrefix(plainText(v.Name), first.stem+" - ")
		if at := slices.IndexFunc(boxes, func(b box) bool { return b.variable == v }); at >= 0 {
			tick := boxes[at].tick
			if own, p.counts[tick.code] = tick.code, (&tally{people: tick.people, firstRow: tick.row}); q.Choices != nil && !boxes[at].echoes && tick.isNumber {
				p.Values = append(p.Values, table.ValueLabel{Value: own, Label: q.Choices[at]})
			}
		} else if isChoice && first.echoes && len(v.values()) == 0 && !v.isPrivate && !survey.Codes(codes).Has(own) && !writeInText().MatchString(fold(own)) {
			p.counts[own], v.isLaterBox = &tally{}, true
		} else {
			continue
		}
		columns, codes = append(columns, v.Name), append(codes, own)
	}
	v := newVariable(p)
	if v.text, v.spread, v.ofGrid = q.Text, columns, codes; v.answered() < fewPeople && places(without(v.answers, isOffScale)) == nil {
		v.check(aboutKind, "the kind: nobody ticked two of these columns, but if people could, it is multiple")
	}
	*first.variable = *v
}

// followColumns puts the answers of such a question in the order of their columns, which people saw.
func (v *variable) followColumns(values []value) {
	place := func(x value) int { return slices.IndexFunc(v.ofGrid, survey.Codes{x.code}.Has) }
	slices.SortStableFunc(values, func(a, b value) int { return place(a) - place(b) })
}
