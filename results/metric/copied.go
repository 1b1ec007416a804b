package metric

import (
	"slices"
	"sync"

	"example.com/canvass/spec/survey"
)

// Copies are looked for among this many respondents of a set.
const mostCheckedForCopies = 200

// A copyFinder tells whether a respondent is less than half as far from some person as that person's nearest
// other person is. It finds a person's neighbours only when a respondent comes near, since finding
// everyone's would take time in the square of their number.
type copyFinder struct {
	*Reference
	bounds      []distance // for each person, two others lie within this
	amongPeople Estimate   // the share of the people who would be taken for copies of the rest

	neighbours sync.Map // by person: a nearestTwo
}

type nearestTwo struct {
	first, second distance
	who           int // is at the first
}

func (r *Reference) newCopyFinder() *copyFinder {
	f := &copyFinder{Reference: r}
	sample := r.key("copies").Choose(lanes, r.People.IDs)
	some, row := r.space.pack(r.People.Answers, sample), make([]distance, len(sample))
	for person := range r.People.Len() {
		r.space.distances(row, r.everyone.at(person), some, 0)
		f.bounds = append(f.bounds, smallestTwo(row, slices.Index(sample, person)).second)
	}
	drawn := NewDraw(r.key("copies"), mostCheckedForCopies, r.People)
	checked := drawn.Of(r.People)
	f.amongPeople = r.MeanOf(checked, f.find(checked.Answers, drawn.Rows))
	return f
}

func smallestTwo(row []distance, except int) nearestTwo {
	n := nearestTwo{farthest, farthest, -1}
	for i, d := range row {
		switch {
		case d >= n.second || i == except:
		case d < n.first:
			n = nearestTwo{d, n.first, i}
		default:
			n.second = d
		}
	}
	return n
}

// nearestOther returns a person's distance to the nearest other person but one.
func (f *copyFinder) nearestOther(person, except int) distance {
	found, ok := f.neighbours.Load(person)
	if !ok {
		row := make([]distance, f.everyone.count)
		f.space.distances(row, f.everyone.at(person), f.everyone, 0)
		found, _ = f.neighbours.LoadOrStore(person, smallestTwo(row, person))
	}
	if n := found.(nearestTwo); n.who != except {
		return n.first
	}
	return found.(nearestTwo).second
}

// find returns 1 for each respondent who is a copy, and 0 for the others. If they are people of the cell,
// persons says who, and each is taken as absent from it.
func (f *copyFinder) find(respondents survey.Answers, persons []int) []float64 {
	packed, row, copies := f.space.packAll(respondents), make([]distance, respondents.Len()), make([]float64, respondents.Len())
	for person, bound := range f.bounds {
		f.space.distances(row, f.everyone.at(person), packed, 0)
		for i, d := range row {
			if 2*uint64(d) >= uint64(bound) || copies[i] == 1 {
				continue
			}
			self := -2
			if persons != nil {
				self = persons[i]
			}
			if self != person && 2*uint64(d) < uint64(f.nearestOther(person, self)) {
				copies[i] = 1
			}
		}
	}
	return copies
}

// copied estimates the share of the usable respondents who are copies.
func (r *Reference) copied(sets []Prepared, how Scoring) Estimate {
	if how.Others {
		return r.copies().amongPeople
	}
	set := sets[0].Compared
	if usable := r.usableRows(new(workspace), set, how.MinAnswers); len(usable) < set.Len() || set.Len() <= mostCheckedForCopies {
		set = set.Pick(usable)
	}
	if set.Len() > mostCheckedForCopies {
		set = NewDraw(r.key("copies"), mostCheckedForCopies, set).Of(set)
	}
	// Leaving a few questions out must not hide a copy.
	for _, q := range sets[0].unanswered {
		for i := range set.Len() {
			set.Row(i)[q] = survey.Missing
		}
	}
	return r.MeanOf(set, r.copies().find(set.Answers, nil))
}
