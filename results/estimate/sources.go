package estimate

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"example.com/canvass/internal/chance"
	"example.com/canvass/results/metric"
	"example.com/canvass/spec/survey"
)

// The sources of an estimate.
const (
	Human      = "human"
	Generated  = "generated"
	Difference = "difference"
	Combined   = "combined"
)

// A Row is one term of an estimate from one source. Undefined values are NaN.
type Row struct {
	Estimate, Term, Source string
	metric.Range
	People float64 // for a combined one, how many alone would give as narrow an interval
	Why    string  // it lacks its value or its interval

	Slope bool // the term is a regressor's, whose sign has a meaning

	Fewest float64 // the respondents of the smallest group that it tells of, by Kish's formula
}

// Beyond returns the estimates that a cell's generator cannot give, given the names of its cells of one attribute.
func Beyond(models []Model, attributes int, cells []string) (names []string) {
	for _, m := range models {
		if m.On != nil || m.By != nil && m.By.At < attributes && !slices.ContainsFunc(cells, func(name string) bool { return strings.HasPrefix(name, m.By.Name+"=") }) {
			names = append(names, m.Name)
		}
	}
	return names
}

// A Sample is a generator's respondents.
type Sample struct {
	*survey.Data
	Twins bool // its ids are people's
	Drawn bool // those who were not surveyed are made up, each attribute on its own

	// For one that is generated cell by cell: the cells of one attribute, by name. Data is then the cell of everyone.
	Cells map[string]*survey.Data
}

// A side is one sample's fit.
type side struct {
	cases []Case
	kept  []int // the terms that some case has
	*Fit
	err error
}

// fit leaves out a category that nobody is in.
func (p problem) fit(cases []Case) side {
	s := side{cases: cases}
	for term := range p.terms {
		if slices.ContainsFunc(cases, func(c Case) bool { return c.X[term] != 0 }) {
			s.kept = append(s.kept, term)
		}
	}
	s.Fit, s.err = Regress(s.narrow(cases), p.Logistic)
	return s
}

// narrow returns the cases that have only the kept terms, with only those.
func (s side) narrow(cases []Case) (narrowed []Case) {
	if len(cases) == 0 || len(s.kept) == len(cases[0].X) {
		return cases
	}
	for _, c := range cases {
		all := c.X
		c.X = nil
		for _, term := range s.kept {
			c.X = append(c.X, all[term])
		}
		if floats.Norm(c.X, 1) == floats.Norm(all, 1) {
			narrowed = append(narrowed, c)
		}
	}
	return narrowed
}

