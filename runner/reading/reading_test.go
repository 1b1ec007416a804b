package reading

import (
	"testing"

	"example.com/canvass/runner/internal/tinystudy"
	"example.com/canvass/runner/interview"
	"example.com/canvass/runner/ledger"
	"example.com/canvass/spec/survey"
)

func TestRead(t *testing.T) {
	study := tinystudy.Load(t, `models: m: model: "any"`)
	design, err := interview.NewDesign(study, study.Surveys[0], &study.Experiments[0].Arms[0])
	if err != nil {
		t.Fatal(err)
	}
	const mood = 1 // a rating from 1 to 3
	for _, test := range []struct {
		text, finish string
		answer       int
		outcome      Outcome
	}{
		{"<ans>3</ans>", ledger.Stop, 2, Answered},
		{"<think>3</think>1", ledger.Stop, 0, Answered},
		{"<ans>99</ans>", ledger.Stop, survey.Missing, DontKnow},
		{"<ans>4</ans>", ledger.Stop, survey.Missing, Unreadable},
		{"<ans>3</ans>", ledger.Length, survey.Missing, CutOff},
		{"<ans>3</ans>", ledger.Refusal, survey.Missing, Refused},
	} {
		iv := interview.New(*design).Cohort(1, survey.Cell{}, 1).Start(1)
		answer, outcome := Read(iv, mood, &ledger.Reply{Text: test.text, Finish: test.finish})
		if answer != test.answer || outcome != test.outcome || iv.Unanswered() != 2 {
			t.Errorf("%+v: got %d and %v, and the interview awaits %d replies", test, answer, outcome, iv.Unanswered())
		}
	}
}
