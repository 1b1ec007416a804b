package survey

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"example.com/canvass/internal/chance"
	"example.com/canvass/internal/mistake"
	"example.com/canvass/spec/table"
)

// Data is the respondents of one file, sorted by their answers. It holds none of the study's question
// wording, so rewording a question changes nothing that is computed from it.
type Data struct {
	Respondents
	Remarks
	Scales     []Scale
	Attributes []Levels
	Traits     Answers // each respondent's choice of each attribute
	Logic      Logic
	Labels     map[string]Labels // the file's own, for [Codebook.With]

	// Of every row, also of people who are left out. Nil unless there are both ids and weights.
	WeightByID map[chance.Key]float64
}

// Remarks are what the user is to be told of how a file was read.
type Remarks struct {
	Rows       []string // on those that are no responses
	Breaches   []Breach
	Unlisted   map[string]int // by column: the values that became missing because the study does not list them
	Weightless int            // rows that are left out for a weight of 0
	Unweighted int            // rows of a panel that have no weight, though the people do
}

// Levels are the choices of an attribute.
type Levels struct {
	Attribute string
	Labels    []string
}

// Columns returns the columns that Read needs: those of the filters, the questions, the attributes, the id and the weight.
func (book Codebook) Columns() []string {
	names := slices.Sorted(maps.Keys(book.Where))
	for _, q := range book.Questions {
		names = append(names, q.Column)
	}
	for _, a := range book.Attributes {
		names = append(names, a.Column)
	}
	for _, name := range []string{book.ID, book.Weight} {
		if name != "" {
			names = append(names, name)
		}
	}
	return names
}

// Read returns the rows of a table that the codebook selects. Messages call the table file.
func Read(t table.Table, file string, book Codebook) (*Data, error) {
	return locateAndRead(t, file, book, nil)
}

// ReadPanel reads a file of respondents who were generated to be like the people.
func ReadPanel(t table.Table, file string, book Codebook, people *Data) (*Data, error) {
	return locateAndRead(t, file, book.ForPanel(t.Columns()), people)
}

func locateAndRead(t table.Table, file string, book Codebook, people *Data) (*Data, error) {
	positions, absent := locate(t.Columns(), book.Columns(), file)
	if absent == nil {
		return read(t, file, book, positions, people)
	}
	// The columns that are there may hold mistakes too.
	unusable := func(v Variable) bool { return len(table.Find(t.Columns(), v.Column)) != 1 }
	if slices.ContainsFunc(book.Questions, func(q Question) bool { return q.Box != nil && unusable(q.Variable) }) {
		return nil, absent
	}
	book.Questions = slices.DeleteFunc(slices.Clone(book.Questions), func(q Question) bool { return unusable(q.Variable) })
	book.Attributes = slices.DeleteFunc(slices.Clone(book.Attributes), func(a Attribute) bool { return unusable(a.Variable) })
	if len(positions) == len(book.Columns()) && len(book.Questions) > 0 {
		for i := range book.Questions {
			book.Questions[i].AskIf = nil
		}
		_, err := read(t, file, book, positions, people)
		return nil, errors.Join(absent, err)
	}
	return nil, absent
}

