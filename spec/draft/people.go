package draft

import (
	"bytes"
	"slices"
	"strings"

	"example.com/canvass/internal/chance"
	"example.com/canvass/internal/mistake"
	"example.com/canvass/spec/survey"
	"example.com/canvass/spec/table"
)

func mayBeID(column table.Column) bool { return anID.fits(column) && !namesDevice(column) }

func mayBeWeight(column table.Column) bool { return column.IsWeight || aWeight.fits(column) }

// declareID takes the first column that is named like an id and that a run accepts as one.
func (d *Draft) declareID(free []*variable) {
	for _, v := range free {
		if mayBeID(v.Column) && !contact().MatchString(v.Name) && v.runsAs(survey.Codebook{ID: v.Name}) {
			if v.matchesPanels() {
				d.ID = v.Name
				return
			}
			d.Notes = append(d.Notes, v.Name+" is not the id, as a panel has that column too, and none of the people's ids in it")
		}
	}
}

// matchesPanels reports whether each panel that has the column names at least one of the people in it.
func (p *profile) matchesPanels() bool {
	people := p.kept[0].ids()
	return !slices.ContainsFunc(p.kept[1:], func(panel *keptColumn) bool {
		for id := range panel.ids() {
			if people[id] {
				return false
			}
		}
		return true
	})
}

func (k *keptColumn) ids() map[chance.Key]bool {
	ids := map[chance.Key]bool{}
	for cell := range bytes.SplitSeq(bytes.TrimSuffix(k.cells, []byte{0}), []byte{0}) {
		ids[survey.PersonKey(string(bytes.TrimSpace(cell)))] = true
	}
	return ids
}

// declareWeight takes the file's own weight, or else the final one, or else the first, of those that a run accepts.
func (d *Draft) declareWeight(free []*variable) {
	hasHeight := slices.ContainsFunc(free, func(v *variable) bool { return isNamed(v.Column, height().MatchString) })
	var usable []*variable
	for _, v := range free {
		switch {
		case v.IsWeight && v.runsAs(survey.Codebook{Weight: v.Name}):
			d.Weight, d.weights = v.Name, nil
			return
		case !mayBeWeight(v.Column) || !v.IsWeight && count(v.answers, isWorded) > 0 || v.isPrivate:
		case !v.averagesOne() && (isNamed(v.Column, bodyWeight().MatchString) || hasHeight && spaced(v.Name) == "weight"):
		case !v.runsAs(survey.Codebook{Weight: v.Name}):
			v.check(aboutWeight, "%s is not the weight, as some of its cells are empty, negative or no number", v.Name)
			d.weights = append(d.weights, v)
		case all(v.answers, isWhole) && len(v.answers) > 1 && len(v.answers) <= 11:
			v.check(aboutWeight, "%s is not the weight, as its few whole numbers look like codes", v.Name)
			d.weights = append(d.weights, v)
		default:
			usable = append(usable, v)
		}
	}
	if usable == nil {
		return
	}
	at := max(0, slices.IndexFunc(usable, func(v *variable) bool { return isNamed(v.Column, finalWeight().MatchString) }))
	v := usable[at]
	var others []string
	for _, other := range slices.Concat(usable[:at], usable[at+1:], d.weights) {
		others = append(others, other.Name)
	}
	if others != nil {
		v.check(aboutWeight, "that %s is the right weight; the file also has %s", v.Name, mistake.List(others, 6))
	} else if !v.averagesOne() {
		v.check(aboutWeight, "that %s is a survey weight; its mean is not near 1", v.Name)
	}
	d.Weight, d.weights = v.Name, []*variable{v}
}

func (v *variable) averagesOne() bool {
	sum := 0.0
	for _, x := range v.answers {
		sum += x.number * float64(x.people)
	}
	mean := sum / float64(v.answered())
	return mean > 0.5 && mean < 2
}

// runsAs reads a column of each file as a run would, so that the draft has no second copy of the rules.
func (p *profile) runsAs(book survey.Codebook) bool {
	filler := survey.Variable{Name: "filler", Column: p.Name + " filler"}
	book.Questions = []survey.Question{{Variable: filler, Kind: survey.Rating, Max: 1}}
	return !slices.ContainsFunc(p.kept, func(k *keptColumn) bool {
		_, err := survey.Read(oneColumn{k, filler.Column}, "", book)
		return err != nil
	})
}

// A keptColumn is every cell of a column in one file, each ended by a zero byte.
type keptColumn struct {
	table.Column
	cells []byte
}

// oneColumn is a table of a kept column, after one that gives every row an answer.
type oneColumn struct {
	*keptColumn
	filler string
}

func (t oneColumn) Columns() []table.Column { return []table.Column{{Name: t.filler}, t.Column} }
func (oneColumn) Close() error              { return nil }

func (t oneColumn) Scan(columns []int, row func(int, [][]byte) error) error {
	both, cells, number := [2][]byte{[]byte("1")}, make([][]byte, len(columns)), 0
	for both[1] = range bytes.SplitSeq(bytes.TrimSuffix(t.cells, []byte{0}), []byte{0}) {
		for i, column := range columns {
			cells[i] = both[column]
		}
		number++
		if err := row(number, cells); err != nil {
			return err
		}
	}
	return nil
}

func (d *Draft) weightMark() string {
	var marks []string
	for _, v := range d.weights[:min(len(d.weights), 3)] {
		mark, _ := v.comments()
		marks = append(marks, mark)
	}
	return strings.Join(marks, "; ")
}
