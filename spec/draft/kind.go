package draft

import (
	"slices"
	"strings"

	"example.com/canvass/spec/survey"
)

func isGraded(x value) bool { return soundsGraded(x.folded()) }
func isMiddle(x value) bool { return namesMiddle(x.folded()) }

func isRun(values []value) bool {
	return all(values, isWhole) && int(values[len(values)-1].number-values[0].number) == len(values)-1
}

func runsOneWay(places []float64) bool {
	backwards := slices.Clone(places)
	slices.Reverse(backwards)
	return places != nil && (slices.IsSorted(places) || slices.IsSorted(backwards))
}

func isBalanced(values []value) bool {
	low, high := sides(byDegree(folded(values)))
	return low > 0 && low == high
}

func (v *variable) asksDegree() bool { return asksDegree().MatchString(inEnglish(v.text)) }

// asksWhich reports whether the question asks for a thing, and not for a degree.
func (v *variable) asksWhich() bool {
	return asksWhich().MatchString(inEnglish(v.text)) && !v.asksDegree()
}

// mayHaveOrder reports whether choices that no scale places could be one all the same. Names of things and
// yes or no are not; a few choices with words of degree, a denial or a common wording may be, and so may a grid's.
func (v *variable) mayHaveOrder() bool {
	own := without(v.answers, func(x value) bool { return isOffScale(x) && len(strings.Fields(x.seen())) < 6 || isStock(x) })
	switch n, graded := len(own), count(own, isGraded); {
	case n == 2 && all(own, isYesOrNo) && count(v.answers, isYesOrNo) > 2,
		n == 1 && count(v.answers, isYesOrNo)-count(own, isYesOrNo) > 1 && isSentence(own[0]) && !isDenial(own[0]):
		return true
	case n < 3:
		return false
	case 2*graded >= n || v.asksDegree():
		return true
	case n > 7, graded+count(own, isSentence) < 3 && slices.ContainsFunc(v.answers, isOther):
		return false
	case v.asksWhich() && !v.inBattery:
		return graded > 1 || count(own, isSentence) == n && count(own, isDenial) > 0
	}
	return true
}

func isBand(x value) bool     { return band().MatchString(x.folded()) || isBounded(x) }
func isOther(x value) bool    { return strings.HasPrefix(x.folded(), "other") }
func isYesOrNo(x value) bool  { return yesOrNo().MatchString(x.folded()) }
func isStock(x value) bool    { return entryOf(stockAnswers, x.folded()) >= 0 }
func hasNumber(x value) bool  { return strings.ContainsAny(x.seen(), "0123456789") }
func isSentence(x value) bool { return len(strings.Fields(x.seen())) > 2 }

// isMirrored reports whether only the ends start with one word, as "Strong Democrat" and "Strong Republican" do.
func isMirrored(values []value) bool {
	own := folded(without(values, isOffScale))
	if len(own) < 4 {
		return false
	}
	first, _, isPhrase := strings.Cut(own[0], " ")
	startsSo := func(label string) bool { return strings.HasPrefix(label, first+" ") }
	return isPhrase && levels()[first].isExtent && startsSo(own[len(own)-1]) && !slices.ContainsFunc(own[1:len(own)-1], startsSo)
}

// runsFromYesToNo reports whether the ends say yes and no, and something between them says neither.
func runsFromYesToNo(values []value) bool {
	first, last := values[0], values[len(values)-1]
	return isYesOrNo(first) && isYesOrNo(last) && first.folded()[0] != last.folded()[0] && count(values, isYesOrNo) < len(values) && count(values, isOffScale) == 0
}

const mayBeLists = "the kind: some answers look like lists, so perhaps people could choose several"

