package survey

import (
	"cmp"
	"slices"
	"strings"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/spec/table"
)

// decodeBox takes a column's one other value as not ticked. That may be one of the survey's missing codes, as
// it often is, unless the column has another. Of several others, any may mean no answer, so all are unlisted.
func (q Question) decodeBox(column table.Column, values []value, missing Codes) (answers []int16, unlisted []value) {
	ticked := q.Ticked
	if labels := q.Box.Of.Choices; labels != nil {
		ticked = append(slices.Clone(ticked), labels[q.Box.Choice])
	}
	var coded []int // as missing, by the survey or the file
	for i, v := range values {
		answers = append(answers, 0)
		switch code, _, isNumbered := SplitNumbered(v.text); {
		case ticked.selects(column, v.text), isNumbered && q.Ticked.Has(code):
			answers[i] = 1
		case IsBlank(v.text) || q.Missing.selects(column, v.text):
			answers[i] = Missing
		case missing.selects(column, v.text) || column.IsMissing(v.text):
			coded = append(coded, i)
		default:
			unlisted = append(unlisted, v)
		}
	}
	for _, i := range coded {
		if unlisted != nil {
			answers[i] = Missing
		} else if Canonical(values[i].text) != Canonical(values[coded[0]].text) {
			return answers, pick(values, coded)
		}
	}
	if slices.ContainsFunc(unlisted, func(v value) bool { return Canonical(v.text) != Canonical(unlisted[0].text) }) {
		return answers, unlisted
	}
	return answers, nil
}

// decodeLists reads lists such as "Bus;Tram". A label may hold the separator itself. Where unlisted values are
// missing, an unlisted item costs only itself, unless the list has no other.
func (q Question) decodeLists(list decoder, values []value, missing Codes) (answers []int16, unlisted []value) {
	longest := 20 // the most parts that a choice may be split into
	for _, spelling := range slices.Concat(append(slices.Clone(q.Box.Of.Codes), q.Box.Of.Choices, missing, q.Missing)...) {
		longest = max(longest, 1+strings.Count(spelling, q.Separator))
	}
	for _, v := range values {
		answer, items := int16(0), strings.Split(unescaped(v.text), q.Separator)
		listed, stray := false, false
		for len(items) > 0 {
			taken, choice := min(len(items), longest), -1
			for ; taken > 0 && choice < 0; taken-- {
				choice = list.find(Canonical(strings.Join(items[:taken], q.Separator)))
			}
			if choice == q.Box.Choice {
				answer = 1
			}
			listed, stray = listed || choice >= 0, stray || choice < 0 && strings.TrimSpace(items[0]) != ""
			items = items[taken+1:]
		}
		if stray && (!listed || q.Unlisted != "missing") {
			answer = Missing
		}
		if missing.Has(v.text) || IsBlank(v.text) && list.find(Canonical(v.text)) < 0 {
			answer = Missing
		} else if stray && q.Box.Choice == 0 {
			unlisted = append(unlisted, v)
		}
		answers = append(answers, answer)
	}
	return answers, unlisted
}

// find prefers the way in which the study says that answers are stored. It returns -1 for no answer.
func (d decoder) find(value string) int {
	ways := []reading{d.byLabel, d.byCode}
	if d.coded {
		slices.Reverse(ways)
	}
	for _, read := range ways {
		if answer, ok := read(value); ok {
			return answer
		}
	}
	return -1
}

// checkTicked finds a question of which no box is ever ticked, since its ticks are then written otherwise.
func (book Codebook) checkTicked(decoded [][]int16, columns []column, file string) error {
	for i, q := range book.Questions {
		if q.Box == nil || q.Box.Choice > 0 || q.Separator != "" {
			continue
		}
		if all := slices.Concat(decoded[i:][:q.Box.Count]...); slices.Max(all) == 0 {
			held := []string{}
			for _, v := range columns[i].values {
				held = append(held, v.text)
			}
			return mistake.New("%s: no box of %s is ticked in any row. Column %s holds %s; list what stands for a tick in the question's ticked",
				file, q.DeclaredName(), q.Column, mistake.List(held, 6))
		}
	}
	return nil
}

// extendList adds a box's item, which is empty if it is not ticked. A list of nothing is the separator alone,
// since an empty cell is no answer.
func (q Question) extendList(list, item string) string {
	switch {
	case q.Box.Choice == 0 || list == q.Separator:
		return cmp.Or(item, q.Separator)
	case item == "":
		return list
	}
	return list + q.Separator + item
}
