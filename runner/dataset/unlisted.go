package dataset

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// Notes say, for each file, how many values count as missing only because the study does not list them. They
// name no value, since one could be a person's own words.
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
	}
	return notes
}
