// Package baseline holds the bundled generators that are fitted to a cell's human answers:
// [Marginals], [Copula], [LCA] and [Sequential].
//
// A respondent depends only on the fit, the task's seed and the respondent's number, so a smaller
// sample is the start of a larger one. The order of the questions changes no answer.
//
// One last bit can change an answer, so the package keeps away from floats.Sum and what calls it
// (stat.Mean, stat.CorrelationMatrix), whose order of addition follows a slice's alignment. The dot
// products and the Cholesky factorisation of gonum add in a fixed order.
package baseline

import (
	"example.com/canvass/internal/chance"
	"example.com/canvass/plugins/sdk"
)

// draw hands each of the task's respondents to answer, with its own key.
func draw(task sdk.Task, purpose string, answer func(who chance.Key, answers []int32)) func(int, []int32) {
	key := chance.New(int64(task.Seed), purpose)
	return func(respondent int, answers []int32) { answer(key.Number(respondent+1), answers) }
}
