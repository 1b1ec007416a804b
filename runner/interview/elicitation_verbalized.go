package interview

import (
	v1 "example.com/canvass/runner/interview/v1"
)

type verbalized struct{ tag }

func (verbalized) Method() string {
	return "The model was asked for the probability of each answer, from which one was drawn."
}
func (verbalized) replyTokens(q *v1.Question) float64 { return 8 + 7*float64(q.Size) }

func (verbalized) read(r *v1.Respondent, q *v1.Question, reply string) (int, bool) {
	return r.DrawAnswer(q, reply)
}
