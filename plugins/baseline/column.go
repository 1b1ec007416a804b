package baseline

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/canvass/internal/chance"
	"example.com/canvass/plugins/sdk"
)

// A column holds one question's answers, one for each person.
type column struct {
	sdk.Scale
	id       chance.Key
	position int // among the task's scales
	answers  []int32
	weights  []float64 // averaging 1, and shared by all columns
}

// readColumns checks a task and returns a copy of its answers, sorted by question. Questions that
// nobody answered are left out, and so stay missing in every respondent.
func readColumns(task sdk.Task) ([]column, error) {
	if task.Count < 0 {
		return nil, fmt.Errorf("cannot draw %d respondents", task.Count)
	}
	weights := task.Weights
	if weights == nil {
		weights = slices.Repeat([]float64{1}, len(task.People))
	} else if len(weights) != len(task.People) {
		return nil, fmt.Errorf("there are %d weights for %d people", len(weights), len(task.People))
	}
	columns := make([]column, len(task.Scales))
	for q, scale := range task.Scales {
		columns[q] = column{scale, chance.Of(scale.Question), q, make([]int32, len(task.People)), weights}
	}
	for i, person := range task.People {
		if len(person) != len(columns) {
			return nil, fmt.Errorf("person %d has %d answers to %d questions", i+1, len(person), len(columns))
		}
		for q, answer := range person {
			c := &columns[q]
			if answer != sdk.Missing && (answer < 0 || int(answer) >= c.Size) {
				return nil, fmt.Errorf("person %d: %d is not an answer to %s (0 to %d)", i+1, answer, c.Question, c.Size-1)
			}
			c.answers[i] = answer
		}
	}
	columns = slices.DeleteFunc(columns, func(c column) bool {
		return !slices.ContainsFunc(c.answers, func(answer int32) bool { return answer != sdk.Missing })
	})
	slices.SortStableFunc(columns, func(a, b column) int { return cmp.Compare(a.Question, b.Question) })
	return columns, nil
}

// tally returns the valid answers that occur, in ascending order, and the weight of each.
func (c column) tally() (answers []int32, counts []float64) {
	all := make([]float64, c.Size)
	for i, answer := range c.answers {
		if answer != sdk.Missing {
			all[answer] += c.weights[i]
		}
	}
	for answer, count := range all {
		if count > 0 {
			answers, counts = append(answers, int32(answer)), append(counts, count)
		}
	}
	return answers, counts
}

// marginals returns the distribution of each column's valid answers.
func marginals(columns []column) []distribution {
	distributions := make([]distribution, len(columns))
	for q, c := range columns {
		distributions[q] = newDistribution(c.tally())
	}
	return distributions
}
