package report

import (
	"math"
	"strings"

	"example.com/canvass/results/diagnosis"
	"example.com/canvass/results/metric"
)

// number is empty for NaN, and gives no sign to what rounds to zero.
func number(format string, value float64) string {
	if math.IsNaN(value) {
		return ""
	}
	text := sprintf(format, value)
	if !strings.ContainsAny(text, "123456789") {
		return strings.TrimLeft(text, "+-")
	}
	return text
}

func brackets(format string, r metric.Range) string {
	return "[" + number(format, r.Low) + ", " + number(format, r.High) + "]"
}

// withInterval is the short form, for tables and lists.
func withInterval(format string, r metric.Range) string {
	if math.IsNaN(r.Low) {
		return number(format, r.Value)
	}
	return number(format, r.Value) + " " + brackets(format, r)
}

// inWords is the form for a sentence that may be quoted alone.
func inWords(format string, r metric.Range) string {
	return number(format, r.Value) + intervalInWords(number(format, r.Low), number(format, r.High))
}

func intervalInWords(low, high string) string {
	if low == "" {
		return ""
	}
	return " (95% interval " + low + " to " + high + ")"
}

func excludesZero(r metric.Range) bool { return !math.IsNaN(r.Low) && (r.Low > 0 || r.High < 0) }

// tooFew reports whether a number about so many people, by Kish's formula, would come near to showing one of them.
func tooFew(effective float64) bool { return !diagnosis.Enough(effective) }

// withheld says how many numbers the page leaves out for that reason.
func withheld(n int, noun, file string) []string {
	if n == 0 {
		return nil
	}
	return []string{sprintf("%s left out for describing fewer than %d people, counted by their weights; see %s, and keep that private.", countedAre(n, noun), diagnosis.MinPeople, file)}
}

// worth writes how many people an arm is worth, and the ends of any interval. All are empty where RCG is not to be trusted.
func (a *arm) worth() (value, low, high string) {
	row, sizes := a.Row("worth"), metric.WorthSizes(a.Humans)
	if math.IsNaN(row.Value) || !a.IsTrusted() {
		return "", "", ""
	}
	people := func(n float64) string {
		switch {
		case n >= float64(a.Humans):
			return sprintf("%d or more", a.Humans)
		case n <= float64(sizes[0]):
			return sprintf("under %d", sizes[0])
		}
		return sprintf("%.0f", n)
	}
	if math.IsNaN(row.Low) || people(row.Low) == people(row.High) {
		return people(row.Value), "", ""
	}
	return people(row.Value), people(row.Low), people(row.High)
}

func (a *arm) hasWorth() bool {
	value, _, _ := a.worth()
	return value != ""
}
