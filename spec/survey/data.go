package survey

import (
	"cmp"
	"math"
	"slices"

	"example.com/canvass/internal/chance"
)

// Data is the respondents of one file, sorted by their answers. It holds none of the study's question
// wording, so rewording a question changes nothing that is computed from it.
type Data struct {
	Respondents
	Remarks
	Scales     []Scale
	Attributes []Levels
	Given      []Levels
	Treatments []Levels
	Traits     Answers  // each respondent's choice of each attribute, and then their given answers
	Profiles   []TextID // nil without a profile
	Logic      Logic
	Labels     map[string]Labels // the file's own, for [Codebook.With]

	// For each question, the treatments that it varies by, and all that bear on it.
	Varies, Bearing []Factors

	// The ids, sorted, of the rows that are left out for their answers or weight, and of those that fail a filter.
	Dropped, Excluded []chance.Key

	// Of every row, also of people who are left out. Nil unless there are both ids and weights.
	WeightByID map[chance.Key]float64
}

// Remarks are what the user is to be told of how a file was read.
type Remarks struct {
	Rows       []string // on those that are no responses, or fall in no bin
	Breaches   []Breach
	Unlisted   map[string]int // by column: the values that became missing because the study does not list them
	Weightless int            // rows that are left out for a weight of 0
	Unweighted int            // rows of a panel that have no weight, though the people do
	ByCell     bool           // the file names each row's one cell, as an export does
	Matched    int            // rows of a panel that have a person's id
	Unmatched  int            // rows of a panel whose id no person has
	Foreign    int            // rows of a panel whose person fails a filter, and which are left out
	Armless    map[string]int // by treatment, those who are in no arm
	Lacking    []string       // columns that a panel or a population may lack, and does
}

// keep drops people with too few answers or no weight, and sorts the rest so that the file's order leaves no trace.
func (d *Data) keep(minAnswers int) {
	type person struct {
		start uint64 // settles most comparisons without a visit to the row
		row   int
	}
	people, later := make([]person, 0, d.Len()), LaterBoxes(d.Scales)
	for i := range d.Len() {
		if d.Weight(i) == 0 {
			d.Weightless++
		} else if d.Reaches(i, minAnswers, later) {
			people = append(people, person{startOf(d.Row(i)), i})
			continue
		}
		if d.IDs != nil {
			d.Dropped = append(d.Dropped, d.IDs[i])
		}
	}
	slices.SortFunc(people, func(a, b person) int {
		if a.start != b.start {
			return cmp.Compare(a.start, b.start)
		}
		order := cmp.Or(slices.Compare(d.Row(a.row), d.Row(b.row)), slices.Compare(d.Traits.Row(a.row), d.Traits.Row(b.row)),
			slices.Compare(d.Arms.Row(a.row), d.Arms.Row(b.row)))
		if order == 0 && d.IDs != nil {
			return cmp.Compare(d.IDs[a.row], d.IDs[b.row])
		}
		return cmp.Or(order, cmp.Compare(d.Weight(a.row), d.Weight(b.row)))
	})
	rows := make([]int, len(people))
	for i, p := range people {
		rows[i] = p.row
	}
	slices.Sort(d.Dropped)
	*d = *d.Subset(rows)
}

// startOf packs the first answers so that they keep their order. One that does not fit ends it.
func startOf(answers []int16) (start uint64) {
	for i, answer := range answers[:min(len(answers), 8)] {
		digit := min(uint64(answer-Missing), math.MaxUint8)
		if start |= digit << (56 - 8*i); digit == math.MaxUint8 {
			break
		}
	}
	return start
}
