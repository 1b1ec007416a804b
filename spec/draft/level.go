package draft

import (
	"math"
	"slices"
	"strings"
)

// This file guesses the order of a scale that no ladder or grammar gives, from the levels of its words.

// leastSpan is how far the ends of a scale are apart: from "a little" to a plain statement.
const leastSpan = 3.5

// levelOf lets the first graded clause decide, and the others part labels that start alike. It returns the clause that decided.
func levelOf(label string, middle float64) (level float64, main clause) {
	answer := yesOrNo().FindStringSubmatch(label)
	if answer != nil {
		label = label[len(answer[1]):]
	}
	parts := contrast().Split(label, 2)
	level, main = levelOfClauses(parts[0], middle)
	if len(parts) > 1 {
		// What follows "but" draws the level a quarter of the way to its own. A denial leaves no more than knowing of a thing.
		switch after, c := levelOfClauses(parts[1], middle); {
		case answer != nil && !main.isGraded():
			level = min(after, halfway)
		case level > 1 && c.isGraded() && math.Abs(after) < 0.8:
			level = min(level, 2) - 0.1 + after/10
		case c.isGraded():
			level += (min(max(after, 0), halfway) - level) / 4
		default:
			level += (3 - level) / 4
		}
	}
	if answer == nil {
		return level, main
	}
	// Any yes is above "somewhat", and any no below "rarely".
	if answer[1] == "yes" {
		main.affirms = true
		return 4.2 + math.Abs(level)*0.55, main
	} else if len(parts) > 1 {
		return 1 + level/10, clause{negated: true}
	}
	return 0.5 + min(level-1, 0)/4, clause{negated: true}
}

// levelOfClauses passes from "I know it" to the "and often use it" that follows.
func levelOfClauses(text string, middle float64) (level float64, main clause) {
	level, weight := unqualified, 1.0
	for i, part := range clauseEnd().Split(text, -1) {
		switch c := readClause(part); {
		case !c.isGraded() && i > 0:
		case !main.isGraded(), c.extents != nil && main.extents == nil && !main.negated && !main.isMiddle && (main.isStep() || main.quality == unqualified),
			main.isStep() && !main.isDenial() && !c.negated && c.quality > halfway:
			level, main = c.level(middle), c
		default:
			weight /= 8
			level += weight * (c.level(middle) - halfway)
		}
	}
	return level, main
}

// levelsOf reads labels as the points of one scale.
func levelsOf(labels []string) (found []float64, clauses []clause) {
	read := func(middle float64) {
		found, clauses = make([]float64, len(labels)), make([]clause, len(labels))
		for i, label := range labels {
			found[i], clauses[i] = levelOf(label, middle)
		}
	}
	read(halfway)
	if slices.Min(found) < -2 && slices.ContainsFunc(clauses, func(c clause) bool { return c.quality > 3 }) {
		read(2.1) // with two sides, the middle is just above "not very"
		return found, clauses
	}
	// With one side, "mild" and "terrible" are degrees of one thing, and "no effect" is the least of it.
	for i, c := range clauses {
		if found[i] = math.Abs(found[i]); c.isMiddle && c.negated {
			found[i] = 0.5
		}
	}
	return found, clauses
}

// byLevel places labels that reach from low to high, and that have one subject.
func byLevel(labels []string) []float64 {
	if len(labels) < 3 || len(labels) > 9 {
		return nil
	}
	found, clauses := levelsOf(labels)
	if !haveOneSubject(clauses, labels) || slices.Max(found)-slices.Min(found) < leastSpan || slices.Contains(labels, "yes") && slices.Contains(labels, "no") {
		return nil
	}
	// "Yes, a cat" is no more than "Yes, but a dog". Two of a side need a word of degree or a step between them.
	for _, side := range []string{"yes", "no"} {
		own := slices.DeleteFunc(slices.Clone(labels), func(label string) bool { return !yesOrNo().MatchString(label) || !strings.HasPrefix(label, side) })
		if len(own) > 1 && !slices.ContainsFunc(own, func(label string) bool {
			return label == side || slices.ContainsFunc(clauseEnd().Split(label, -1), func(part string) bool { c := readClause(part); return c.extents != nil || c.isStep() })
		}) {
			return nil
		}
	}
	// Of an odd number, "neutral" is the centre whatever stands beside it.
	if at, half := slices.Index(labels, "neutral"), len(labels)/2; at >= 0 && len(labels)%2 == 1 && slices.Min(found) >= 0 {
		others := slices.Sorted(slices.Values(slices.Delete(slices.Clone(found), at, at+1)))
		found[at] = (others[half-1] + others[half]) / 2
	}
	return distinct(found)
}

// levelsWhere returns the levels of the labels whose deciding clause passes a test.
func levelsWhere(labels []string, test func(clause) bool) (kept []float64) {
	found, clauses := levelsOf(labels)
	for i, c := range clauses {
		if test(c) {
			kept = append(kept, found[i])
		}
	}
	return kept
}

// levelsRunOneWay reports whether the order that labels stand in is borne out by most of them.
func levelsRunOneWay(labels []string) bool {
	graded := levelsWhere(labels, clause.isGraded)
	return len(graded) > 2 && 3*len(graded) >= 2*len(labels) && runsOneWay(graded) && math.Abs(graded[0]-graded[len(graded)-1]) >= leastSpan
}

// levelsDisagree is a second opinion on an order that degrees gave, where one odd label could upset a whole grid.
func levelsDisagree(labels []string) bool {
	labels = inPlainWords(labels)
	if slices.ContainsFunc(append(onLadders(rung), byStandard, byDenial, rateScale, amountScale), func(other scale) bool { return other(labels) != nil }) {
		return false
	}
	sure := levelsWhere(labels, func(c clause) bool { return c.isGraded() && !c.isMiddle })
	// With two sides in unknown words, the levels fall and then rise.
	low, high := sides(byDegree(labels))
	return len(sure) > 2 && !runsOneWay(sure) && (low == 0 || low != high)
}

// haveOneSubject tells a scale from the likes of "High prices", "Low rainfall" and "Serious illness", where each label has
// words of its own. A label without a level must be the bare subject, as "I use it" is beside "I never use it".
func haveOneSubject(clauses []clause, labels []string) bool {
	users := map[string]int{}
	for _, label := range labels {
		for _, word := range slices.Compact(slices.Sorted(slices.Values(wordOfClause().FindAllString(label, -1)))) {
			users[stem(word)]++
		}
	}
	apart, denials, denialsApart := 0, 0, 0
	for _, c := range clauses {
		isApart := slices.ContainsFunc(c.others, func(word string) bool { return users[word] < 2 })
		if isApart && !c.isGraded() && (!c.affirms || len(labels) > 3) {
			return false
		}
		if isApart {
			apart++
		}
		if c.isDenial() {
			if denials++; isApart {
				denialsApart++
			}
		}
	}
	// A second denial, of something else, is off the scale: "I have no car" beside "Never".
	return 2*apart <= len(labels) && (denials < 2 || denialsApart == 0)
}
