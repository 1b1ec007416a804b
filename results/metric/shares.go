package metric

import (
	"math"

	"example.com/canvass/spec/survey"
)

// Shares returns each question's distribution of valid answers, or nil for one that has none.
func Shares(scales []survey.Scale, respondents survey.Respondents) [][]float64 {
	return new(workspace).sharesOf(scales, respondents)
}

func (w *workspace) sharesOf(scales []survey.Scale, respondents survey.Respondents) [][]float64 {
	// Each question's counts follow one for missing answers, which spares a branch.
	starts, end := resize(&w.starts, len(scales)), 0
	for q := range scales {
		starts[q], end = end+1, end+1+scales[q].Size
	}
	counts := resize(&w.counts, end)
	clear(counts)
	for i := range respondents.Len() {
		weight := respondents.Weight(i)
		for q, answer := range respondents.Row(i)[:len(starts)] {
			counts[starts[q]+int(answer)] += weight
		}
	}
	shares := resize(&w.shares, len(scales))
	for q, start := range starts {
		own := counts[start:][:scales[q].Size]
		valid := sum(own)
		if shares[q] = nil; valid > 0 {
			for a := range own {
				own[a] /= valid
			}
			shares[q] = own
		}
	}
	return shares
}

func sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}

// weightedMean averages a value of each respondent.
func weightedMean(respondents survey.Respondents, of func(row int) float64) float64 {
	total, weights := 0.0, 0.0
	for i := range respondents.Len() {
		total, weights = total+respondents.Weight(i)*of(i), weights+respondents.Weight(i)
	}
	return total / weights
}

// missingShare is of the answers to questions that apply.
func missingShare(scales []survey.Scale, set survey.Respondents) float64 {
	if set.Logics == nil && survey.LaterBoxes(scales) == nil {
		return weightedMean(set, func(i int) float64 { return float64(set.Width - set.Valid(i)) }) / float64(set.Width)
	}
	marked := withSkipsMarked(set)
	mean := func(value int16) float64 {
		return weightedMean(set, func(i int) float64 { return float64(count(scales, marked.Row(i), value)) })
	}
	return mean(survey.Missing) / (float64(set.Width-len(survey.LaterBoxes(scales))) - mean(skipped))
}

// count returns for how many questions a respondent has a value.
func count(scales []survey.Scale, answers []int16, value int16) (questions int) {
	for q, answer := range answers {
		questions += btoi(answer == value && scales[q].Box == 0)
	}
	return questions
}

// Alignment is OpinionQA's (Santurkar et al., 2023): the mean of 1 - W/range over the ordered questions that
// both sides answered, where W is the Wasserstein distance between their answers.
func Alignment(scales []survey.Scale, human, generated [][]float64) float64 {
	var mean average
	for q, scale := range scales {
		if human[q] == nil || generated[q] == nil || !scale.Kind.Ordered() {
			continue
		}
		ahead, moved := 0.0, 0.0
		for a := range scale.Size - 1 {
			ahead += human[q][a] - generated[q][a]
			moved += math.Abs(ahead)
		}
		mean.add(1 - moved/float64(scale.Size-1))
	}
	return mean.value()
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
			if g := generated[q][a]; p == 0 || g == 0 {
				divergence += (p + g) / 2
			} else {
				divergence += (p*math.Log(2*p/(p+g)) + g*math.Log(2*g/(p+g))) / (2 * math.Ln2)
			}
		}
		mean.add(math.Sqrt(max(divergence, 0)))
	}
	return mean.value()
}

// meanJSD counts a multiple question once, as the mean of its choices.
func meanJSD(scales []survey.Scale, human, generated [][]float64) float64 {
	var mean average
	for q := 0; q < len(scales); q += scales[q].Span() {
		mean.add(JSD(human[q:][:scales[q].Span()], generated[q:]))
	}
	return mean.value()
}

// meansOf returns the mean answer to each rating and ordinal question.
func meansOf(scales []survey.Scale, shares [][]float64) []float64 {
	means := make([]float64, 0, len(scales))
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
