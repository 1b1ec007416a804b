package survey

import (
	"strings"
	"testing"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/spec/table"
)

func TestAWordingTableGivesARatingNoChoices(t *testing.T) {
	book := Codebook{Questions: []Question{{Variable: variable("x"), Kind: Rating, Min: 1, Max: 3}}}
	columns := []table.Column{{Name: "name"}, {Name: "text"}, {Name: "choices"}, {Name: "low"}}
	_, err := ReadWording(memoryTable{columns, [][]string{{"x", "Well?", "Bad|Fair|Good", ""}}}, "file", book)
	if !mistake.Is(err) || !strings.Contains(err.Error(), "file: row 2, question x: a rating has no choices") {
		t.Errorf("got %v", err)
	}
	labels, err := ReadWording(memoryTable{columns, [][]string{{"x", "Well?", " ", "Bad"}}}, "file", book)
	check(t, err)
	same(t, "labels", labels["x"], Labels{Text: "Well?", Low: "Bad"})
}
