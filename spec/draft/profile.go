package draft

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"example.com/canvass/spec/qualtrics"
	"example.com/canvass/spec/survey"
	"example.com/canvass/spec/table"
)

// maxValues is more than any question has. A column's values are not counted beyond it.
const maxValues = 300

// A profile is what one column holds.
type profile struct {
	table.Column
	counts       map[string]*tally // by the text in the file
	short        [256]int          // for cells of one byte, which most are
	overflow     bool
	uncounted    int // people whose value came after maxValues others
	rows         int
	filled       []uint64        // a bit for each row whose cell is not empty
	kept         []*keptColumn   // from each file that has the column, if it may be the id or the weight
	inPanels     int             // how many of the panels have the column
	item         *qualtrics.Item // what the questionnaire says of it
	holdsLabels  bool            // and not the item's codes
	ofRandomizer bool            // it holds what a treatment set
}

type tally struct {
	people, firstRow int
	rows             *rowSet // for a column's first few values
}

func (p *profile) count(cell []byte, row, weight int) {
	if p.rows == 64*len(p.filled) {
		p.filled = append(p.filled, 0)
	}
	p.filled[p.rows/64] |= uint64(min(len(cell), weight)) << (p.rows % 64)
	if p.rows += weight; p.kept != nil {
		k := p.kept[len(p.kept)-1]
		k.cells = append(append(k.cells, cell...), 0)
	}
	if len(cell) == 1 && weight == 1 {
		p.short[cell[0]]++
		return
	}
	t := p.counts[string(cell)]
	switch {
	case t != nil:
	case len(p.counts) < maxValues, len(cell) > 1 && cell[0] == cell[1] && survey.LikeMissingCode(survey.Canonical(string(cell))):
		if t = (&tally{firstRow: row}); len(p.counts) < 2*maxPoints {
			t.rows = new(rowSet)
		}
		p.counts[string(cell)] = t
	default:
		p.overflow, p.uncounted = true, p.uncounted+weight
		return
	}
	if t.people += weight; weight > 0 {
		t.rows.add(p.rows - 1)
	}
}

// A value is one that a column holds, or that its file has a label for.
type value struct {
	code     string // as the study will write it
	label    string
	number   float64
	isNumber bool
	people   int
	row      int // the first that holds it; unknown for a single character
}

func (v value) String() string {
	if v.label == "" {
		return v.code
	}
	return v.code + " (" + v.label + ")"
}

// seen returns the words, or else the code.
func (v value) seen() string   { return cmp.Or(v.words(), v.code) }
func (v value) folded() string { return inEnglish(bareLabel(v.seen())) }

// words returns what a respondent saw.
func (v value) words() string {
	if v.isNumber {
		return v.label
	}
	return cmp.Or(v.label, v.code)
}

// values returns the numbers in order, and then the texts. Blanks and other spellings of one value are gone.
func (p *profile) values() []value {
	for b, count := range p.short {
		if p.short[b] = 0; count > 0 {
			text := string([]byte{byte(b)})
			p.counts[text] = &tally{people: count + cmp.Or(p.counts[text], &tally{}).people}
		}
	}
	merged := map[string]value{}
	add := func(text string, t tally) {
		key := survey.Canonical(text)
		v, seen := merged[key]
		if !seen {
			v = value{row: t.firstRow, code: tidy(text), label: survey.LabelOf(p.Column, text)}
			if strings.Trim(v.label, ".…") == "" {
				v.label = "" // a form may insist on a label for each point
			}
			if v.number, v.isNumber = survey.Number(text); v.isNumber {
				v.code = key
			} else {
				v.number = 0
			}
			if code, label, ok := survey.SplitNumbered(text); ok {
				v.number, v.isNumber = survey.Number(code)
				v.code, v.label = code, label
			}
		}
		v.people += t.people
		merged[key] = v
	}
	// The commonest spelling of a value is the one that is kept.
	texts := slices.SortedFunc(maps.Keys(p.counts), func(a, b string) int { return cmp.Or(p.counts[b].people-p.counts[a].people, cmp.Compare(a, b)) })
	for _, text := range texts {
		// A panel may hold labels where the data holds codes.
		isLabel := func(l table.ValueLabel) bool { return survey.Codes{survey.LabelOf(p.Column, l.Value)}.Has(text) }
		if !survey.IsBlank(text) && (p.counts[text].people > 0 || !slices.ContainsFunc(p.Values, isLabel)) {
			add(text, *p.counts[text])
		}
	}
	for _, labelled := range p.Values {
		if !survey.IsBlank(labelled.Value) {
			add(labelled.Value, tally{})
		}
	}
	for _, category := range p.Order {
		if !survey.IsBlank(category) {
			add(category, tally{})
		}
	}
	return slices.SortedFunc(maps.Values(merged), byCode)
}

func byCode(a, b value) int {
	rank := func(v value) float64 { return map[bool]float64{true: v.number, false: math.Inf(1)}[v.isNumber] }
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.code, b.code))
}

func all(values []value, test func(value) bool) bool {
	return !slices.ContainsFunc(values, func(v value) bool { return !test(v) })
}

func count(values []value, test func(value) bool) (n int) {
	for _, v := range values {
		if test(v) {
			n++
		}
	}
	return n
}

func isNumber(v value) bool { return v.isNumber }
func isWhole(v value) bool {
	return v.isNumber && v.number == math.Trunc(v.number) && math.Abs(v.number) < 1e9
}
func isHeld(v value) bool { return v.people > 0 }
func isWorded(v value) bool {
	_, numeral := survey.Number(v.words())
	return v.words() != "" && !numeral
}
