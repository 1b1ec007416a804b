package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"example.com/canvass/internal/mockchat"
)

// withFollowUps has q2 asked after Red to q1, q5 after High to q2 or Blue to q4, and q6 of group A. The people obey.
func withFollowUps(t *testing.T) *study {
	s := newStudy(t, 9)
	s.write("logic.cue", `surveys: poll: questions: {
	q2: askIf: q1: ["Red"]
	q5: askIf: [{q2: ["High"]}, {q4: ["Blue"]}]
	q6: askIf: group: ["A"]
}`)
	people := s.rows("people.csv")
	s.rewrite("people.csv", "people.csv", func(row int, column, value string) string {
		if !applies(people[row-1], column) {
			people[row-1][column], value = "", ""
		}
		return value
	})
	s.edit("study.cue", "depths: [0]", "depths: [0, 1]")
	return s
}

func applies(row map[string]string, question string) bool {
	holds, conditional := map[string]bool{"q2": row["q1"] == "1", "q5": row["q2"] == "3" || row["q4"] == "3", "q6": row["group"] == "A"}[question]
	return holds || !conditional
}

func lastQuestion(r mockchat.Request) string {
	asked := regexp.MustCompile(`Item (\d)`).FindAllStringSubmatch(r.Prompt, -1)
	return "q" + asked[len(asked)-1][1]
}

func TestNoGeneratorBreaksSkipLogic(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"settings: history: 0", "settings: history: 3", `settings: history: "full"`, `models: m: access: service: "batch"`} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			s := withFollowUps(t)
			s.write("mode.cue", mode+"\nsettings: respondents: 30")
			server := s.withModel(bySeed, "")
			equal(t, "calls planned", s.plan().Calls.New, 3*30*9)
			bought := s.run().Calls
			s.canvass(0, "export", ".", "--out", "out")
			answers := 0
			for _, generator := range []string{"m", "marginals", "copula", "lca"} {
				red := 0
				for _, row := range s.rows("out/main/poll-" + generator + ".csv") {
					for q := 1; q <= 9; q++ {
						name := fmt.Sprint("q", q)
						equal(t, fmt.Sprint(generator, " answers ", name, " in ", row), row[name] != "", applies(row, name))
						answers += map[bool]int{true: 1}[generator == "m" && row[name] != ""]
					}
					red += map[bool]int{true: 1}[row["q1"] == "1"]
				}
				// Fitted to those who answered everything, a baseline would give only Red.
				inRange(t, "Red by "+generator, red, 15, 50)
				equal(t, "missing of "+generator, s.value(generator, "missing"), 0)
			}
			equal(t, "calls", bought, struct{ New, Reused int }{answers, 0})
			for _, r := range server.Requests() {
				if lastQuestion(r) == "q2" && !regexp.MustCompile(`Item 1\?\n.*: Red\n`).MatchString(r.Prompt) {
					t.Errorf("a follow-up does not show the answer that led to it:\n%s", r.Prompt)
				}
			}
			equal(t, "calls of a plan", s.plan().Calls, struct{ New, Reused int }{0, answers})
			s.remove(".cache")
			equal(t, "calls of a replay", s.run("--offline").Calls, struct{ New, Reused int }{0, answers})
		})
	}
}

func TestFollowUpsAreScoredWhereTheyApply(t *testing.T) {
	t.Parallel()
	s := withFollowUps(t)
	s.withModel(func(r mockchat.Request) mockchat.Response {
		return map[bool]mockchat.Response{true: {Text: "No idea."}, false: bySeed(r)}[lastQuestion(r) == "q1" && r.Seed%2 == 0]
	}, "")
	s.write("more.cue", `ablations: more: vary: {masking: [true], calibration: [true], fit: ["holdOut"]}
ablations: masking: vary: masking: [true]`)
	s.run("--keep-going")
	equal(t, "the people's missing answers", s.value("human", "missing"), 0)
	equal(t, "the model's are its unreadable ones", fmt.Sprintf("%.2f", s.value("m", "missing")), fmt.Sprintf("%.2f", s.value("m", "unreadable")))
	inRange(t, "the model's missing answers", s.value("m", "missing"), 0.05, 0.09)
	s.pageSays(true, "Skip logic applied to 3 questions")
	// The people have no true gaps to hand on.
	for _, generator := range []string{"marginals", "copula", "lca"} {
		equal(t, "what masking changes", s.metric("masking", generator, "masking=true", "rcg-main")["value"], "0.000000")
	}

	s.canvass(0, "export", ".", "--out", "out")
	s.write("panel.cue", `surveys: poll: panels: again: "out/main/poll-m.csv"`)
	s.run("--keep-going")
	equal(t, "an export as a panel", s.value("again", "rcg"), s.value("m", "rcg"))
}

