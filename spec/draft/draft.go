// Package draft guesses a study from a data file. It marks each guess, and says what it left out.
package draft

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/spec"
	"example.com/canvass/spec/survey"
	"example.com/canvass/spec/table"
)

// Options say what to draft. Attributes and Questions hold names, patterns such as Q2_*, or ranges of
// columns such as Q1..Q9; where they are empty, the draft chooses.
type Options struct {
	Dir, Data             string
	Panels                []string
	Attributes, Questions []string
	Where                 map[string]survey.Codes
}

// A Draft is a study that has been guessed.
type Draft struct {
	Files      []string  `json:"files"`
	People     int       `json:"people"`
	Attributes []string  `json:"attributes"`
	Questions  []string  `json:"questions"`
	Checks     int       `json:"checks"` // guesses that are marked
	LeftOut    []LeftOut `json:"leftOut"`

	options    Options
	attributes []drafted[survey.Attribute]
	questions  []drafted[survey.Question]
}

// LeftOut is the columns that are not in the study for one reason.
type LeftOut struct {
	Reason  string   `json:"reason"`
	Columns []string `json:"columns"`
}

type drafted[T any] struct {
	declared T
	*variable
}

// Write drafts a study in options.Dir, which must not hold one yet.
func Write(options Options) (*Draft, error) {
	entries, _ := os.ReadDir(options.Dir)
	if slices.ContainsFunc(entries, func(e os.DirEntry) bool { return strings.EqualFold(filepath.Ext(e.Name()), ".cue") }) {
		return nil, mistake.New("%s already holds a study; choose another folder", options.Dir)
	}
	d := &Draft{options: options}
	profiles, err := d.read()
	if err != nil {
		return nil, err
	}
	if err := d.choose(profiles); err != nil {
		return nil, err
	}
	return d, d.write()
}

// read profiles the data. A panel's values are added without weight, so that the scales hold them too.
func (d *Draft) read() (profiles []*profile, err error) {
	var columns []table.Column
	for i, file := range append([]string{d.options.Data}, d.options.Panels...) {
		t, err := table.Open(file, nil)
		if errors.Is(err, os.ErrNotExist) {
			return nil, mistake.New("there is no file %s", file)
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		defer t.Close()
		var positions []int
		var filled []*profile
		for at, column := range t.Columns() {
			if i == 0 {
				columns, profiles = append(columns, column), append(profiles, &profile{Column: column, counts: map[string]*int{}})
				positions, filled = append(positions, at), profiles
			} else if found := table.Find(columns, column.Name); len(found) == 1 {
				positions, filled = append(positions, at), append(filled, profiles[found[0]])
				profiles[found[0]].inPanels++
			}
		}
		where, weight := d.options.Where, 1
		if i > 0 {
			where, weight = survey.Codebook{Where: where}.ForPanel(t.Columns()).Where, 0
		}
		if err := survey.ScanWhere(t, file, where, false, positions, func(_ int, cells [][]byte) {
			d.People += weight
			for c, cell := range cells {
				filled[c].count(cell, weight)
			}
		}); err != nil {
			return nil, err
		}
	}
	return profiles, nil
}

// pick returns the columns that a flag names.
func pick(flag string, patterns []string, columns []table.Column) (map[int]bool, error) {
	var names []string
	for _, column := range columns {
		names = append(names, column.Name)
	}
	picked := map[int]bool{}
	var mistakes []error
	for _, pattern := range patterns {
		found := table.Find(columns, pattern)
		if from, to, isRange := strings.Cut(pattern, ".."); found == nil && isRange {
			if first, last := table.Find(columns, from), table.Find(columns, to); first != nil && last != nil {
				for i := first[0]; i <= last[0]; i++ {
					found = append(found, i)
				}
			}
		} else if found == nil {
			for i, name := range names {
				if matches, _ := path.Match(table.Fold(pattern), table.Fold(name)); matches {
					found = append(found, i)
				}
			}
		}
		for _, i := range found {
			picked[i] = true
		}
		if found == nil {
			mistakes = append(mistakes, mistake.New("%s: no column is %q%s", flag, pattern, mistake.Suggest(pattern, names)))
		}
	}
	return picked, errors.Join(mistakes...)
}

func (d *Draft) choose(profiles []*profile) error {
	var columns []table.Column
	named := map[string]int{}
	for _, p := range profiles {
		columns = append(columns, p.Column)
		named[p.Name]++
	}
	attributes, err := pick("--attributes", d.options.Attributes, columns)
	questions, other := pick("--questions", d.options.Questions, columns)
	if err := errors.Join(err, other); err != nil {
		return err
	}
	leftOut := map[string][]string{}
	for i, p := range profiles {
		var reason string
		switch v, c := newVariable(p), conceptOf(p.Column); {
		case strings.TrimSpace(p.Name) == "" || named[p.Name] > 1:
			reason = "without a name of its own"
		case p.inPanels < len(d.options.Panels):
			reason = "not in the panel"
		case attributes[i] || c != nil && len(attributes) == 0 && !questions[i]:
			reason = d.addAttribute(v, c, attributes[i])
		case len(questions) > 0 && !questions[i]:
			reason = "not among --questions"
		case c != nil && !questions[i]:
			reason = "like an attribute, and not among --attributes"
		default:
			reason = d.addQuestion(v, questions[i])
		}
		if reason != "" {
			leftOut[reason] = append(leftOut[reason], p.Name)
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(leftOut)) {
		d.LeftOut = append(d.LeftOut, LeftOut{reason, leftOut[reason]})
	}
	if d.questions == nil || d.People < 4 {
		return mistake.New("%s has %d rows, and %d columns that look like questions; a study needs a row for each person and a column for each question.%s",
			d.options.Data, d.People, len(d.questions), d.describeLeftOut("\n    "))
	}
	return nil
}

func (d *Draft) addAttribute(v *variable, c *concept, named bool) (reason string) {
	if c != nil && slices.Contains(d.Attributes, c.name) {
		if !named {
			return "a second measure of an attribute"
		}
		c = nil
	}
	a, reason := v.attribute(c)
	if reason == "" {
		for slices.Contains(d.Attributes, a.Name) {
			a.Name += "_"
		}
		d.attributes, d.Attributes = append(d.attributes, drafted[survey.Attribute]{a, v}), append(d.Attributes, a.Name)
	}
	return reason
}

func (d *Draft) addQuestion(v *variable, named bool) (reason string) {
	if !named {
		reason = v.notAnAnswer()
	}
	if reason = cmp.Or(reason, v.unusable()); reason != "" {
		return reason
	}
	if len(d.questions) == spec.MaxQuestions {
		return "beyond the limit on questions"
	}
	q, reason := v.question(named)
	if reason != "" {
		return reason
	}
	if share := 100 * v.answered() / d.People; share < 85 {
		v.check("only %d%% answered, so perhaps only some were asked; a model is asked always", share)
	}
	d.questions, d.Questions = append(d.questions, drafted[survey.Question]{q, v}), append(d.Questions, q.Name)
	return ""
}

func (d *Draft) describeLeftOut(indent string) (text string) {
	for _, out := range d.LeftOut {
		text += indent + out.Reason + ": " + mistake.List(out.Columns, 8)
	}
	return text
}
