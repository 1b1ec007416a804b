package metric

import (
	"sync"

	"example.com/canvass/internal/chance"
	"example.com/canvass/spec/survey"
)

// A Reference is the human side of a cell: its people and their draws. It serves every generator.
type Reference struct {
	People survey.Respondents

	scales     []survey.Scale
	laterBoxes []int
	space      *space
	everyone   points
	shares     [][]float64
	seed       int64
	cell       string

	humans  []Draw   // for each draw, H
	seats   []seat   // of all those
	within  []ranked // from each of H to the nearest other
	certain float64  // the weight from which a person is in every draw

	// Only scoring needs these.
	halves  func() [Splits][2]*Reference
	copies  func() *copyFinder
	gaps    func() humanGaps
	masker  func() masker
	missing func() float64 // the people's share
}

// NewReference draws humans of the people, draws times. There must be that many people.
func NewReference(scales []survey.Scale, people survey.Respondents, seed int64, cell string, humans, draws int) *Reference {
	return newReference(scales, newSpace(scales), people.Identified(), seed, cell, humans, draws)
}

func newReference(scales []survey.Scale, s *space, people survey.Respondents, seed int64, cell string, humans, draws int) *Reference {
	r := &Reference{People: people, scales: scales, space: s, everyone: s.packAll(people.Answers), shares: Shares(scales, people), seed: seed, cell: cell}
	r.laterBoxes = survey.LaterBoxes(scales)
	if people.Weights != nil {
		r.certain = certainAbove(people.Weights, humans)
	}
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	for d := range draws {
		var drawn Draw
		if key := r.key("draw").Number(d); people.Weights == nil {
			drawn = NewDraw(key, humans, people)
		} else {
			drawn = drawByWeight(key, humans, people.IDs, people.Weights, r.certain)
		}
		r.humans = append(r.humans, drawn)
		r.within = append(r.within, rank(s.nearestOther(w.pack(s, people.Answers, drawn.Rows)), drawn.Weights))
	}
	r.seats = seatsOf(make([]seat, 0, humans*draws), r.humans, people.Len())
	r.halves, r.copies, r.gaps = sync.OnceValue(r.split), sync.OnceValue(r.newCopyFinder), sync.OnceValue(r.measureGaps)
	r.masker = sync.OnceValue(r.newMasker)
	r.missing = sync.OnceValue(func() float64 { return missingShare(scales, people) })
	return r
}

// Scales returns those of the cell's questions.
func (r *Reference) Scales() []survey.Scale { return r.scales }

// Draws returns each draw's H.
func (r *Reference) Draws() []Draw { return r.humans }

func (r *Reference) key(purpose string) chance.Key { return chance.New(r.seed, purpose).Name(r.cell) }

// size returns how many people a draw takes.
func (r *Reference) size() int { return len(r.humans[0].Rows) }

// outside returns each person's weight among those who are not in a draw, and 0 for those who are. A draw
// takes heavy people more often, so those whom it leaves count for more.
func (r *Reference) outside(draw int) []float64 {
	weights := make([]float64, r.People.Len())
	for person := range weights {
		weights[person] = r.People.Weight(person)
		if r.People.Weights != nil {
			weights[person] /= max(1-weights[person]/r.certain, 0.1)
		}
	}
	for _, person := range r.humans[draw].Rows {
		weights[person] = 0
	}
	return weights
}

// Others returns, for each draw, as many people again who are not in it. It is empty for a cell
// with fewer than twice that many.
func (r *Reference) Others() []survey.Respondents { return r.OthersOf(r.size()) }

// OthersOf returns, for each draw, n people who are not in it. It is empty for a cell with too few.
func (r *Reference) OthersOf(n int) (sets []survey.Respondents) {
	for d := 0; d < len(r.humans) && r.People.Len() >= r.size()+n; d++ {
		if r.People.Weights == nil {
			sets = append(sets, r.People.Pick(r.key("draw").Number(d).Choose(r.size()+n, r.People.IDs)[r.size():]))
		} else {
			weights := r.outside(d)
			sets = append(sets, drawByWeight(r.key("others").Number(d), n, r.People.IDs, weights, certainAbove(weights, n)).Of(r.People))
		}
	}
	return sets
}
