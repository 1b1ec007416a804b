// Package draft guesses a study from a data file, a questionnaire or both. It marks its doubts, and says what it left out.
package draft

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/spec/survey"
	"example.com/canvass/spec/table"
)

// Options say what to draft. Attributes and Questions hold names, patterns such as Q2_*, or ranges of
// columns such as Q1..Q9; where they are empty, the draft chooses.
type Options struct {
	Dir, Data             string // without data, the questionnaire is drafted alone
	Questionnaire         string // a Qualtrics .qsf file, if any
	Panels                []string
	Attributes, Questions []string
	Where                 map[string]survey.Codes
}

// A Draft is a study that has been guessed.
type Draft struct {
	Files      []string           `json:"files"`
	People     int                `json:"people"`
	Population int                `json:"population,omitempty"` // made up, where there is no data
	ID         string             `json:"id,omitempty"`
	Weight     string             `json:"weight,omitempty"`
	Attributes []string           `json:"attributes"`
	Questions  []string           `json:"questions"`
	Treatments []survey.Treatment `json:"treatments,omitempty"`
	Checks     int                `json:"checks"`          // entries that are marked
	Doubts     []Doubt            `json:"doubts"`          // the worst first
	Notes      []string           `json:"notes,omitempty"` // on rows that are left out
	LeftOut    []LeftOut          `json:"leftOut"`

	options            Options
	humans, minAnswers int         // 0: the default will do
	weights            []*variable // the one that is declared, or else those that could not be
	lost               []string    // closed questions that are left out
	attributes         []drafted[survey.Attribute]
	questions          []drafted[survey.Question]
	treatments         []*treatment
	refused            map[string]bool // treatments that an earlier attempt could not run with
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
	var notes []string
	for refused := map[string]bool{}; ; {
		d := &Draft{options: options, refused: refused, Notes: slices.Clone(notes)}
		if err := d.attempt(); err != nil {
			return nil, err
		}
		unfit := d.unfitTreatments()
		if len(unfit) == 0 {
			return d, d.fitCells()
		}
		for _, t := range unfit {
			refused[t.key()] = true
			notes = append(notes, "CHECK: the arms "+mistake.List(t.Arms, 4)+" are no treatment, as the study could not put people in each of them, and each person in one")
		}
		for _, file := range d.Files {
			if err := os.Remove(file); err != nil {
				return nil, err
			}
		}
	}
}

func (d *Draft) attempt() (err error) {
	var profiles []*profile
	if d.options.Data != "" {
		if profiles, err = d.read(); err != nil {
			return err
		}
	}
	leftOut := map[string][]string{}
	if d.options.Questionnaire != "" {
		if profiles, leftOut, err = d.readQuestionnaire(profiles); err != nil {
			return err
		}
	}
	if err := d.choose(profiles, leftOut); err != nil {
		return err
	}
	d.sizeCells()
	return d.write()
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
				columns, profiles = append(columns, column), append(profiles, &profile{Column: column, counts: map[string]*tally{}})
				positions, filled = append(positions, at), profiles
			} else if found := table.Find(columns, column.Name); len(found) == 1 {
				positions, filled = append(positions, at), append(filled, profiles[found[0]])
				profiles[found[0]].inPanels++
			}
		}
		for c, p := range filled {
			if mayBeID(p.Column) || mayBeWeight(p.Column) {
				p.kept = append(p.kept, &keptColumn{Column: t.Columns()[positions[c]]})
			}
		}
		where, weight := d.options.Where, 1
		if i > 0 {
			where, weight = survey.Codebook{Where: where}.ForPanel(t.Columns()).Where, 0
		}
		if err := survey.ScanWhere(t, file, where, false, positions, func(row int, cells [][]byte) {
			d.People += weight
			for c, cell := range cells {
				filled[c].count(cell, row, weight)
			}
		}); err != nil {
			return nil, err
		}
		for _, note := range table.Notes(t) {
			d.Notes = append(d.Notes, filepath.Base(file)+": "+note)
		}
	}
	return profiles, nil
}
