package interview

import (
	v1 "example.com/canvass/runner/interview/v1"
)

type constrained struct{ tag }

func (constrained) Method() string {
	return "The model was restricted to the numbers of the answers offered."
}
func (constrained) allowed(q *v1.Question) []string { return q.Numbers }
