package survey

import (
	"slices"
	"strconv"

	"example.com/canvass/spec/table"
)

// The columns that an export adds to the survey's own. In a panel, CellColumn decides a row's cell, since
// a respondent who was generated for one cell does not belong to those around it.
const (
	CellColumn       = "canvass_cell"
	RespondentColumn = "canvass_respondent"
)

// ForPanel returns the codebook of a file of generated respondents. All its rows are kept, to be counted
// when they are scored, and it need not have the columns that select, name or weigh people.
func (book Codebook) ForPanel(columns []table.Column) Codebook {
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

// An Exporter lays generated respondents out as the survey's data is.
type Exporter struct {
	Columns []table.Field

	book    Codebook
	spelled [][]string // for each attribute, and then each question: how each answer is stored
	at      []int      // and its column
}

// Exporter returns one for the data's complete codebook.
func (d *Data) Exporter(book Codebook) *Exporter {
	e := &Exporter{book: book, Columns: []table.Field{{Name: CellColumn}, {Name: RespondentColumn, Numeric: true}}}
	add := func(v Variable, spelled []string) {
		at := slices.IndexFunc(e.Columns, func(f table.Field) bool { return f.Name == v.Column })
		if at < 0 {
			at, e.Columns = len(e.Columns), append(e.Columns, table.Field{Name: v.Column, Numeric: true})
		}
		e.Columns[at].Numeric = e.Columns[at].Numeric && !slices.ContainsFunc(spelled, func(text string) bool {
			number, ok := Number(text)
			return !ok || formatNumber(number) != text
		})
		e.spelled, e.at = append(e.spelled, spelled), append(e.at, at)
	}
	for _, a := range book.Attributes {
		asLabels := d.Labels[attributePrefix+a.Name].Stored
		spelled := a.choiceSpellings(asLabels)
		for i := 0; i < len(a.Bins) && !asLabels; i++ {
			spelled[i] = formatNumber(a.Bins[i])
		}
		add(a.Variable, spelled)
	}
	for _, q := range book.Questions {
		add(q.Variable, kinds[q.Kind].spellings(q, d.Labels[q.Name].Stored))
	}
	if book.Weight != "" {
		e.Columns = append(e.Columns, table.Field{Name: book.Weight, Numeric: true})
	}
	return e
}

func (v Variable) choiceSpellings(asLabels bool) (spelled []string) {
	if asLabels {
		return v.Choices
	}
	for choice := range max(len(v.Choices), len(v.Codes)) {
		spelled = append(spelled, v.CodesOf(choice)[0])
	}
	return spelled
}

func formatNumber(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }

// Rows yields a cell's respondents. A missing answer, and an attribute that the cell leaves open, is empty.
// A row is valid until the next.
func (e *Exporter) Rows(cell Cell, respondents Respondents, yield func([]string) error) error {
	row := make([]string, len(e.Columns))
	row[0] = cell.Name()
	for a, attribute := range e.book.Attributes {
		for _, trait := range cell.Traits {
			if trait.Attribute == attribute.Name {
				row[e.at[a]] = trait.Label
				if choice := slices.Index(attribute.Choices, trait.Label); choice >= 0 {
					row[e.at[a]] = e.spelled[a][choice]
				}
			}
		}
	}
	first := len(e.book.Attributes)
	for i := range respondents.Len() {
		row[1] = strconv.Itoa(i + 1)
		if e.book.Weight != "" {
			row[len(row)-1] = formatNumber(respondents.Weight(i))
		}
		for q, answer := range respondents.Row(i) {
			text, cell := "", &row[e.at[first+q]]
			if answer != Missing {
				text = e.spelled[first+q][answer]
			}
			if question := &e.book.Questions[q]; question.Separator != "" && answer != Missing {
				text = question.extendList(*cell, text)
			}
			*cell = text
		}
		if err := yield(row); err != nil {
			return err
		}
	}
	return nil
}
