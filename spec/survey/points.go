package survey

import (
	"regexp"
	"slices"
	"strings"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/spec/table"
)

var (
	eitherPoint  = regexp.MustCompile(`^-?[1-9]\d{0,2}\.\d{3}$`).MatchString
	decimalPoint = regexp.MustCompile(`^-?[\d,]*\.\d+$`).MatchString // unless it is eitherPoint
)

// checkPoints refuses a binned value such as 45.000, if its bin depends on whether the point separates
// thousands and neither the column nor the bins settle that.
func (f field) checkPoints(column table.Column, values []value, canonical []string, file string) error {
	if len(f.bins) == 0 {
		return nil
	}
	large := slices.Max(f.bins) >= 1000
	var doubtful *value
	filled := map[int]bool{} // the bins of such values, as decimals
	for i, v := range values {
		text := table.Fold(v.text)
		if canonical[i] == "" || !decimalPoint(text) {
			continue
		} else if !eitherPoint(text) {
			return nil
		}
		asDecimal, _ := f.byCode(text)
		asThousands, _ := f.byCode(strings.Replace(text, ".", "", 1))
		filled[asDecimal] = true
		// A number that was stored as one never ends in a 0 after its point.
		if doubtful == nil && asDecimal != asThousands && (column.DecimalComma || large && strings.HasSuffix(text, "0")) {
			doubtful = &values[i]
		}
	}
	if doubtful == nil || !large && len(filled) > 1 {
		return nil
	}
	decimal := Canonical(doubtful.text)
	return mistake.New("%s: row %d, column %s: %s is ambiguous: it could be %s or %s, which are in different bins of %s.\n"+
		"    Save that column without separators of thousands, or with other than three decimals.",
		file, doubtful.firstRow, f.Column, show(doubtful.text), decimal, strings.Replace(table.Fold(doubtful.text), ".", "", 1), f.Name)
}