func TestPeopleWhoBreakTheLogicAreNamed(t *testing.T) {
	t.Parallel()
	s := withFollowUps(t)
	s.run()
	tables := s.tables()
	s.rewrite("people.csv", "people.csv", func(row int, column, value string) string {
		return map[bool]string{true: "4", false: value}[column == "q6" && (row == 2 || row == 8)]
	})
	s.canvass(0, "run", ".").says(`people\.csv, answers to q6 that its askIf rules out are not used: 2; .* rows 3, 9`)
	equal(t, "tables", s.tables(), tables)
}

func TestAMistakeInAConditionHasItsLine(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 4)
	for logic, message := range map[string]string{
		`q1: askIf: q2: ["Low"], q2: askIf: q1: ["Red"]`: "goes in a circle: q1 needs q2 needs q1",
		`q1: askIf: q1: ["Red"]`:                         "goes in a circle",
		`q2: askIf: q1: ["Rde"]`:                         `wants "Rde", but q1 has only .*Red`,
		`q2: askIf: q3: [8]`:                             `wants "8"`,
		`q2: askIf: group: ["C"]`:                        `wants "C"`,
		`q2: askIf: grup: ["A"]`:                         "names grup, which is no question, attribute or treatment",
		`q2: askIf: q1: []`:                              "lists no answer to q1",
		`q2: askIf: {}`:                                  "is empty",
		`q2: askIf: q1: "Red"`:                           "",
		`q1: last: ["Pink"]`:                             `last names "Pink"`,
		`q2: last: ["Low"]`:                              "never shuffled",
	} {
		s.write("logic.cue", "surveys: poll: questions: {\n"+logic+"\n}")
		s.canvass(2, "plan", ".").says(`logic\.cue:2:\d+: .*` + message)
	}
}

func TestDeclaredOrderAndLastChoices(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 4)
	s.edit("questions.cue", "questions: q1:", "questions: z1:")
	s.write("order.cue", `surveys: poll: {order: "declared", questions: z1: {column: "q1", last: ["Red"]}}
settings: {history: "full", respondents: 20}`)
	server := s.withModel(choosing("Red"), "")
	s.run()
	firsts := map[string]bool{}
	for _, r := range server.Requests() {
		shown := strings.Join(regexp.MustCompile(`Item \d`).FindAllString(r.Prompt, -1), " ")
		equal(t, "the questions shown", shown, "Item 1 Item 2 Item 3 Item 4"[:len(shown)])
		if shown == "Item 1" {
			equal(t, "Red is last", strings.Contains(r.Prompt, "\n3. Red\n"), true)
			firsts[regexp.MustCompile(`1\. \w+`).FindString(r.Prompt)] = true
		}
	}
	equal(t, "choices that stand first", len(firsts), 2)
	equal(t, "Red", s.shareOf("m", "z1", "Red"), 1)
	s.pageSays(true, "in the questionnaire&#39;s order")
}

func TestAFollowUpThatACellLeavesOpenIsNamed(t *testing.T) {
	t.Parallel()
	s := withFollowUps(t)
	s.write("few.cue", "settings: respondents: 10")
	s.withModel(bySeed, "")
	s.canvass(0, "plan", ".").says(`a model is not asked "q6" in 1 of 3 cells`)
	s.run()
	s.pageSays(true, "in 1 of 3 cells, which leave open what askIf tests")
	s.edit("study.cue", "depths: [0, 1]", "depths: [1]")
	equal(t, "said where every cell settles it", strings.Contains(s.canvass(0, "run", ".").output(), "not asked"), false)
}
