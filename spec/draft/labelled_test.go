package draft

import (
	"fmt"
	"strings"
	"testing"

	"example.com/canvass/spec/table"
)

// ofLabels drafts a column whose codes run from 1 unless they are given, as SPSS and Stata hold it.
func ofLabels(labels string) string {
	p := &profile{Column: table.Column{Name: "q"}, counts: map[string]*tally{}}
	for i, label := range strings.Split(labels, "|") {
		code := fmt.Sprint(i + 1)
		if own, words, ok := strings.Cut(label, "="); ok {
			code, label = own, words
		}
		p.Values = append(p.Values, table.ValueLabel{Value: code, Label: label})
		p.counts[code] = &tally{people: 20}
	}
	q, _ := newVariable(p).question(false)
	return strings.Join(questionFields(q), "; ")
}

func TestLabelledCodes(t *testing.T) {
	for labels, want := range map[string]string{
		"None|1|2-3|4+":                          `kind: "ordinal"; choices: ["None", "1", "2-3", "4+"]; codes: [1, 2, 3, 4]`,
		"0|1|2|3":                                `kind: "ordinal"; choices: ["0", "1", "2", "3"]; codes: [1, 2, 3, 4]`,
		"1Not at all|3|4Very much|2":             `kind: "ordinal"; choices: ["1Not at all", "2", "3", "4Very much"]; codes: [1, 4, 2, 3]`,
		"Not at all|2|3|4|Very much":             `kind: "rating"; min: 1, max: 5; low: "Not at all", high: "Very much"`,
		"Not at all|.|.|.|Very much":             `kind: "rating"; min: 1, max: 5; low: "Not at all", high: "Very much"`,
		"Very good|Good|Don't know|Bad|Very bad": `kind: "ordinal"; choices: ["Very good", "Good", "Don't know", "Bad", "Very bad"]`,
		"Very good|Good|Bad|Very bad|Don't know": `kind: "ordinal"; choices: ["Very good", "Good", "Bad", "Very bad"]`,
		"Left|2|3|4|Right|88=Nowhere":            `kind: "rating"; min: 1, max: 5; low: "Left", high: "Right"`,
		"Bus|Car|Tram|88=On foot":                `kind: "nominal"; choices: ["Bus", "Car", "Tram", "On foot"]; codes: [1, 2, 3, 88]`,
		"Over 10|Up to 2|2 to 5|5 to 10":         `kind: "ordinal"; choices: ["Up to 2", "2 to 5", "5 to 10", "Over 10"]; codes: [2, 3, 4, 1]`,
	} {
		if got := ofLabels(labels); got != want {
			t.Errorf("%s:\n got %s\nwant %s", labels, got, want)
		}
	}
}
