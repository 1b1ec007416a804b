package survey

import (
	"bytes"
	"fmt"
	"slices"

	"example.com/canvass/spec/table"
)

// SurveyMonkey may spread one answer over a column for each choice, of which a person fills one. A variable that
// lists such columns is read as if they were one.

// CheckSpread finds the mistakes in a variable's columns.
func (v Variable) CheckSpread(columns []string) []Problem {
	switch {
	case columns == nil:
	case v.Column != v.Name:
		return []Problem{{"columns", v.Name + " has both column and columns; keep one"}}
	case len(columns) < 2 || len(slices.Compact(slices.Sorted(slices.Values(columns)))) < len(columns):
		return []Problem{{"columns", fmt.Sprintf("%s needs two or more columns, each listed once; for one, use column", v.Name)}}
	}
	return nil
}

// ColumnsOr returns the columns that a variable is spread over, or else its own.
func (v Variable) ColumnsOr(spread []string) []string {
	if spread == nil {
		return []string{v.Column}
	}
	return spread
}

// sources returns the columns of each question and attribute of a flattened codebook.
func (book Codebook) sources() (columns [][]string) {
	for _, q := range book.Questions {
		columns = append(columns, q.ColumnsOr(q.Columns))
	}
	for _, a := range book.Attributes {
		columns = append(columns, a.ColumnsOr(a.Columns))
	}
	return columns
}

// unspreadIn returns the codebook of a file that may hold such answers in one column, as an export does.
func (book Codebook) unspreadIn(columns []table.Column) Codebook {
	book.Questions, book.Given, book.Attributes = slices.Clone(book.Questions), slices.Clone(book.Given), slices.Clone(book.Attributes)
	unspread := func(v Variable, spread *[]string) {
		if *spread != nil && table.Find(columns, (*spread)[0]) == nil && table.Find(columns, v.Column) != nil {
			*spread = nil
		}
	}
	for _, questions := range [][]Question{book.Questions, book.Given} {
		for i, q := range questions {
			unspread(q.Variable, &questions[i].Columns)
		}
	}
	for i, a := range book.Attributes {
		unspread(a.Variable, &book.Attributes[i].Columns)
	}
	return book
}

// A gathered table has one more column for each group of its own.
type gathered struct {
	table.Table
	columns []table.Column
	groups  map[int][]int
}

// gather takes the positions of a codebook's columns, and returns a table in which each variable has one.
func gather(t table.Table, book Codebook, positions []int) (table.Table, []int) {
	g, next := gathered{t, slices.Clip(t.Columns()), map[int][]int{}}, len(book.Where)
	for _, names := range book.flattened().sources() {
		if len(names) > 1 {
			at := len(g.columns)
			g.columns, g.groups[at] = append(g.columns, table.Column{Name: names[0]}), positions[next:][:len(names)]
			positions = slices.Concat(positions[:next], []int{at}, positions[next+len(names):])
		}
		next++
	}
	if len(g.groups) == 0 {
		return t, positions
	}
	return g, positions
}

func (g gathered) Columns() []table.Column { return g.columns }

// Scan joins two answers of one person, so that they are refused as any unlisted value is.
func (g gathered) Scan(columns []int, row func(int, [][]byte) error) error {
	var own []int
	for _, at := range columns {
		if own = append(own, g.groups[at]...); g.groups[at] == nil {
			own = append(own, at)
		}
	}
	joined := make([][]byte, len(columns))
	return g.Table.Scan(own, func(number int, cells [][]byte) error {
		for i, at := range columns {
			width := max(len(g.groups[at]), 1)
			joined[i] = cells[0]
			for _, cell := range cells[1:width] {
				switch {
				case len(cell) == 0 || IsBlank(string(cell)):
				case IsBlank(string(joined[i])):
					joined[i] = cell
				case !bytes.Equal(cell, joined[i]):
					joined[i] = slices.Concat(joined[i], []byte(" AND "), cell)
				}
			}
			cells = cells[width:]
		}
		return row(number, joined)
	})
}