// kindOfLabels is for labelled codes, whose order is the file's but for a middle that was coded last.
func (v *variable) kindOfLabels() survey.Kind {
	n := len(v.answers)
	if n-count(v.answers, isOffScale) < 3 && places(v.answers) == nil || n < 3 {
		return survey.Nominal
	}
	if slices.ContainsFunc(v.answers, v.joinsOthers) {
		v.check(aboutKind, mayBeLists)
		return survey.Nominal
	}
	if rest, last := v.answers[:n-1], v.answers[n-1]; isMiddle(last) && n%2 == 1 && (isBalanced(rest) || places(v.answers) == nil && (n == 3 || all(rest, isGraded))) {
		v.answers = slices.Insert(slices.Clone(rest), n/2, last)
	}
	v.checkUnsureMiddle()
	hasMiddle := n%2 == 1 && isMiddle(v.answers[n/2])
	switch at, graded := places(v.answers), count(v.answers, isGraded); {
	case runsOneWay(at), runsOneWay(roughPlaces(v.answers)):
	case sortBy(v.answers, placesBy(v.answers, append(onLadders(rung), byDegree))), all(v.answers, isBand) && sortBy(v.answers, at):
		v.check(aboutOrder, "the order: it is that of the words, and the codes have another")
	case at != nil:
		v.check(aboutOrder, "the order: it is that of the codes, and the words suggest another")
	case v.sharesLabels && (2*graded > n || hasMiddle):
	case 2*graded > n, v.sharesLabels, hasMiddle, isMirrored(v.answers), runsFromYesToNo(v.answers), v.mayBeGraded() && levelsRunOneWay(folded(v.answers)), v.asksDegree() && count(v.answers, isOffScale) == 0:
		v.check(aboutKind, "the kind: this sounds like a scale, in the order of its codes")
	default:
		if v.mayHaveOrder() {
			v.check(aboutNoOrder, "the kind: it is ordinal if these choices stand in order")
		}
		return survey.Nominal
	}
	return survey.Ordinal
}

func (v *variable) checkUnsureMiddle() {
	if unsureMiddle(v.answers) >= 0 {
		v.check(aboutMissing, "that being unsure is the middle of this scale, and not off it")
	}
}

// labelsRenumber reports whether people saw other numbers than the codes, as where 1 to 11 are labelled 0 to 10.
func (v *variable) labelsRenumber() bool {
	return len(v.answers) <= maxChoices && all(v.answers, func(x value) bool { return x.isNumber && x.label != "" }) &&
		slices.ContainsFunc(v.answers, func(x value) bool { return !isWorded(x) && survey.Canonical(x.label) != x.code })
}

// kindOfNumerals is for such labels. A point that was added to a question later has the last code.
func (v *variable) kindOfNumerals() survey.Kind {
	numbered := without(v.answers, func(x value) bool { return !ownNumber().MatchString(x.folded()) })
	if 2*len(numbered) < len(v.answers) {
		return v.kindOfLabels() // a name may be a number, as a television channel's is
	}
	if at := leadingNumbers(folded(numbered)); !runsOneWay(at) {
		sortBy(v.answers, leadingNumbers(folded(v.answers)))
		v.check(aboutOrder, "the order: the labels' numbers and the codes give different ones")
	}
	return survey.Ordinal
}

// LimeSurvey's own codes are A1, AO01 or L001.
var answerCode = pattern(`^(AO?|L)\d+$`)

func isLettered(x value) bool { return letter().MatchString(x.code) }

