package dataset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/runner/graph"
	"example.com/canvass/spec"
	"example.com/canvass/spec/survey"
)

// A cellList is a survey's cells. Those of a depth stand in the order drawn.
type cellList struct {
	Cells     []survey.Cell
	PanelRows map[string]map[string]int // by panel and cell
	Remarks   map[string]survey.Remarks // by panel
}

type cellsWork struct {
	People     graph.Job[survey.Data]
	Panels     []graph.Job[survey.Data]
	PanelNames []string      `json:"panels"`
	Seed       int64         `json:"seed"`
	Named      []survey.Cell `json:"cells"`
	Everyone   bool          `json:"everyone,omitempty"`   // that cell is added, however small
	OrEveryone bool          `json:"orEveryone,omitempty"` // it is if there is no other
	spec.Cells
}

func (w cellsWork) Run(ctx context.Context) (*cellList, error) {
	data, err := w.People.Value(ctx)
	if err != nil {
		return nil, err
	}
	list := &cellList{Cells: w.Named, PanelRows: map[string]map[string]int{}, Remarks: map[string]survey.Remarks{}}
	if w.Named == nil {
		if list.Cells, err = data.SampleCells(w.Seed, w.Depths, w.PerDepth, w.MinHumans); err != nil {
			return nil, err
		}
	}
	if (w.Everyone || w.OrEveryone && len(list.Cells) == 0) && !slices.ContainsFunc(list.Cells, isEveryone) && data.Len() > 0 {
		list.Cells = append([]survey.Cell{{People: data.Len()}}, list.Cells...)
	}
	panels, err := graph.Values(ctx, w.Panels)
	for i, panel := range panels {
		rows := map[string]int{}
		for _, cell := range list.Cells {
			rows[cell.Name()] = panel.Count(cell)
		}
		list.PanelRows[w.PanelNames[i]], list.Remarks[w.PanelNames[i]] = rows, panel.Remarks
	}
	return list, err
}

func isEveryone(cell survey.Cell) bool { return cell.Depth() == 0 }

// ByCell reports whether a panel names each row's one cell, as an export does.
func (s *Survey) ByCell(panel string) bool { return s.list.Remarks[panel].ByCell }

// Matched reports whether a panel has twins of the people.
func (s *Survey) Matched(panel string) bool { return s.list.Remarks[panel].Matched > 0 }

// PanelRows returns how many rows a panel has in the cell of a name.
func (s *Survey) PanelRows(panel, cell string) int { return s.list.PanelRows[panel][cell] }

func (l *Loader) chooseCells(ctx context.Context, s *Survey) (err error) {
	work := cellsWork{People: s.People, PanelNames: slices.Sorted(maps.Keys(s.Panels)), Seed: l.study.Seed, Cells: *s.Cells}
	work.Only, work.Everyone, work.OrEveryone = nil, s.NeedsEveryone, s.HasTwins
	for _, name := range work.PanelNames {
		work.Panels = append(work.Panels, s.PanelData[name])
	}
	var mistakes []error
	for i, labels := range s.Cells.Only {
		cell, err := s.Data.Named(labels)
		if err != nil {
			mistakes = append(mistakes, s.Cells.At.In("only").Item(i).Mistake("survey %s: %w", s.Name, err))
		} else if !slices.ContainsFunc(work.Named, cell.Equal) {
			work.Named = append(work.Named, cell)
		}
	}
	if mistakes != nil {
		return errors.Join(mistakes...)
	}
	// Named cells are put in a drawn order too, so that narrowing them does not depend on how they are listed.
	work.Named = survey.InDrawnOrder(l.study.Seed, work.Named)
	job := graph.Add(l.graph, graph.Options{Stage: Cells, Names: []string{s.Name}}, work)
	s.CellsJob = job.Node
	s.list, err = obtain(ctx, l.graph, job)
	if mistake.Is(err) {
		return s.Cells.At.Mistake("survey %s: %w", s.Name, err)
	}
	if err == nil && len(s.list.Cells) == 0 {
		remedy := "Add depth 0 to cells.depths, or lower"
		if slices.Contains(s.Cells.Depths, 0) {
			remedy = "Lower"
		}
		pilot := ""
		if people := s.Data.Len(); people >= 10 && people < s.Cells.MinHumans {
			pilot = fmt.Sprintf("\n    If these people are a pilot, write cells: minHumans: %d and settings: humans: %[1]d.", people)
		}
		return s.At.Mistake("survey %s has no cell of %d people at depths %v: %d people in %s have %d or more valid answers (minAnswers).\n"+
			"    %s cells.minHumans and settings.humans together.%s",
			s.Name, s.Cells.MinHumans, s.Cells.Depths, s.Data.Len(), s.Survey.Data, s.MinAnswers, remedy, pilot)
	}
	return err
}

