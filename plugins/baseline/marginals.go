package baseline

import (
	"context"

	"example.com/canvass/internal/chance"
	"example.com/canvass/plugins/sdk"
)

// Marginals draws each answer independently from the people's valid answers to that question.
// A question that nobody answered stays missing. It takes no params.
func Marginals(ctx context.Context, task sdk.Task) (sdk.Sample, error) {
	if _, err := readParams("marginals", task.Params); err != nil {
		return sdk.Sample{}, err
	}
	columns, err := readColumns(task)
	if err != nil {
		return sdk.Sample{}, err
	}
	distributions := marginals(columns)
	respondents := draw(task, "marginals", func(who chance.Key, answers []int32) {
		answerIndependently(who, columns, distributions, answers)
	})
	return sdk.Sample{Draw: respondents, Fitted: len(task.People), Weighted: true}, ctx.Err()
}

func answerIndependently(who chance.Key, columns []column, distributions []distribution, answers []int32) {
	for q := range columns {
		c := &columns[q]
		answers[c.position] = distributions[q].quantile(who.With(c.id).Float())
	}
}
