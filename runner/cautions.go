package runner

import (
	"fmt"
	"slices"
	"strings"

	"example.com/canvass/spec"
)

// serverNotes says each caution once, with the models that it holds for.
func (r *runner) serverNotes(plan *Plan) (notes []string) {
	var cautions []string
	models := map[string][]string{}
	for _, c := range plan.clients {
		seen := map[*spec.Model]bool{}
		for _, need := range c.Needs {
			if r.Cautions == nil || seen[need.Model] {
				continue
			}
			seen[need.Model] = true
			for _, caution := range r.Cautions(need.Model, need.Script.Sample().Choices != nil) {
				if models[caution] == nil {
					cautions = append(cautions, caution)
				}
				if !slices.Contains(models[caution], c.Name) {
					models[caution] = append(models[caution], c.Name)
				}
			}
		}
	}
	for _, caution := range cautions {
		notes = append(notes, fmt.Sprintf("For %s, %s", strings.Join(models[caution], ", "), caution))
	}
	return notes
}

// unaskedNotes says once for each survey which follow-ups its cells keep from the models that are about to be called.
func (r *runner) unaskedNotes(plan *Plan) (notes []string) {
	told := map[string]bool{}
	for i, e := range r.chosen {
		for _, arm := range e.Arms {
			if arm.Unasked != "" && plan.Experiments[i].Calls.New > 0 && !told[arm.Survey.Name] {
				told[arm.Survey.Name] = true
				notes = append(notes, fmt.Sprintf("In survey %s, a model is %s. Choose cells that settle it, or use twins.", arm.Survey.Name, arm.Unasked))
			}
		}
	}
	return notes
}
