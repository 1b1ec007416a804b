package survey

import (
	"strings"
	"testing"

	"example.com/canvass/spec/table"
)

func TestAnAnswerMayBeSpreadOverColumns(t *testing.T) {
	book := Codebook{
		Questions:  []Question{{Variable: variable("far", "Near", "Far"), Kind: Ordinal, Columns: []string{"a", "b"}}, {Variable: variable("n"), Kind: Rating, Max: 9}},
		Attributes: []Attribute{{Variable: variable("pet", "Cat", "Dog"), Columns: []string{"c", "d"}}},
	}
	tableOf := func(header string, rows ...string) (m memoryTable) {
		for name := range strings.SplitSeq(header, ",") {
			m.columns = append(m.columns, table.Column{Name: name})
		}
		for _, row := range rows {
			m.rows = append(m.rows, strings.Split(row, ","))
		}
		return m
	}
	people, err := Read(tableOf("d,a,n,b,c", "Dog,Near,1,NA,", ",,2,2,Cat", "2,,3,,"), "file", book)
	check(t, err)
	got := map[int16][2]int16{}
	for i := range people.Len() {
		got[people.Row(i)[1]] = [2]int16{people.Row(i)[0], people.Traits.Row(i)[0]}
	}
	same(t, "by n", got, map[int16][2]int16{1: {0, 1}, 2: {1, 0}, 3: {Missing, 1}})

	panel, err := ReadPanel(tableOf("far,n,pet", "Far,4,Cat"), "export", book, people)
	check(t, err)
	same(t, "a panel with one column", panel.Row(0), []int16{1, 4})

	for want, m := range map[string]memoryTable{
		`row 2, column far: "Near AND Far" is not an answer`: tableOf("a,b,n,c,d", "Near,Far,1,Cat,"),
		`has no column "b"`: tableOf("a,n,c,d", "Near,1,Cat,"),
	} {
		if _, err := Read(m, "file", book); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
