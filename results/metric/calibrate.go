package metric

import (
	"slices"

	"example.com/canvass/internal/chance"
	"example.com/canvass/spec/survey"
)

// Plan returns T, where T[a][b] is the chance that answer a becomes b, such that from is carried onto
// to. Ordered answers move by the monotone coupling. A nominal choice keeps the smaller of its two
// shares, and the excess goes to the choices that fall short, in proportion. The row of an answer
// that nobody gave is nil.
func Plan(kind survey.Kind, from, to []float64) [][]float64 {
	shortfall := 0.0
	for b := range to {
		shortfall += max(to[b]-from[b], 0)
	}
	plan := make([][]float64, len(from))
	start := 0.0
	for a, share := range from {
		if share == 0 {
			continue
		}
		plan[a] = make([]float64, len(to))
		edge := 0.0
		for b := range to {
			switch {
			case kind.Ordered():
				plan[a][b] = max(min(start+share, edge+to[b])-max(start, edge), 0) / share
			case a == b:
				plan[a][b] = min(share, to[a]) / share
			case shortfall > 0:
				plan[a][b] = max(share-to[a], 0) / share * max(to[b]-from[b], 0) / shortfall
			}
			edge += to[b]
		}
		start += share
	}
	return plan
}

// Calibrate redraws each answer by its question's [Plan] towards the human shares. A missing answer
// stays missing, and a question that no person answered stays as it is. Respondents keep their
// identities, so calibration changes neither a draw's rows nor their masks.
func Calibrate(scales []survey.Scale, generated survey.Respondents, human [][]float64, key chance.Key) survey.Respondents {
	out := generated.Identified()
	out.Values = slices.Clone(out.Values)
	for q, shares := range Shares(scales, generated) {
		if shares == nil || human[q] == nil {
			continue
		}
		plan, key := Plan(scales[q].Kind, shares, human[q]), key.Name(scales[q].Question)
		for i, id := range out.IDs {
			if answer := &out.Row(i)[q]; *answer != survey.Missing {
				*answer = int16(key.With(id).Weighted(plan[*answer]))
			}
		}
	}
	return out
}
