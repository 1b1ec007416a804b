package draft

import (
	"fmt"
	"strings"
	"testing"

	"example.com/canvass/spec/table"
)

// labelled returns a column as SPSS and Stata hold it. Its codes run from 1 unless they are given.
func labelled(name, labels string) *variable {
	p := &profile{Column: table.Column{Name: name}, counts: map[string]*tally{}}
	for i, label := range strings.Split(labels, "|") {
		code := fmt.Sprint(i + 1)
		if own, words, ok := strings.Cut(label, "="); ok {
			code, label = own, words
		}
		p.Values = append(p.Values, table.ValueLabel{Value: code, Label: label})
		p.counts[code] = &tally{people: 20}
	}
	return newVariable(p)
}

func TestLabelledCodes(t *testing.T) {
	for labels, want := range map[string]string{
		"None|1|2-3|4+":                          `kind: "ordinal"; choices: ["None", "1", "2-3", "4+"]; codes: [1, 2, 3, 4]`,
		"0|1|2|3":                                `kind: "ordinal"; choices: ["0", "1", "2", "3"]; codes: [1, 2, 3, 4]`,
		"1Not at all|3|4Very much|2":             `kind: "ordinal"; choices: ["1Not at all", "2", "3", "4Very much"]; codes: [1, 4, 2, 3]`,
		"Not at all|2|3|4|Very much":             `kind: "rating"; min: 1, max: 5; low: "Not at all", high: "Very much"`,
		"Not at all|.|.|.|Very much":             `kind: "rating"; min: 1, max: 5; low: "Not at all", high: "Very much"`,
		"Very good|Good|Don't know|Bad|Very bad": `kind: "ordinal"; choices: ["Very good", "Good", "Don't know", "Bad", "Very bad"]`,
		"Very good|Good|Refused|Bad|Very bad":    `kind: "ordinal"; choices: ["Very good", "Good", "Bad", "Very bad"]; codes: [1, 2, 4, 5]`,
		"News|Sport|4|Sky":                       `kind: "nominal"; choices: ["News", "Sport", "4", "Sky"]; codes: [1, 2, 3, 4]`,
		"Very good|Good|Bad|Very bad|Don't know": `kind: "ordinal"; choices: ["Very good", "Good", "Bad", "Very bad"]`,
		"Left|2|3|4|Right|88=Nowhere":            `kind: "rating"; min: 1, max: 5; low: "Left", high: "Right"`,
		"Bus|Car|Tram|88=On foot":                `kind: "nominal"; choices: ["Bus", "Car", "Tram", "On foot"]; codes: [1, 2, 3, 88]`,
		"Over 10|Up to 2|2 to 5|5 to 10":         `kind: "ordinal"; choices: ["Up to 2", "2 to 5", "5 to 10", "Over 10"]; codes: [2, 3, 4, 1]`,
	} {
		q, _ := labelled("q", labels).question(false)
		if got := strings.Join(questionFields(q), "; "); got != want {
			t.Errorf("%s:\n got %s\nwant %s", labels, got, want)
		}
	}
}

func TestLabelsThatAreListsAreADoubt(t *testing.T) {
	v := labelled("q", "Bus|Bus, Tram|Tram")
	if v.question(false); len(v.checks) != 1 || v.checks[0].text != mayBeLists {
		t.Errorf("got %v", v.checks)
	}
}

func TestLabelledBoxesMayBeNumberedAfterAPoint(t *testing.T) {
	variables := []*variable{labelled("v8.1", "0=not mentioned|1=Bus"), labelled("v8.2", "0=not mentioned|1=Tram"), labelled("v9.1", "0=not mentioned|1=Red")}
	findSelectAlls(variables)
	if q := variables[0].selectAll; q == nil || fmt.Sprint(q.Name, q.Choices) != "v8[Bus Tram]" {
		t.Errorf("got %v", q)
	}
}
