package draft

import (
	"math"
	"slices"
	"strings"
)

func onLadders(place func(ladder, label string) (float64, bool)) (scales []scale) {
	for _, ladder := range ladders {
		scales = append(scales, func(labels []string) []float64 {
			return each(labels, func(label string) (float64, bool) { return place(ladder, label) })
		})
	}
	return scales
}

func isOnLadder(words string) bool {
	return slices.ContainsFunc(ladders, func(ladder string) bool { return spells(ladder, words) })
}

// rung places a word of a ladder, or a degree of one.
func rung(ladder, label string) (float64, bool) {
	if at := entryOf(ladder, label); at >= 0 {
		return float64(1 + at), true
	}
	centre := entryOf(ladder, "neutral")
	if namesMiddle(label) {
		return float64(1 + centre), centre >= 0
	}
	degree, head := splitDegree(label)
	at := entryOf(ladder, head)
	if at < 0 || isNegation(degree) {
		return 0, false
	}
	// A strong degree leads away from the centre, but never as far as the next word.
	shift := (strength(degree) - strength("")) / 20
	if at < centre {
		shift = -shift
	}
	return float64(1+at) + shift, true
}

// rungWithin places the longest words of a ladder that a label holds, and tells the spellings of one entry apart.
func rungWithin(ladder, label string) (place float64, ok bool) {
	longest := ""
	for at, entry := range strings.Split(ladder, ", ") {
		for i, words := range strings.Split(entry, "/") {
			if len(words) > len(longest) && holdsWords(label, words) {
				longest, place = words, float64(1+at)+float64(i)/1000
			}
		}
	}
	if longest == "" && (entryOf(ladder, "not at all") != 0 || !deniesAll().MatchString(label)) {
		return 0, false
	}
	degree, _ := splitDegree(label)
	if qualified, ok := rung(ladder, degree+" "+longest); ok && !holdsWords(longest, degree) {
		place = qualified
	}
	// A denial with no word of the ladder is its low end.
	if longest == "" {
		longest, place = "not at all", 1
	}
	// "No, but" is more than no, and "Yes, but" less than yes.
	if strings.HasPrefix(label, longest+", but ") {
		place += math.Copysign(1e-5, 2-place)
	}
	// "Very" and "somewhat" alone would put "very hard" beside "very easy".
	misleads := entryOf(degrees, longest) >= 0 && isNegativeWord(label)
	return place, !misleads
}
