package table

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"example.com/canvass/internal/mistake"
)

// A body sorts the rows below the header into respondents, notes and mistakes.
type body struct {
	*grid
	wanted []int
	out    *sender

	names           map[string]bool // the header's cells, in lower case
	seen            map[string]bool // some of the texts in the first column
	footer          []record        // rows that are notes, unless a respondent follows
	first           []record        // some respondents, to compare such rows with
	last            int             // the row of the latest respondent
	long            longRows
	rows, shortRows int
	afterGap        bool // an empty row has come since the last respondent
}

// A column with more texts than this holds no choices.
const maxSeen = 2000

// So many respondents show the common answers of each column.
const comparedRows = 30

func newBody(g *grid, wanted []int, out *sender) *body {
	b := &body{grid: g, wanted: wanted, out: out, names: map[string]bool{}, seen: map[string]bool{}, long: longRows{}}
	for _, name := range g.header.cells {
		b.names[strings.ToLower(name)] = true
	}
	return b
}

func (b *body) take(r *record) error {
	first := r.firstFilled(0)
	switch {
	case r.number <= b.skip:
		return nil
	case r.number-b.skip > MaxRows:
		return errRows
	case first < 0:
		b.afterGap = true
		return b.checkFlaws(r)
	case b.repeatsHeader(r):
		return mistake.New("row %d repeats the column names of row %d, as if two tables were joined; "+
			"make sure that their columns are in the same order, and delete that row", r.number, b.header.number)
	case b.rows > 0 && len(b.footer) < headRows && b.isNote(r, first):
		b.footer = append(b.footer, r.clone())
		return nil
	}
	for i := range b.footer {
		if err := b.send(&b.footer[i]); err != nil {
			return err
		}
	}
	b.footer, b.afterGap = nil, false
	return b.send(r)
}

func (b *body) repeatsHeader(r *record) bool {
	// Numerals and single letters may be both names and answers.
	isName := func(i int) bool {
		cell := r.trimmed(i)
		return len(cell) > 1 && isText(cell) && b.names[string(bytes.ToLower(cell))]
	}
	if !isName(b.positions[0]) && !isName(b.positions[len(b.positions)-1]) {
		return false
	}
	found := map[string]bool{}
	for _, i := range b.positions {
		if isName(i) {
			found[string(r.trimmed(i))] = true
		}
	}
	return 2*len(found) > b.header.filled
}

var (
	startsNote = regexp.MustCompile(`(?i)^((notes?|sources?|base|n)\s*[:=]|[#*]+\s|©)`).Match
	isTotal    = regexp.MustCompile(`(?i)^(grand )?totals?:?$`).Match
)

// isNote reports whether a row, if it is at the end, is a remark on the table. A lone text that could be
// someone's only answer is not: if it is no answer, the reader of the column will say so.
func (b *body) isNote(r *record, first int) bool {
	text := r.trimmed(first)
	if first > b.positions[0] || !isText(text) && bytes.ContainsFunc(text, unicode.IsDigit) || b.seen[string(text)] {
		return false
	}
	if r.firstFilled(first+1) < 0 && len(b.positions) > 1 && (b.afterGap || len(b.seen) == 0 || b.footer != nil) {
		return true
	}
	return (isTotal(text) || startsNote(text) && (b.afterGap || r.filled() < max(2, len(b.positions)))) && !b.answersLikeOthers(r)
}

// answersLikeOthers reports whether, in most columns, a row holds what one of the first respondents does. Sums and remarks do not.
func (b *body) answersLikeOthers(r *record) bool {
	alike := 0
	for _, i := range b.positions[1:] {
		if cell := r.trimmed(i); len(cell) > 0 && slices.ContainsFunc(b.first, func(other record) bool { return bytes.Equal(cell, other.trimmed(i)) }) {
			alike++
		}
	}
	return !b.afterGap && 2*alike > len(b.positions)-1
}

// end makes the checks and the notes that take all the rows.
func (b *body) end(source records) error {
	for _, r := range b.footer {
		if 2*r.filled() > max(len(b.positions), 2) {
			b.notes = append(b.notes, fmt.Sprintf("row %d is left out as a total or a remark; if it is a person, change its first cell", r.number))
		}
	}
	if sheet, ok := source.(*sheetReader); ok {
		return sheet.inspection.layout.check(b)
	}
	return b.long.check(b.rows)
}

func (b *body) send(r *record) error {
	if r.delimiter != 0 {
		if err := b.checkDelimiters(r); err != nil {
			return err
		}
	}
	if err := b.checkFlaws(r); err != nil {
		return err
	}
	if text := r.trimmed(b.positions[0]); len(b.seen) < maxSeen && len(text) < 256 && !b.seen[string(text)] && isText(text) {
		b.seen[string(text)] = true
	}
	if b.rows, b.last = b.rows+1, r.number; b.rows <= comparedRows {
		b.first = append(b.first, r.clone())
	}
	return b.out.send(r, b.wanted)
}

func (b *body) checkFlaws(r *record) error {
	for _, i := range r.flawed {
		if slices.Contains(b.wanted, i) {
			return mistake.New("row %d, column %s %s", r.number, b.columns[slices.Index(b.positions, i)].Name, r.flaw)
		}
	}
	return nil
}

func isText(cell []byte) bool { return bytes.ContainsFunc(cell, unicode.IsLetter) }

// checkDelimiters finds the signs that the cells of a CSV row are not in their columns.
func (b *body) checkDelimiters(r *record) error {
	width, named := len(b.header.cells), b.positions[len(b.positions)-1]+1
	if r.len() > width && r.firstFilled(named) >= 0 {
		return mistake.New("row %d has %d cells, but the header (row %d) has %d; put quotes around any cell that holds %q, or give every column a name",
			r.number, r.len(), b.header.number, width, r.delimiter)
	}
	if r.len() > width {
		b.long.add(r)
	}
	if r.len() < named {
		if r.unended && b.rows > 1 && b.shortRows == 0 {
			return mistake.New("the file stops in the middle of row %d, after %d of %d cells; download it again, or complete that row", r.number, r.len(), named)
		}
		b.shortRows++
	}
	// Two stray quotes in one column make a well-formed cell of the rows between them. Prose has a space
	// after its commas, and seldom just a row's worth on each line.
	for i := 0; r.lines > 1 && width > 2 && i < r.len(); i++ {
		cell := r.cell(i)
		bare := bytes.Count(cell, []byte{r.delimiter}) - bytes.Count(cell, []byte{r.delimiter, ' '})
		if ends := bytes.Count(cell, []byte{'\n'}); ends > 0 && bare == ends*(width-1) {
			return mistake.New("row %d, cell %d: a quote opens here and takes in what look like %d more rows; remove it, or save the data as .xlsx if that is one cell", r.number, i+1, ends)
		}
	}
	return nil
}
