package baseline

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"

	"example.com/canvass/internal/chance"
	"example.com/canvass/plugins/sdk"
)

// leastShrinkage keeps a singular correlation, such as that of two people, positive definite
// through rounding. It adds noise of standard deviation 0.00003 to a normal score.
const leastShrinkage = 1e-9

// Copula draws from a Gaussian copula. The people's answers become normal scores, whose correlation
// is shrunk towards the identity by Ledoit and Wolf's rule. A respondent is a normal vector z with
// that correlation, and answers question q with its empirical quantile at Φ(z_q). Nominal choices
// are ranked in their declared order.
//
// It is fitted to the complete cases, or to everyone with gaps filled where those are fewer than 50
// or less than the share params.minComplete (default 0.5). A constant question keeps its one answer
// and takes no part in the correlation. A question that nobody answered stays missing.
func Copula(ctx context.Context, task sdk.Task) (sdk.Sample, error) {
	params, err := readParams("copula", task.Params, minCompleteParam)
	if err != nil {
		return sdk.Sample{}, err
	}
	columns, err := readColumns(task)
	if err != nil {
		return sdk.Sample{}, err
	}
	fitted, filled := closeGaps(columns, len(task.People), params[minCompleteParam])
	constant, varying := splitConstant(columns)
	root, err := correlationRoot(varying)
	if err != nil {
		return sdk.Sample{}, err
	}
	distributions := marginals(varying)
	z := blas64.Vector{N: len(varying), Inc: 1, Data: make([]float64, len(varying))}
	respondents := draw(task, "copula", func(who chance.Key, answers []int32) {
		for _, c := range constant {
			answers[c.position] = c.answers[0]
		}
		if len(varying) == 0 {
			return
		}
		for q := range varying {
			z.Data[q] = distuv.UnitNormal.Quantile(who.With(varying[q].id).Float())
		}
		blas64.Trmv(blas.Trans, root, z)
		for q := range varying {
			answers[varying[q].position] = distributions[q].quantile(distuv.UnitNormal.CDF(z.Data[q]))
		}
	})
	return sdk.Sample{Draw: respondents, Fitted: fitted, Filled: filled, Weighted: true}, ctx.Err()
}

func splitConstant(columns []column) (constant, varying []column) {
	for _, c := range columns {
		if answers, _ := c.tally(); len(answers) == 1 {
			constant = append(constant, c)
		} else {
			varying = append(varying, c)
		}
	}
	return constant, varying
}

// correlationRoot returns the upper triangular U for which UᵀU is the columns' shrunk correlation.
func correlationRoot(columns []column) (blas64.Triangular, error) {
	if len(columns) == 0 {
		return blas64.Triangular{}, nil
	}
	correlation, _ := ledoitWolf(normalScores(columns), leastShrinkage)
	root, ok := lapack64.Potrf(correlation.RawSymmetric())
	if !ok {
		return root, errors.New("the shrunk correlation is not positive definite")
	}
	return root, nil
}

// normalScores returns a row for each column, which must have no gaps and not be constant: the
// scores Φ⁻¹(rank / (n + 1)), ties sharing their average rank, scaled to mean 0 and variance 1
// (with divisor n). Each is multiplied by the root of its person's weight, which weights their products.
func normalScores(columns []column) *mat.Dense {
	people := len(columns[0].answers)
	n := float64(people)
	scores := mat.NewDense(len(columns), people, nil)
	for q, c := range columns {
		answers, counts := c.tally()
		score := make([]float64, c.Size)
		var below, mean, variance float64
		for i, answer := range answers {
			score[answer] = distuv.UnitNormal.Quantile((below + (counts[i]+1)/2) / (n + 1))
			mean += counts[i] * score[answer] / n
			below += counts[i]
		}
		for i, answer := range answers {
			score[answer] -= mean
			variance += counts[i] * score[answer] * score[answer] / n
		}
		row, scale := scores.RawRowView(q), 1/math.Sqrt(variance)
		for i, answer := range c.answers {
			row[i] = score[answer] * scale * math.Sqrt(c.weights[i])
		}
	}
	return scores
}