// read takes the positions of the codebook's columns. People is nil unless the file is a panel.
func read(t table.Table, file string, book Codebook, positions []int, people *Data) (*Data, error) {
	filters := slices.Sorted(maps.Keys(book.Where))
	var described []table.Column
	for _, position := range positions[len(filters):] {
		described = append(described, t.Columns()[position])
	}
	labels := book.labelsFrom(described)
	book, err := book.With(labels).withCodesAsLabels(file)
	if err != nil {
		return nil, err
	}
	var logic Logic
	if people != nil {
		logic = people.Logic
	} else if logic, err = book.Logic(); err != nil {
		return nil, mistake.New("%w", err)
	}
	grid, err := scan(t, file, book.Where, people == nil, positions[len(filters):])
	if err != nil {
		return nil, err
	}

	asked, fields := len(book.Questions), book.fields()
	columns, decoded := grid.columns, make([][]int16, len(fields))
	data := &Data{Logic: logic, Labels: labels, Remarks: Remarks{Rows: table.Notes(t), Unlisted: map[string]int{}}}
	var mistakes []error
	var strays []stray
	for i, f := range fields {
		meanings, unlisted, err := f.decode(described[i], columns[i].values, file)
		if i == asked && f.Name == CellColumn {
			book.Attributes[0].Choices, meanings = cellsOf(columns[i].values)
			if len(meanings) > math.MaxInt16 {
				return nil, mistake.New("%s names more than %d cells", file, math.MaxInt16)
			}
			unlisted, err = nil, nil
		}
		if err != nil {
			mistakes = append(mistakes, err)
			continue
		}
		forgiven := f.forgives(unlisted, meanings)
		for _, v := range grid.counted(i, unlisted) {
			if forgiven {
				data.Unlisted[f.Column] += v.count
			} else {
				strays = append(strays, stray{value: v, field: &f})
			}
		}
		key := f.Name
		decoded[i] = meanings
		if i >= asked {
			key = attributePrefix + f.Name
		}
		own := labels[key]
		own.Stored = f.whole == nil && f.storesLabels(columns[i].values)
		labels[key] = own
	}
	if people == nil && mistakes == nil {
		mistakes = append(mistakes, book.checkTicked(decoded, columns, file))
	}
	if book.ID != "" {
		data.IDs, err = readIDs(grid, len(fields), file, book.ID)
		mistakes = append(mistakes, err)
	}
	if last := len(columns) - 1; book.Weight != "" {
		data.Weights, err = readWeights(grid, last, described[last], file)
		if err == nil && slices.Max(data.Weights) == 0 {
			err = mistake.New("%s: every weight in column %s is 0, which leaves everyone out", file, book.Weight)
		}
		mistakes = append(mistakes, err)
	}
	if err := errors.Join(append(mistakes, refuse(strays, file))...); err != nil {
		return nil, err
	}
	data.Answers, data.Traits = grid.decode(0, decoded[:asked]), grid.decode(asked, decoded[asked:])
	if people != nil {
		data.weighLike(people)
	} else if data.IDs != nil && data.Weights != nil {
		data.WeightByID = map[chance.Key]float64{}
		for row, id := range data.IDs {
			data.WeightByID[id] = data.Weights[row]
		}
	}
	grid.release()
	for _, q := range book.Questions {
		data.Scales = append(data.Scales, q.Scale())
	}
	for _, a := range book.Attributes {
		data.Attributes = append(data.Attributes, Levels{a.Name, a.Choices})
	}
	data.CompleteBoxes(data.Scales)
	data.removeBreaches(book.Questions, grid.numbers)
	data.keep(book.MinAnswers)
	return data, nil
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
		}
	}
	slices.SortFunc(people, func(a, b person) int {
		if a.start != b.start {
			return cmp.Compare(a.start, b.start)
		}
		order := cmp.Or(slices.Compare(d.Row(a.row), d.Row(b.row)), slices.Compare(d.Traits.Row(a.row), d.Traits.Row(b.row)))
		if order == 0 && d.IDs != nil {
			return cmp.Compare(d.IDs[a.row], d.IDs[b.row])
		}
		return cmp.Or(order, cmp.Compare(d.Weight(a.row), d.Weight(b.row)))
	})
	rows := make([]int, len(people))
	for i, p := range people {
		rows[i] = p.row
	}
	d.Respondents, d.Traits = d.Pick(rows), d.Traits.Pick(rows)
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

// locate returns the positions of the columns that it finds, and a mistake for each of the others.
func locate(columns []table.Column, names []string, file string) ([]int, error) {
	var known []string
	for _, column := range columns {
		known = append(known, column.Name)
	}
	var positions []int
	var absent []string
	var mistakes []error
	for _, name := range names {
		switch found := table.Find(columns, name); len(found) {
		case 0:
			if !slices.Contains(absent, name) {
				absent = append(absent, name)
			}
		case 1:
			positions = append(positions, found[0])
		default:
			mistakes = append(mistakes, mistake.New("%s: columns %d and %d are both named %q; %s", file, found[0]+1, found[1]+1, name, tellApart(columns[found[0]], columns[found[1]])))
		}
	}
	if len(absent) > 8 {
		return nil, mistake.New("%s lacks the columns %s; it has %s. Is it the right file?",
			file, mistake.List(absent, 5), mistake.List(known, 5))
	}
	for _, name := range absent {
		mistakes = append(mistakes, mistake.New("%s has no column %q%s", file, name, mistake.Suggest(name, known)))
	}
	return positions, errors.Join(mistakes...)
}

func tellApart(a, b table.Column) string {
	if a.Name == b.Name {
		return "rename one"
	}
	return fmt.Sprintf("write %q or %q for the one that you mean", a.Name, b.Name)
}