func (p problem) rows(source string, s side) (rows []Row) {
	counts, effective := p.smallest(s.cases, func(Case) float64 { return 1 }), p.smallest(s.cases, func(c Case) float64 { return c.W })
	for term, name := range p.terms {
		row := Row{p.Name, name, source, interval(math.NaN(), 0, 0), float64(len(s.cases)), "", term > 0, effective[term]}
		switch at := slices.Index(s.kept, term); {
		case s.err != nil:
			row.Why = s.err.Error()
		case at < 0:
			row.Why = "a category that nobody is in has no value"
		case counts[term] < fewestInCategory:
			row.Value, row.Why = s.Values[at], fmt.Sprintf("a category of fewer than %d has no interval", fewestInCategory)
		default:
			if row.Range = s.Range(at); math.IsNaN(row.Low) {
				row.Why = "there is no interval where the answers do not vary"
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func everyone(data *survey.Data) []int { return data.RowsIn(survey.Cell{}) }

// OfPeople returns the estimates from the people alone.
func OfPeople(models []Model, people *survey.Data) (rows []Row) {
	for _, m := range models {
		for _, p := range m.problems() {
			rows = append(rows, p.rows(Human, p.fit(p.cases(people, everyone(people), false)))...)
		}
	}
	return rows
}

// OfGenerator returns the estimates from a generator alone, less the people's, and combined with them. People is nil
// if nobody was surveyed. Only twins with some of people who were not surveyed have combined ones.
func OfGenerator(models []Model, people *survey.Data, sample Sample) (rows []Row) {
	var others []int
	if sample.Twins {
		surveyed := people.Surveyed()
		others = slices.DeleteFunc(everyone(sample.Data), func(row int) bool { return surveyed(sample.IDs[row]) })
	}
	for _, m := range models {
		for _, p := range m.problems() {
			cases, ok := sample.casesOf(p)
			if !ok {
				continue
			}
			generated := p.fit(cases)
			own := p.rows(Generated, generated)
			if rows = append(rows, own...); people == nil {
				continue
			}
			human := p.fit(p.cases(people, everyone(people), false))
			alone := p.rows(Human, human)
			rows = append(rows, difference(own, alone, generated, human, sample.Twins)...)
			if len(others) > 0 {
				rows = append(rows, p.combined(alone, human.cases, sample, cases, p.cases(sample.Data, others, false))...)
			}
		}
	}
	return rows
}

// casesOf gives a cell's generator only means: of everyone, of arms, and of the cells that it has.
func (s Sample) casesOf(p problem) (cases []Case, ok bool) {
	if s.Cells != nil && p.By != nil && p.By.At < s.Traits.Width {
		cell := s.Cells[survey.Cell{Traits: []survey.Trait{{Attribute: p.By.Name, Label: p.By.Labels[p.group]}}}.Name()]
		if cell == nil {
			return nil, false
		}
		return p.cases(cell, everyone(cell), true), true
	}
	return p.cases(s.Data, everyone(s.Data), false), s.Len() > 0 && (s.Cells == nil || p.On == nil)
}

// difference subtracts each person's influence from their twin's, and adds the others' as they are.
func difference(own, alone []Row, generated, human side, paired bool) (rows []Row) {
	persons := map[chance.Key]int{}
	for i := 0; i < len(human.cases) && paired; i++ {
		persons[human.cases[i].id] = i
	}
	for term, row := range own {
		row.Source, row.Why, row.People = Difference, "", alone[term].People
		if row.Range = interval(row.Value-alone[term].Value, 0, 0); !math.IsNaN(row.Value + alone[term].Low) {
			g, h := slices.Index(generated.kept, term), slices.Index(human.kept, term)
			variance := generated.Errors[g]*generated.Errors[g] + human.Errors[h]*human.Errors[h]
			for i, c := range generated.cases {
				if person, ok := persons[c.id]; ok {
					variance -= 2 * generated.influence[i][g] * human.influence[person][h]
				}
			}
			row.Range = interval(row.Value, math.Sqrt(variance), min(generated.Freedoms[g], human.Freedoms[h]))
		}
		rows = append(rows, row)
	}
	return rows
}

func (p problem) combined(alone []Row, people []Case, file Sample, twins, others []Case) []Row {
	s, byID := Samples{Logistic: p.Logistic}, map[chance.Key]Case{}
	for _, c := range twins {
		byID[c.id] = c
	}
	var untwinned []Case
	for _, c := range people {
		if twin, ok := byID[c.id]; ok {
			twin.X, twin.W = c.X, c.W
			s.People, s.Twins = append(s.People, c), append(s.Twins, twin)
		} else {
			untwinned = append(untwinned, c)
		}
	}
	s.People = append(s.People, untwinned...)
	both := p.fit(s.People)
	s.People, s.Twins, s.Others = both.narrow(s.People), both.narrow(s.Twins), both.narrow(others)
	switch {
	case slices.ContainsFunc(p.On, func(v Variable) bool { return v.Question }):
		both.err = errors.New("it regresses on a question that twins answer themselves, and takes only attributes, treatments and given questions")
	case both.err != nil:
	case min(len(s.Twins), len(s.Others)) < fewestInCategory:
		both.err = errors.New("too few twins, of the people or of those who were not surveyed, have the outcome and every regressor")
	default:
		both.Fit, both.err = s.fit(file, both.Fit)
	}
	rows := p.rows(Combined, both)
	for term := range rows {
		narrowing := (alone[term].High - alone[term].Low) / (rows[term].High - rows[term].Low)
		rows[term].People = alone[term].People * (narrowing * narrowing)
	}
	return rows
}

// unstable is how many times the people's own error shows that the twins have upset a fit, as near separation they can.
const unstable = 1.2

// fit falls back on the people's own, which is that with a λ of 0.
func (s Samples) fit(file Sample, own *Fit) (*Fit, error) {
	if attribute := unequalAttribute(file.Data, s.Twins, s.Others); attribute != "" {
		return nil, fmt.Errorf("the people and those who were not surveyed differ in %s, so they are no random samples of one population", attribute)
	}
	if file.Drawn {
		if pair := unequalPair(file.Data, s.Twins, s.Others); pair != "" {
			return nil, fmt.Errorf("%s go together among the people, but were drawn each on its own for the population; give that as a file", pair)
		}
	}
	lambda, err := s.Tune()
	if err != nil {
		return nil, err
	}
	combined, err := s.Combine(lambda)
	if err != nil || floats.Norm(combined.Errors, 2) > unstable*floats.Norm(own.Errors, 2) {
		combined = own
	}
	return combined, nil
}
