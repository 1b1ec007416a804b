package draft

import (
	"strings"
	"testing"
)

func TestTheAnswersTellWhichEndIsLow(t *testing.T) {
	const rest = "|2|2|2|2|3|3|4|Disagree"
	for cells, low := range map[string]string{
		"Agree|Agree|Agree|Agree" + rest:                "Agree",
		"Agree" + strings.Repeat("|Disagree", 3) + rest: "Disagree",
		"Agree|Agree|Agree|Agree|2|3|4|Disagree":        "Disagree", // even numbers leave it to the words
		"Cats|2|3|4|4|4|4" + strings.Repeat("|Dogs", 4): "Cats",
		"Cats|2|2|2|2|3|4" + strings.Repeat("|Dogs", 4): "Dogs",
	} {
		r := draftOf(t, csv(t, "q|"+cells))
		r.equal(cells, []any{r.question("q").Low, r.Checks}, []any{low, 1})
	}
}
