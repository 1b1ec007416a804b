package draft

import (
	"slices"
	"strings"
)

func isOffScale(x value) bool { return standsOffScale(x.folded()) }

var standsOffScale = remembered(func(label string) bool { return offScale().MatchString(inBrackets().ReplaceAllString(label, "")) })

// isOffEveryScale passes over "Never heard of it", which may be the low end of one.
func isOffEveryScale(x value) bool { return isOffScale(x) && !unheard().MatchString(x.folded()) }

func isUntried(x value) bool { return untried().MatchString(x.folded()) }
func isDenial(x value) bool  { return denial().MatchString(x.folded()) }

func hasDegree(x value) bool {
	degree, _ := splitDegree(x.folded())
	return degree != ""
}

func without(values []value, test func(value) bool) []value {
	return slices.DeleteFunc(slices.Clone(values), test)
}

// takeOffScale makes missing the likes of "It depends", which would otherwise hide a scale or pass for its top.
func (v *variable) takeOffScale() {
	var scale []value
	isStray := func(x value) bool {
		isMark := len(x.code) == 1 && count(v.answers, isNumber) > 4 // such as R for a refusal
		return isMark || !isCommon(x) && len(v.answers) > 4 && count(v.answers, isWorded) == 1 && !isGraded(x)
	}
	v.takeFarCodes()
	if own := without(v.answers, func(x value) bool { return !x.isNumber && (isOffScale(x) || isUntried(x) || isStray(x)) }); all(own, isNumber) {
		scale = scaleOfCodes(own)
	} else {
		scale = scaleOfWords(v.answers)
	}
	for _, x := range v.take(func(x value) bool { return scale != nil && !slices.Contains(scale, x) }) {
		// Never to have heard of a thing is the low end of knowing it.
		if !isOffScale(x) && !isUntried(x) || withoutView().MatchString(x.folded()) && len(scale)%2 == 0 && isBalanced(scale) ||
			knowledge().MatchString(x.folded()) && knowledge().MatchString(strings.Join(folded(scale), " ")) {
			v.check(aboutMissing, "that %s is off the scale, and so no answer", v.cite(x))
		}
	}
}

// takeFarCodes makes missing a labelled 88 or 99 after a run of codes, whatever its words. "None" may be a count, though.
func (v *variable) takeFarCodes() {
	isFar := func(x value) bool {
		return isWorded(x) && isFarCode(x) && (!isNothing(x.folded()) || !howMany().MatchString(inEnglish(v.text)))
	}
	if rest := without(v.answers, isFar); len(rest) > 2 && len(rest) <= 11 && isRun(rest) && rest[0].number <= 1 {
		for _, x := range without(v.take(isFar), isOffScale) {
			v.check(aboutMissing, "that %s is off the scale, and so no answer", x)
		}
	}
}

// takeOffEnds is for a scale that its codes give and its words do not, whose first or last code may be "Unsure".
func (v *variable) takeOffEnds() {
	if n := len(v.answers); n > 3 && all(v.answers, isNumber) && roughPlaces(v.answers) == nil {
		ends := []value{v.answers[0], v.answers[n-1]}
		v.take(func(x value) bool { return isOffScale(x) && slices.Contains(ends, x) })
	}
}

// scaleOfCodes returns the codes that are points of a scale, or nil if they look like none.
func scaleOfCodes(values []value) []value {
	if places(values) != nil {
		return values
	}
	rest := without(values, isOffScale)
	if count(rest, func(x value) bool { return strings.Contains(x.folded(), "heard") }) > 0 {
		rest = without(values, isOffEveryScale)
	}
	if n := len(rest); n > 3 && places(rest) == nil {
		run := 1
		for run < n && isRun(rest[:run+1]) {
			run++
		}
		// Whatever its words, a label is off the scale if its code stands apart or the scale is whole without it.
		if run > 2 && n-run <= 2 && run < n && isWorded(rest[run-1]) && all(rest[run:], isWorded) {
			rest = rest[:run]
		} else if n > 4 && !isMiddle(rest[n-1]) && isBalanced(rest[:n-1]) || isUntried(rest[n-1]) && places(rest[:n-1]) != nil {
			rest = rest[:n-1]
		}
	}
	switch n, worded := len(rest), count(rest, isWorded); {
	case n < 3, worded > 2 && places(rest) == nil && 2*count(rest, isGraded) <= n && !isMirrored(rest):
		return nil
	case worded == 1 || worded == 2 && (!isWorded(rest[0]) || !isWorded(rest[n-1])):
		return nil
	}
	return rest
}

