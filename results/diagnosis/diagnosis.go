// Package diagnosis says how a generator fails and whom it misses. Every result describes at least
// [MinPeople] people together. An undefined value is NaN.
package diagnosis

import (
	"cmp"
	"maps"
	"slices"

	"example.com/canvass/results/metric"
	"example.com/canvass/spec/survey"
)

// MinPeople is the fewest people that a result may describe. A draw must hold twice as many.
const MinPeople = 10

// Percentiles are those at which distances are kept. They stop short of the nearest and farthest person.
var Percentiles = func() (all []float64) {
	for p := 5; p <= 95; p += 5 {
		all = append(all, float64(p)/100)
	}
	return all
}()

// A Diagnosis is of one generator, in one cell or averaged over several. What cannot be told is nil.
type Diagnosis struct {
	// At each of Percentiles, in RCG's unit: from a person to the nearest generated respondent, and to
	// the nearest other person of the draw.
	ToGenerated, ToOthers []float64

	// Gap is, for each question and in RCG's unit, what it adds to the mean distance of the tenth of a
	// draw that is farthest from G, less what it adds for the tenth that is farthest from the rest of H.
	// Each tenth is picked by its own distance, as RCG's two percentiles are, so other people score 0.
	Gap []float64

	// Answer shares, by question.
	Human, Generated [][]float64
	Missed, Rest     [][]float64 // of the least covered tenth of the people drawn, and of the others
}

// A match is a person and their nearest neighbour.
type match struct {
	person, nearest int
	distance        float64
}

// A Cell is the human side of a cell, which all generators share.
type Cell struct {
	*metric.Reference
	drawn  []survey.Answers
	within [][]match
}

// NewCell prepares the reference's draws.
func NewCell(reference *metric.Reference) *Cell {
	c := &Cell{Reference: reference}
	for _, rows := range reference.Draws() {
		people := reference.People.Answers.Pick(rows)
		c.drawn, c.within = append(c.drawn, people), append(c.within, c.matches(people, people, true))
	}
	return c
}

// matches returns the nearest of to for each of from, the closest match first.
func (c *Cell) matches(from, to survey.Answers, same bool) []match {
	found := make([]match, from.Len())
	nearest, distances := c.Closest(from, to, same)
	for person := range found {
		found[person] = match{person, nearest[person], distances[person]}
	}
	slices.SortStableFunc(found, func(a, b match) int { return cmp.Compare(a.distance, b.distance) })
	return found
}

// Diagnose compares generated respondents with each draw in which RCG is defined at the percentile.
func (c *Cell) Diagnose(sets []survey.Respondents, how metric.Scoring, percentile float64) Diagnosis {
	var draws []Diagnosis
	ratios := map[int][]float64{} // by person
	var set survey.Respondents
	for d, people := range c.drawn {
		if d < len(sets) {
			set = c.Prepare(sets[d], how)
		}
		generated, unit := c.Generated(set, d, how).Answers, quantiles(c.within[d], 1, percentile)[0]
		if generated.Len() == 0 || unit == 0 || people.Len() < 2*MinPeople {
			continue
		}
		found := c.matches(people, generated, false)
		gap, own := c.tailParts(found, people, generated), c.tailParts(c.within[d], people, people)
		for q := range gap {
			gap[q] = (gap[q] - own[q]) / unit
		}
		draws = append(draws, Diagnosis{
			ToGenerated: quantiles(found, unit, Percentiles...), ToOthers: quantiles(c.within[d], unit, Percentiles...),
			Gap: gap, Generated: c.shares(generated),
		})
		for _, m := range found {
			person := c.Draws()[d][m.person]
			ratios[person] = append(ratios[person], m.distance/unit)
		}
	}
	out := Average(draws)
	if draws != nil {
		out.Human = c.shares(c.People.Answers)
		out.Missed, out.Rest = c.split(ratios)
		pair(out.Human, out.Generated)
		pair(out.Missed, out.Rest)
	}
	return out
}

func quantiles(matches []match, unit float64, percentiles ...float64) (found []float64) {
	distances := make([]float64, len(matches))
	for i, m := range matches {
		distances[i] = m.distance
	}
	for _, p := range percentiles {
		found = append(found, metric.Quantile(distances, p)/unit)
	}
	return found
}

// lastTenth returns where the last tenth of so many people starts, or else the last MinPeople.
func lastTenth(people int) int { return people - max(people/10, MinPeople) }

// tailParts returns what each question adds to the mean distance of the farthest tenth.
func (c *Cell) tailParts(matches []match, from, to survey.Answers) []float64 {
	var parts [][]float64
	for _, m := range matches[lastTenth(len(matches)):] {
		parts = append(parts, metric.Parts(c.Scales(), from.Row(m.person), to.Row(m.nearest)))
	}
	return mean(parts)
}

// split ranks people by their mean distance over the draws that hold them.
func (c *Cell) split(ratios map[int][]float64) (missed, rest [][]float64) {
	means := make([]float64, c.People.Len())
	for person, own := range ratios {
		means[person], _ = metric.Mean(own)
	}
	people := slices.SortedFunc(maps.Keys(ratios), func(a, b int) int { return cmp.Or(cmp.Compare(means[a], means[b]), a-b) })
	cut := lastTenth(len(people))
	return c.shares(c.People.Answers.Pick(people[cut:])), c.shares(c.People.Answers.Pick(people[:cut]))
}

// shares leaves out a question that too few answered. That holds for generated respondents too, since
// a panel or a baseline may copy real people.
func (c *Cell) shares(answers survey.Answers) [][]float64 {
	shares := metric.Shares(c.Scales(), answers)
	for q := range shares {
		valid := 0
		for i := 0; i < answers.Len() && valid < MinPeople; i++ {
			if answers.Row(i)[q] != survey.Missing {
				valid++
			}
		}
		if valid < MinPeople {
			shares[q] = nil
		}
	}
	return shares
}

// pair drops what either side lacks, so that both are averaged over the same cells.
func pair(a, b [][]float64) {
	for q := range a {
		if a[q] == nil || b[q] == nil {
			a[q], b[q] = nil, nil
		}
	}
}
