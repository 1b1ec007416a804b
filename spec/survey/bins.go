package survey

import (
	"regexp"
	"slices"
	"strconv"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/spec/table"
)

// LikeMissingCode reports whether a canonical number is one that often means no answer.
var LikeMissingCode = regexp.MustCompile(`^(9+[6-9]|77+|88+)$`).MatchString

// StandsApart reports whether such a number is too far above the highest other amount to be one. One person may
// be 99 where the next is 85, but not five.
func StandsApart(amount float64, people int, highest float64) bool {
	return amount >= 4*highest || people >= 5 && amount >= 1.1*highest
}

// checkTopBin refuses values such as 999 that stand apart above a binned column's amounts. The last bin has
// no upper edge, so people who gave no answer would count as the oldest or the richest.
func (f field) checkTopBin(grid *grid, column int, answers []int16, file string) error {
	if len(f.bins) == 0 {
		return nil
	}
	var suspects []value
	edge := f.bins[len(f.bins)-1]
	highest := edge
	for i, v := range grid.columns[column].values {
		if amount, ok := Number(v.text); !ok || int(answers[i]) != len(f.bins)-1 {
			continue
		} else if LikeMissingCode(Canonical(v.text)) {
			suspects = append(suspects, v)
		} else {
			highest = max(highest, amount)
		}
	}
	codes := slices.DeleteFunc(grid.counted(column, suspects), func(v value) bool {
		amount, _ := Number(v.text)
		return !StandsApart(amount, v.count, highest)
	})
	var mistakes []error
	for _, v := range codes {
		mistakes = append(mistakes, mistake.New("%s: row %d, column %s: %s looks like a code for no answer, but would fall in the last bin of %s; %s.\n"+
			"    If it is one, add it to that attribute's missing. If it is an amount, write %s in its place in the data, which is in the same bin.",
			file, v.firstRow, f.Column, show(v.text), f.Name, v.rows(), strconv.FormatFloat(edge, 'f', -1, 64)))
	}
	return mistake.Join(mistakes...)
}

// belowBins counts the rows whose amount is under the first bin. Negative numbers are nearly always codes for no answer.
func (f field) belowBins(grid *grid, column int, described table.Column) (rows int) {
	if len(f.bins) == 0 {
		return 0
	}
	below := slices.DeleteFunc(slices.Clone(grid.columns[column].values), func(v value) bool {
		amount, ok := Number(v.text)
		return !ok || amount < 0 || amount >= f.bins[0] || f.respell(v.text, described) == ""
	})
	for _, v := range grid.counted(column, below) {
		rows += v.count
	}
	return rows
}
