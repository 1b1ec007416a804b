package interview

import (
	"math"
	"testing"

	"example.com/canvass/spec/survey"
)

// drawsLike checks that each reply gives every respondent the answer that a plain one does.
func drawsLike(t *testing.T, q survey.Question, plain string, replies ...string) {
	t.Helper()
	cohort := asking(t, q, "verbalized")
	for _, reply := range replies {
		for respondent := 1; respondent <= 30; respondent++ {
			got, want := heard(cohort.Start(respondent), reply), heard(cohort.Start(respondent), plain)
			if got != want || (want == unreadable) != (plain == "") {
				t.Errorf("respondent %d: %q is read as %q, and %q as %q", respondent, reply, got, plain, want)
				break
			}
		}
	}
}

func TestFormsOfProbabilities(t *testing.T) {
	const object = `{"1": 0.25, "2": 0.75, "3": 0}`
	drawsLike(t, noYes, object,
		"<ans>"+object+"</ans>",
		"<ans>\n```json\n{\r\n  \"1\": 0.25,\r\n  \"2\": 0.75,\r\n}\n```\n</ans>",
		"Option 1: unlikely. Option 2: 100% me.\n```json\n"+object+"\n```\nNote: 3 = 0.",
		`<think>{"3": 1}</think>`+object, `<ans>{"3": 1}</ans> Or rather: <ans>`+object+`</ans>`,
		object+"\n<ans>2</ans>", object+" <ans></ans>", "<ans>"+object,
		`{"probabilities": `+object+`}`, `{"2":0.75,"1":0.25}`, `{1: .25, 2: .75}`, `{'1': '0.25', '2': '0.75'}`, `{“1”: 0.25, “2”: 0.75}`,
		`{"1": 2.5e-1, "2": 7.5E-1}`, `{"1": 25, "2": 75}`, `{"1": "25%", "2": "75 %", "3": 0}`,
		"{\n\"1\": 0.25, // No, as 3: 0.9 is out\n\"2\": 0.75 # Yes\n}",
		`{"No": 0.25, "Yes": 0.75, "It depends, really": 0.0}`, `{"1. No": 0.25, "2: Yes": 0.75}`,
		"<ans>1: 0.25, 2: 0.75</ans>", "1=0.25; 2=0.75", "- 1: 25%\n- 2: 75%", "* **1. No**: **0.25**\n* **2. Yes**: **0.75**",
		// Bad arithmetic.
		`{"1": 0.3, "2": 0.9}`, `{"1": 0.2, "2": 0.6, "3": 0}`, `{"1": 0.225, "2": 0.675}`,
	)
	drawsLike(t, aroundZero, `{"-2": 0.5, "2": 0.25, "99": 0.25}`,
		`{"−2": 0.5, "+2": 0.25, "Don't know": 0.25}`, "-2: 0.5\n2: 0.25\n99: 0.25", "- -2: 0.5\n- 2: 0.25\n- 99: 0.25")
}

func TestWhatIsNoDistribution(t *testing.T) {
	drawsLike(t, noYes, "",
		"2", "<ans>2</ans>", "{}", "[0.25, 0.75, 0]", `{"answer": 2}`, `{"answer": 2, "probability": 1}`, "I'd say 2: 1 in 3 people agree.",
		`{"1": 0, "2": 0, "3": 0}`, `{"2": 0.6}`, `{"2": "1%"}`, `{"1": 1, "2": 1}`, `{"1": 1, "2": 2, "3": 3}`, `{"1": 60, "2": "40%", "3": 0}`,
		`{"1": -0.25, "2": 1.25}`, `{"1": null, "2": 1}`, `{"1": NaN, "2": 1}`, `{"1": 1e999}`, `{"1": 1/4, "2": 0}`, `{"1": 0,25, "2": 1}`,
		`{"1": 0.5, "1": 0.5}`, `{"1": 0, "No": 1}`, `{"1": 0.05, "4": 0.95}`, `{"0": 0, "1": 0.25, "2": 0.75}`, `{"1. Yes": 1}`,
		`[{"1": 0.05}, {"2": 0.95}]`, `{"1": {"2": 1}, "2": {"1": 1}}`, `{"1": 0.95, "2": 0.0`, `<think>{"1": 1}`,
		`<ans>{"1": 1}</ans> No: <ans>{"7": 1}</ans>`,
	)
	drawsLike(t, aroundZero, "", `{"1-2": 0.5, "3": 0.5}`, `{"-3 to 1": 0.5, "2 to 3": 0.5}`, `{"1.2": 1}`, `{"under 2": 1}`)
}

func TestAnswersAreDrawnInProportion(t *testing.T) {
	const respondents = 3000
	for _, c := range []struct {
		q     survey.Question
		reply string
		want  map[string]float64
	}{
		{oneToTen, `{"1": 0.1, "10": 0.6, "5": 0, "99": 0.3}`, map[string]float64{"1": 0.1, "10": 0.6, dontKnow: 0.3}},
		{choice(survey.Nominal, "q", "A", "B", "C"), `{"A": 0.2, "C": 0.8}`, map[string]float64{"A": 0.2, "C": 0.8}},
		// The first place holds each choice equally often.
		{choice(survey.Nominal, "q", "A", "B"), `{"1": 0.9, "2": 0.1}`, map[string]float64{"A": 0.5, "B": 0.5}},
	} {
		cohort, shares := asking(t, c.q, "verbalized"), map[string]float64{}
		for r := range respondents {
			shares[heard(cohort.Start(r+1), c.reply)] += 1.0 / respondents
		}
		for answer, share := range shares {
			if want, possible := c.want[answer]; !possible || math.Abs(share-want) > 0.03 {
				t.Errorf("%s gives %q a share of %.3f, want %v", c.reply, answer, share, want)
			}
		}
	}
}
