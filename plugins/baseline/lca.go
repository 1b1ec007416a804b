package baseline

import (
	"context"

	"example.com/canvass/internal/chance"
	"example.com/canvass/plugins/sdk"
)

// LCA draws from a latent class model: a respondent falls in one of params.classes (default 2)
// classes, and then answers each question independently from that class's distribution. All
// questions count as categorical. The model is fitted by EM, towards maximum likelihood.
//
// It is fitted to the same people as [Copula], and takes params.minComplete likewise. There may be
// more classes than people. A question that nobody answered stays missing.
func LCA(ctx context.Context, task sdk.Task) (sdk.Sample, error) {
	params, err := readParams("lca", task.Params, minCompleteParam, classesParam)
	if err != nil {
		return sdk.Sample{}, err
	}
	columns, err := readColumns(task)
	if err != nil {
		return sdk.Sample{}, err
	}
	fitted, filled := closeGaps(columns, len(task.People), params[minCompleteParam])
	answer := func(chance.Key, []int32) {}
	if len(columns) > 0 {
		m, err := fitMixture(ctx, columns, int(params[classesParam]), chance.New(int64(task.Seed), "lca start"))
		if err != nil {
			return sdk.Sample{}, err
		}
		classes, within := m.distributions()
		classID, answersID := chance.Of("class"), chance.Of("answers")
		answer = func(who chance.Key, answers []int32) {
			class := classes.quantile(who.With(classID).Float())
			answerIndependently(who.With(answersID), columns, within[class], answers)
		}
	}
	respondents := draw(task, "lca", answer)
	return sdk.Sample{Draw: respondents, Fitted: fitted, Filled: filled, Weighted: true}, nil
}
