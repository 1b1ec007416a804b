package draft

import (
	"slices"
	"strings"
	"sync"
)

func standardForm(label string) string { return tidy(punctuation.Replace(plainWords(label))) }

// standardPlaces holds each of the standard scales as the places of its spellings.
var standardPlaces = sync.OnceValue(func() (scales []map[string]float64) {
	for line := range strings.Lines(standardScales) {
		scale := map[string]float64{}
		for at, point := range strings.Split(line, "|") {
			for spelling := range strings.SplitSeq(point, "/") {
				scale[standardForm(inEnglish(spelling))] = float64(1 + at)
			}
		}
		scales = append(scales, scale)
	}
	return scales
})

// byStandard passes over "Democrat", "Independent" and "Republican", which are parties unless a degree stands beside them.
func byStandard(labels []string) []float64 {
	for _, scale := range standardPlaces() {
		found := distinct(each(labels, func(label string) (float64, bool) { at, ok := scale[standardForm(label)]; return at, ok }))
		if len(found) > 3 || len(found) == 3 && !slices.Contains(labels, "independent") {
			return found
		}
	}
	return nil
}
