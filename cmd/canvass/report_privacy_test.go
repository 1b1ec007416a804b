package main

import (
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"
)

// smallGroupsStudy has 200 people, each with a twin who copies them. Those up to the given number are set
// apart: in an attribute's value, in a treatment's arm and as the only ones to get a follow-up. Person 0 has the given weight.
func smallGroupsStudy(t *testing.T, apart int, weight float64) *study {
	s, data := emptyStudy(t), "id,w,kind,arm,mood,size,extra\n"
	for i := range 200 {
		few, extra := 1, ""
		if i < apart {
			few, extra = 2, fmt.Sprint(1+i%2)
		}
		data += fmt.Sprintf("%d,%g,%d,%s,%d,%d,%s\n", i, map[bool]float64{true: weight, false: 1}[i == 0], few, []string{"", "usual", "odd"}[few], 1+i*7%9, i*i%50, extra)
	}
	s.write("people.csv", data)
	s.write("study.cue", `surveys: poll: {
	data: "people.csv", id: "id", weight: "w", panels: copy: "people.csv", minAnswers: 1
	attributes: kind: choices: ["common", "rare"]
	treatments: arm: {arms: ["usual", "odd"], shown: odd: "Something happened."}
	questions: mood: {kind: "rating", min: 1, max: 9, text: "How do you feel?"}
	questions: size: {kind: "rating", min: 0, max: 50}
	questions: extra: {kind: "nominal", choices: ["Quince", "Medlar"], askIf: kind: ["rare"]}
}
cells: depths: [0]
settings: draws: 2
estimates: byKind: {outcome: "mood", by: "kind"}
estimates: onKind: {outcome: "mood", on: ["kind"]}
`)
	return s
}

func TestNothingInThePageDescribesFewerThanTenPeople(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		people int
		weight float64
		shown  bool
	}{
		{10, 1, true},
		{9, 1, false},
		{14, 2, true},  // 15²/17 = 13.2 people
		{14, 6, false}, // 19²/49 = 7.4
	} {
		s := smallGroupsStudy(t, c.people, c.weight)
		s.run()
		everything := html.UnescapeString(packInPage.ReplaceAllString(s.read(reportPage), "")) + fmt.Sprint(s.packs())
		for _, text := range []string{"Medlar", "odd-usual", "kind=rare"} {
			equal(t, fmt.Sprintf("with %+v, the page holds %s", c, text), strings.Contains(everything, text), c.shown)
		}
		s.pageSays(!c.shown, "left out for describing fewer than 10 people")
		s.pageSays(true, "kind=common")
		for file, where := range map[string][]string{"answers.csv": {"answer", "Medlar"}, "effects.csv": {"question", "mood"}, "estimates.csv": {"estimate", "byKind", "term", "kind=rare"}} {
			row := s.row("results/main/"+file, append(where, "generator", "human")...)
			equal(t, file+" keeps its value", row["value"]+row["share"] != "", true)
		}
	}
}

func TestOneHeavyPersonHidesEveryShareDistanceAndRegion(t *testing.T) {
	t.Parallel()
	for weight, shown := range map[float64]bool{2: true, 500: false} {
		s := smallGroupsStudy(t, 100, weight)
		s.run()
		for _, part := range []string{`data-figure="distances`, `data-figure="map`, `data-figure="answers`, `data-table="least-covered`, `data-table="twins`, "an accuracy of"} {
			s.pageSays(shown, part)
		}
	}
}

func TestWhatIsSavedFromASurveyWithoutDataSaysSo(t *testing.T) {
	t.Parallel()
	s := unansweredStudy(t)
	s.write("note.cue", `models: m: note: "a stand-in"`)
	s.canvass(0, "run", ".").says(`^Not checked against people`, "m: a stand-in")
	s.pageSays(true, "</h1>\n"+`<p class="warning lead">Not checked against people`, "m: a stand-in")
	s.pageSays(false, `id="coverage"`, "Gower distances")
	files := s.packs()["main"]
	inRange(t, "files", len(files), 15, 99)
	for name, text := range files {
		equal(t, name+" is marked", regexp.MustCompile(`[Nn]ot checked against people`).MatchString(text), true)
	}
	for _, format := range []string{"csv", "md", "tex"} {
		for _, table := range []string{"answers-poll.", "effects-poll.", "estimate-far-poll."} {
			equal(t, table+format+" has its question's wording", strings.Contains(files[table+format], "How far?"), true)
		}
		equal(t, "each arm's wording", strings.Contains(files["effects-poll."+format], "Build the dam at once?"), true)
	}
	equal(t, "answers in the scale's order", regexp.MustCompile(`(?s)>Yes<.*>No<`).MatchString(files["answers-poll-vote.svg"]), true)
}

func TestFilesThatDescribeSmallGroupsAreNamedAndKeptOutOfGit(t *testing.T) {
	t.Parallel()
	s := smallGroupsStudy(t, 9, 1)
	s.canvass(0, "run", ".").says("see effects.csv, and keep that private")
	equal(t, "ignored", strings.HasSuffix(s.read("results/main/.gitignore"), "\nanswers.csv\neffects.csv\nestimates.csv\n"), true)
	equal(t, "named", strings.Contains(s.read("results/main/INDEX.txt"), "Do not share answers.csv, effects.csv and estimates.csv"), true)

	s.write("people.csv", smallGroupsStudy(t, 10, 1).read("people.csv"))
	s.run()
	equal(t, "a .gitignore with groups of 10", s.exists("results/main/.gitignore"), false)
	equal(t, "a warning with groups of 10", strings.Contains(s.read("results/main/INDEX.txt"), "Do not share"), false)
}
