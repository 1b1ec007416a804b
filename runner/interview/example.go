package interview

import "example.com/canvass/spec/survey"

// Example returns a finished interview whose answers are made up.
func (c Cohort) Example(respondent int) *Interview {
	iv, key := c.Start(respondent), c.Key.Number(respondent).Name("example")
	for call, ok := iv.Next(); ok; call, ok = iv.Next() {
		own, q := &iv.turns[iv.turnOf[call]], iv.questions[call]
		own.answer, own.readable = key.With(q.ID).Below(q.Size), true
		iv.settle(call)
	}
	return iv
}

// styles is how many combinations of instruction and voice there are.
const styles = 9

// MeanPromptBytes estimates the length of a cohort's prompts. Only their opening depends on the cell,
// so the rest is measured once for the whole script.
func (c Cohort) MeanPromptBytes() float64 {
	opening := 0
	for style := range styles {
		opening += len(c.Respondent(c.InStyle(style)).Opening)
	}
	return c.afterOpening() + float64(opening)/styles
}

func (s *Script) measureAfterOpening() float64 {
	const respondents = 2 * styles
	total := 0
	for r := range respondents {
		anyone := s.Cohort(int64(r), survey.Cell{}, 1)
		iv := anyone.Example(anyone.InStyle(r % styles))
		for call := range s.Calls() {
			total += len(iv.Call(call).Prompt) - len(iv.Opening)
		}
	}
	return float64(total) / float64(respondents*s.Calls())
}

// MeanReplyTokens guesses the length of a reply that holds no reasoning.
func (s *Script) MeanReplyTokens() (mean float64) {
	for _, q := range s.questions {
		elicitation, _ := s.elicitationOf(q)
		mean += elicitation.replyTokens(q) / float64(len(s.questions))
	}
	return mean
}