// Cells returns an experiment's cells in each of its surveys, by depth and name. A pilot has at most so many of each.
func (l *Loader) Cells(ctx context.Context, e *spec.Experiment, pilot int) (map[string][]survey.Cell, error) {
	surveys, err := l.Surveys(ctx, e.Surveys)
	if err != nil {
		return nil, err
	}
	narrowing := cmp.Or(e.Cells, &spec.Cells{})
	unmatched := make([]error, len(narrowing.Only))
	matched := make([]bool, len(narrowing.Only))
	bySurvey, total := map[string][]survey.Cell{}, 0
	for _, s := range surveys {
		cells := s.list.Cells
		if narrowing.Only != nil {
			var named []survey.Cell
			for i, labels := range narrowing.Only {
				cell, err := s.Data.Named(labels)
				if err == nil && !slices.ContainsFunc(cells, cell.Equal) {
					err = mistake.New("%s is not among the study's cells; an ablation narrows them, and never adds one", cell.Name())
				}
				unmatched[i] = cmp.Or(unmatched[i], err)
				if err == nil {
					matched[i], named = true, append(named, cell)
				}
			}
			cells = slices.DeleteFunc(slices.Clone(cells), func(cell survey.Cell) bool { return !slices.ContainsFunc(named, cell.Equal) })
			for i := range cells {
				cells[i].Chance = 0
			}
		}
		cells = narrow(cells, narrowing)
		if pilot > 0 {
			few := survey.Spread(cells, pilot)
			if all := slices.IndexFunc(cells, isEveryone); s.NeedsEveryone && all >= 0 && !slices.ContainsFunc(few, isEveryone) {
				few[len(few)-1] = cells[all]
			}
			cells = survey.Subsample(cells, few)
		}
		bySurvey[s.Name], total = survey.ByName(cells), total+len(cells)
	}
	var mistakes []error
	for i, err := range unmatched {
		if !matched[i] {
			mistakes = append(mistakes, narrowing.At.In("only").Item(i).Mistake("%w", err))
		}
	}
	if mistakes == nil && total == 0 {
		return nil, narrowing.At.Mistake("none of the study's cells is left for ablation %s; it narrows them, and never adds one", e.Name)
	}
	return bySurvey, errors.Join(mistakes...)
}

// narrow keeps the first cells of each depth, so that five are among the hundred.
func narrow(cells []survey.Cell, by *spec.Cells) []survey.Cell {
	cells = slices.DeleteFunc(slices.Clone(cells), func(cell survey.Cell) bool {
		return cell.People < by.MinHumans || by.Depths != nil && !slices.Contains(by.Depths, cell.Depth())
	})
	taken := map[int]int{}
	return survey.Subsample(cells, slices.DeleteFunc(slices.Clone(cells), func(cell survey.Cell) bool {
		taken[cell.Depth()]++
		return by.PerDepth > 0 && taken[cell.Depth()] > by.PerDepth
	}))
}