// scaleOfWords returns the most answers that have an order, or nil. It gives up first those that are known to be off
// scales, and last any one that has no word of a scale.
func scaleOfWords(values []value) []value {
	isScale := func(rest []value) bool { return len(rest) > 2 && places(rest) != nil || isPartOfScale(rest) }
	applies := strings.Contains(strings.Join(folded(values), " "), "applies")
	rest := without(values, func(x value) bool { return isOffScale(x) && (!applies || !holdsWords(x.folded(), "apply")) })
	tried := without(rest, isUntried)
	// Not to know or use a thing is off a scale of opinion, and the low end of one of knowing or using it.
	if known := without(values, isOffEveryScale); len(known) > 2 && (places(rest) == nil || len(rest) == 2) && isOfUse(known) && roughPlaces(known) != nil {
		return known
	}
	for _, some := range [][]value{values, rest, tried} {
		if isScale(some) {
			return some
		}
	}
	// No answer may be 0 or 999, even among words.
	if worded := without(rest, func(x value) bool { return x.label == "" && (x.code == "0" || isFarCode(x)) }); count(worded, isNumber) == 0 && len(worded) < len(rest) && isScale(worded) {
		return worded
	}
	// A scale with both its ends has no place for "Never thought about it".
	for i, x := range rest {
		if degree, _ := splitDegree(x.folded()); isDenial(x) && !isMiddle(x) && !isOnLadder(x.folded()) && (degree == "" || isNegation(degree)) && len(rest) > 4 && withOddMiddle(folded(rest)) == nil {
			if others := slices.Delete(slices.Clone(rest), i, i+1); hasLowEnd(others) {
				return others
			}
		}
	}
	if len(rest) > 2 && (count(rest, isWorded) <= 2 && count(rest, isNumber) > 0 || roughPlaces(rest) != nil || ownNumbers(rest) != nil) {
		return rest
	}
	if len(tried) > 2 && roughPlaces(tried) != nil {
		return tried
	}
	if len(tried) < 4 || len(tried) > 12 || 2*max(count(tried, isGraded), len(levelsWhere(folded(tried), clause.isGraded))) < len(tried) && count(tried, isDenial) < 2 {
		return nil
	}
	for i, x := range tried {
		if others := slices.Delete(slices.Clone(tried), i, i+1); (isDenial(x) || len(others) > 3 && !isGraded(x) && !hasDegree(x)) && isScale(others) ||
			isDenial(x) && firstPerson().MatchString(x.folded()) && count(others, isDenial) > 0 && roughPlaces(others) != nil {
			return others
		}
	}
	return nil
}

// hasLowEnd reports whether some answers are a scale that starts with a denial or a bad word. Below any amount there is room for none.
func hasLowEnd(values []value) bool {
	at := places(values)
	if at == nil || all(values, isBand) {
		return false
	}
	lowest := values[slices.Index(at, slices.Min(at))]
	level, _ := levelOf(plainWords(lowest.folded()), halfway)
	return isBalanced(values) || isDenial(lowest) || level < 0
}

// isOfUse reports whether the answers are about knowing or using a thing.
func isOfUse(values []value) bool {
	own := without(values, func(x value) bool { return isOffScale(x) || isUntried(x) })
	return 2*count(own, func(x value) bool { return knowledge().MatchString(x.folded()) }) >= len(own)
}