// kindOfWords is for choices that a file holds as words, and so in no order.
func (v *variable) kindOfWords() survey.Kind {
	n := len(v.answers) - count(v.answers, isOffScale)
	switch {
	case v.followFile():
		return survey.Ordinal
	case len(v.answers) > 2 && putInOrder(v.answers):
		if levelsDisagree(folded(v.answers)) {
			v.check(aboutOrder, "the order: two readings of these words give different ones")
		}
		if centreNeutral(v.answers) {
			v.check(aboutOrder, "the order: the neutral answer is put in the middle, and may stand on the other side of its neighbour")
		}
		v.checkUnsureMiddle()
		if first := v.answers[0]; firstPerson().MatchString(first.folded()) && isDenial(first) && 2*count(v.answers, hasNumber) > len(v.answers) {
			v.check(aboutMissing, "that %s is the lowest amount, and not off the scale", v.cite(first))
		}
		if areNumberedNames(folded(v.answers)) {
			v.check(aboutKind, "the kind: these are in the order of their numbers, which may be only names")
		}
		if low, high := sides(places(v.answers)); low > 0 && low != high {
			v.remark(aboutChoices, "the scale is lopsided; add any choice that was offered and that nobody chose")
		}
		return survey.Ordinal
	case isPartOfScale(v.answers):
		putInOrder(v.answers)
		v.check(aboutChoices, "these are two points of a scale; add any choice that was offered and that nobody chose")
		return survey.Ordinal
	case n > 2 && sortBy(v.answers, ownNumbers(v.answers)):
		v.check(aboutKind, "the kind: the choices are numbered, and are taken to be in that order")
		return survey.Ordinal
	case n > 2 && !v.asksWhich() && !slices.ContainsFunc(v.answers, func(x value) bool { return !answerCode().MatchString(x.code) }):
		slices.SortStableFunc(v.answers, func(a, b value) int { return len(a.code) - len(b.code) })
		v.check(aboutKind, "the kind: these look like the codes of a scale, and are taken to be in order; add their words")
		return survey.Ordinal
	case n > 2 && all(v.answers, isLettered) && v.mayBeGraded() && levelsRunOneWay(folded(v.answers)):
		v.check(aboutKind, "the kind: this sounds like a scale, in the order of its letters")
		return survey.Ordinal
	case v.mayHoldLists:
		v.check(aboutKind, mayBeLists)
	case count(v.answers, isOffEveryScale) == 0 && len(v.answers) > 2 && v.mayBeGraded() && (sortBy(v.answers, roughPlaces(v.answers)) || sortBy(v.answers, aroundMiddle(folded(v.answers)))):
		v.check(aboutOrder, "the kind and the order, which rest on a word or two of each choice")
		return survey.Ordinal
	case n > 2 && (2*count(v.answers, isGraded) >= n || v.asksDegree()):
		v.check(aboutOrder, "these sound like a scale; if so, put them in order and make the kind ordinal")
	case v.mayHaveOrder():
		v.check(aboutNoOrder, "the kind: if these choices have an order, put them in it and make it ordinal")
	case n == 2 && count(v.answers, isStock) < 2 && slices.ContainsFunc(v.missing, v.mayBeTyped) && !v.asksWhich():
		v.check(aboutNoOrder, "the kind: with a rare answer that is taken for a write-in, these may be a scale")
	}
	return survey.Nominal
}

// centreNeutral reports whether "Neutral" stood next to the centre of a scale with one side, and "Somewhat" in it. If so it swaps them.
func centreNeutral(values []value) bool {
	labels, half := inPlainWords(folded(values)), len(values)/2
	at := slices.IndexFunc(labels, func(label string) bool { return spells("neutral/undecided", label) })
	degree, _ := splitDegree(labels[half])
	if low, _ := sides(places(values)); len(values) != 5 || at != 1 && at != 3 || low > 0 || isNegation(degree) || strength(degree) >= strength("") {
		return false
	}
	values[at], values[half] = values[half], values[at]
	return true
}

// isPartOfScale tells "Agree" and "Strongly agree" from a pair that is whole, such as "Agree" and "Disagree".
func isPartOfScale(values []value) bool {
	return len(values) == 2 && count(values, isGraded) > 0 && places(values) != nil && (!isBalanced(values) || rateScale(folded(values)) != nil) &&
		!slices.ContainsFunc(values, isYesOrNo)
}

// mayBeGraded tells a scale from a list of reasons, whose words have levels too.
func (v *variable) mayBeGraded() bool {
	return v.asksDegree() || !asksReason().MatchString(inEnglish(v.text))
}

// areNumberedNames reports whether most labels have one number and words of their own, as "1st Ward - Lakeside" has.
func areNumberedNames(labels []string) bool {
	named := 0
	for _, label := range labels {
		isOwn := func(word string) bool {
			return len(word) > 3 && !isOfScales(word) &&
				!slices.ContainsFunc(labels, func(other string) bool { return other != label && strings.Contains(other, word[:4]) })
		}
		if strings.ContainsAny(label, "0123456789") && !band().MatchString(label) && slices.ContainsFunc(strings.Fields(spaced(label)), isOwn) {
			named++
		}
	}
	return 2*named > len(labels)
}
