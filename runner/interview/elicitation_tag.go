package interview

import (
	v1 "example.com/canvass/runner/interview/v1"
)

type tag struct{}

func (tag) Method() string                   { return "The model was asked for the number of its answer." }
func (tag) allowed(*v1.Question) []string    { return nil }
func (tag) replyTokens(*v1.Question) float64 { return 8 }

func (tag) read(r *v1.Respondent, q *v1.Question, reply string) (int, bool) {
	return r.ReadAnswer(q, reply)
}
