package draft

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// places returns where each value stands on a scale, or nil unless one scale has a place of its own for each.
// Only a scale with two sides has negative places.
func places(values []value) []float64 {
	if len(values) > maxChoices {
		return nil
	}
	labels := folded(values)
	var tried [][]float64
	for _, ladder := range ladders {
		tried = append(tried, each(labels, func(label string) (float64, bool) {
			at := entryOf(ladder, label)
			return float64(at), at >= 0
		}))
	}
	for _, found := range append(tried, byDegree(labels), each(labels, rate), each(labels, amount)) {
		if found != nil && len(slices.Compact(slices.Sorted(slices.Values(found)))) == len(values) {
			return found
		}
	}
	return nil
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
func putInOrder(values []value) bool {
	at := map[string]float64{}
	for i, place := range places(values) {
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

// byDegree places degrees of one word ("not at all safe" to "very safe") or of two ("very easy" to "very hard").
func byDegree(labels []string) []float64 {
	found, sideOf := make([]float64, len(labels)), make([]int, len(labels))
	var heads []string
	var qualified [2]bool
	negated := false
	for i, label := range labels {
		if middle().MatchString(label) {
			continue
		}
		degree, head := splitDegree(label)
		found[i], negated = float64(1+entryOf(degrees, degree)), negated || strings.HasPrefix(degree, "not")
		if head == "" {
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
	if len(heads) < 2 {
		if at := slices.Index(found, 0); at >= 0 && negated {
			found[at] = float64(entryOf(degrees, "somewhat")) + 0.5
		}
		return found
	}
	first, second := isLowSide(heads[0], heads[1]), isLowSide(heads[1], heads[0])
	if negated || first == second && qualified != [2]bool{true, true} {
		return nil
	}
	for i, side := range sideOf {
		if (side == 1) == second {
			found[i] = -found[i]
		}
	}
	return found
}

// splitDegree takes the longest degree out of a label.
func splitDegree(label string) (degree, head string) {
	head = label
	for _, words := range strings.Split(strings.ReplaceAll(degrees, ", ", "/"), "/") {
		if before, after, ok := strings.Cut(" "+label+" ", " "+words+" "); ok && len(words) > len(degree) {
			degree, head = words, tidy(before+" "+after)
		}
	}
	return degree, head
}

// stem makes one word of "comfortable" and "comfortably".
func stem(word string) string { return strings.TrimRight(word, "ley") }

func isLowSide(head, other string) bool {
	prefix, prefixed := strings.CutSuffix(stem(head), stem(other))
	return prefixed && entryOf(negativePrefixes, prefix) >= 0 ||
		slices.ContainsFunc(strings.Fields(head), func(word string) bool { return entryOf(negativeWords, word) >= 0 })
}

func valueOf(quantities []quantity, words string) (float64, bool) {
	at := slices.IndexFunc(quantities, func(q quantity) bool { return spells(q.words, words) })
	return quantities[max(at, 0)].value, at >= 0
}

// unbounded takes off "less than" or "or more", and returns a factor that moves the rest to that side of its equal.
func unbounded(label string) (rest string, factor float64) {
	switch label = hedge().ReplaceAllString(label, ""); {
	case lessThan().MatchString(label):
		return lessThan().ReplaceAllString(label, ""), 1 - 1e-9
	case moreThan().MatchString(label):
		return moreThan().ReplaceAllString(label, ""), 1 + 1e-9
	}
	return label, 1
}

var (
	thousands = pattern(`(\d)[, ](\d{3})\b`)
	token     = pattern(`\d+(\.\d+)?|a (few|couple)\b|\pL+`)
)

// amount reads the lower end of "Less than $40k", "$40-75k" or "6 months to a year".
func amount(label string) (float64, bool) {
	label, factor := unbounded(label)
	for thousands().MatchString(label) {
		label = thousands().ReplaceAllString(label, "$1$2")
	}
	words := token().FindAllString(label, -1)
	if words == nil {
		return 0, false
	}
	n, err := strconv.ParseFloat(words[0], 64)
	if err != nil {
		var ok bool
		if n, ok = valueOf(numerals, words[0]); !ok {
			return 0, false
		}
	}
	for _, word := range words[1:] {
		if upper, err := strconv.ParseFloat(word, 64); err == nil && upper < n {
			break // in "500 to 1k" the unit is the upper end's alone
		}
		if unit, ok := valueOf(units, word); ok {
			return n * unit * factor, true
		}
	}
	return n * factor, true
}

// rate reads "Weekly or more", "2-3 times a month" or "Every few days" as times a day.
func rate(label string) (float64, bool) {
	label, factor := unbounded(label)
	if n, ok := valueOf(rates, label); ok {
		return n * factor, true
	}
	parts := perTime().FindStringSubmatch(label)
	if parts == nil {
		return 0, false
	}
	times, ok := amount(cmp.Or(strings.TrimSpace(parts[1]), "once"))
	days, isUnit := valueOf(units, parts[2])
	if !isUnit {
		days, _ = amount(parts[2])
	}
	return times / days * factor, ok && days > 0
}
