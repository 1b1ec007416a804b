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
	if !isHeld(x) || x.people > survey.WriteInPeople || !isWorded(x) || survey.LabelOf(v.Column, x.code) != "" {
		return false
	}
	// "3. Tram" is the file's own spelling, if others are spelt so.
	if x.isNumber && slices.ContainsFunc(slices.Concat(v.answers, v.missing), func(y value) bool { return y.isNumber && isWorded(y) && y.code != x.code }) {
		return false
	}
	words := fold(x.words())
	meaning := inEnglish(words)
	isStock := len(words) < 2 || entryOf(stockAnswers, meaning) >= 0 || ticked().MatchString(meaning) || unticked().MatchString(meaning) || plainNoAnswer().MatchString(meaning) ||
		slices.ContainsFunc(ladders, func(ladder string) bool { return entryOf(ladder, meaning) >= 0 })
	return !isStock && !survey.Codes(slices.Concat(v.Order, v.ofGrid)).Has(x.code) && !holdsWords(fold(v.Name+" "+v.text), tidy(punctuation.Replace(words)))
}

// cite names a value in a comment.
func (v *variable) cite(x value) string {
	if v.mayBeTyped(x) {
		return "the text in row " + number(float64(x.row))
	}
	return x.String()
}

// scaleWords are all that words.go knows of scales.
var scaleWords = sync.OnceValue(func() string {
	words := append([]string{degrees, negativeWords, joiningWords}, ladders...)
	for _, q := range slices.Concat(numerals, units, rates) {
		words = append(words, q.words)
	}
	return strings.Join(words, " ")
})

// takeTyped makes missing the texts that may be typed, but for those that are points of the others' scale.
func (v *variable) takeTyped() {
	texts := slices.DeleteFunc(slices.Clone(v.answers), func(x value) bool { return x.isNumber || isOffScale(x) })
	common := slices.DeleteFunc(slices.Clone(texts), v.mayBeTyped)
	// A scale is read without its asides, which may say anything, so each word must be known too.
	known := strings.Fields(spaced(strings.Join(folded(common), " ") + " " + scaleWords()))
	isStrange := func(word string) bool {
		return !slices.ContainsFunc(strings.Split(", "+negativePrefixes, ", "), func(prefix string) bool {
			return slices.Contains(known, strings.TrimPrefix(word, prefix)) || slices.Contains(known, prefix+word)
		})
	}
	isScale := places(texts) != nil
	typed := v.take(func(x value) bool {
		return v.mayBeTyped(x) && (x.isNumber || isOffScale(x) || slices.ContainsFunc(strings.Fields(spaced(inEnglish(x.code))), isStrange) ||
			!isScale && (len(common) < 2 || places(append(slices.Clip(common), x)) == nil))
	})
	if typed != nil {
		v.check(aboutMissing, "answers that one or two people gave (%d, as in row %d) are taken for write-ins, and count as no answer; add any that was a choice",
			len(typed), typed[0].row)
	}
}

// withoutWriteIns drops what single people typed under "Other", if a scale is left.
func (v *variable) withoutWriteIns(values []value) []value {
	rest := slices.DeleteFunc(slices.Clone(values), func(x value) bool { return !x.isNumber && x.label == "" && x.people == 1 })
	if len(rest) < 3 || 10*(len(values)-len(rest)) > v.answered() || places(rest) == nil {
		return values
	}
	for _, x := range values {
		if more := append(slices.Clone(rest), x); places(more) != nil {
			rest = more
		}
	}
	return rest
}

// takeWriteIns makes missing the rare answers of a question that has too many only because of them.
func (v *variable) takeWriteIns() {
	least := max(3, v.answered()/100)
	isRare := func(x value) bool { return x.people < least }
	rare, single := count(v.answers, isRare), count(v.answers, func(x value) bool { return x.people == 1 })
	// The rare choices of a long list, such as of states, are seldom one person's each.
	if v.overflow || v.Values != nil || len(v.answers) <= maxChoices || rare == 0 || len(v.answers)-rare < 2 || 10*single < 7*rare || v.shareOfCommon(least) < 0.8 || count(v.answers, isWorded) < rare {
		return
	}
	v.check(aboutMissing, "the %d rare answers, which are taken for write-ins and count as no answer", len(v.take(isRare)))
}

// shareOfCommon is the share of people whose answer at least so many gave.
func (v *variable) shareOfCommon(least int) float64 {
	people := 0
	for _, x := range v.answers {
		if x.people >= least {
			people += x.people
		}
	}
	return float64(people) / float64(v.answered()+v.uncounted)
}

// seemsClosed reports whether a column with too many answers was probably chosen from a list, and not typed.
func (v *variable) seemsClosed() bool {
	return v.shareOfCommon(5) > 0.6 || allThatApply().MatchString(fold(v.text))
}
