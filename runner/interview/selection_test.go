package interview

import (
	"strings"
	"testing"

	"example.com/canvass/spec/survey"
)

func TestReadingASelection(t *testing.T) {
	design := townPoll(t, "default")
	q := choice(survey.Multiple, "q", "Bus", "Tram, or metro", "Park and ride", "Bike")
	q.Last = q.Choices // which keeps their numbers
	design.Questions = []survey.Question{q}
	iv := cohortOf(design).Start(1)
	for reply, want := range map[string]string{
		"<ans>1, 4</ans>": "Bus; Bike", "<ans>4,1,1</ans>": "Bus; Bike", "<ans>[1, 4]</ans>": "Bus; Bike", "<ans>1 4</ans>": "Bus; Bike",
		"1, 2 and 4.": "Bus; Tram, or metro; Bike", "<ans>Bike; bus</ans>": "Bus; Bike", "<ans>1. Bus\n4. Bike</ans>": "Bus; Bike",
		"<ans>Park and ride</ans>": "Park and ride", "<ans>2</ans>": "Tram, or metro", "<think>1, 2</think><ans>3</ans>": "Park and ride",
		"<ans>0</ans>": "None of these", "None.": "None of these", "<ans>None of these</ans>": "None of these",
		"": "", "<ans></ans>": "", "<ans>1, 5</ans>": "", "<ans>0, 1</ans>": "", "<ans>1-3</ans>": "", "<ans>1 or 2</ans>": "", "Not 1, 2": "",
		"<ans>1. Bike, 2</ans>": "", "<ans>1</ans>, or <ans>2, 3": "", "<ans>1,</ans>": "",
	} {
		got := ""
		if answer, ok := iv.Read(0, reply); ok {
			shown := strings.TrimSpace(string(iv.AppendAnswer(nil, iv.questions[0], answer)))
			got = shown[strings.LastIndex(shown, ": ")+2:]
		}
		if got != want {
			t.Errorf("%q is read as %q, want %q", reply, got, want)
		}
	}
}
