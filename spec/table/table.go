// Package table reads data files, a row at a time, behind one interface.
package table

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A Table is an open data file.
type Table interface {
	Columns() []Column

	// Scan calls row for each record, with the cells of the given columns as text. The cells are
	// valid during that call only. Number is the row as the file's own program would count it.
	// A table can be scanned once.
	Scan(columns []int, row func(number int, cells [][]byte) error) error

	Close() error
}

// A Column is a variable of a table.
type Column struct {
	Name   string
	Label  string       // what the file says it is
	Values []ValueLabel // sorted by value
	Date   bool         // its format is a date or a time

	Order    []string // all its categories, lowest first, if the file declares them to be ordered
	IsClosed bool     // the tool says that it holds choices, and keeps what people typed in other columns
	IsWeight bool     // the file declares that it weights the rows

	DecimalComma bool // the file has semicolons between cells, as where 1.200 means 1200

	// The values that the file declares to mean "no answer". Scan returns them as they are.
	Missing      []string
	MissingRange *[2]float64 // both ends included

	ImportID, ChoiceID string // Qualtrics' own name for it, and its choice if it is a tick box

	heading string // its cell in the header, if that was not enough for a name
}

// A ValueLabel names one value, which is spelled as Scan spells it.
type ValueLabel struct{ Value, Label string }

// IsMissing reports whether the file declares a value to mean "no answer".
func (c Column) IsMissing(value string) bool {
	if r := c.MissingRange; r != nil {
		if number, err := strconv.ParseFloat(value, 64); err == nil && number >= r[0] && number <= r[1] {
			return true
		}
	}
	return slices.Contains(c.Missing, value)
}

// Fold returns the form in which two spellings of a name or label are equal.
func Fold(text string) string {
	return typography.Replace(strings.ToLower(strings.Join(strings.Fields(norm.NFKC.String(text)), " ")))
}

// Word processors and spreadsheets put these in as people type.
var typography = strings.NewReplacer("’", "'", "‘", "'", "“", `"`, "”", `"`, "–", "-", "—", "-", "−", "-")

// Find returns the positions of the columns with this name, or else with this cell in the header. An exact
// match hides those that differ in case or spacing.
func Find(columns []Column, name string) (found []int) {
	for _, spell := range []func(string) string{func(text string) string { return text }, Fold} {
		var headed []int
		name := spell(name)
		for i, column := range columns {
			if spell(column.Name) == name {
				found = append(found, i)
			} else if column.heading != "" && spell(column.heading) == name {
				headed = append(headed, i)
			}
		}
		if found != nil {
			return found
		} else if headed != nil {
			return headed
		}
	}
	return nil
}
