package metric

import (
	"slices"

	"example.com/canvass/internal/chance"
	"example.com/canvass/spec/survey"
)

// A Reference is the human side of a cell: its people and their draws. It serves every generator.
type Reference struct {
	People survey.Respondents

	scales []survey.Scale
	space  *space
	line   people
	shares [][]float64
	means  []float64
	seed   int64
	cell   string

	humans [][]int      // for each draw, H
	others [][]int      // as many again, disjoint from H; nil if the cell is too small
	within [][]distance // sorted: from each of H to the nearest other
}

// NewReference draws humans of the people, draws times. There must be that many people.
func NewReference(scales []survey.Scale, people survey.Respondents, seed int64, cell string, humans, draws int) *Reference {
	r := &Reference{People: people.Identified(), scales: scales, space: newSpace(scales), seed: seed, cell: cell}
	r.line, r.shares = r.space.line(people.Answers), Shares(scales, people.Answers)
	r.means = means(scales, r.shares)
	key := r.key("draw")
	for d := range draws {
		drawn := key.Number(d).Choose(2*humans, r.People.IDs)
		r.humans = append(r.humans, drawn[:humans])
		if len(drawn) == 2*humans {
			r.others = append(r.others, drawn[humans:])
		}
		within := r.space.nearestOther(r.line, r.humans[d], r.space.pack(people.Answers, r.humans[d]))
		slices.Sort(within)
		r.within = append(r.within, within)
	}
	return r
}

// Scales returns those of the cell's questions.
func (r *Reference) Scales() []survey.Scale { return r.scales }

// Draws returns each draw's H, as rows of the people.
func (r *Reference) Draws() [][]int { return r.humans }

func (r *Reference) key(purpose string) chance.Key { return chance.New(r.seed, purpose).Name(r.cell) }

// Others returns, for each draw, as many people again who are not in it. It is empty for a cell
// with fewer than twice that many.
func (r *Reference) Others() []survey.Respondents {
	sets := make([]survey.Respondents, len(r.others))
	for d, rows := range r.others {
		sets[d] = r.People.Pick(rows)
	}
	return sets
}

// mask makes each respondent lose the answers that a random person outside the draw lacks. Where
// nobody is outside it, the draw's own gaps are dealt out one each.
func (r *Reference) mask(draw int, generated survey.Respondents) {
	key := r.key("mask").Number(draw)
	inside := make([]bool, r.People.Len())
	for _, person := range r.humans[draw] {
		inside[person] = true
	}
	var outside []int
	for person, in := range inside {
		if !in {
			outside = append(outside, person)
		}
	}
	if outside == nil {
		for turn, i := range key.Shuffle(generated.IDs) {
			blank(generated.Row(i), r.People.Row(r.humans[draw][turn%len(inside)]))
		}
		return
	}
	for i, id := range generated.IDs {
		blank(generated.Row(i), r.People.Row(outside[key.With(id).Below(len(outside))]))
	}
}

// blank takes from some answers those that a person lacks.
func blank(answers, person []int16) {
	for q, answer := range person[:len(answers)] {
		answers[q] |= answer >> 15 // all ones, which is Missing, for a missing answer
	}
}
