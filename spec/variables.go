package spec

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/canvass/spec/survey"
)

func (l *loader) checkQuestion(at Place, q survey.Question, written map[string]any, s *Survey) {
	if q.Kind == "" {
		return
	}
	required, optional := q.Kind.Fields()
	own := slices.Concat(required, optional)
	for name := range written {
		if !slices.Contains(own, name) && !slices.Contains([]string{"kind", "column", "text", "missing", "unlisted", "askIf", "last", "given", "varies"}, name) {
			l.report(at.In(name), "a question of kind %q has no %s; it has %s", q.Kind, name, strings.Join(own, ", "))
		}
	}
	if q.Last != nil && q.Kind.Ordered() {
		l.report(at.In("last"), "the answers of a question of kind %q are never shuffled; take last out", q.Kind)
	} else if _, err := q.LastChoices(); err != nil && q.Choices != nil {
		l.report(at.In("last"), "%v", err)
	}
	if q.Kind != survey.Multiple {
		l.reportProblems(at, q.CheckSpread(q.Columns)...)
	}
	if q.Kind.HasChoices() && (q.Columns == nil || q.Choices != nil || q.Kind != survey.Multiple) {
		l.checkChoices(at, q.Variable, 2, s.Missing, s.Wording != "" || mayHoldLabels(s.Data) || !l.soundIn(s.At, "wording"))
	}
	if !slices.ContainsFunc(required, func(name string) bool { return written[name] == nil }) {
		l.reportProblems(at, q.Check(s.Missing)...)
	} else if l.soundIn(at, required...) {
		l.report(at, "%s is a %s, so it needs %s", q.Name, q.Kind, strings.Join(required, " and "))
	}
}

func (l *loader) reportProblems(at Place, problems ...survey.Problem) {
	for _, problem := range problems {
		l.report(at.In(strings.Fields(problem.Field)...), "%s", problem.Message)
	}
}

func (l *loader) checkAttribute(at Place, a survey.Attribute, s *Survey) {
	missing := s.Missing
	if strings.ContainsAny(a.Name, `=;\`) || a.Name == "" {
		l.report(at, `an attribute needs a name without =, ; or \; its column and text can hold them`)
	}
	l.reportProblems(at, a.CheckSpread(a.Columns)...)
	if a.Bins != nil {
		missing = nil
		if a.Codes != nil {
			l.report(at.In("codes"), "%s has both bins and codes; keep one", a.Name)
		}
		if len(a.Bins) != len(a.Choices) && a.Choices != nil {
			l.report(at.In("bins"), "%s has %d bins and %d choices; give the lower edge of each choice", a.Name, len(a.Bins), len(a.Choices))
		}
		if !slices.IsSorted(a.Bins) || len(slices.Compact(slices.Clone(a.Bins))) < len(a.Bins) {
			l.report(at.In("bins"), "bins must rise from each to the next")
		}
		a.Missing = nil
	}
	if l.soundIn(at, "bins") {
		l.checkChoices(at, a.Variable, 1, missing, a.Bins == nil && mayHoldLabels(s.Data))
	}
	size := cmp.Or(len(a.Choices), len(a.Codes))
	if l.soundIn(at, "choices", "codes") {
		l.checkShares(at.In("shares"), a.Shares, size, "choices")
	}
	for name, sentences := range map[string][]string{"firstPerson": a.FirstPerson, "secondPerson": a.SecondPerson} {
		if sentences != nil && len(sentences) != size && l.soundIn(at, "choices", "codes") {
			l.report(at.In(name), "%s has %d choices, and %s lists %d; give a sentence for each", a.Name, size, name, len(sentences))
		}
	}
}

func mayHoldLabels(file string) bool {
	return file != "" && !slices.Contains([]string{".csv", ".tsv", ".txt", ".xlsx", ".parquet"}, strings.ToLower(filepath.Ext(file)))
}

// checkChoices lets choices be absent where there are codes, or a file can supply them.
func (l *loader) checkChoices(at Place, v survey.Variable, least int, missing survey.Codes, supplied bool) {
	if v.Choices == nil && v.Codes == nil && supplied || !l.soundIn(at, "choices", "codes") {
		return
	}
	if v.Choices == nil {
		for i := range v.Codes {
			v.Choices = append(v.Choices, "number "+strconv.Itoa(i+1))
		}
	}
	if len(v.Choices) < least || len(v.Choices) > survey.MaxScale {
		l.report(at.In("choices"), "%s needs choices: a list of %d to %d labels", v.Name, least, survey.MaxScale)
		return
	}
	if v.Codes != nil && len(v.Codes) != len(v.Choices) {
		l.report(at.In("codes"), "%s has %d choices, and codes lists %d; give a code, or a list of codes, for each", v.Name, len(v.Choices), len(v.Codes))
		return
	}
	labels, codes := map[string]bool{}, map[string]bool{}
	for i, label := range v.Choices {
		canonical := survey.Canonical(label)
		if labels[canonical] || canonical == "" {
			l.report(at.In("choices").Item(i), "choice %q of %s is blank or stands twice; a list in codes merges several codes into one choice", label, v.Name)
		}
		labels[canonical] = true
		if len(v.CodesOf(i)) == 0 {
			l.report(at.In("codes").Item(i), "choice %q of %s has no code", label, v.Name)
		}
		for _, code := range v.CodesOf(i) {
			if codes[survey.Canonical(code)] {
				l.report(at.In("codes").Item(i), "code %s of %s stands twice", code, v.Name)
			}
			codes[survey.Canonical(code)] = true
		}
	}
	for _, code := range missing {
		if v.Offers(code) {
			l.reportProblems(at, v.MissingIsAnswer(code))
		}
	}
	for _, code := range v.Missing {
		if v.Offers(code) {
			l.report(at.In("missing"), "%s is both a choice of %s and missing; remove it from one", code, v.Name)
		}
	}
}
