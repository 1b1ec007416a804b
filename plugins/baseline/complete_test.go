package baseline

import (
	"encoding/json"
	"slices"
	"testing"

	"example.com/canvass/plugins/sdk"
)

func TestCompleteCaseRule(t *testing.T) {
	for _, test := range []struct {
		name, params      string
		complete, partial int
		fitted            int
		filled            bool
	}{
		{"few people, no gaps", ``, 10, 0, 10, false},
		{"nobody complete", ``, 0, 60, 60, true},
		{"49 complete", ``, 49, 11, 60, true},
		{"50 complete", ``, 50, 10, 50, false},
		{"half complete", ``, 60, 60, 60, false},
		{"under half complete", ``, 60, 61, 121, true},
		{"the paper's rule", `{"minComplete": 0}`, 50, 500, 50, false},
		{"the paper's rule, 49 complete", `{"minComplete": 0}`, 49, 500, 549, true},
		{"exactly minComplete", `{"minComplete": 0.55}`, 55, 45, 55, false},
		{"always fill", `{"minComplete": 1}`, 99, 1, 100, true},
	} {
		t.Run(test.name, func(t *testing.T) {
			// Only people with gaps answer 1 to the first question. Nobody answers the last.
			people := slices.Repeat([][]int32{{0, 0, 0, gap}}, test.complete)
			for i := range test.partial {
				people = append(people, [][]int32{{1, gap, 0, gap}, {1, 0, gap, gap}}[i%2])
			}
			task := newTask(people, 2, 2000)
			task.Params = json.RawMessage(test.params)
			for _, generate := range []sdk.Baseline{Copula, LCA} {
				sample := mustDraw(t, generate, task)
				if sample.Fitted != test.fitted || sample.Filled != test.filled {
					t.Errorf("fitted %d, filled %t; want %d, %t", sample.Fitted, sample.Filled, test.fitted, test.filled)
				}
				if share := shares(sample.Respondents, 0)[1]; (share > 0) != test.filled {
					t.Errorf("a share of %g answered like the people with gaps", share)
				}
				if answers := shares(sample.Respondents, 3); len(answers) > 0 {
					t.Errorf("drew %v for the question that nobody answered", answers)
				}
			}
		})
	}
}

func TestGapsGetTheLowerMedian(t *testing.T) {
	c := column{Scale: sdk.Scale{Size: 10}, answers: []int32{9, gap, 2, 0, 7}, weights: []float64{1, 1, 1, 1, 1}}
	c.fillGaps()
	if want := []int32{9, 2, 2, 0, 7}; !slices.Equal(c.answers, want) {
		t.Errorf("got %v, want %v", c.answers, want)
	}
}

func TestFillingLeavesTheTaskAlone(t *testing.T) {
	task := newTask([][]int32{{0, gap}, {1, 1}}, 2, 1)
	if sample := mustDraw(t, Copula, task); !sample.Filled || task.People[0][1] != gap {
		t.Errorf("filled %t, and the people are now %v", sample.Filled, task.People)
	}
}
