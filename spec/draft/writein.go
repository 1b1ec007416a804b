package draft

import (
	"slices"
	"strings"
	"sync"

	"example.com/canvass/spec/survey"
)

// Forms store what people typed under "Other" in the same column as the choices. A study is shared where its
// data is not, so it holds no such text: the column gets unlisted: "missing" instead.

// mayBeTyped reports whether a value is a text that few people gave, and that neither the file nor this package knows.
func (v *variable) mayBeTyped(x value) bool {
	if v.IsClosed || !isHeld(x) || isCommon(x) || survey.LabelOf(v.Column, x.code) != "" {
		return false
	}
	// Among the points of a scale, a long number may be somebody's id.
	if !isWorded(x) {
		isPoint := func(y value) bool { return y.isNumber && y.number <= 10 }
		return x.number >= 1e4 && !survey.LikeMissingCode(x.code) && count(v.answers, isPoint) > max(2, len(v.answers)-3)
	}
	// "3. Tram" is the file's own spelling, if others are spelt so.
	if x.isNumber && slices.ContainsFunc(slices.Concat(v.answers, v.missing), func(y value) bool { return y.isNumber && isWorded(y) && y.code != x.code }) {
		return false
	}
	if v.continuesNumbering(x) || v.differsByALetter(x) || v.isAmongChoiceNames(x) {
		return false
	}
	words := fold(x.words())
	meaning := strings.TrimRight(inEnglish(words), ".!")
	isKnown := len(words) < 2 || answerCode().MatchString(x.code) || entryOf(stockAnswers, meaning) >= 0 || ticked().MatchString(meaning) || unticked().MatchString(meaning) || plainNoAnswer().MatchString(meaning) || isOnLadder(meaning)
	return !isKnown && (v.battery == nil || !v.battery.has(x)) && !survey.Codes(slices.Concat(v.Order, v.ofGrid)).Has(x.code) && !holdsWords(tidy(punctuation.Replace(fold(v.Name+" "+v.text))), tidy(punctuation.Replace(words)))
}

var bracketedNumber = pattern(`^\(\d\d?\)`)

func isCommon(x value) bool { return x.people > survey.WriteInPeople }

// continuesNumbering finds the likes of "(1) Calm", where all the answers have such a number of their own.
func (v *variable) continuesNumbering(x value) bool {
	isBare := func(y value) bool { return !bracketedNumber().MatchString(y.code) }
	if isBare(x) {
		return false
	}
	numbered := without(slices.Concat(v.answers, v.missing), isBare)
	return len(numbered) > 3 && count(numbered, isCommon) > 1 && ownNumbers(numbered) != nil
}

// differsByALetter finds "Plan A" beside a common "Plan B", which tells nothing new.
func (v *variable) differsByALetter(x value) bool {
	stem := len(x.code) - 1
	return stem > 1 && x.code[stem-1] == ' ' && slices.ContainsFunc(v.answers, func(y value) bool {
		return isCommon(y) && len(y.code) == len(x.code) && y.code[:stem] == x.code[:stem]
	})
}

// isAmongChoiceNames finds the likes of "by_ferry", where all the common answers are such names, as Kobo and ODK hold them.
func (v *variable) isAmongChoiceNames(x value) bool {
	isJoined := func(y value) bool { return strings.Contains(y.code, "_") }
	if !isJoined(x) || strings.Contains(x.code, " ") || !choiceNames().MatchString(x.code) {
		return false
	}
	common := without(v.answers, func(y value) bool { return !isCommon(y) })
	return count(common, isJoined) > 0 && areNames(common)
}

// cite names a value in a comment.
func (v *variable) cite(x value) string {
	if v.mayBeTyped(x) {
		return "the text in row " + number(float64(x.row))
	}
	return x.String()
}

// scaleWords are all that words.go knows of scales.
var scaleWords = sync.OnceValue(func() map[string]bool {
	words := append([]string{degrees, negativeWords, joiningWords}, ladders...)
	for _, q := range slices.Concat(numerals, units, rates) {
		words = append(words, q.words)
	}
	known := map[string]bool{}
	for word := range strings.FieldsSeq(spaced(strings.Join(words, " "))) {
		known[word] = true
	}
	return known
})

