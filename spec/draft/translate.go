package draft

import (
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// english holds the glossary by spelling. A spelling that is written out goes before one that an ending makes.
var english = sync.OnceValue(func() map[string]string {
	found := map[string]string{}
	for line := range strings.Lines(glossary) {
		meaning, spellings, _ := strings.Cut(norm.NFD.String(strings.TrimSpace(line)), ": ")
		for spelling := range strings.SplitSeq(spellings, "/") {
			stem, inflects := strings.CutSuffix(spelling, "~")
			if !inflects {
				found[spelling] = meaning
				continue
			}
			for ending := range strings.SplitSeq(endings, "/") {
				if _, taken := found[stem+ending]; !taken {
					found[stem+ending] = meaning
				}
			}
		}
	}
	return found
})

// Chinese and Japanese have no spaces, so each of their characters is a word.
const unspaced = `\p{Han}\p{Hiragana}\p{Katakana}`

var (
	wordSpan   = pattern(`[` + unspaced + `]\pM?|(?:\d|[^\PL` + unspaced + `]\pM*)+`)
	isUnspaced = pattern(`^[` + unspaced + `]`)
)

// longestPhrase is in words.
const longestPhrase = 10

// inEnglish folds a text, and replaces the longest phrases that the glossary has. The rest stays, without accents.
var inEnglish = remembered(translate)

func translate(text string) string {
	text = withoutAccents(fold(text))
	var out strings.Builder
	spans, done := wordSpan().FindAllStringIndex(text, -1), 0
	for i, first := range spans {
		for last := min(i+longestPhrase, len(spans)) - 1; last >= i && first[0] >= done; last-- {
			end := spans[last][1]
			meaning, ok := english()[text[first[0]:end]]
			if !ok && (last+1 == len(spans) || spans[last+1][0] > end+1 || text[end] != ' ') {
				meaning, ok = english()[text[first[0]:end]+"."]
			}
			// The "non" of "non-binary" is no word.
			if ok && !strings.HasPrefix(text[end:], "-") {
				if isUnspaced().MatchString(text[first[0]:]) {
					meaning = " " + meaning + " "
				}
				out.WriteString(text[done:first[0]] + meaning)
				if done = end; strings.HasPrefix(text[end:], "'") {
					out.WriteByte(' ')
					done++
				}
			}
		}
	}
	return tidy(out.String() + text[done:])
}

func withoutAccents(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) && r < 0x370 { // other scripts spell with their marks
			return -1
		}
		return r
	}, norm.NFD.String(text))
}
