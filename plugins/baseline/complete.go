package baseline

import (
	"slices"

	"example.com/canvass/plugins/sdk"
)

// fewestComplete is how many complete cases the paper needs to fit to them alone.
const fewestComplete = 50

// closeGaps leaves the columns without missing answers. It keeps only the people who answered
// everything, unless they are fewer than fewestComplete or less than the share minComplete of the
// weight: then it keeps everyone, and fills each gap with the question's lower median.
func closeGaps(columns []column, people int, minComplete float64) (fitted int, filled bool) {
	hasGap := make([]bool, people)
	complete, completeWeight := people, float64(people)
	for _, c := range columns {
		for i, answer := range c.answers {
			if answer == sdk.Missing && !hasGap[i] {
				hasGap[i] = true
				complete, completeWeight = complete-1, completeWeight-c.weights[i]
			}
		}
	}
	if complete == people {
		return people, false
	}
	// Dividing keeps the boundary exact: 55/100 is 0.55, but 0.55*100 is more than 55.
	if complete < fewestComplete || completeWeight/float64(people) < minComplete {
		for _, c := range columns {
			c.fillGaps()
		}
		return people, true
	}
	weights := without(slices.Clone(columns[0].weights), hasGap)
	for i := range weights {
		weights[i] *= float64(complete) / completeWeight
	}
	for q := range columns {
		columns[q].answers, columns[q].weights = without(columns[q].answers, hasGap), weights
	}
	return complete, false
}

func (c column) fillGaps() {
	if !slices.Contains(c.answers, sdk.Missing) {
		return
	}
	median := newDistribution(c.tally()).quantile(0.5)
	for i, answer := range c.answers {
		if answer == sdk.Missing {
			c.answers[i] = median
		}
	}
}

// without removes some people's values, in place.
func without[T any](values []T, people []bool) []T {
	kept := values[:0]
	for i, value := range values {
		if !people[i] {
			kept = append(kept, value)
		}
	}
	return kept
}
