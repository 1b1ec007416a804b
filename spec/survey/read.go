package survey

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"example.com/canvass/internal/chance"
	"example.com/canvass/internal/mistake"
	"example.com/canvass/spec/table"
)

// Columns returns the columns that Read needs: those of the filters, the questions, the attributes, the id, the
// weight and the profile.
func (book Codebook) Columns() []string {
	book = book.flattened()
	names := slices.Sorted(maps.Keys(book.Where))
	names = append(names, slices.Concat(book.sources()...)...)
	for _, name := range []string{book.ID, book.Weight, book.Profile} {
		if name != "" {
			names = append(names, name)
		}
	}
	return names
}

// Read returns the rows of a table that the codebook selects. Messages call the table file.
func Read(t table.Table, file string, book Codebook) (*Data, error) {
	data, err := locateAndRead(view{Table: t}, file, book, nil)
	if err == nil {
		err = data.checkArms(book.Treatments, file)
	}
	return data, err
}

func locateAndRead(t view, file string, book Codebook, people *Data) (*Data, error) {
	if book.Profile != "" {
		t.profile = 1
	}
	positions, absent := locate(t.Columns(), book.Columns(), file)
	if absent == nil {
		return read(t, file, book, positions, people)
	}
	if t.lacking != nil {
		// The message must not offer the columns that stand in for absent ones.
		_, absent = locate(t.Table.Columns(), slices.DeleteFunc(book.Columns(), func(name string) bool { return slices.Contains(t.lacking, name) }), file)
	}
	// The columns that are there may hold mistakes too.
	book = book.flattened()
	unusable := func(v Variable) bool { return len(table.Find(t.Columns(), v.Column)) != 1 }
	if slices.ContainsFunc(book.Questions, func(q Question) bool { return q.Box != nil && unusable(q.Variable) }) {
		return nil, absent
	}
	book.Questions = slices.DeleteFunc(book.Questions, func(q Question) bool { return unusable(q.Variable) })
	book.Attributes = slices.DeleteFunc(book.Attributes, func(a Attribute) bool { return unusable(a.Variable) })
	if len(positions) == len(book.Columns()) && len(book.Questions) > 0 {
		for i := range book.Questions {
			book.Questions[i].AskIf = nil
		}
		_, err := read(t, file, book, positions, people)
		return nil, errors.Join(absent, err)
	}
	return nil, absent
}

// read takes the positions of the codebook's columns. People is nil unless the file is a panel or a population.
func read(t view, file string, book Codebook, positions []int, people *Data) (*Data, error) {
	var described []table.Column
	whole, positions := gather(t, book, positions)
	columns := whole.Columns()
	for _, position := range positions[len(book.Where):] {
		described = append(described, columns[position])
	}
	data := &Data{Labels: book.flattened().labelsFrom(described), Remarks: Remarks{Unlisted: map[string]int{}, Lacking: t.lacking}}
	book, err := book.With(data.Labels).withCodesAsLabels(file)
	if err != nil {
		for _, note := range table.Notes(t.Table) {
			err = errors.Join(err, mistake.New("%s: %s", file, note))
		}
		return nil, err
	}
	if people != nil {
		data.Logic = people.Logic
	} else if data.Logic, err = book.Logic(); err != nil {
		return nil, mistake.New("%w", err)
	}
	flat, id := book.flattened(), -1
	if book.ID != "" && people == nil {
		id = len(flat.Questions) + len(flat.Attributes)
	}
	grid, err := scan(whole, file, book.Where, people == nil, positions[len(book.Where):], id)
	if err != nil {
		return nil, err
	}
	data.Rows, data.Excluded = table.Notes(t.Table), slices.Compact(slices.Sorted(slices.Values(grid.excluded)))
	answers, traits, err := data.decode(flat, grid, described, file, people == nil)
	if err != nil {
		return nil, err
	}
	grid.release()
	copy(book.Attributes, flat.Attributes) // an export's cells are known only now
	data.describe(book)
	answers.CompleteBoxes(flat.scales())
	if err := data.fold(book, answers, traits, grid.numbers, file); err != nil {
		return nil, err
	}
	if people != nil {
		data.weighLike(people)
		data.completeFrom(people)
	} else if data.IDs != nil && data.Weights != nil {
		data.WeightByID = map[chance.Key]float64{}
		for row, id := range data.IDs {
			data.WeightByID[id] = data.Weights[row]
		}
	}
	data.removeBreaches(book.Questions, grid.numbers)
	data.keep(book.MinAnswers)
	data.countArmless()
	return data, nil
}

func (book Codebook) scales() (scales []Scale) {
	for _, q := range book.Questions {
		scales = append(scales, q.Scale())
	}
	return scales
}

// decode returns the answers and traits of a flattened codebook, and keeps the ids, weights and profiles.
func (d *Data) decode(book Codebook, grid *grid, described []table.Column, file string, ofPeople bool) (answers, traits Answers, err error) {
	asked, fields := len(book.Questions), book.fields()
	columns, decoded := grid.columns, make([][]int16, len(fields))
	var mistakes []error
	var strays []stray
	for i, f := range fields {
		meanings, unlisted, err := f.decode(described[i], columns[i].values, file)
		if err == nil {
			err = f.checkTopBin(grid, i, meanings, file)
		}
		if i == asked && f.Name == CellColumn {
			book.Attributes[0].Choices, meanings = cellsOf(columns[i].values)
			if len(meanings) > math.MaxInt16 {
				return answers, traits, mistake.New("%s names more than %d cells", file, math.MaxInt16)
			}
			d.ByCell, unlisted, err = true, nil, nil
		}
		if err != nil {
			mistakes = append(mistakes, err)
			continue
		}
		if rows := f.belowBins(grid, i, described[i]); rows > 0 {
			d.Rows = append(d.Rows, fmt.Sprintf("%d values of %s are below its first bin, and count as missing; lower that edge, or list them in missing", rows, f.Column))
		}
		unlisted = grid.counted(i, unlisted)
		forgiven := f.forgives(unlisted, meanings)
		for _, v := range unlisted {
			if forgiven {
				d.Unlisted[f.Column] += v.count
			} else {
				strays = append(strays, stray{value: v, field: &f})
			}
		}
		key := f.Name
		decoded[i] = meanings
		if i >= asked {
			key = attributePrefix + f.Name
		}
		own := d.Labels[key]
		own.Stored = f.whole == nil && f.storesLabels(columns[i].values)
		d.Labels[key] = own
	}
	if ofPeople && mistakes == nil {
		mistakes = append(mistakes, book.checkTicked(decoded, columns, file))
	}
	next := len(fields)
	if book.ID != "" {
		d.IDs, err = readIDs(grid, next, file, book.ID)
		mistakes, next = append(mistakes, err), next+1
	}
	if book.Profile != "" {
		d.Profiles, _ = decodeRows(grid, len(columns)-1, file, book.Profile, func(id string) (TextID, error) {
			if slices.ContainsFunc(book.Missing, func(code string) bool { return IDOf(code) == TextID(id) }) {
				return "", nil
			}
			return TextID(id), nil
		})
	}
	if book.Weight != "" {
		d.Weights, err = readWeights(grid, next, described[next], file)
		if err == nil && slices.Max(d.Weights) == 0 {
			err = mistake.New("%s: every weight in column %s is 0, which leaves everyone out", file, book.Weight)
		}
		mistakes = append(mistakes, err)
	}
	if err := errors.Join(append(mistakes, refuse(strays, file))...); err != nil {
		return answers, traits, err
	}
	return grid.decode(0, decoded[:asked]), grid.decode(asked, decoded[asked:]), nil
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
