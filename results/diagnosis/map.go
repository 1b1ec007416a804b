package diagnosis

import (
	"example.com/canvass/internal/chance"
	"example.com/canvass/results/metric"
	"example.com/canvass/spec/survey"
)

// The most cells of a survey, and draws of a cell, that are diagnosed.
const (
	MaxCells = 30
	MaxDraws = 10
)

// A map has at most this many landmarks, and positions of each kind.
const maxLandmarks, maxPlaced = 100, 400

// A Map places people and generated respondents on the two directions in which people differ most. Unlike
// the other results it holds individuals, so it is to be drawn only as regions.
type Map struct {
	People    [][2]float64
	Generated [][][2]float64
}

// NewMap finds the axes from some of the cell's people and places others: landmarks lie farther out on
// their own axes than anyone else, which would look like contraction. It is nil if there are no such axes.
func (c *Cell) NewMap(generated []survey.Answers, key chance.Key) *Map {
	order := byWeight(key, maxLandmarks+maxPlaced, c.People)
	landmarks := min(len(order)/2, maxLandmarks)
	if landmarks < MinPeople || !Enough(metric.Effective(c.People)/2) {
		return nil
	}
	p := newPlane(c, c.People.Answers.Pick(order[:landmarks]))
	if p == nil {
		return nil
	}
	m := &Map{People: p.place(c.People.Answers.Pick(order[landmarks:]))}
	for _, set := range generated {
		var points [][2]float64
		if set.Len() > 0 {
			points = p.place(set)
		}
		m.Generated = append(m.Generated, points)
	}
	return m
}

// ToPlace returns those of a generator's respondents that a map shows, which is none if they are too few.
func ToPlace(set survey.Respondents, key chance.Key) (placed survey.Answers) {
	if !Enough(metric.Effective(set)) {
		return placed
	}
	return set.Answers.Pick(byWeight(key, maxPlaced, set.Identified()))
}

// byWeight chooses up to n respondents. Points on the map have no weights, so of weighted respondents it
// takes at most half, which leaves room to favour the heavy ones.
func byWeight(key chance.Key, n int, from survey.Respondents) []int {
	if from.Weights != nil {
		n = min(n, max(from.Len()/2, 2*MinPeople))
	}
	return metric.NewDraw(key, n, from).Rows
}
