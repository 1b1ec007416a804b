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

func TestASliderKeepsItsNegativeAnswers(t *testing.T) {
	slider := func(name string, from, to int, more string) string {
		for n := from; n <= to; n += 2 {
			name += "|" + number(float64(n))
		}
		return name + more
	}
	r := draftOf(t, csv(t, slider("whole", -50, 50, "|7"), slider("coded", -50, 50, "|-99"), slider("part", -39, 45, "|50"), slider("short", -39, 45, "")))
	r.equal("whole", r.scale("whole"), "rating -50 50")
	r.equal("coded", r.scale("coded"), "rating -50 50 missing [-99]")
	r.equal("part", r.scale("part"), "rating -50 50")
	r.equal("short", r.LeftOut, []LeftOut{{mayBeSignedSlider, []string{"short"}}})
}
