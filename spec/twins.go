package spec

import (
	"slices"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/spec/survey"
	"example.com/canvass/spec/table"
)

// checkGiven refuses what would tell a twin an answer that it is scored on. A given answer is told as the data
// have it, so its conditions are then dropped.
func (l *loader) checkGiven(s *Survey) {
	for i, q := range s.Given {
		at := s.At.In("questions", q.Name)
		if q.By != nil {
			l.report(at.In("varies"), "%s is given, so it is not asked, and cannot vary; take one of the two out", q.Name)
		}
		for _, name := range q.AskIf.Names() {
			if slices.ContainsFunc(s.Questions, func(scored survey.Question) bool { return scored.Name == name }) {
				l.report(at.In("given"), "%s follows from an answer to %s, and so would tell a twin that answer; make both given, or neither", q.Name, name)
			}
		}
		s.Given[i].AskIf = nil
	}
}

func (l *loader) addPopulation(s *Survey, written any) {
	switch value := written.(type) {
	case string:
		s.Population.File = value
	case int64:
		s.Population.Size = int(value)
		for _, a := range s.Attributes {
			if at := s.At.In("attributes", a.Name); a.Shares == nil && l.soundIn(at, "shares") {
				l.report(at, "the population is drawn, so %s needs shares: one for each choice, adding up to 1", a.Name)
			}
		}
	}
	if s.Data != "" || !l.soundIn(s.At, "data", "population") {
		return
	}
	if written == nil {
		l.reportNoPeople(s)
	}
	// The other cells would be bought, and nothing could be said of them.
	if !s.Cells.At.In("depths").value().Exists() {
		s.Cells.Depths = []int{0}
	}
}

func (l *loader) reportNoPeople(s *Survey) {
	hint := ""
	_, names := l.section("surveys")
	others := slices.DeleteFunc(names, func(name string) bool { return !l.root.In("surveys", name, "data").value().Exists() })
	// A slip in a name declares a second survey, which lacks all that the first has.
	if other, ok := mistake.Closest(s.Name, others); ok {
		hint = "; or did you mean to add to " + subject(l.root.In("surveys", other)) + "?"
		defer l.markUnsound(s.At)
	}
	l.report(s.At, `%s needs data: the file of people's answers, or else a population%s`, subject(s.At), hint)
}

// checkTwins finds what keeps a survey's people from having twins.
func (l *loader) checkTwins(s *Survey, experiments []*Experiment) {
	personas := map[string]bool{}
	for _, e := range experiments {
		for _, arm := range e.Arms {
			if arm.Settings.MakesTwins() && arm.Answers(s) && slices.Contains(e.Surveys, s) {
				personas[arm.Settings.Persona] = true
			}
		}
	}
	if len(personas) == 0 {
		if s.Population != (Population{}) && slices.ContainsFunc(experiments[0].Arms, func(a Arm) bool { return a.Kind == ModelKind }) {
			l.notes = append(l.notes, "Survey "+s.Name+` has a population, but no model answers as its people; for that, add settings: persona: "attributes".`)
		}
		return
	}
	if s.HasTwins = true; s.ID == "" && s.Data != "" && l.soundIn(s.At, "id") {
		l.report(s.At, `twins need to know who is who, so survey %s needs id: "COLUMN", a column that names each person`, s.Name)
	}
	withheld := map[string]string{table.Fold(s.ID): "the id"}
	for _, q := range s.Questions {
		for version := range q.By.Count() {
			for _, column := range q.Version(version).ColumnsOr(q.Columns) {
				withheld[table.Fold(column)] = "the scored question " + q.DeclaredName()
			}
		}
	}
	check := func(at Place, columns ...string) {
		for _, column := range columns {
			if what := withheld[table.Fold(column)]; what != "" && column != "" {
				l.report(at, "twins would be told the column %s, which holds %s; take it out here, or there", column, what)
				return
			}
		}
	}
	for _, a := range s.Attributes {
		check(s.At.In("attributes", a.Name), a.ColumnsOr(a.Columns)...)
	}
	if personas[PersonPersona] {
		check(s.At.In("profile"), s.Profile)
		for _, q := range s.Given {
			check(s.At.In("questions", q.DeclaredName()), q.ColumnsOr(q.Columns)...)
		}
	}
}
