package table

import (
	"cmp"
	"errors"
	"io"
	"unicode/utf8"

	"example.com/canvass/internal/mistake"
)

// A grid is a table that people lay out as they please: a CSV file or a sheet.
type grid struct {
	open      func() (records, error) // from the first row
	header    headRow
	fit       fit
	columns   []Column // those with a name
	positions []int    // of the columns in a record
	skip      int      // the number of the last header row
	notes     []string // on how its rows were read, once it is scanned
}

var errEmpty = mistake.New("there is nothing in it; download or save it again")

func newGrid(open func() (records, error), wanted wish) (*grid, error) {
	source, err := open()
	if err != nil {
		return nil, err
	}
	defer source.Close()
	head, err := readHead(source)
	if head == nil {
		return nil, cmp.Or(err, errEmpty)
	}
	at, fit := findHeader(head, wanted)
	// Past a plain header, the error is for Scan to meet.
	if err != nil && fit.wanted == 0 && head[at].filled == 1 {
		return nil, err
	}
	g := &grid{open: open, header: head[at], fit: fit}
	var columns []Column
	if top, joined := surveyMonkeyHeader(head, at, wanted); joined != nil && wanted.among(joined) >= fit.wanted {
		g.header, g.skip, columns = head[top], head[top+1].number, joined
		g.header.cells = append(g.header.cells, make([]string, len(joined)-len(g.header.cells))...)
		g.fit = g.header.fit(nil)
		g.fit.wanted = wanted.among(joined)
	} else {
		columns = numbered(g.header.columns(wanted))
		g.skip = head[at+describeQualtrics(columns, head[at:])].number
	}
	if g.fit.wanted == 0 && g.header.err != nil {
		return nil, g.header.err
	}
	for i, column := range columns {
		if !utf8.ValidString(column.Label) && (len(wanted) == 0 || wanted[Fold(column.Name)]) {
			return nil, mistake.New("the heading of column %s %s", column.Name, notText)
		}
		if column.Name != "" {
			g.columns, g.positions = append(g.columns, column), append(g.positions, i)
		}
	}
	return g, nil
}

func (g *grid) Columns() []Column { return g.columns }
func (g *grid) Close() error      { return nil }

func (g *grid) Scan(columns []int, row func(int, [][]byte) error) error {
	positions := make([]int, len(columns))
	for i, column := range columns {
		positions[i] = g.positions[column]
	}
	return relay(len(columns), row, func(out *sender) error {
		source, err := g.open()
		if err != nil {
			return err
		}
		defer source.Close()
		b := newBody(g, positions, out)
		for {
			r, err := source.next()
			if errors.Is(err, io.EOF) {
				return b.end(source)
			} else if err != nil {
				return err
			}
			if err := b.take(r); err != nil {
				return err
			}
		}
	})
}