// takeTyped makes missing the texts that may be typed, but for those that are points of the others' scale.
func (v *variable) takeTyped() {
	if !slices.ContainsFunc(v.answers, v.mayBeTyped) || v.areYesAndNo() {
		return
	}
	// A scale is read without its asides, which may say anything, so each word must be known too, or be common.
	users := map[string]int{}
	for _, x := range v.answers {
		for _, word := range slices.Compact(slices.Sorted(slices.Values(wordsOf(x)))) {
			if users[word] += x.people; !v.mayBeTyped(x) {
				users[word] += survey.WriteInPeople + 1
			}
		}
	}
	isStrange := func(word string) bool {
		return !slices.ContainsFunc(strings.Split(", "+negativePrefixes, ", "), func(prefix string) bool {
			bare := strings.TrimPrefix(word, prefix)
			return scaleWords()[bare] || scaleWords()[prefix+word] || users[bare]+users[prefix+bare]*min(len(prefix), 1) > survey.WriteInPeople
		})
	}
	v.take(func(x value) bool {
		return v.mayBeTyped(x) && (x.isNumber || isOffScale(x) || v.joinsOthers(x) || slices.ContainsFunc(wordsOf(x), isStrange))
	})
	scale, strange := scaleOfWords(v.answers), len(v.missing)
	if scale == nil || len(v.answers) > maxChoices {
		scale = scaleOfWords(without(v.answers, v.mayBeTyped))
		for _, x := range v.answers {
			if more := append(slices.Clip(scale), x); scale != nil && v.mayBeTyped(x) && places(more) != nil {
				scale = more
			}
		}
	}
	v.take(func(x value) bool { return v.mayBeTyped(x) && !slices.Contains(scale, x) })
	if scale != nil && slices.ContainsFunc(v.missing[strange:], isGraded) {
		v.check(aboutMissing, "a rare answer is taken for a write-in, though it has the words of a scale")
	}
}

// joinsOthers reports whether an answer is a list of others, as where a grid let somebody tick two.
func (v *variable) joinsOthers(x value) bool {
	parts := splitList(x.seen(), ",")
	return len(parts) > 1 && !slices.ContainsFunc(parts, func(part string) bool {
		return !slices.ContainsFunc(v.answers, func(y value) bool { return survey.Codes{y.seen()}.Has(part) })
	})
}

// areYesAndNo reports whether two answers differ only in saying yes or no, so that the rare one tells nothing new.
func (v *variable) areYesAndNo() bool {
	rest := func(x value) string { return tidy(affirmation().ReplaceAllString(fold(x.seen()), " ")) }
	return len(v.answers) == 2 && count(v.answers, v.mayBeTyped) == 1 && rest(v.answers[0]) == rest(v.answers[1])
}

func wordsOf(x value) []string { return strings.Fields(spaced(inEnglish(x.seen()))) }

// manyAnswers are more than most questions offer.
const manyAnswers = 30

// takeWriteIns makes missing the rare answers of a question that has many only because of them.
func (v *variable) takeWriteIns() {
	if v.Values != nil || v.IsClosed && len(v.answers) <= maxChoices || len(v.answers) <= manyAnswers || 2*count(v.answers, isWorded) < len(v.answers) || v.shareOfCommon(survey.WriteInPeople+1) < 0.6 {
		return
	}
	// Where most rare answers are one person's, a few people have typed the same too. Not so in a long list, as of states.
	least := max(survey.WriteInPeople+1, v.answered()/100)
	rare := count(v.answers, func(x value) bool { return x.people < least })
	if single := count(v.answers, func(x value) bool { return x.people == 1 }); 10*single < 7*rare {
		v.take(v.mayBeTyped)
	} else if len(v.answers)-rare > 1 {
		v.take(func(x value) bool { return x.people < least })
	}
}

// shareOfCommon is the share of people whose answer at least so many gave. It passes over "None", which many type.
func (v *variable) shareOfCommon(least int) float64 {
	common, people := 0, v.uncounted
	for _, x := range v.answers {
		if x.people >= least && len(v.answers) > 7 && nothingToAdd().MatchString(x.folded()) {
			continue
		}
		if people += x.people; x.people >= least {
			common += x.people
		}
	}
	return float64(common) / float64(max(people, 1))
}

// seemsChosen tells texts from a list from typed ones, which few people share.
func (v *variable) seemsChosen() bool {
	held := count(v.answers, isHeld)
	return v.IsClosed && (held <= maxPoints || v.shareOfCommon(2) > 0.2) || held < 3 || v.shareOfCommon(2) > 0.5 || held <= 5 && held < v.answered() || held <= 12 && scaleOfWords(v.answers) != nil
}

// whyUnlisted is the reason for leaving out a column of texts, which is a doubt unless they are plainly typed.
func (v *variable) whyUnlisted() string {
	if v.IsClosed || v.shareOfCommon(2) > 0.3 || allThatApply().MatchString(inEnglish(v.text)) || v.mayHoldLists {
		return tooManyAnswers
	} else if v.answered() < 5 && v.text != "" {
		return fewAnswers
	}
	return freeText
}
