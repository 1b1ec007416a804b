package draft

import (
	"slices"
	"strings"
)

// joinSpellings makes one answer of "Agree" and "Concordo", in a survey that people took in several languages, if that leaves a scale.
// One pair may be two points that the glossary cannot tell apart, so it takes two.
func (v *variable) joinSpellings() {
	if len(v.answers) > manyAnswers || v.Values != nil || v.Order != nil {
		return
	}
	meaning := func(x value) string { return strings.Replace(plainWords(x.folded()), "not agree", "disagree", 1) }
	var joined []value
	others := map[string][]value{}
	commonestFirst := slices.SortedStableFunc(slices.Values(v.answers), func(a, b value) int { return b.people - a.people })
	for _, x := range commonestFirst {
		if at := slices.IndexFunc(joined, func(y value) bool { return !x.isNumber && meaning(y) == meaning(x) }); at >= 0 && !v.mayBeTyped(x) {
			joined[at].people += x.people
			others[joined[at].code] = append(others[joined[at].code], x)
		} else {
			joined = append(joined, x)
		}
	}
	if len(others) > 1 && scaleOfWords(joined) != nil {
		v.answers, v.otherSpellings = slices.SortedFunc(slices.Values(joined), byCode), others
		v.check(aboutChoices, "that the codes of each choice are one answer, in different languages or spellings")
	}
}
