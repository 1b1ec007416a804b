package metric

import (
	"math"

	"example.com/canvass/spec/survey"
)

// Shares returns each question's distribution of valid answers, or nil for one that has none.
func Shares(scales []survey.Scale, answers survey.Answers) [][]float64 {
	// Each question's counts start with one for missing answers, which spares a branch.
	starts := make([]int, len(scales)+1)
	for q, scale := range scales {
		starts[q+1] = starts[q] + 1 + scale.Size
	}
	counts := make([]float64, starts[len(scales)])
	for i := range answers.Len() {
		for q, answer := range answers.Row(i) {
			counts[starts[q]+int(answer-survey.Missing)]++
		}
	}
	shares := make([][]float64, len(scales))
	for q := range scales {
		if valid := float64(answers.Len()) - counts[starts[q]]; valid > 0 {
			shares[q] = counts[starts[q]+1 : starts[q+1]]
			for a := range shares[q] {
				shares[q][a] /= valid
			}
		}
	}
	return shares
}

// JSD returns the Jensen-Shannon distance in base 2 (the square root of the divergence), averaged
// over the questions that both sides answered.
func JSD(human, generated [][]float64) float64 {
	var mean average
	for q := range human {
		if human[q] == nil || generated[q] == nil {
			continue
		}
		divergence := 0.0
		for a, p := range human[q] {
			for _, side := range [2]float64{p, generated[q][a]} {
				if side > 0 {
					divergence += side / 2 * math.Log2(2*side/(p+generated[q][a]))
				}
			}
		}
		mean.add(math.Sqrt(max(divergence, 0)))
	}
	return mean.value()
}

// Means returns the mean answer to each rating and ordinal question.
func Means(scales []survey.Scale, answers survey.Answers) []float64 {
	return means(scales, Shares(scales, answers))
}

func means(scales []survey.Scale, shares [][]float64) []float64 {
	var means []float64
	for q, scale := range scales {
		if !scale.Kind.Ordered() {
			continue
		}
		mean := 0.0
		for a, share := range shares[q] {
			mean += float64(a) * share
		}
		if shares[q] == nil {
			mean = math.NaN()
		}
		means = append(means, mean)
	}
	return means
}
