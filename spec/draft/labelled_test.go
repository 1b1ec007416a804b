package draft

import (
	"fmt"
	"strings"
	"testing"

	"example.com/canvass/spec/table"
)

// ofLabels drafts a column whose codes run from 1, as SPSS and Stata hold it.
func ofLabels(labels string) string {
	p := &profile{Column: table.Column{Name: "q"}, counts: map[string]*tally{}}
	for i, label := range strings.Split(labels, "|") {
		p.Values = append(p.Values, table.ValueLabel{Value: fmt.Sprint(i + 1), Label: label})
		p.counts[fmt.Sprint(i+1)] = &tally{people: 20}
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
	} {
		if got := ofLabels(labels); got != want {
			t.Errorf("%s:\n got %s\nwant %s", labels, got, want)
		}
	}
}
