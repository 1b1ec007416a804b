package table

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"example.com/canvass/internal/mistake"
)

// A layout is what makes a sheet look other than it reads.
type layout struct {
	hidden []int    // rows, also those that a filter hides
	merged []string // ranges, such as B2:B9
}

func (l *layout) addRow(row xml.StartElement, number int) {
	if hidden := attribute(row, "hidden"); hidden == "1" || hidden == "true" {
		l.hidden = append(l.hidden, number)
	}
}

// check refuses a wanted cell that is merged over respondents, all but the first of whom would have no answer.
// Hidden rows are data, as they are to R and pandas, but whoever hid them may think otherwise.
func (l *layout) check(b *body) error {
	isOutside := func(row int) bool { return row <= b.skip || row > b.last }
	for _, cells := range l.merged {
		from, to, _ := strings.Cut(cells, ":")
		column, top, _ := excelize.CellNameToCoordinates(from) // What names no cell is outside.
		_, bottom, _ := excelize.CellNameToCoordinates(to)
		if bottom > top && !isOutside(top) && !isOutside(top+1) && slices.Contains(b.wanted, column-1) {
			return mistake.New("the cells %s of column %s are merged, so only row %d holds their value; unmerge them, and give each row its own",
				cells, b.columns[slices.Index(b.positions, column-1)].Name, top)
		}
	}
	if hidden := slices.DeleteFunc(slices.Clone(l.hidden), isOutside); len(hidden) > 0 {
		b.notes = append(b.notes, fmt.Sprintf("hidden or filtered rows are read too (%d, from row %d); to leave them out, delete them or use the survey's where", len(hidden), hidden[0]))
	}
	return nil
}
