package interview

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"

	"example.com/canvass/spec"
	"example.com/canvass/spec/survey"
)

// A stored reply is found by its exact prompt. So if a test in this file fails, your change MAKES EVERY
// USER BUY THEIR REPLIES AGAIN. Undo it, rather than the golden file: new wording belongs in a new named
// prompt. The same holds for the tables in read_test.go and verbalized_test.go, since what is read from
// one reply is shown in later prompts.

func matchesGolden(t *testing.T, name, got string) {
	t.Helper()
	want, err := os.ReadFile("testdata/" + name + ".golden")
	if err != nil {
		t.Fatal(err)
	}
	// A checkout on Windows may have changed the line ends.
	wanted := strings.Split(strings.ReplaceAll(string(want), "\r\n", "\n")+"\n(the end)", "\n")
	for i, line := range strings.Split(got+"\n(the end)", "\n") {
		if line != wanted[i] {
			t.Fatalf("this change makes every user buy their replies again; testdata/%s.golden:%d:\n got %q\nwant %q", name, i+1, line, wanted[i])
		}
	}
}

// scripted gives each kind of reply that a history can show, and one that it cannot.
func scripted(iv *Interview, question string) string {
	number, ok := map[string]int{"happy": 7, "warmth": -1, "taxes": -2, "balance": 40, "trust": 2, "travel": 3}[question]
	switch {
	case !ok:
		return "I would rather not say."
	case iv.Elicitation == "verbalized":
		return fmt.Sprintf(`<ans>{"%d": 0.6, "1": 0.4}</ans>`, number)
	}
	return fmt.Sprintf("<ans>%d</ans>", number)
}

// transcript returns an interview's prompts from one turn on.
func transcript(title string, iv *Interview, from int) string {
	var text strings.Builder
	prompts, _ := conduct(iv, scripted)
	instruction, voice := iv.Style()
	for turn, q := range iv.Order()[from:] {
		fmt.Fprintf(&text, "======== %s; %s, %s; turn %d\n%s\n", title, instruction, voice, from+turn+1, prompts[iv.Questions[q].Name])
		if allowed := iv.Call(q).Allowed; allowed != nil {
			fmt.Fprintf(&text, "-------- allowed: %s\n", strings.Join(allowed, " "))
		}
	}
	return text.String()
}

func inStyles(title string, c Cohort, styles int) (text string) {
	for style := range styles {
		respondent := c.InStyle(style)
		text += transcript(fmt.Sprint(title, ", respondent ", respondent), c.Start(respondent), len(c.Questions)-1)
	}
	return text
}

func TestGoldenStyles(t *testing.T) {
	matchesGolden(t, "styles", inStyles("built in", cohortOf(townPoll(t, "default")), 9))
}

func TestGoldenNamedWording(t *testing.T) {
	matchesGolden(t, "wording", inStyles("french", cohortOf(townPoll(t, "french")), 3))
}

func TestGoldenInterview(t *testing.T) {
	matchesGolden(t, "interview", transcript("defaults", cohortOf(townPoll(t, "default")).Start(1), 0))
}

func TestGoldenSettings(t *testing.T) {
	var text string
	for _, c := range []struct {
		history     spec.History
		elicitation string
		style, from int
	}{{0, "constrained", 0, 0}, {spec.FullHistory, "tag", 2, 6}, {3, "verbalized", 2, 6}} {
		design := townPoll(t, "default")
		design.Title, design.Year, design.Country, design.History, design.Elicitation = "", nil, "", c.history, c.elicitation
		cohort := New(design).Cohort(1, survey.Cell{}, 1)
		respondent := cohort.InStyle(c.style)
		text += transcript(fmt.Sprint("history ", c.history, ", ", c.elicitation), cohort.Start(respondent), c.from)
		if c.elicitation == "tag" {
			text += inStyles("nobody in particular", cohort, 3)
		}
	}
	matchesGolden(t, "settings", text)
}

// The hashes pin what the examples cannot: every random choice, over seeds, cells and replicates.
func TestGoldenHashes(t *testing.T) {
	var text strings.Builder
	for _, elicitation := range []string{"tag", "constrained", "verbalized"} {
		for _, history := range []spec.History{0, 1, 3, spec.FullHistory} {
			design := townPoll(t, "default")
			design.History, design.Elicitation = history, elicitation
			script, hash := New(design), sha256.New()
			for r := range 120 {
				iv := script.Cohort(int64(r%3-1), survey.Cell{Traits: youngRenters.Traits[:r%4]}, 1+r%5).Start(1 + 90*r)
				fmt.Fprintln(hash, transcript("", iv, 0), answersOf(iv))
			}
			fmt.Fprintf(&text, "%x history %d, %s\n", hash.Sum(nil), history, elicitation)
		}
	}
	matchesGolden(t, "hashes", text.String())
}
