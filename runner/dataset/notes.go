package dataset

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// Notes say, for each file, how many values count as missing only because the study does not list them, and
// how many rows lack a weight. They name no value, since one could be a person's own words.
func (s *Survey) Notes() (notes []string) {
	add := func(file string, counts map[string]int) {
		columns := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
		total, most := 0, []string{}
		for i, column := range columns {
			total += counts[column]
			if i < 5 {
				most = append(most, fmt.Sprintf("%s: %d", column, counts[column]))
			} else if i == 5 {
				most = append(most, fmt.Sprintf("and %d more columns", len(columns)-i))
			}
		}
		if total > 0 {
			notes = append(notes, fmt.Sprintf(`in %s, %d values that the study does not list count as missing (%s); unlisted: "error" names them`,
				filepath.Base(file), total, strings.Join(most, ", ")))
		}
	}
	add(s.Survey.Data, s.Data.Unlisted)
	for _, name := range slices.Sorted(maps.Keys(s.Panels)) {
		add(s.Panels[name], s.list.Unlisted[name])
		if rows := s.list.Unweighted[name]; rows > 0 {
			notes = append(notes, fmt.Sprintf("the people are weighted, but %d rows of the panel %s are not, and count equally; "+
				"if they are twins of the people, name the survey's id and give them those ids", rows, name))
		}
	}
	return notes
}

// Selection says what a row of the data needs to be one of the people.
func (s *Survey) Selection() (conditions []string) {
	for _, column := range slices.Sorted(maps.Keys(s.Where)) {
		conditions = append(conditions, column+" was "+strings.Join(s.Where[column], " or "))
	}
	if s.Data.Weightless > 0 {
		conditions = append(conditions, s.Weight+" was above 0")
	}
	return conditions
}
