package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/canvass/internal/mockchat"
)

// commuters is an export of the test questionnaire, with codes and a column for each box, or with labels and one list.
func commuters(labels bool) string {
	const first, last = `often,minutes_1,%s,view_1,view_2,fare,remarks`, `"{""ImportId"":""QID1""}","{""ImportId"":""QID3_0""}",%s,` +
		`"{""ImportId"":""QID4_5""}","{""ImportId"":""QID4_2""}","{""ImportId"":""QID5""}","{""ImportId"":""QID6_TEXT""}"`
	const box = `"{""ImportId"":""QID2"",""choiceId"": ""%d""}"`
	text := fmt.Sprintf(first+"\n"+first+"\n"+last+"\n", "use_1,use_2,use_3", "a,b,c", fmt.Sprintf(box+","+box+","+box, 1, 2, 3))
	if labels {
		text = fmt.Sprintf(first+"\n"+first+"\n"+last+"\n", "use", "a", `"{""ImportId"":""QID2""}"`)
	}
	for i := range 240 {
		pick := func(n int, codes, words string) string {
			options := strings.Split(map[bool]string{true: words, false: codes}[labels], "|")
			return options[n%len(options)]
		}
		use, tiring, views := i/4%5, "", ","
		if i%4 != 0 {
			tiring = fmt.Sprint(i % 101)
		}
		if i%4 != 0 && use == 0 || use == 1 || use == 2 {
			views = pick(i/7, "1|2|3", "Disagree|No preference|Agree") + "," + pick(i/11, "1|3", "Disagree|Agree")
		}
		text += fmt.Sprintf("%s,%s,%s,%s,%s,note %d\n", pick(i, "0|9|1|2", "Never|Rarely|Often|Always"), tiring,
			pick(use, "1,,|,1,|1,1,|,,1|,,", `Bus|Bike|"Bus,Bike"|Other|`), views, pick(i/3, "1|2", "Yes|No"), i)
	}
	return text
}

func TestAQuestionnaireWithEitherKindOfExport(t *testing.T) {
	t.Parallel()
	qsf, err := os.ReadFile("../../spec/qualtrics/testdata/commute.qsf")
	must(t, err)
	var tables []string
	for _, labels := range []bool{false, true} {
		s := emptyStudy(t)
		s.write("commute.qsf", string(qsf))
		s.write("commute.csv", commuters(labels))
		s.canvass(0, "init", ".", "--data", "commute.csv", "--questionnaire", "commute.qsf").says("6 questions", `as free text: "remarks"`, `model will not be: "fare"`)
		s.write("few.cue", "settings: respondents: 20")
		server := s.withModel(bySeed, "")
		equal(t, "people break the logic", strings.Contains(s.canvass(0, "run", ".").output(), "rules out"), false)
		prompts := ""
		for _, r := range server.Requests() {
			prompts += r.Prompt
		}
		equal(t, "the first question", strings.Contains(prompts, "How often do you commute?\n<i>\n1. Never\n2. Rarely\n3. Often\n4. Always\n"), true)
		for _, declared := range []string{`last: ["Other"]`, `"Disagree", "No preference", "Agree"`, `askIf: [{"often":["Rarely","Often","Always"]}]`} {
			equal(t, declared, strings.Contains(s.read("questions.cue"), declared), true)
		}
		s.pageSays(false, "<i>\n", "alert(1)")
		tables = append(tables, s.tables())
	}
	equal(t, "tables from labels", tables[1], tables[0])
}

func TestRealQuestionnaires(t *testing.T) {
	t.Parallel()
	from := func(name string) *study {
		s := emptyStudy(t)
		path, err := filepath.Abs(shared(t, "data/qualtrics/"+name))
		must(t, err)
		s.canvass(0, "init", ".", "--data", path+".csv", "--questionnaire", path+".qsf")
		s.write("quick.cue", "settings: draws: 1")
		equal(t, name+" breaks its logic", strings.Contains(s.canvass(0, "run", ".").output(), "rules out"), false)
		return s
	}
	equal(t, "follow-ups of junk_fees", strings.Count(from("junk_fees").read("questions.cue"), "askIf:"), 28)

	hiring, twins := from("hiring_algorithms"), copyStudy(t, shared(t, "studies/twins"))
	twins.write("quick.cue", "settings: draws: 1")
	twins.canvass(0, "run", "study.cue")
	compared := 0
	for _, row := range twins.rows("results/main/answers.csv") {
		name := row["question"]
		var job, item int
		if _, err := fmt.Sscanf(name, "job%d_item%d", &job, &item); err == nil {
			name = fmt.Sprintf("Q%d_%d", 26+job, item)
		}
		if row["generator"] == "human" {
			equal(t, fmt.Sprint(row), hiring.shareOf("human", name, row["answer"]), twins.number(row["share"]))
			compared++
		}
	}
	equal(t, "answers compared", compared, 38+32*7)

	// From pandas: the mean of Q22_1 less that of Q27_1.
	effect := hiring.row("results/main/effects.csv", "generator", "human", "question", "Q27_1")
	equal(t, "the effect", effect["contrast"]+" "+effect["value"], "Hiring Team-Algorithmic Hiring -0.132456")
}

func TestAQuestionnaireAloneGoesFromInitToExport(t *testing.T) {
	t.Parallel()
	for name, file := range map[string]func(*testing.T) string{
		"commute":           func(*testing.T) string { return "../../spec/qualtrics/testdata/commute.qsf" },
		"hiring_algorithms": func(t *testing.T) string { return shared(t, "data/qualtrics/hiring_algorithms.qsf") },
	} {
		t.Run(name, func(t *testing.T) {
			s := emptyStudy(t)
			path, err := filepath.Abs(file(t))
			must(t, err)
			s.canvass(2, "init", ".", "--questionnaire", path, "--where", "a=b").says("need the file of human answers")
			s.canvass(0, "init", ".", "--questionnaire", path).says("CHECK: it is a placeholder, and not any real population", "without a mark can be wrong too, so read the draft before you use or share it", "Next: add a model in models.cue")
			s.edit("models.cue", "// settings:", "settings:")
			s.write("few.cue", s.read("models.cue"))
			s.withModel(choosingTheFirstTwo, "")
			s.run()
			s.canvass(0, "export", ".", "--out", "out")
			rows, arms := s.rows("out/main/"+name+"-m.csv"), map[string]bool{}
			for _, row := range rows {
				arms[row["condition"]] = true
				equal(t, "an age", row["age"] != "", true)
				if name == "commute" {
					equal(t, "fare is asked in the first arm alone", row["fare"] != "", row["condition"] == "arm 1")
				} else {
					equal(t, "the last job is rated", row["Q30_8"] != "", true)
				}
			}
			equal(t, "people", len(rows), 20)
			equal(t, "arms", len(arms), 2)
		})
	}
}

func choosingTheFirstTwo(r mockchat.Request) mockchat.Response { return tagged(1 + r.Seed%2) }

func TestRealQuestionnairesAloneCanBePlanned(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"idea_generation", "junk_fees"} {
		s := emptyStudy(t)
		path, err := filepath.Abs(shared(t, "data/qualtrics/"+name+".qsf"))
		must(t, err)
		s.canvass(0, "init", ".", "--questionnaire", path)
		s.edit("models.cue", "// models:", "models:")
		s.canvass(0, "plan", ".").says(`[1-9][\d,]+ calls to buy`)
	}
}
