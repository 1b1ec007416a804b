package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/canvass/internal/mockchat"
)

type drafted struct {
	ID, Weight            string
	Attributes, Questions []string
	LeftOut               []struct {
		Reason  string
		Columns []string
	}
}

// draft runs init into the study's own folder.
func (s *study) draft(flags ...string) (d drafted) {
	s.t.Helper()
	must(s.t, json.Unmarshal(s.canvass(0, append([]string{"init", ".", "--json"}, flags...)...).stdout.Bytes(), &d))
	return d
}

func (d drafted) reason(column string) string {
	for _, out := range d.LeftOut {
		if slices.Contains(out.Columns, column) {
			return out.Reason
		}
	}
	return "kept"
}

func untidySurvey() string {
	text := "My survey, exported today\n\nRespId;final_weight;StartDate;Age;Sex;country;likes;party;scale;for;follow \"up\";comment;=sum\n"
	for i := range 300 {
		follow := ""
		if i%3 == 0 {
			follow = strconv.Itoa(1 + i%2)
		}
		text += fmt.Sprintf("%d;0,%d;2024-05-%02d;%d;%s;%s;%s;%s;%d;%d;%s;remark %d;%s\n", 1000+i, 10+i, 1+i%28, 18+i%70,
			[]string{"Male", "Female", "female "}[i%3], []string{"US", "US", "DE"}[i/100],
			[]string{"Agree", "Strongly disagree", "Strongly agree", "Disagree", "Don't know"}[i%5], []string{"Left", "Right"}[i/7%2],
			[]int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 99, -1}[i%13], 1+i/3%4, follow, i, []string{"=1+1", `\(x)`, "+"}[i/5%3])
	}
	return text
}

func TestInitDraftsAStudyThatRuns(t *testing.T) {
	t.Parallel()
	s := emptyStudy(t)
	s.write("my data.csv", untidySurvey())
	d := s.draft("--data", "my data.csv", "--where", "country=US")
	equal(t, "attributes", strings.Join(d.Attributes, " "), "age gender party")
	equal(t, "questions", strings.Join(d.Questions, " "), `likes scale for follow "up" =sum`)
	equal(t, "the id and the weight", d.ID+" "+d.Weight, "RespId final_weight")
	for column, reason := range map[string]string{"StartDate": "date", "comment": "free text", "country": "the same"} {
		equal(t, column+" is left out as "+reason, strings.Contains(d.reason(column), reason), true)
		equal(t, column+" is listed", strings.Contains(s.read("questions.cue"), "//   "+column), true)
	}
	for _, want := range []string{
		`choices: ["Strongly disagree", "Disagree", "Agree", "Strongly agree"]`, `missing: ["Don't know"]`,
		"min: 0, max: 10", "missing: [-1, 99]", "CHECK: some questions have codes and no choices", "Note: only 33% answered",
	} {
		equal(t, "the draft holds "+want, strings.Contains(s.read("questions.cue"), want), true)
	}
	s.run()
	// Of the 200 in the US, four have only two valid answers.
	equal(t, "people", s.row("results/main/cells.csv", "generator", "lca", "cell", "all")["people"], "196")

	// The commented model and ablation are sound, and no model is asked a question without words.
	s.edit("models.cue", "// models:", "models:")
	s.edit("models.cue", "// ablations:", "ablations:")
	s.canvass(2, "plan", ".").says("cannot be asked a question that lacks its text")
	s.canvass(2, "init", ".", "--data", "my data.csv").says("already holds a study")
}

func TestInitKeepsAnswersThatLookMissing(t *testing.T) {
	t.Parallel()
	s, text := emptyStudy(t), "ticked,pays\n"
	for i := range 40 {
		text += []string{"-1,", "1,"}[i%2] + []string{"1. Not applicable or never", "2. Seldom", "3. Always", "4. Refused a bill"}[i/2%4] + "\n"
	}
	s.write("data.csv", text)
	s.draft("--data", "data.csv")
	for _, want := range []string{"codes: [-1, 1]", "-1 is a box not ticked", `["Not applicable or never", "Seldom", "Always"]`, "that 4 (Refused a bill) means no answer"} {
		equal(t, "the draft holds "+want, strings.Contains(s.read("questions.cue"), want), true)
	}
}

func TestInitListsTheWorstDoubtsFirst(t *testing.T) {
	t.Parallel()
	s := emptyStudy(t)
	s.write("data.csv", untidySurvey())
	s.canvass(0, "init", ".", "--data", "data.csv").says("id: RespId", "weight: final_weight", `(?s)mean no answer: "scale".*only some were asked`)
}

