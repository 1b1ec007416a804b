package survey

import "slices"

// Logic is a survey's skip logic. A rule stands after those of the questions that it tests.
type Logic []Rule

// A Rule says that a question applies only where all the tests of any one list hold.
type Rule struct {
	Question int
	AnyOf    [][]Test
}

// A Test wants one of some answers to any of its questions or, if it names a covariate, one of some labels.
type Test struct {
	Questions []int // several are the boxes of one
	Answers   []int16
	Attribute string
	Labels    Codes
}

// In returns the logic of respondents who have a cell's attributes and no others. It tests only questions.
func (l Logic) In(cell Cell) (settled Logic) {
	fails := func(test Test) bool {
		return test.Attribute != "" && !slices.ContainsFunc(cell.Traits, func(t Trait) bool { return t.Attribute == test.Attribute && test.Labels.Has(t.Label) })
	}
	for _, rule := range l {
		own := Rule{Question: rule.Question}
		for _, tests := range rule.AnyOf {
			if !slices.ContainsFunc(tests, fails) {
				own.AnyOf = append(own.AnyOf, slices.DeleteFunc(slices.Clone(tests), func(t Test) bool { return t.Attribute != "" }))
			}
		}
		settled = append(settled, own)
	}
	return settled
}

// LeftOpen returns the questions that a cell's own respondents skip only because the cell lacks an attribute or a
// given answer. Arms are assigned, and so never lacking.
func (d *Data) LeftOpen(cell Cell) (questions []int) {
	isOpen := func(t Test) bool {
		return t.Attribute != "" && !slices.ContainsFunc(cell.Traits, func(trait Trait) bool { return trait.Attribute == t.Attribute }) &&
			!slices.ContainsFunc(d.Treatments, func(treatment Levels) bool { return treatment.Attribute == t.Attribute })
	}
	isRuledOut := func(t Test) bool {
		return slices.ContainsFunc(cell.Traits, func(trait Trait) bool { return trait.Attribute == t.Attribute && !t.Labels.Has(trait.Label) })
	}
	for _, rule := range d.Logic {
		possible := slices.DeleteFunc(slices.Clone(rule.AnyOf), func(tests []Test) bool { return slices.ContainsFunc(tests, isRuledOut) })
		if len(possible) > 0 && !slices.ContainsFunc(possible, func(tests []Test) bool { return !slices.ContainsFunc(tests, isOpen) }) {
			questions = append(questions, rule.Question)
		}
	}
	return questions
}

// Holds reports whether the question applies to a respondent. The rule must test no attribute.
func (r Rule) Holds(answers []int16) bool {
	return slices.ContainsFunc(r.AnyOf, func(tests []Test) bool {
		return !slices.ContainsFunc(tests, func(t Test) bool {
			return !slices.ContainsFunc(t.Questions, func(q int) bool { return slices.Contains(t.Answers, answers[q]) })
		})
	})
}

// Tested returns the questions that a rule tests. It must test no attribute.
func (r Rule) Tested() (questions []int) {
	for _, test := range slices.Concat(r.AnyOf...) {
		questions = append(questions, test.Questions...)
	}
	return slices.Compact(slices.Sorted(slices.Values(questions)))
}

// OfCell returns the respondents with the logic of those who have a cell's attributes, and their own arms.
func (r Respondents) OfCell(cell Cell, logic Logic, treatments []Levels) Respondents {
	d := &Data{Respondents: r, Treatments: treatments, Logic: logic}
	if d.tested() != nil {
		r.Logics = d.logicsOf(d.RowsIn(Cell{}), cell.Traits...)
	} else if logic != nil {
		r.Logics = []Logic{logic.In(cell)}
	}
	return r
}

func (r Respondents) logicOf(i int) Logic {
	if r.Logics == nil {
		return nil
	}
	return r.Logics[min(i, len(r.Logics)-1)]
}

// Skipped returns the questions that do not apply to a respondent.
func (r Respondents) Skipped(i int) (questions []int) {
	for _, rule := range r.logicOf(i) {
		if !rule.Holds(r.Row(i)) {
			questions = append(questions, rule.Question)
		}
	}
	return questions
}

// ApplyLogic removes, in place, the answers to questions that do not apply. It returns who had any, by question.
func (r Respondents) ApplyLogic() (broken map[int][]int) {
	for i := 0; i < r.Len() && r.Logics != nil; i++ {
		for _, rule := range r.logicOf(i) {
			if row := r.Row(i); row[rule.Question] != Missing && !rule.Holds(row) {
				if broken == nil {
					broken = map[int][]int{}
				}
				row[rule.Question], broken[rule.Question] = Missing, append(broken[rule.Question], i)
			}
		}
	}
	return broken
}

// WithSkipsAnswered returns a copy of the answers in which only true gaps are missing. Answer supplies the rest.
func (r Respondents) WithSkipsAnswered(answer func(respondent, question int) int16) Answers {
	if r.Logics == nil {
		return r.Answers
	}
	all := Answers{r.Width, slices.Clone(r.Values)}
	for i := range r.Len() {
		for _, q := range r.Skipped(i) {
			all.Row(i)[q] = answer(i, q)
		}
	}
	return all
}

// tested returns the covariates that the logic tests.
func (d *Data) tested() (tested []int) {
	for at, levels := range d.Covariates() {
		if slices.ContainsFunc(d.Logic, func(rule Rule) bool {
			return slices.ContainsFunc(slices.Concat(rule.AnyOf...), func(t Test) bool { return t.Attribute == levels.Attribute })
		}) {
			tested = append(tested, at)
		}
	}
	return tested
}

// LogicOf returns that of one respondent, by their covariates.
func (d *Data) LogicOf(row int) Logic {
	return Respondents{Logics: d.logicsOf([]int{row})}.logicOf(0)
}

// logicsOf returns the logic of each of some rows, by their covariates and any that all share. Rows that are
// alike share one.
func (d *Data) logicsOf(rows []int, shared ...Trait) (logics []Logic) {
	if d.Logic == nil {
		return nil
	}
	covariates, tested, known := d.Covariates(), d.tested(), map[string]Logic{}
	for _, row := range rows {
		cell := Cell{Traits: slices.Clip(shared)}
		for _, at := range tested {
			if choice := d.Covariate(row, at); choice != Missing {
				cell.Traits = append(cell.Traits, Trait{covariates[at].Attribute, covariates[at].Labels[choice]})
			}
		}
		name := cell.Name()
		if known[name] == nil {
			known[name] = d.Logic.In(cell)
		}
		logics = append(logics, known[name])
	}
	return logics
}

// A Breach is the answers in a file to a question that should have been skipped.
type Breach struct {
	Question string
	Count    int
	Rows     []int // the first few
}

// removeBreaches takes the rows' numbers in the file. A file of cells is left to [Data.In], which knows the cell.
func (d *Data) removeBreaches(questions []Question, numbers []int32) {
	if d.Logic == nil || d.ByCell {
		return
	}
	all := d.Respondents
	all.Logics = d.logicsOf(d.RowsIn(Cell{}))
	broken := all.ApplyLogic()
	for q, scale := range d.Scales {
		if rows := broken[q]; rows != nil && scale.Box == 0 {
			breach := Breach{Question: questions[q].DeclaredName(), Count: len(rows)}
			for _, row := range rows[:min(len(rows), 5)] {
				breach.Rows = append(breach.Rows, int(numbers[row]))
			}
			d.Breaches = append(d.Breaches, breach)
		}
	}
}
