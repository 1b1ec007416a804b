// Package purchase replays interviews against the ledger, and buys the replies that are not there.
package purchase

import (
	"example.com/canvass/runner/interview"
	"example.com/canvass/runner/ledger"
	"example.com/canvass/spec"
	"example.com/canvass/spec/survey"
)

// An Order asks one model for the respondents of one cell.
type Order struct {
	Name        string // the model's, in the study
	Model       *spec.Model
	Script      *interview.Script
	Seed        int64
	Cell        survey.Cell
	Replicate   int
	Respondents int
}

// A Part is the respondents of an order that one block holds.
type Part struct {
	*Order
	Block          *ledger.Block
	First, Last    int
	ledger.Listing // the files to replay
}

// Parts returns the order's parts, with no files listed.
func (o *Order) Parts(l *ledger.Ledger) []Part {
	var parts []Part
	id := ledger.ID{Source: o.Model.Source, Seed: o.Seed, Cell: o.Cell.Name(), Replicate: o.Replicate}
	for first := 1; first <= o.Respondents; first += ledger.BlockSize {
		parts = append(parts, Part{Order: o, Block: l.Block(id), First: first, Last: min(first+ledger.BlockSize-1, o.Respondents)})
		id.Block++
	}
	return parts
}

func (o *Order) cohort() interview.Cohort { return o.Script.Cohort(o.Seed, o.Cell, o.Replicate) }

// Size returns how many replies the part holds when it is complete.
func (p Part) Size() int { return (p.Last - p.First + 1) * p.Script.Calls() }

// An Identity is equal for parts that hold the same interviews, as far as the shorter one goes.
type Identity struct {
	dir    string
	script *interview.Script
}

// Identity returns the part's.
func (p Part) Identity() Identity { return Identity{p.Block.Dir, p.Script} }

// A Need is a part whose interviews are not all whole in the ledger.
type Need struct {
	Part

	// Calls is the most that it takes. A prompt that shows an answer not yet bought counts, though it
	// may prove to be stored. It is 0 where the replies only have to be sealed together.
	Calls int
}
