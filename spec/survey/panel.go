package survey

import (
	"slices"

	"example.com/canvass/internal/chance"
	"example.com/canvass/internal/mistake"
	"example.com/canvass/spec/table"
)

// ReadPanel reads a file of respondents who were generated to be like the people. What a row with a person's id
// does not say of that person is taken from the people.
func ReadPanel(t table.Table, file string, book Codebook, people *Data) (*Data, error) {
	book = book.ForPanel(t.Columns())
	book.Profile = ""
	optional := Codebook{Given: book.Given, Treatments: book.Treatments}
	if book.ID != "" {
		optional.Attributes = book.Attributes
	}
	data, err := locateAndRead(view{Table: t, lacking: lacking(t, optional)}, file, book, people)
	if err != nil || data.IDs == nil {
		return data, err
	}
	surveyed, all := people.Surveyed(), data.Len()
	data = data.Subset(slices.DeleteFunc(data.everyRow(), func(row int) bool {
		_, excluded := slices.BinarySearch(people.Excluded, data.IDs[row])
		return excluded && !surveyed(data.IDs[row])
	}))
	if data.Foreign = all - data.Len(); data.Unmatched >= all {
		return nil, mistake.New("%s: none of the %d ids in column %s is a person's, so no row can be matched.\n"+
			"    Write them as the data does. If these are not twins of the people, take that column out of the panel.", file, all, book.ID)
	}
	data.Unmatched = max(data.Unmatched-data.Foreign, 0)
	return data, nil
}

// lacking returns those of a codebook's columns that a table does not have.
func lacking(t table.Table, book Codebook) (names []string) {
	for _, name := range book.Columns() {
		if table.Find(t.Columns(), name) == nil && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// ForPanel returns the codebook of a file of generated respondents. All its rows are kept, to be counted
// when they are scored, and it need not have the columns that select, name or weigh people.
func (book Codebook) ForPanel(columns []table.Column) Codebook {
	book = book.unspreadIn(columns)
	book.MinAnswers = 0
	for _, name := range []*string{&book.ID, &book.Weight} {
		if table.Find(columns, *name) == nil {
			*name = ""
		}
	}
	where := book.Where
	book.Where = map[string]Codes{}
	for name, codes := range where {
		if table.Find(columns, name) != nil {
			book.Where[name] = codes
		}
	}
	if table.Find(columns, CellColumn) != nil {
		book.Where = nil
		book.Attributes = []Attribute{{Variable: Variable{Name: CellColumn, Column: CellColumn, Choices: []string{"all"}}}}
	}
	return book
}

// cellsOf reads a panel's CellColumn as an attribute, whose choices are the names that it holds.
func cellsOf(values []value) (names []string, meanings []int16) {
	for _, v := range values {
		names = append(names, unescaped(v.text))
	}
	sorted := slices.Compact(slices.Sorted(slices.Values(names)))
	for _, name := range names {
		at, _ := slices.BinarySearch(sorted, name)
		meanings = append(meanings, int16(at))
	}
	return sorted, meanings
}

// RowsByID returns the row of each respondent, who must have IDs.
func (r Respondents) RowsByID() map[chance.Key]int {
	rows := make(map[chance.Key]int, len(r.IDs))
	for row, id := range r.IDs {
		rows[id] = row
	}
	return rows
}

// Surveyed reports whether the file had a row with an id, whether or not that was left out.
func (d *Data) Surveyed() func(id chance.Key) bool {
	rows := d.RowsByID()
	return func(id chance.Key) bool {
		_, kept := rows[id]
		_, dropped := slices.BinarySearch(d.Dropped, id)
		return kept || dropped
	}
}

// completeFrom fills the gaps in each row's covariates from the person with its id, and counts the rows that have none.
func (d *Data) completeFrom(people *Data) {
	persons, surveyed := people.RowsByID(), people.Surveyed()
	fill := func(own, theirs []int16) {
		for i := range own {
			if own[i] == Missing {
				own[i] = theirs[i]
			}
		}
	}
	for row, id := range d.IDs {
		if person, matched := persons[id]; matched && !d.ByCell {
			d.Matched++
			fill(d.Traits.Row(row), people.Traits.Row(person))
			fill(d.Arms.Row(row), people.Arms.Row(person))
		} else if !surveyed(id) {
			d.Unmatched++
		}
	}
}
