package draft

import (
	"slices"
	"strings"
)

func strength(degree string) float64 { return float64(1 + entryOf(degrees, degree)) }

func isNegation(degree string) bool { return strength(degree) < strength("slightly") }

func isBareDegree(label string) bool {
	return entryOf(degrees, label) >= 0 && !namesMiddle(label)
}

// byDegree places degrees of one word ("not at all safe" to "very safe") or of two ("very easy" to "very hard").
func byDegree(labels []string) []float64 {
	if found := byDenial(labels); found != nil {
		return found
	}
	// Beside "very fair", "fair" is no middle.
	isCentre := func(label string) bool {
		return namesMiddle(label) && !slices.ContainsFunc(labels, func(other string) bool { degree, head := splitDegree(other); return degree != "" && head == label })
	}
	found, sideOf := make([]float64, len(labels)), make([]int, len(labels))
	var heads []string
	var qualified [2]bool
	for i, label := range labels {
		if isCentre(label) {
			if slices.ContainsFunc(labels[:i], isCentre) {
				return nil
			}
			continue
		}
		degree, head := splitDegree(label)
		if found[i] = strength(degree); head == "" {
			continue
		}
		side := slices.IndexFunc(heads, func(other string) bool { return stem(other) == stem(head) })
		if side < 0 {
			side, heads = len(heads), append(heads, head)
		}
		if side > 1 {
			return nil
		}
		sideOf[i], qualified[side] = side, qualified[side] || degree != ""
	}
	negated := slices.ContainsFunc(found, func(place float64) bool { return place > 0 && place < strength("slightly") })
	if len(heads) < 2 {
		// Beside bare degrees, the "not" of "I have not been there" is no degree, and neither "low" nor "unsure" is what they qualify.
		denies := func(label string) bool {
			degree, head := splitDegree(label)
			return degree != "" && isNegation(degree) && strings.Count(head, " ") > 1
		}
		isNoHead := len(heads) == 1 && (levels()[heads[0]].isExtent || standsOffScale(heads[0]) && !qualified[0])
		if (slices.ContainsFunc(labels, denies) || isNoHead) && slices.ContainsFunc(labels, isBareDegree) {
			return nil
		}
		if at := slices.Index(found, 0); at >= 0 && negated {
			found[at] = strength("slightly") + 0.5
		}
		return found
	}
	// A degree alone does not say which side it is on.
	if slices.ContainsFunc(labels, isBareDegree) {
		return nil
	}
	// One word does not make opposites of two sentences.
	if len(strings.Fields(heads[0]+" "+heads[1])) > 10 {
		return nil
	}
	// "Low polarized" is a degree of "polarized", and not its opposite.
	if holdsWords(heads[0], heads[1]) || holdsWords(heads[1], heads[0]) {
		return nil
	}
	first, second := isLowSide(heads[0], heads[1]), isLowSide(heads[1], heads[0])
	// Two words that are not known as opposites must mirror each other, as "familiar" and "skilled" do not.
	if first == second && (negated || qualified != [2]bool{true, true} || distinct(found) != nil) {
		return nil
	}
	for i, side := range sideOf {
		// Beside "unsafe", "not at all safe" is its strongest degree and "not very safe" a weak one.
		if found[i] > 0 && found[i] < strength("slightly") {
			found[i] = -[]float64{strength("extremely"), strength("") - 0.5, strength("somewhat")}[int(found[i])-1]
		}
		if (side == 1) == second {
			found[i] = -found[i]
		}
	}
	return found
}

var auxiliary = pattern(`\b(will|would|should|do|does|yes)\b`)

// byDenial places two sides of which one denies the other, with the same degrees: "Definitely would not" to "Definitely would".
func byDenial(labels []string) []float64 {
	heads, degreesOf := map[string]bool{}, map[bool][]string{}
	found := each(labels, func(label string) (float64, bool) {
		if namesMiddle(label) {
			return 0, true
		}
		before, after, denies := strings.Cut(" "+label+" ", " not ")
		degree, head := splitDegree(tidy(auxiliary().ReplaceAllString(before+" "+after, "")))
		heads[stems(head)], degreesOf[denies] = true, append(degreesOf[denies], degree)
		if denies {
			return -strength(degree), strings.Contains(before, degree) // "not very" is a degree of its own
		}
		return strength(degree), !isNegation(degree)
	})
	if len(heads) != 1 || !slices.ContainsFunc(degreesOf[true], func(degree string) bool { return degree != "" && slices.Contains(degreesOf[false], degree) }) {
		return nil
	}
	return distinct(found)
}

var allDegrees = strings.Split(strings.ReplaceAll(degrees, ", ", "/"), "/")

// splitDegree takes the longest degree out of a label.
func splitDegree(label string) (degree, head string) {
	head = label
	for _, words := range allDegrees {
		if len(words) <= len(degree) || !strings.Contains(label, words) {
			continue
		}
		if before, after, ok := strings.Cut(" "+label+" ", " "+words+" "); ok {
			degree, head = words, tidy(before+" "+after)
		}
	}
	return degree, head
}

var ending = pattern(`(lie[sd]|ly|le|e?d|e?s|ee|e)+$`)

// stem makes one word of "comfortable" and "comfortably", of "apply" and "applies", and of "agree" and "agreed".
func stem(word string) string { return ending().ReplaceAllString(word, "") }

func stems(text string) string { return strings.Join(mapped(strings.Fields(text), stem), " ") }

func isLowSide(head, other string) bool {
	prefix, prefixed := strings.CutSuffix(stem(head), stem(other))
	return prefixed && entryOf(negativePrefixes, prefix) >= 0 ||
		slices.ContainsFunc(strings.Fields(head), func(word string) bool {
			return entryOf(negativeWords, word) >= 0 || entryOf(negativeWords, strings.TrimSuffix(word, "s")) >= 0
		})
}

var negativePrefix = pattern(`\b(un|dis)\pL{4}`)

func isNegativeWord(label string) bool {
	return negativePrefix().MatchString(label) || isLowSide(label, label)
}
