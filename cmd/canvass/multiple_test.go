package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/canvass/internal/mockchat"
)

var vehicles = []string{"Bus", "Tram, or metro", "Bike"}

// withSelectAll adds a question that people answer by the bits of their row, but for every tenth, who skips it.
// q1 is asked of those who tick Bike. Cells gives its columns for a person's ticks, which are nil for no answer.
func withSelectAll(t *testing.T, fields, header string, cells func(ticked []bool) string) *study {
	s := newStudy(t, 4)
	lines := strings.Split(strings.TrimSpace(s.read("people.csv")), "\n")
	lines[0] += "," + header
	for i := range lines[1:] {
		ticked := []bool{i&1 > 0, i&6 > 0, i&24 == 24}
		if i%10 == 9 {
			ticked = nil
		}
		if ticked == nil || !ticked[2] {
			lines[i+1] = lines[i+1][:2] + lines[i+1][3:]
		}
		lines[i+1] += "," + cells(ticked)
	}
	s.write("people.csv", strings.Join(lines, "\n")+"\n")
	s.write("multiple.cue", `surveys: poll: questions: q1: askIf: use: ["Bike"]
surveys: poll: questions: use: {kind: "multiple", text: "Which do you use?", choices: ["Bus", "Tram, or metro", "Bike"], last: ["Bike"], `+fields+`}`)
	return s
}

func inBoxes(yes func(choice int) string, no, none string) func([]bool) string {
	return func(ticked []bool) string {
		cells := slices.Repeat([]string{none}, 3)
		for i, tick := range ticked {
			cells[i] = map[bool]string{true: yes(i), false: no}[tick]
		}
		return strings.Join(cells, ",")
	}
}

func always(text string) func(int) string { return func(int) string { return text } }

func inAList(ticked []bool) string {
	var items []string
	for i, tick := range ticked {
		if tick {
			items = append(items, vehicles[i])
		}
	}
	if ticked != nil && items == nil {
		return `", "`
	}
	return `"` + strings.Join(items, ", ") + `"`
}

const threeColumns = `columns: ["a", "b", "c"]`

func TestEachWayToStoreASelectAllGivesTheSameResults(t *testing.T) {
	t.Parallel()
	plain := withSelectAll(t, threeColumns, "a,b,c", inBoxes(always("1"), "0", ""))
	const asPanel = `surveys: poll: panels: same: "people.csv"`
	plain.write("panel.cue", asPanel)
	plain.run()
	followUps := len(slices.DeleteFunc(plain.rows("people.csv"), func(row map[string]string) bool { return row["c"] != "1" }))
	near(t, "missing answers", plain.metric("main", "same", "main", "missing")["value"], fmt.Sprint(24/float64(240*4+followUps)), 0.000001)
	equal(t, "Bus", fmt.Sprintf("%.4f", plain.shareOf("human", "use=Bus", "Yes")), fmt.Sprintf("%.4f", 96.0/216))
	plain.pageSays(true, "to 5 questions", "select-all question counted once")
	for name, s := range map[string]*study{
		"words":                 withSelectAll(t, threeColumns+`, ticked: ["Yes"]`, "a,b,c", inBoxes(always("yes"), "No", "NA")),
		"a missing code for no": withSelectAll(t, threeColumns, "a,b,c", inBoxes(always("1"), "-1", "")),
		"and beside no":         withSelectAll(t, threeColumns, "a,b,c", inBoxes(always("1"), "2", "-1")),
		"labels":                withSelectAll(t, threeColumns, "a,b,c", inBoxes(func(i int) string { return `"` + vehicles[i] + `"` }, "0", "")),
		"a list":                withSelectAll(t, `separator: ","`, "use", inAList),
	} {
		s.write("missing.cue", "surveys: poll: missing: [-1]\n"+asPanel)
		s.run()
		equal(t, name, s.tables(), plain.tables())
	}
}

