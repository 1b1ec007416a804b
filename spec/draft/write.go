package draft

import (
	"bytes"
	"cmp"
	_ "embed" // the template
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/spec/survey"
)

//go:embed study.tmpl
var templateText string

// A layout is what the template is filled with.
type layout struct {
	*Draft
	Survey, Data, Source         string
	Panels                       map[string]string
	Where                        map[string]survey.Codes
	Missing                      survey.Codes
	MinAnswers, Humans           int // 0: the default will do
	Unworded, CodesOnly, InOrder bool
	WeightMark                   string
	Guessed                      survey.Codes // of Missing
	Declared, AskedEntries, Arms []entry
}

// An entry is an attribute or a question, as lines of CUE.
type entry struct {
	Name           string
	Check, Remarks string
	Fields         []string
}

// takenNames are those of a study's own generators, and of the model in models.cue.
var takenNames = strings.Fields("human main marginals copula lca sequential median shuffled predicted nano")

// usualHumans is a study's default size of a draw.
const usualHumans = 100

func (d *Draft) sizeCells() {
	if always := len(slices.DeleteFunc(slices.Clone(d.questions), func(q drafted[survey.Question]) bool { return q.declared.AskIf != nil })); always < 20 && d.Population == 0 {
		d.minAnswers = (always + 1) / 2
	}
	if d.People < usualHumans+20 && d.Population == 0 {
		d.humans = d.People / 2
	}
}

func (d *Draft) write() error {
	source := cmp.Or(d.options.Data, d.options.Questionnaire)
	l := layout{Draft: d, Survey: nameOf(source), Data: d.relative(source), Source: filepath.Base(source), Where: d.options.Where}
	l.Missing, l.Panels = d.sharedMissing(), map[string]string{}
	for _, file := range d.options.Panels {
		name := nameOf(file)
		for l.Panels[name] != "" || slices.Contains(takenNames, name) {
			name += "_panel"
		}
		l.Panels[name] = d.relative(file)
	}
	l.InOrder = d.options.Questionnaire != ""
	l.MinAnswers, l.Humans, d.Files, d.Treatments, d.Checks = d.minAnswers, d.humans, nil, nil, 0
	declared := slices.Clone(d.weights)
	for _, t := range d.treatments {
		d.Treatments, declared = append(d.Treatments, t.Treatment), append(declared, t.from)
		l.Arms = append(l.Arms, d.marked(t.Name, t.from, treatmentFields(t.Treatment)))
	}
	for _, a := range d.attributes {
		declared = append(declared, a.variable)
		l.Declared = append(l.Declared, d.entry(a.declared.Name, a.variable, l.Missing, attributeFields(a.declared)))
	}
	for _, q := range d.questions {
		l.AskedEntries = append(l.AskedEntries, d.entry(q.declared.Name, q.variable, l.Missing, append(questionFields(q.declared), variesFields(q)...)))
		l.Unworded = l.Unworded || q.declared.Text == ""
		l.CodesOnly = l.CodesOnly || q.declared.Kind.HasChoices() && q.declared.Choices == nil
		declared = append(declared, q.variable)
	}
	l.Guessed = slices.DeleteFunc(slices.Clone(l.Missing), func(code string) bool {
		return !slices.ContainsFunc(declared, func(v *variable) bool { return slices.Contains(v.guessed, code) })
	})
	d.Doubts, l.WeightMark = listDoubts(declared, d.lost), d.weightMark()
	if err := os.MkdirAll(d.options.Dir, 0o777); err != nil {
		return err
	}
	functions := template.FuncMap{"label": label, "quote": quote, "codes": codes, "comment": comment, "list": mistake.List}
	templates := template.Must(template.New("").Funcs(functions).Parse(templateText))
	for _, name := range []string{"study.cue", "questions.cue", "models.cue"} {
		var text bytes.Buffer
		if err := templates.ExecuteTemplate(&text, name, l); err != nil {
			return err
		}
		path := filepath.Join(d.options.Dir, name)
		if err := os.WriteFile(path, text.Bytes(), 0o666); err != nil {
			return err
		}
		d.Files = append(d.Files, path)
	}
	return nil
}

