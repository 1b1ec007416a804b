package table

import (
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/canvass/internal/mistake"
)

const saveAsUnicode = "in an encoding that the file does not name; convert it with Stata's `unicode translate`, or save it in SPSS's Unicode mode"

// An undeclared table is an SPSS or Stata file, whose strings in an unknown script are still raw bytes. Its codes
// are sound, so a study with words of its own can use it.
type undeclared struct {
	Table
	unlabelled []string // the columns whose labels were dropped
}

func withoutUnknownScripts(t Table) Table {
	columns := t.Columns()
	var raw, beyondASCII []int
	for i, column := range columns {
		words := []byte(column.Label)
		for _, value := range column.Values {
			words = append(words, " "+value.Value+" "+value.Label...)
		}
		if !utf8.Valid(words) {
			raw = append(raw, i)
		}
		if asciiPrefix(words) < len(words) {
			beyondASCII = append(beyondASCII, i)
		}
		columns[i].Name = strings.ToValidUTF8(column.Name, "?")
		columns[i].Missing = slices.DeleteFunc(column.Missing, func(value string) bool { return !utf8.ValidString(value) })
	}
	// A word of one Chinese character passes for two Western letters.
	if 2*len(raw) > len(beyondASCII) {
		raw = beyondASCII
	}
	u := &undeclared{Table: t}
	for _, i := range raw {
		columns[i].Label, columns[i].Values, u.unlabelled = "", nil, append(u.unlabelled, columns[i].Name)
	}
	return u
}

func (u *undeclared) Scan(columns []int, row func(int, [][]byte) error) error {
	return u.Table.Scan(columns, func(number int, cells [][]byte) error {
		if at := slices.IndexFunc(cells, func(cell []byte) bool { return len(cell) > 2 && !utf8.Valid(cell) }); at >= 0 {
			return mistake.New("row %d, column %s holds text %s", number, u.Columns()[columns[at]].Name, saveAsUnicode)
		}
		return row(number, cells)
	})
}

func (u *undeclared) notes() []string {
	if u.unlabelled == nil {
		return nil
	}
	return []string{"the labels of " + mistake.List(u.unlabelled, 4) + " are not read, as they are " + saveAsUnicode}
}
