package draft

import (
	"slices"
	"strings"
	"sync"
)

func standardForm(label string) string { return tidy(punctuation.Replace(plainWords(label))) }

type standardScale struct {
	places map[string]float64 // by spelling
	least  int                // of its points that a column must have
}

var standards = sync.OnceValue(func() (scales []standardScale) {
	for line := range strings.Lines(standardScales) {
		scale := standardScale{map[string]float64{}, 3}
		line, isAmbiguous := strings.CutPrefix(line, "!")
		if isAmbiguous {
			scale.least = strings.Count(line, "|")
		}
		for at, point := range strings.Split(line, "|") {
			for spelling := range strings.SplitSeq(point, "/") {
				scale.places[standardForm(inEnglish(spelling))] = float64(1 + at)
			}
		}
		scales = append(scales, scale)
	}
	return scales
})

// byStandard passes over "Democrat", "Independent" and "Republican", which are parties unless a degree stands beside them.
func byStandard(labels []string) []float64 {
	forms := mapped(labels, standardForm)
	for _, scale := range standards() {
		found := distinct(each(forms, func(form string) (float64, bool) { at, ok := scale.places[form]; return at, ok }))
		if len(found) >= scale.least && (len(found) > 3 || !slices.Contains(labels, "independent")) {
			return found
		}
	}
	return nil
}
