package table

import (
	"bytes"
	"slices"
)

// A record is one row of a CSV file or a sheet. Its cells lie in text, each followed by one spare byte,
// so that a line without quotes is its own text.
type record struct {
	number int
	text   []byte
	edges  []int32 // where each cell starts, and where one more would

	flawed []int  // cells that cannot be read, which matters only if they are wanted
	flaw   string // why

	delimiter byte // none in a sheet
	lines     int  // more than one if a cell holds a line end
	unended   bool // the file stops without a line end
}

// records yields the rows of a CSV file or a sheet, empty ones included.
type records interface {
	// next returns io.EOF after the last row. The record is valid until the next call.
	next() (*record, error)
	Close() error
}

func (r *record) reset() {
	*r = record{number: r.number + 1, text: r.text[:0], edges: append(r.edges[:0], 0), flawed: r.flawed[:0], delimiter: r.delimiter}
}

func (r *record) clone() record {
	own := *r
	own.text, own.edges, own.flawed = slices.Clone(r.text), slices.Clone(r.edges), slices.Clone(r.flawed)
	return own
}

// endCell ends the cell whose content was last appended to text.
func (r *record) endCell() {
	r.text = append(r.text, ' ')
	r.edges = append(r.edges, int32(len(r.text)))
}

func (r *record) len() int { return len(r.edges) - 1 }

// cell returns nothing past the end of a short row.
func (r *record) cell(i int) []byte {
	if i >= r.len() {
		return nil
	}
	return r.text[r.edges[i] : r.edges[i+1]-1]
}

func (r *record) trimmed(i int) []byte { return bytes.TrimSpace(r.cell(i)) }

// firstFilled returns the first cell from a position on that is not blank, or -1.
func (r *record) firstFilled(from int) int {
	for i := from; i < r.len(); i++ {
		if len(r.trimmed(i)) > 0 {
			return i
		}
	}
	return -1
}

func (r *record) filled() (count int) {
	for i := r.firstFilled(0); i >= 0; i = r.firstFilled(i + 1) {
		count++
	}
	return count
}
