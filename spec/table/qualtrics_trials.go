package table

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The sorts of row in a Qualtrics export that no respondent gave.
var trialSorts = []string{"preview", "test", "spam"}

// trialStatus has their Status, as exports with codes and with words spell it.
var trialStatus = map[string]string{
	"1": "preview", "Survey Preview": "preview", "17": "preview", "Offline Survey Preview": "preview",
	"2": "test", "Survey Test": "test",
	"8": "spam", "Spam": "spam", "9": "spam", "Survey Preview Spam": "spam", "12": "spam", "Imported Spam": "spam",
}

// trialChannel has their DistributionChannel, for exports without a Status.
var trialChannel = map[string]string{"preview": "preview", "test": "test"}

// A screened table is a Qualtrics export, in any format, without those rows.
type screened struct {
	Table
	marker    int               // the column that marks them
	sorts     map[string]string // by its value
	counts    map[string]int    // by sort
	responses int
}

// withoutTrials leaves the rows to a caller who wants the column that marks them.
func withoutTrials(t Table, wanted wish) Table {
	// A question may be named Status too.
	find := func(name, label, id string) int {
		return slices.IndexFunc(t.Columns(), func(c Column) bool {
			return c.ImportID == id || (c.Name == name || c.heading == name) && c.Label == label
		})
	}
	isWanted := func(at int) bool { return at >= 0 && wanted[Fold(t.Columns()[at].Name)] }
	marker, sorts := find("Status", "Response Type", "status"), trialStatus
	channel := find("DistributionChannel", "Distribution Channel", "distributionChannel")
	if marker < 0 {
		marker, sorts = channel, trialChannel
	} else if isWanted(channel) {
		// The channel shows the caller all but the spam.
		sorts = maps.Clone(sorts)
		maps.DeleteFunc(sorts, func(_, sort string) bool { return sort != "spam" })
	}
	if marker < 0 || isWanted(marker) {
		return t
	}
	return &screened{Table: t, marker: marker, sorts: sorts, counts: map[string]int{}}
}

func (s *screened) Scan(columns []int, row func(int, [][]byte) error) error {
	type heldRow struct {
		number int
		cells  [][]byte
	}
	var held []heldRow // A file of nothing but trials is there to try a study with.
	width := len(columns)
	err := s.Table.Scan(slices.Concat(columns, []int{s.marker}), func(number int, cells [][]byte) error {
		sort := s.sorts[string(bytes.TrimSpace(cells[width]))]
		if cells = cells[:width]; sort == "" {
			s.responses, held = s.responses+1, nil
			return row(number, cells)
		}
		if s.counts[sort]++; s.responses == 0 {
			held = append(held, heldRow{number, make([][]byte, width)})
			for i, cell := range cells {
				held[len(held)-1].cells[i] = bytes.Clone(cell)
			}
		}
		return nil
	})
	for i := 0; i < len(held) && err == nil; i++ {
		err = row(held[i].number, held[i].cells)
	}
	return err
}

func (s *screened) notes() []string {
	if len(s.counts) == 0 {
		return nil
	}
	var counts []string
	for _, sort := range trialSorts {
		if n := s.counts[sort]; n > 0 {
			counts = append(counts, fmt.Sprint(n, " ", sort))
		}
	}
	if s.responses == 0 {
		return []string{fmt.Sprintf("Qualtrics marks every row as no real response (%s); they are read as people all the same", strings.Join(counts, ", "))}
	}
	return []string{fmt.Sprintf("rows that Qualtrics marks as no real response are left out (%s)", strings.Join(counts, ", "))}
}
