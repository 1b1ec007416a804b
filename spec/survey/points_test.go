package survey

import (
	"strings"
	"testing"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/spec/table"
)

func TestAPointThatMaySeparateThousands(t *testing.T) {
	income, age := []float64{0, 2000, 50000}, []float64{18, 35, 65}
	for _, c := range []struct {
		bins       []float64
		semicolons bool
		values     string
		want       []int16
		mistake    string
	}{
		{income, true, "1.200|45.000|70.000", nil, "row 3, column x: 45.000 is ambiguous: it could be 45 or 45000"},
		{income, true, "950|45.678", nil, "45.678 is ambiguous"},
		{income, false, "950|45.000", nil, "45.000 is ambiguous"},
		{[]float64{0, 100, 500}, true, "250|1.200", nil, "1.200 is ambiguous"},
		{income, true, "1.200|3000", []int16{0, 1}, ""},
		{income, true, "45.000|2500.000", []int16{0, 1}, ""},
		{income, true, "45.000,50|1.200.000", []int16{1, 2}, ""},
		{income, true, "99.999|3000", []int16{Missing, 1}, ""},
		{income, false, "45.678|3000", []int16{0, 1}, ""},
		{age, true, "20.000|45.000", []int16{0, 1}, ""},
		{age, false, "45.000", []int16{1}, ""},
	} {
		t.Run(c.values, func(t *testing.T) {
			book := Codebook{Missing: Codes{"99.999"}, Attributes: []Attribute{{Variable: variable("x", "low", "middle", "high"), Bins: c.bins}}}
			got, err := readColumn(book, table.Column{DecimalComma: c.semicolons}, c.values)
			same(t, "answers", got, c.want)
			if mistake.Is(err) != (c.mistake != "") || err != nil && !strings.Contains(err.Error(), c.mistake) {
				t.Errorf("got the error %v, want %q", err, c.mistake)
			}
		})
	}
}
