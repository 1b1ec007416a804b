package jobs

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/results/summary"
	"example.com/canvass/runner/reading"
	"example.com/canvass/spec"
)

// replyCaveats says what an arm's replies show that its scores do not.
func (s *summarized) replyCaveats(i int) (notes []string) {
	arm, served := s.Arms[i], func(i int) []string { return slices.Sorted(maps.Keys(s.Usage[i].Served)) }
	control := slices.IndexFunc(s.Arms, func(other *summary.Arm) bool {
		return other.Survey == arm.Survey && other.Generator == arm.Generator && other.Name == spec.Main
	})
	if own := served(i); len(own) > 1 {
		notes = append(notes, fmt.Sprintf("its replies come from %d served models: %s", len(own), mistake.List(own, 4)))
	} else if len(own) == 1 && control >= 0 && arm.Varied["tier"] == "" && served(control) != nil && !slices.Equal(own, served(control)) {
		notes = append(notes, fmt.Sprintf("its replies come from the served model %q, and its control's from %s", own[0], mistake.List(served(control), 4)))
	}
	if failed := s.Usage[i].Outcomes[reading.Failed]; failed > 0 {
		notes = append(notes, fmt.Sprintf("--skip-failing gave up on %d of its answers, which count as unusable; to ask for them again, delete the files *.failed.zst among the replies", failed))
	}
	return notes
}

// noteUnasked tells of follow-ups that apply to some of a cell's people, and to none of a model's respondents.
func (arm *Arm) noteUnasked() {
	var questions []string
	cells := 0
	for _, cell := range arm.ByCell {
		open := arm.Survey.Data.LeftOpen(cell.Cell.Cell)
		for _, q := range open {
			questions = append(questions, arm.Survey.Questions[q].DeclaredName())
		}
		cells += min(len(open), 1)
	}
	if slices.Sort(questions); cells > 0 {
		arm.Unasked = fmt.Sprintf("not asked %s in %d of %d cells, which leave open what askIf tests",
			mistake.List(slices.Compact(questions), 4), cells, len(arm.ByCell))
		arm.addNote(arm.Unasked)
	}
}

func (arm *Arm) addNote(note string) {
	arm.design.Note = strings.TrimPrefix(arm.design.Note+"; "+note, "; ")
}
