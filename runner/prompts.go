package runner

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"example.com/canvass/plugins/sdk/wire"
	"example.com/canvass/runner/dataset"
	"example.com/canvass/runner/interview"
	"example.com/canvass/spec"
	"example.com/canvass/spec/survey"
)

// An Example is a prompt as it would be sent, but for its earlier answers, which are made up.
type Example struct {
	Survey      string   `json:"survey"`
	Arm         string   `json:"arm"`
	Cell        string   `json:"cell"`
	Respondent  int      `json:"respondent"`
	Question    string   `json:"question"`
	Turn        int      `json:"turn"` // its place in the interview, from 1
	Instruction string   `json:"instruction"`
	Voice       string   `json:"voice"`
	System      string   `json:"system,omitempty"`
	Prompt      string   `json:"prompt"`
	Allowed     []string `json:"allowed,omitempty"`
}

// MadeUpTwin stands for the cell in the example of a twin, whose person is made up.
const MadeUpTwin = "twin of a made-up person"

// Examples returns count prompts for each way in which the chosen experiments put a survey.
func Examples(ctx context.Context, options Options, count int) ([]Example, error) {
	r, err := open(options)
	if err != nil {
		return nil, err
	}
	defer r.close()
	var examples []Example
	type way struct {
		*interview.Design
		twins bool
	}
	var shown []way
	for _, e := range r.Study.Experiments {
		if !e.Chosen {
			continue
		}
		cells, err := r.Data.Cells(ctx, e, r.Pilot)
		if err != nil {
			return nil, err
		}
		surveys, _ := r.Data.Surveys(ctx, e.Surveys)
		// A study with no model yet shows what one would be sent.
		arms := append([]spec.Arm{{Model: &spec.Model{}, Name: spec.Main, Settings: r.Study.Settings}}, e.Arms...)
		for _, s := range surveys {
			for _, arm := range arms {
				if arm.Model == nil || len(cells[s.Name]) == 0 {
					continue
				}
				design, err := interview.NewDesign(r.Study, s.Survey, &arm)
				if err = cmp.Or(interview.CheckPersonas(s.Survey), err); err != nil {
					return nil, err
				}
				if own := (way{design, arm.Settings.MakesTwins()}); !slices.ContainsFunc(shown, func(other way) bool { return reflect.DeepEqual(other, own) }) {
					shown = append(shown, own)
					examples = append(examples, r.examples(interview.New(*design), s, &arm, cells[s.Name], count)...)
				}
			}
		}
	}
	return examples, nil
}

// examples start from the deepest cell, and go through the voices and instructions in turn.
func (r *runner) examples(script *interview.Script, s *dataset.Survey, arm *spec.Arm, cells []survey.Cell, count int) (examples []Example) {
	for i := range count {
		cell := cells[len(cells)-1-i*len(cells)/count/2]
		cohort, who := script.Cohort(r.Study.Seed, cell, arm.Settings.Replicate), cell.Name()
		respondent := cohort.InStyle(i)
		if arm.Settings.MakesTwins() {
			cohort, who, respondent = script.Twins(r.Study.Seed, interview.MadeUpPeople(s.Data, i+1), arm.Settings.Replicate), MadeUpTwin, i+1
		}
		iv := cohort.Example(respondent)
		// The first has no history, so it is exactly a prompt of the study.
		turn := min(i*4, len(iv.Order())-1)
		call := iv.Call(iv.Order()[turn])
		sent := wire.Request{System: call.System, Prompt: call.Prompt}
		sent.Prepend([]string{iv.Introduction, map[bool]string{true: interview.MadeUpProfile}[script.Profile]})
		instruction, voice := iv.Style()
		examples = append(examples, Example{s.Name, arm.Name, who, respondent, call.Question, turn + 1, instruction, voice, sent.System, sent.Prompt, call.Allowed})
	}
	return examples
}
