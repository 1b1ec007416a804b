package draft

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

func isNothing(label string) bool {
	return nothing().MatchString(label) && !offScale().MatchString(label)
}

func rateScale(labels []string) []float64 { return each(labels, rate) }

var afterNumber = pattern(`\d ?(\pL+)`)

// amountsAlike is amountScale unless the labels count different things, or count in units that it does not know.
func amountsAlike(labels []string) []float64 {
	unknown := map[string]bool{}
	for _, parts := range afterNumber().FindAllStringSubmatch(strings.Join(labels, "|"), -1) {
		if word := parts[1]; !scaleWords()[word] && len(word) > 1 {
			unknown[word[:2]] = true // "child" and "children" are one
		}
	}
	if len(unknown) > 1 {
		return nil
	}
	return amountScale(labels)
}

func amountScale(labels []string) []float64 {
	// As an amount, once a month would be more than once a week.
	// Nor is staying away the earliest time of day.
	if slices.ContainsFunc(labels, timesPer().MatchString) || slices.ContainsFunc(labels, timeOfDay().MatchString) && slices.ContainsFunc(labels, isNothing) {
		return nil
	}
	// "65 or older" beside "18 to 24 years" is in years too.
	named := map[string]bool{}
	unit := ""
	for _, word := range timeUnit().FindAllString(strings.Join(labels, " "), -1) {
		unit = strings.TrimSuffix(word, "s")
		named[unit] = true
	}
	found := each(labels, func(label string) (float64, bool) {
		n, ok := amount(label)
		if days, isUnit := valueOf(units, unit); isUnit && len(named) == 1 && !strings.Contains(label, unit) {
			n *= days
		}
		return n, ok
	})
	// Among times since or until something happens, never is the longest.
	if at := slices.IndexFunc(labels, isNothing); found != nil && at >= 0 && slices.ContainsFunc(labels, longAgo().MatchString) {
		found[at] = math.Inf(1)
	}
	return found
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

func isBounded(x value) bool {
	_, factor := unbounded(x.folded())
	return factor != 1
}

var (
	thousands = pattern(`([1-9]\d*)[,. ](\d{3})\b`)
	feet      = pattern(`^(\d) ?(?:'|ft\.?) ?(\d+)`)
	token     = pattern(`\d+(\.\d+)?|a (few|couple)\b|\pL+`)
)

// amount reads the lower end of "Less than $40k", "$40-75k" or "6 months to a year".
func amount(label string) (float64, bool) {
	if isNothing(label) {
		return 0, true
	}
	label, factor := unbounded(label)
	if since := lastTime().ReplaceAllString(label, ""); since != label {
		if label = since; !strings.Contains(since, " ") {
			label = "a " + since
		}
	}
	if parts := feet().FindStringSubmatch(label); parts != nil {
		inches, _ := strconv.Atoi(parts[2])
		return (float64(parts[1][0]-'0') + float64(inches)/12) * factor, true
	}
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
			n, ok = valueOf(units, label) // "Weeks"
			return 2 * n * factor, ok
		}
	}
	n = max(n, 1e-9) // so that a factor moves 0 too
	for _, word := range words[1:] {
		if upper, err := strconv.ParseFloat(word, 64); err == nil && upper < n {
			break // in "500 to 1k" the unit is the upper end's alone
		} else if err == nil && n >= 5 && upper > 1000*n {
			return 1000 * n * factor, true // "20 to 30,000"
		} else if err == nil {
			factor += 1e-10 // "1-2" follows "1"
		}
		if unit, ok := valueOf(units, word); ok {
			return n * unit * factor, true
		}
	}
	return n * factor, true
}

var countedThing = pattern(`\d (\pL{3,})$`)

// countsOneThing finds the likes of "Pack of 4 rolls" among labels that all end so.
func countsOneThing(label string, labels []string) bool {
	parts := countedThing().FindStringSubmatch(label)
	return parts != nil && allHold(labels, parts[1])
}

// amountWithin reads the first number of a label, whatever words lead to it, if most labels are ranges, are bounded or have a unit.
func amountWithin(labels []string) []float64 {
	var rests []string
	bands := 0
	for _, label := range labels {
		if band().MatchString(label) || withUnit().MatchString(label) || countsOneThing(label, labels) {
			bands++
		}
		if from := amountStart().FindStringIndex(label); from != nil {
			label = label[from[0]:]
		}
		rests = append(rests, label)
	}
	if 2*bands < len(labels) {
		return nil
	}
	if found := rateScale(rests); found != nil {
		return found
	}
	// "Every night" is the most that there can be.
	if at := slices.IndexFunc(labels, everything().MatchString); at >= 0 && !strings.ContainsAny(labels[at], "0123456789") {
		if found := amountScale(slices.Delete(rests, at, at+1)); found != nil {
			return slices.Insert(found, at, math.Inf(1))
		}
		return nil
	}
	return amountScale(rests)
}

var clockTime = pattern(`\b(\d\d?)(?:[:.](\d\d))?(?: ?(?:-|to|and) ?(\d\d?)(?:[:.]\d\d)?)? ?([ap])\.?m\b|\bmidnight|\bnoon`)

func isUpperBound(label string) bool {
	_, factor := unbounded(label)
	return factor < 1
}

// byClock reads the first time of day in each label. The day starts at a label such as "Before 6 am", or else after the
// longest gap, so that bedtimes may pass midnight.
func byClock(labels []string) []float64 {
	hours := each(labels, func(label string) (float64, bool) {
		parts := clockTime().FindStringSubmatch(label)
		if parts == nil {
			return 0, false
		}
		number := func(at int) int { n, _ := strconv.Atoi(parts[at]); return n }
		hour := float64(number(1)%12) + float64(number(2))/60
		// In "11-1 pm" the start is before noon.
		if crosses := parts[3] != "" && number(3)%12 < number(1)%12; (parts[4] == "p" || parts[0] == "noon") != crosses {
			hour += 12
		}
		if isUpperBound(label) {
			hour += 24 - 1e-3
		}
		return math.Mod(hour, 24), true
	})
	start, longest := 0.0, 0.0
	for i, sorted := 0, slices.Sorted(slices.Values(hours)); i < len(sorted); i++ {
		if gap := math.Mod(24+sorted[i]-sorted[(i+len(sorted)-1)%len(sorted)], 24); gap > longest {
			start, longest = sorted[i], gap
		}
	}
	if at := slices.IndexFunc(labels, isUpperBound); at >= 0 && hours != nil && !slices.ContainsFunc(labels[at+1:], isUpperBound) {
		start = hours[at]
	}
	for i, hour := range hours {
		hours[i] = math.Mod(24+hour-start, 24)
	}
	return hours
}

// rate reads "Weekly or more", "2-3 times a month" or "Every few days" as times a day.
func rate(label string) (float64, bool) {
	if parts := between().FindStringSubmatch(label); parts != nil {
		if ends := each(parts[1:], rate); ends != nil {
			return math.Sqrt(ends[0] * ends[1]), true
		}
	}
	label, factor := unbounded(label)
	label, _, _ = strings.Cut(label, " or almost ")
	if n, ok := valueOf(rates, label); ok || isNothing(label) {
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
