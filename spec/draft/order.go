package draft

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"example.com/canvass/spec/survey"
)

// places returns where each value stands on a scale, or nil unless one scale has a place of its own for each.
// Only a scale with two sides has negative places.
func places(values []value) []float64 {
	return placesBy(values, slices.Concat([]scale{byStandard}, onLadders(rung), []scale{byDegree, rateScale, byClock, amountsAlike}))
}

// roughPlaces is a guess, from the words of scales that each label holds among others.
func roughPlaces(values []value) []float64 {
	if found := placesBy(values, []scale{amountWithin, withOddMiddle}); found != nil {
		return found
	}
	labels := folded(values)
	// "I can't remember" is not between yes and no.
	if count(values, isYesOrNo) == 2 && len(values) == 3 && count(without(values, isYesOrNo), isDenial) == 1 || nameThings(labels) || slices.ContainsFunc(values, isOnlyMarks) {
		return nil
	}
	if found := byLevel(inPlainWords(labels)); found != nil {
		return found
	}
	return placesBy(values, onLadders(rungWithin))
}

// isOnlyMarks finds a label that would pass for the plain point of a scale of degrees.
func isOnlyMarks(x value) bool { return plainWords(x.folded()) == "" }

// withOddMiddle takes the one unknown label beside two whole sides for their middle, which surveys word most freely.
func withOddMiddle(labels []string) []float64 {
	if len(labels) < 5 || len(labels)%2 == 0 {
		return nil
	}
	for i, label := range labels {
		if standsOffScale(label) || isNothing(label) || holdsWords(label, "never") || untried().MatchString(label) || firstPerson().MatchString(label) && denial().MatchString(label) {
			continue
		}
		found := byDegree(slices.Delete(slices.Clone(labels), i, i+1))
		if low, high := sides(found); low == high && low+high == len(labels)-1 {
			return slices.Insert(found, i, 0)
		}
	}
	return nil
}

// nameThings reports whether each label is an adjective and a noun of its own, as "high prices" and "low rainfall" are.
func nameThings(labels []string) bool {
	nouns := map[string]bool{}
	for _, label := range labels {
		if words := strings.Fields(label); len(words) == 2 && !isOfScales(words[1]) {
			nouns[words[1]] = true
		}
	}
	return len(nouns) == len(labels)
}

// aroundMiddle places two labels of any words on the sides of one such as "It stayed the same".
func aroundMiddle(labels []string) []float64 {
	at := slices.IndexFunc(labels, namesMiddle)
	if len(labels) != 3 || at < 0 || !strings.Contains(labels[at], " ") || labels[at] == "no preference" || slices.ContainsFunc(labels[at+1:], namesMiddle) {
		return nil
	}
	sides := []float64{-1, 1}
	if others := slices.Delete(slices.Clone(labels), at, at+1); isNegativeWord(others[1]) {
		slices.Reverse(sides)
	}
	return slices.Insert(sides, at, 0)
}

var ownNumber = pattern(`^\(?\d+\b`)

// ownNumbers places choices such as "1) Calm", "2)" and "3) Tense" by their numbers.
func ownNumbers(values []value) []float64 {
	var codes []string
	for _, x := range values {
		codes = append(codes, x.code)
	}
	return leadingNumbers(codes)
}

func leadingNumbers(texts []string) []float64 {
	return distinct(each(texts, func(text string) (float64, bool) {
		return survey.Number(strings.Trim(ownNumber().FindString(text), "("))
	}))
}

// distinct returns the places unless two are the same.
func distinct(places []float64) []float64 {
	if len(slices.Compact(slices.Sorted(slices.Values(places)))) < len(places) {
		return nil
	}
	return places
}

// A scale places all the labels, or returns nil.
type scale func(labels []string) []float64

func placesBy(values []value, scales []scale) []float64 {
	if len(values) > maxChoices || slices.ContainsFunc(values, isOnlyMarks) {
		return nil
	}
	own := folded(values)
	if at := unsureMiddle(values); at >= 0 {
		own[at] = "neutral"
	}
	for _, labels := range readings(own) {
		for _, scale := range scales {
			if found := distinct(scale(labels)); found != nil {
				return found
			}
		}
	}
	return nil
}

// unsureMiddle finds a "Not sure" that stands for the middle of two sides, as Likert's own "Undecided" did. A code tells where it stands.
func unsureMiddle(values []value) int {
	labels := folded(values)
	if half := len(values) / 2; len(values)%2 == 1 && isOffScale(values[half]) && isBetweenSides(values, half) {
		return half
	}
	// Polls offer "No opinion" beside their scales, and forms in the middle of agreeing.
	at := slices.IndexFunc(labels, func(label string) bool {
		return unsure().MatchString(label) || withoutView().MatchString(label) && slices.Contains(labels, "disagree")
	})
	if at < 0 || values[at].isNumber || len(labels) < 4 || slices.ContainsFunc(labels, namesMiddle) {
		return -1
	}
	if low, high := sides(byDegree(inPlainWords(slices.Delete(labels, at, at+1)))); low == 0 || high == 0 {
		return -1
	}
	return at
}

