package table

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"

	"example.com/canvass/internal/mistake"
)

// longRows tallies, by their number of cells, the rows that run past the header with empty ones. Either a
// delimiter ends the row, or an unquoted one has pushed an empty last cell out. Only the other rows can tell.
type longRows map[int]*longTally

type longTally struct {
	count, first int
	split        int // the first row that reads as if a cell were cut in two
	delimiter    byte
}

func (l longRows) add(r *record) {
	t := l[r.len()]
	if t == nil {
		t = &longTally{first: r.number, delimiter: r.delimiter}
		l[r.len()] = t
	}
	// Where more rows than this are alike, reading each would only slow a sound file.
	if t.count++; t.split == 0 && t.count <= headRows && looksSplit(r) {
		t.split = r.number
	}
}

var (
	endsInAmount = regexp.MustCompile(`\pS ?\d{1,3}$`).Match
	isThousands  = regexp.MustCompile(`^\d{3}\b`).Match
)

// looksSplit finds prose or money on both sides of a delimiter: "Tea, green" or "$1,200".
func looksSplit(r *record) bool {
	spaced, tight := false, false
	for i := r.firstFilled(1); i >= 0; i = r.firstFilled(i + 1) {
		if endsInAmount(r.cell(i-1)) && isThousands(r.cell(i)) {
			return true
		}
		if !bytes.HasPrefix(r.cell(i), []byte(" ")) {
			tight = true
		} else if isText(r.cell(i)) {
			spaced = true
		}
	}
	return spaced && tight
}

// check refuses a length that most rows fall short of, if it is rare or a row of it looks split.
func (l longRows) check(rows int) error {
	asLong := 0
	for _, cells := range slices.Backward(slices.Sorted(maps.Keys(l))) {
		t := l[cells]
		if asLong += t.count; 10*asLong <= rows || 2*asLong <= rows && t.split > 0 {
			return mistake.New("row %d has %d cells, more than the header and most rows, so its answers may be in the wrong columns; "+
				"put quotes around any cell that holds %q, or else remove the extra one from the row's end", cmp.Or(t.split, t.first), cells, t.delimiter)
		}
	}
	return nil
}