func TestInitFlagsPickColumns(t *testing.T) {
	t.Parallel()
	s := emptyStudy(t)
	s.write("data.csv", untidySurvey())
	s.canvass(2, "init", ".", "--data", "data.csv", "--questions", "lieks").says(`no column is "lieks"; did you mean "likes"`)
	s.canvass(2, "init", ".", "--data", "data.csv", "--where", "country=FR").says(`no row has "FR" in column country`)
	s.canvass(2, "init", ".", "--data", "absent.csv").says("no file absent.csv")
	d := s.draft("--data", "data.csv", "--attributes", "country", "--questions", "likes..scale,fo?")
	equal(t, "attributes", strings.Join(d.Attributes, " "), "country")
	equal(t, "questions", strings.Join(d.Questions, " "), "likes party scale for")
	s.run()
}

func TestInitThenRunOnRealFiles(t *testing.T) {
	t.Parallel()
	shared, _ := filepath.Abs(shared(t, "."))
	for name, test := range map[string]struct {
		data, panel           string
		attributes, questions int // at least
	}{
		"cfpb":      {"data/cfpb/NFWBS_PUF_2016_data.dta", "", 8, 150},
		"nonvoters": {"studies/nonvoters/nonvoters.csv", "", 5, 77},
		"qualtrics": {"data/formats/qualtrics/response.csv", "", 0, 25},
		"twins":     {"studies/twins/humans.csv", "studies/twins/llm.csv", 10, 40},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, flags := emptyStudy(t), []string{"--data", filepath.Join(shared, test.data)}
			if test.panel != "" {
				flags = append(flags, "--panel", filepath.Join(shared, test.panel))
			}
			d := s.draft(flags...)
			if len(d.Attributes) < test.attributes || len(d.Questions) < test.questions {
				t.Errorf("drafted %d attributes and %d questions", len(d.Attributes), len(d.Questions))
			}
			equal(t, "the id and the weight", d.ID+" "+d.Weight, map[string]string{
				"cfpb": "PUF_ID finalwt", "nonvoters": "RespId weight", "qualtrics": "TWIN_ID ", "twins": "TWIN_ID ",
			}[name])
			if name == "cfpb" {
				for _, column := range []string{"FWBscore", "KHscore", "FK1correct", "ON2correct", "SHOCKS_12", "fpl"} {
					equal(t, column, d.reason(column), "computed from other data")
				}
			}
			s.run("--cells", "4")
			near(t, "the reference's RCG", s.metric("_pilot/main", "human", "main", "rcg")["value"], "1", 0.04)
			near(t, "the marginals' RCG", s.metric("_pilot/main", "marginals", "main", "rcg")["value"], "1.2", 0.17)
			if test.panel != "" {
				near(t, "the twins' OSR", s.metric("_pilot/main", "llm", "main", "osr")["value"], "0.76", 0.06)
			}
		})
	}
}

func TestAnExportScoresTheSameAsAPanel(t *testing.T) {
	t.Parallel()
	for _, format := range []string{"csv", "parquet"} {
		s := newStudy(t, 6)
		// One column holds words that a spreadsheet would run, and one has codes of its own.
		s.edit("study.cue", "depths: [0]", "depths: [0, 1]")
		s.edit("study.cue", `["A", "B"]`, `["=A", "@B"]`)
		s.write("people.csv", strings.NewReplacer("\nA,1", "\n=A,10", "\nB,1", "\n@B,10", "\nA", "\n=A", "\nB", "\n@B").Replace(s.read("people.csv")))
		s.write("codes.cue", "surveys: poll: questions: q1: codes: [10, 2, 3]")
		server := s.withModel(func(r mockchat.Request) mockchat.Response { return tagged(1 + r.Seed%4) }, "")
		s.canvass(3, "export", ".", "--out", "out", "--format", format).says("replies are missing")
		equal(t, "calls", server.Calls(), 0)

		s.run()
		s.write("out/main/poll-old."+format, "")
		s.canvass(0, "export", ".", "--out", "out", "--format", format).says("poll-m."+format+": 300 respondents", `out of date: \S*poll-old`)
		s.write("panel.cue", fmt.Sprintf(`surveys: poll: panels: {m2: "out/main/poll-m.%s", lca2: "out/main/poll-lca.%[1]s"}`, format))
		s.run()
		for _, row := range s.rows("results/main/cells.csv") {
			if original, ok := strings.CutSuffix(row["generator"], "2"); ok {
				want := s.row("results/main/cells.csv", "generator", original, "cell", row["cell"])
				want["generator"] = row["generator"]
				equal(t, format+" panel", fmt.Sprint(row), fmt.Sprint(want))
			}
		}
		equal(t, "the panel's cells", s.metric("main", "m2", "main", "rcg")["cells"], "3")
		if format == "csv" {
			row := s.row("out/main/poll-lca.csv", "canvass_cell", "group==A", "canvass_respondent", "1")
			equal(t, "a label that starts like a formula", row["group"], "'=A")
			equal(t, "the survey's own codes", slices.Contains([]string{"10", "2", "3"}, row["q1"]), true)
		}
	}
}
