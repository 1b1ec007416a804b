package table

import (
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/canvass/internal/mistake"
)

// The header is sought among this many rows that are not empty.
const headRows = 100

// A headRow is one of the first rows, with its cells trimmed.
type headRow struct {
	number    int
	cells     []string
	filled    int
	delimiter byte
	err       error // why it cannot be the header
}

// readHead returns the rows before an error too: the header may be among them.
func readHead(source records) (head []headRow, err error) {
	for size := 0; len(head) < headRows && size < MaxRowBytes; {
		r, err := source.next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return head, err
		}
		if r.number > MaxRows {
			return head, errRows
		}
		row := headRow{number: r.number, filled: r.filled(), delimiter: r.delimiter}
		if row.filled == 0 {
			continue
		}
		for i := range r.len() {
			row.cells = append(row.cells, string(r.trimmed(i)))
		}
		if len(r.flawed) > 0 {
			row.err = mistake.New("row %d %s", r.number, r.flaw)
		}
		// Counting 16 bytes a cell bounds the memory of wide rows too.
		head, size = append(head, row), size+len(r.text)+16*r.len()
	}
	return head, nil
}

// A fit says how well a row would serve as the header.
type fit struct{ wanted, names int }

func (f fit) compare(other fit) int {
	return cmp.Or(cmp.Compare(f.wanted, other.wanted), cmp.Compare(f.names, other.names))
}

// A cell with a delimiter in it, other than as prose has them, is a sign of splitting at the wrong one.
var holdsDelimiter = regexp.MustCompile(`[,;|]\S|\t`).MatchString

func (r headRow) fit(wanted wish) (f fit) {
	for _, cell := range r.cells {
		if strings.ContainsFunc(cell, unicode.IsLetter) && !holdsDelimiter(cell) {
			f.names++
		}
	}
	if len(wanted) > 0 {
		f.wanted = wanted.among(numbered(r.columns(wanted)))
	}
	return f
}

// findHeader returns the first row that best fits the wanted names, or else the one that looks like a header.
func findHeader(head []headRow, wanted wish) (at int, best fit) {
	for i, row := range head {
		// A title may hold every name too, if few are wanted. Below a full match lie only data.
		if best.wanted == len(wanted) && (len(wanted) == 0 || best.names > len(wanted)) {
			break
		}
		// Under the wrong delimiter a wide row is one long cell, which is slow to fold and is no name.
		if len(row.cells) == 1 && len(row.cells[0]) > 1000 {
			continue
		}
		if f := row.fit(wanted); f.wanted > 0 && f.compare(best) > 0 {
			at, best = i, f
		}
	}
	if best.wanted > 0 {
		return at, best
	}
	at = headerByShape(head)
	return at, head[at].fit(nil)
}

// headerByShape returns the first row that is about as full as most are. Titles are shorter.
func headerByShape(head []headRow) int {
	var counts []int
	for _, row := range head {
		if row.filled > 1 {
			counts = append(counts, row.filled)
		}
	}
	if counts == nil {
		return 0
	}
	slices.Sort(counts)
	usual := counts[len(counts)/2]
	at := slices.IndexFunc(head, func(row headRow) bool {
		// pandas and R leave the column of row numbers without a name.
		return 4*row.filled >= 3*usual || row.cells[0] == "" && row.filled+1 >= usual && len(row.cells) == row.filled+1
	})
	if 2*len(counts) < len(head)-at {
		return 0 // one column, in which a few cells hold a delimiter
	}
	// A long title, or the names of groups of columns, gives way to a fuller row of nothing but names.
	if at+1 < len(head) {
		row, next := head[at], head[at+1]
		if row.cells[0] != "" && next.filled > row.filled && next.fit(nil).names == next.filled {
			return at + 1
		}
	}
	return at
}

// A name such as Q260 or B_COUNTRY, and then a label. "age group" is no column called age.
var namedAndLabelled = regexp.MustCompile(`(?s)^(\pL[\pL_.]*[\d_][\pL\d_.]*?|\p{Lu}{2,})[.:]?[\s\p{Zs}]+(.+)$`)

// columns reads the row as a header, cell for cell.
func (r headRow) columns(wanted wish) []Column {
	columns, split := make([]Column, len(r.cells)), make([]Column, len(r.cells))
	whole, short := wish{}, map[string]int{}
	for i, cell := range r.cells {
		columns[i].Name, whole[Fold(cell)] = cell, true
		if match := namedAndLabelled.FindStringSubmatch(cell); match != nil {
			split[i] = Column{Name: match[1], Label: match[2]}
			short[Fold(match[1])]++
		}
	}
	// With no study to go by, names are split where that is the file's habit.
	habit := len(wanted) == 0 && 2*len(short) > r.filled
	for i, column := range split {
		name := Fold(column.Name)
		if name != "" && !whole[name] && (wanted[name] && !wanted[Fold(r.cells[i])] || habit && short[name] == 1) {
			columns[i] = column
		}
	}
	return columns
}

// numbered makes repeated names unique, as Q1#1 and Q1#2. None keeps the plain name, so that a study which
// uses it is told of the doubt.
func numbered(columns []Column) []Column {
	count, last := map[string]int{}, map[string]int{}
	for _, column := range columns {
		count[column.Name]++
	}
	for i := range columns {
		c, name := &columns[i], columns[i].Name
		if name == "" || count[name] == 1 {
			continue
		}
		for count[c.Name] > 0 {
			last[name]++
			c.Name = name + "#" + strconv.Itoa(last[name])
		}
		c.heading = cmp.Or(c.heading, name)
		if c.Label == "" && strings.Contains(name, " ") { // The header is the question.
			c.Label = name
		}
	}
	return columns
}
