package v1

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/canvass/spec/survey"
)

// labels holds the answers that have each label, once folded.
type labels struct{ exact, bare map[string][]int }

func (l *labels) add(label string, answer int) {
	if l.exact == nil {
		l.exact, l.bare = map[string][]int{}, map[string][]int{}
	}
	label = fold(label)
	l.exact[label], l.bare[bare(label)] = append(l.exact[label], answer), append(l.bare[bare(label)], answer)
	// An empty reply names nothing, though a rating's end may have no label, and "***" is empty when bare.
	delete(l.exact, "")
	delete(l.bare, "")
}

// find returns the one answer that a folded text is the label of. Exact spelling tells "A*" from "A".
func (l *labels) find(text string) (answer int, ok bool) {
	found := l.exact[text]
	if found == nil {
		found = l.bare[bare(text)]
	}
	if len(found) != 1 {
		return 0, false
	}
	return found[0], true
}

// names reports whether a bare text is a label of the answer.
func (l *labels) names(text string, answer int) bool { return slices.Contains(l.bare[text], answer) }

// fold makes spellings equal. The reader of data files has its own, which is free to change.
func fold(text string) string {
	return typography.Replace(strings.ToLower(oneLine(norm.NFKC.String(text))))
}

var typography = strings.NewReplacer("’", "'", "‘", "'", "“", `"`, "”", `"`, "–", "-", "—", "-", "−", "-")

// bare strips the emphasis, quotes and full stop that models put around an answer.
func bare(text string) string {
	const around = " *_`\"'()[]"
	return strings.TrimRight(strings.TrimLeft(text, around), around+".。")
}

// firstNumber returns where the numbers of a question's choices start. Under "1. 0" and "2. 1" the reply
// "1" could mean either, so such a list starts at 101, or higher if that too is a label.
func firstNumber(q survey.Question) int {
	for first := 1; ; first = max(100, 10*(first-1)) + 1 {
		clashes := false
		for i, label := range q.Choices {
			number, err := strconv.ParseFloat(bare(fold(label)), 64)
			place := number - float64(first)
			listed := err == nil && place == math.Trunc(place) && place >= 0 && place < float64(len(q.Choices))
			clashes = clashes || listed && (!q.Kind.Ordered() || int(place) != i)
		}
		if !clashes {
			return first
		}
	}
}
