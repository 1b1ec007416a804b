package table

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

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
	// The majority decides: one Chinese character passes for two Western letters, and "þýðing" for Cyrillic.
	u := &undeclared{Table: t}
	for _, i := range beyondASCII {
		c := &columns[i]
		if 2*len(raw) > len(beyondASCII) {
			c.Label, c.Values, u.unlabelled = "", nil, append(u.unlabelled, c.Name)
		}
		c.Label = asWestern(c.Label)
		for j, value := range c.Values {
			c.Values[j] = ValueLabel{asWestern(value.Value), asWestern(value.Label)}
		}
	}
	return u
}

func asWestern(text string) string {
	if !utf8.ValidString(text) {
		text, _ = charmap.Windows1252.NewDecoder().String(text)
	}
	return text
}

// Scan refuses the cells once it has seen that most of those beyond ASCII, and more than a stray few, are in another script.
func (u *undeclared) Scan(columns []int, row func(int, [][]byte) error) error {
	var raw, beyondASCII int
	var refusal error
	err := u.Table.Scan(columns, func(number int, cells [][]byte) error {
		for i, cell := range cells {
			if len(cell) < 3 || asciiPrefix(cell) == len(cell) {
				continue
			}
			if beyondASCII++; utf8.Valid(cell) {
				continue
			}
			if raw++; refusal == nil {
				refusal = mistake.New("row %d, column %s holds text %s", number, u.Columns()[columns[i]].Name, saveAsUnicode)
			}
			cells[i] = []byte(asWestern(string(cell)))
		}
		return row(number, cells)
	})
	if raw > 2 && 2*raw > beyondASCII {
		return refusal
	}
	return err
}

func (u *undeclared) notes() []string {
	if u.unlabelled == nil {
		return nil
	}
	return []string{"the labels of " + mistake.List(u.unlabelled, 4) + " are not read, as they are " + saveAsUnicode}
}
