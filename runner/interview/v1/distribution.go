package v1

import (
	"regexp"
	"strconv"
	"strings"

	"example.com/canvass/spec/survey"
)

// DrawAnswer reads a probability for each answer, and draws one in proportion. An answer left out has none.
func (r *Respondent) DrawAnswer(q *Question, reply string) (answer int, ok bool) {
	text := withoutReasoning(strings.ToLower(reply))
	if inside := inLastTag(text); strings.ContainsAny(inside, ":=") {
		// Otherwise the probabilities may stand beside a tag that holds the likeliest answer.
		text = inside
	}
	weights, ok := r.probabilities(q, innerObject(text))
	if !ok {
		return 0, false
	}
	// In the order listed, so that declaring nominal choices in another order changes no answer.
	answers := r.shuffled(q)
	if answers == nil {
		for answer := range q.Size {
			answers = append(answers, answer)
		}
	}
	listed, total, least := make([]float64, len(answers)), weights[survey.Missing], 0.5
	for i, answer := range answers {
		weight, given := weights[answer]
		listed[i], total = weight, total+weight
		if !given {
			// What falls short of 1 could then belong to this answer, and is not just bad arithmetic.
			least = 0.9
		}
	}
	answers, listed = append(answers, survey.Missing), append(listed, weights[survey.Missing])
	if total > 10 {
		total /= 100 // percentages without their sign
	}
	const most, rounding = 1.5, 1e-9
	return answers[r.key.With(forDraw).With(q.ID).Weighted(listed)], total >= least-rounding && total <= most+rounding
}

// innerObject returns what stands between the innermost braces, or the whole text if it has none.
// Of several objects, each may be a part of the whole, so it returns nothing.
func innerObject(text string) string {
	open := strings.LastIndex(text, "{")
	if open < 0 {
		return text
	}
	inside, _, closed := strings.Cut(text[open+1:], "}")
	if !closed || strings.Contains(text[:open], "}") {
		return ""
	}
	return inside
}

// Space, a comment, a code fence or a bullet. A bullet has a space after it, and a minus sign has none.
const between = `(?:[\s,;]|(?://|# )[^\n]*(?:\n|$)|` + "```(?:json)?" + `|[-*•] )*`

var (
	filler = regexp.MustCompile(`^` + between)
	entry  = regexp.MustCompile(`^("[^"]*"|[^:=,;\n]+)\s*[:=][\s*"']*(\d+\.?\d*(?:e-?\d+)?|\.\d+) ?(%?)[*"' \t\r]*(?:[,;\n]|(?://|#)[^\n]*|$)`)
)

// probabilities reads entries such as `"2": 0.4` and `2. Yes: 40%`, by answer. The text must hold nothing
// else, since picking pairs out of it would take `"1 to 3": 1/2` for an answer of 3 that is certain.
func (r *Respondent) probabilities(q *Question, text string) (weights map[int]float64, ok bool) {
	weights, units := map[int]float64{}, map[string]bool{}
	for {
		text = text[len(filler.FindString(text)):]
		if text == "" {
			return weights, len(units) == 1
		}
		parts := entry.FindStringSubmatch(text)
		if parts == nil {
			return nil, false
		}
		answer, offered := r.parse(q, strings.Trim(parts[1], `"`))
		weight, err := strconv.ParseFloat(parts[2], 64)
		// Even with no probability, a number that was not offered means that the model counts differently.
		if _, twice := weights[answer]; !offered || twice || err != nil {
			return nil, false
		}
		if weight > 0 {
			units[parts[3]] = true
		}
		if parts[3] == "%" {
			weight /= 100
		}
		weights[answer], text = weight, text[len(parts[0]):]
	}
}