// relative leaves the data where it is: it may be large, and not for sharing.
func (d *Draft) relative(file string) string {
	resolve := func(path string) string {
		path, _ = filepath.Abs(path)
		return path
	}
	file = resolve(file)
	_ = os.MkdirAll(d.options.Dir, 0o777) // write reports any error
	// ".." leaves the folder that a link points to, and not the one that holds the link.
	if dir, err := filepath.EvalSymlinks(resolve(d.options.Dir)); err == nil && dir == resolve(d.options.Dir) {
		if path, err := filepath.Rel(dir, file); err == nil && strings.Count(path, "..") <= 2 {
			file = path
		}
	}
	return filepath.ToSlash(file)
}

// sharedMissing returns the missing codes that several columns use and that answer nothing.
func (d *Draft) sharedMissing() (shared survey.Codes) {
	uses, answers := map[string]int{}, map[string]bool{}
	note := func(v *variable, declared survey.Variable) {
		for _, x := range v.missing {
			if !v.mayBeTyped(x) {
				uses[x.code]++
			}
		}
		for i, x := range v.answers {
			answers[survey.Canonical(x.code)], answers[survey.Canonical(x.words())] = true, true
			answers[number(float64(i+1))] = answers[number(float64(i+1))] || declared.Codes == nil
		}
	}
	for _, a := range d.attributes {
		note(a.variable, a.declared.Variable)
	}
	// A treatment has no missing of its own.
	for _, t := range d.treatments {
		for range 3 {
			note(t.from, survey.Variable{Codes: t.Codes})
		}
	}
	for _, q := range d.questions {
		for _, code := range slices.Concat(q.declared.Codes...) {
			answers[survey.Canonical(code)] = true
		}
		for _, choice := range q.declared.Choices {
			answers[survey.Canonical(choice)] = true
		}
		note(q.variable, q.declared.Variable)
		for n := q.declared.Min; q.declared.Kind == survey.Rating && n <= q.declared.Max; n++ {
			answers[number(float64(n))] = true
		}
	}
	for _, code := range slices.Sorted(maps.Keys(uses)) {
		if uses[code] > 2 && !answers[survey.Canonical(code)] {
			shared = append(shared, code)
		}
	}
	return shared
}

func (d *Draft) entry(name string, v *variable, shared survey.Codes, fields []string) entry {
	var own survey.Codes
	for _, x := range v.missing {
		if !shared.Has(x.code) && !v.mayBeTyped(x) {
			own = append(own, x.code)
		}
	}
	if own != nil {
		fields = append(fields, "missing: "+codes(own))
	}
	if typed := v.writeIns + count(v.missing, v.mayBeTyped); typed > 0 || v.overflow && !all(v.answers, isNumber) {
		fields = append(fields, `unlisted: "missing"`)
		v.remark(aboutWriteIns, "rare answers (%d) are taken for write-ins, and count as no answer; add any that was a choice", typed)
	}
	if guessed := slices.DeleteFunc(slices.Clone(v.guessed), shared.Has); len(guessed) > 0 {
		v.check(aboutMissing, "that %s means no answer", strings.Join(guessed, ", "))
	} else if v.guessed != nil {
		v.check(aboutMissing, "")
	}
	return d.marked(name, v, fields)
}

func (d *Draft) marked(name string, v *variable, fields []string) entry {
	mark, remarks := v.comments()
	if mark != "" {
		d.Checks++
	}
	return entry{name, mark, remarks, fields}
}

var notInName = pattern(`[^\pL\pN]+`)

func nameOf(file string) string {
	stem, _, _ := strings.Cut(strings.TrimLeft(filepath.Base(file), "."), ".")
	return cmp.Or(strings.Trim(notInName().ReplaceAllString(strings.ToLower(stem), "_"), "_"), "survey")
}