func TestASelectAllIsOneCall(t *testing.T) {
	t.Parallel()
	for _, s := range []*study{withSelectAll(t, threeColumns, "a,b,c", inBoxes(always("1"), "0", "")), withSelectAll(t, `separator: ","`, "use", inAList)} {
		server := s.withModel(func(r mockchat.Request) mockchat.Response {
			if !strings.Contains(r.Prompt, "Select all") {
				return bySeed(r)
			}
			bus := regexp.MustCompile(`(\d)\. Bus\n(?s:.*)3\. Bike\n`).FindStringSubmatch(r.Prompt)[1]
			return mockchat.Response{Text: []string{"<ans>0</ans>", "<ans>" + bus + ", 3</ans>", "<ans>" + bus + "</ans>", "All."}[r.Seed%4]}
		}, "")
		calls := s.run("--keep-going").Calls.New
		followUps := 0
		for _, r := range server.Requests() {
			if strings.Contains(r.Prompt, "Question: Item 1?") {
				followUps++
				equal(t, "the follow-up shows its reason", strings.Contains(r.Prompt, ": Bus; Bike\n"), true)
			}
		}
		equal(t, "calls", calls, 100*4+followUps)
		inRange(t, "follow-ups", followUps, 12, 40)
		inRange(t, "Bus", s.shareOf("m", "use=Bus", "Yes"), 0.5, 0.8)
		equal(t, "Tram", s.shareOf("m", "use=Tram, or metro", "Yes"), 0)

		s.canvass(0, "export", ".", "--out", "out")
		s.write("panel.cue", `surveys: poll: panels: {again: "out/main/poll-m.csv", fitted: "out/main/poll-copula.csv"}`)
		s.run("--offline")
		for _, metric := range []string{"rcg", "jsd", "missing"} {
			equal(t, "the model's export: "+metric, s.value("again", metric), s.value("m", metric))
			equal(t, "the copula's export: "+metric, s.value("fitted", metric), s.value("copula", metric))
		}
	}
}

func TestASelectAllThatIsDescribedWronglyIsRefused(t *testing.T) {
	t.Parallel()
	plain := inBoxes(always("1"), "0", "")
	for message, s := range map[string]*study{
		`no box of use is ticked.*"Yes"`:           withSelectAll(t, threeColumns, "a,b,c", inBoxes(always("Yes"), "", "")),
		`row 11, column a: 9 is not an answer`:     withSelectAll(t, threeColumns, "a,b,c", inBoxes(always("1"), "0", "9")),
		`row \d+, column use: "Bus, Tram.* is not`: withSelectAll(t, `separator: ";"`, "use", inAList),
		`multiple\.cue:2:.* 2 columns and 3`:       withSelectAll(t, `columns: ["a", "b"]`, "a,b,c", plain),
		`multiple\.cue:2:.* either columns`:        withSelectAll(t, "", "a,b,c", plain),
		`no column "c"`:                            withSelectAll(t, threeColumns, "a,b,d", plain),
	} {
		s.canvass(2, "plan", ".").says(message)
	}
}

func TestNonvotersWithTheirLogic(t *testing.T) {
	t.Parallel()
	s := copyStudy(t, shared(t, "studies/nonvoters"))
	s.write("full.cue", (&study{t: t, dir: shared(t, "studies/nonvoters-full")}).read("full.cue"))
	s.write("quick.cue", "settings: draws: 1")
	run := s.canvass(0, "run", "study.cue")
	equal(t, "people break the logic", strings.Contains(run.output(), "rules out"), false)
	s.canvass(0, "export", "study.cue", "--out", "out")
	for _, generator := range []string{"marginals", "copula", "lca"} {
		for _, row := range s.rows("out/main/nonvoters-" + generator + ".csv") {
			for question, applies := range map[string]bool{"Q22": row["Q20"] == "2", "Q31": row["Q30"] == "1", "Q32": row["Q30"] == "2", "Q29_7": row["Q26"] > "1", "Q19_3": true} {
				if row[question] != "" && !applies || row[question] == "" && applies && question != "Q22" {
					t.Fatalf("%s in cell %s answers %s with %q", generator, row["canvass_cell"], question, row[question])
				}
			}
		}
		inRange(t, "registered by "+generator, s.shareOf(generator, "Q20", "Yes"), 0.8, 0.99)
	}
}