var onlyNumber = pattern(`^[^\pL\d<>≤≥]*\d+$`)

// readings are the labels whole, without their glosses, as their glosses alone, without the words that all share,
// respelt, and with adverbs for adjectives.
func readings(labels []string) [][]string {
	found := make([][]string, 4)
	for _, label := range labels {
		own := slices.DeleteFunc(strings.Fields(label), func(word string) bool { return allHold(labels, word) })
		if onlyNumber().MatchString(strings.Join(own, " ")) {
			own = nil // "Plan 1" is a name
		}
		for i, reading := range []string{label, afterGloss().ReplaceAllString(label, ""), beforeGloss().ReplaceAllString(label, ""), strings.Join(own, " ")} {
			found[i] = append(found[i], plainWords(reading))
		}
	}
	// Beside "not useful", "least useful" is not the end.
	if slices.ContainsFunc(found[0], func(label string) bool { return strings.HasPrefix(label, "not ") }) {
		found[0] = withStart(found[0], "least ", "hardly ")
	}
	// With no "more" to mirror it, "less important" is a weak degree.
	if !strings.Contains(strings.Join(found[0], " "), "more") {
		found = slices.Insert(found, 1, withStart(found[0], "less ", "not very "))
	}
	return slices.CompactFunc(append(found, respelt(found[0]), mapped(found[0], asAdverbs)), slices.Equal)
}

func withStart(labels []string, from, to string) []string {
	return mapped(labels, func(label string) string {
		if rest, ok := strings.CutPrefix(label, from); ok {
			return to + rest
		}
		return label
	})
}

// respelt mends a slip of one letter, as in "Disgree", by the known words of the other labels and of degrees.
func respelt(labels []string) (mended []string) {
	var known []string
	for _, label := range labels {
		words := strings.Fields(label)
		for i, word := range words {
			if _, hasLevel := lookUp(word); len(word) < 6 || hasLevel || isOfScales(word) {
				continue
			}
			if known == nil {
				known = slices.DeleteFunc(strings.Fields(strings.Join(labels, " ")), func(word string) bool { _, hasLevel := lookUp(word); return !hasLevel })
				known = append(known, allDegrees...)
			}
			if at := slices.IndexFunc(known, func(other string) bool {
				return max(len(other)-len(word), len(word)-len(other)) < 2 && levenshtein.ComputeDistance(word, other) == 1
			}); at >= 0 {
				words[i] = known[at]
			}
		}
		mended = append(mended, strings.Join(words, " "))
	}
	return mended
}

func inPlainWords(labels []string) []string { return mapped(labels, plainWords) }

func mapped(labels []string, rewrite func(string) string) (rewritten []string) {
	for _, label := range labels {
		rewritten = append(rewritten, rewrite(label))
	}
	return rewritten
}

// allHold passes over a middle, which is often worded on its own.
func allHold(labels []string, word string) bool {
	return !slices.ContainsFunc(labels, func(label string) bool { return !holdsWords(label, word) && !namesMiddle(label) })
}

func folded(values []value) (labels []string) {
	for _, x := range values {
		labels = append(labels, x.folded())
	}
	return labels
}

func each(labels []string, place func(string) (float64, bool)) (found []float64) {
	for _, label := range labels {
		at, ok := place(label)
		if !ok {
			return nil
		}
		found = append(found, at)
	}
	return found
}

// putInOrder sorts values by their places, and reports whether they have any.
func putInOrder(values []value) bool { return sortBy(values, places(values)) }

func sortBy(values []value, places []float64) bool {
	at := map[string]float64{}
	for i, place := range places {
		at[values[i].code] = place
	}
	slices.SortStableFunc(values, func(a, b value) int { return cmp.Compare(at[a.code], at[b.code]) })
	return len(at) > 0
}

// followFile sorts the answers as the file declares, and reports whether it declares an order.
func (v *variable) followFile() bool {
	at := map[string]int{}
	for i, category := range v.Order {
		at[fold(category)] = i
	}
	slices.SortStableFunc(v.answers, func(a, b value) int { return at[fold(a.code)] - at[fold(b.code)] })
	return len(at) > 0
}

// sides counts the places on each side of the middle.
func sides(places []float64) (low, high int) {
	for _, place := range places {
		if place < 0 {
			low++
		} else if place > 0 {
			high++
		}
	}
	return low, high
}
