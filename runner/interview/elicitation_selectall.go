package interview

import (
	v1 "example.com/canvass/runner/interview/v1"
)

// selectAll is for multiple questions, whatever the study's elicitation.
type selectAll struct{ tag }

func (selectAll) replyTokens(q *v1.Question) float64 { return 6 + float64(q.Size) }

func (selectAll) read(r *v1.Respondent, q *v1.Question, reply string) (int, bool) {
	return r.ReadSelection(q, reply)
}
