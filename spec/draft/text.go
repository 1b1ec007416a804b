package draft

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/canvass/spec/table"
)

// pattern compiles on first use, since every command pays for this package's initialisation.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// remembered keeps a function's results. Every guess about a column reads the same few labels again.
func remembered[T any](compute func(string) T) func(string) T {
	var known sync.Map
	return func(text string) T {
		found, ok := known.Load(text)
		if !ok {
			found, _ = known.LoadOrStore(text, compute(text))
		}
		return found.(T)
	}
}

// matcher is for a long pattern that is tried on each label many times.
func matcher(expression string) func(string) bool {
	compiled := pattern(expression)
	return remembered(func(text string) bool { return compiled().MatchString(text) })
}

// table.Fold would turn the accent of "Don´t" into a space and a mark.
var apostrophes = strings.NewReplacer("´", "'", "`", "'")

func fold(text string) string { return table.Fold(apostrophes.Replace(text)) }

func tidy(text string) string { return strings.Join(strings.Fields(text), " ") }

var wordBreak = pattern(`(\p{Ll})(\p{Lu})|[^\pL]+`)

// spaced turns a column's name into lower-case words: "RespId" into "resp id".
func spaced(name string) string {
	return strings.TrimSpace(strings.ToLower(wordBreak().ReplaceAllString(name, "$1 $2")))
}

// entriesOf gives each spelling in a list such as words.go holds the position of its first entry, from 1.
var entriesOf = remembered(func(list string) map[string]int {
	positions := map[string]int{}
	for at, entry := range slices.Backward(strings.Split(list, ", ")) {
		for words := range strings.SplitSeq(entry, "/") {
			positions[words] = at + 1
		}
	}
	return positions
})

// entryOf returns the position of some words in such a list, or -1.
func entryOf(list, words string) int { return entriesOf(list)[words] - 1 }

func spells(entry, words string) bool { return entryOf(entry, words) >= 0 }

func holdsWords(label, words string) bool {
	return strings.Contains(label, words) && strings.Contains(" "+punctuation.Replace(label)+" ", " "+words+" ")
}

var punctuation = strings.NewReplacer(",", " ", "(", " ", ")", " ", "/", " ", ":", " ", ";", " ", ". ", " ")

type rewrite struct {
	from func() *regexp.Regexp
	to   string
}

func rewriter(rules []rewrite) func(string) string {
	return remembered(func(text string) string {
		for _, rule := range rules {
			text = rule.from().ReplaceAllString(text, rule.to)
		}
		return text
	})
}

var (
	// A question's code, an item's number, a Kobo group, and what Qualtrics adds.
	notWording   = pattern(`^(\w+\[\w+\]|[A-Z][A-Z\d_]{3,})\. |^[A-Za-z]{0,3}\d[\w.]*([.:)]| -) |^(([\p{Lu}\d]{3,}|\w*_\w*)/)+| - Selected Choice$`)
	questionCode = pattern(`^\w{4,}\. (\p{Lu})`) // longer than "Mrs."
	markup       = pattern(`(?i)</?(br|p|div|span|b|i|u|em|strong)\b[^<>]*>`)
	addressed    = pattern(`(?i)\?|\.$|\b(you|your|i|my|me)\b`)
)

func plainText(text string) string {
	return tidy(markup().ReplaceAllString(html.UnescapeString(text), " "))
}

// wording returns what people were asked: a column's label or, as forms export it, its header.
func wording(column table.Column) string {
	text := column.Label
	if text == "" && (len(strings.Fields(column.Name)) > 2 || strings.HasSuffix(column.Name, "?")) {
		text = questionCode().ReplaceAllString(column.Name, "$1")
	}
	text = plainText(text)
	// A label may start with its column's name, as "Q.A1 " does for qa1.
	if first, rest, ok := strings.Cut(text, " "); ok && (strings.ToUpper(first) == first || strings.Contains(first, ".")) && strings.EqualFold(strings.ReplaceAll(first, ".", ""), column.Name) {
		text = rest
	}
	return notWording().ReplaceAllString(text, "")
}
