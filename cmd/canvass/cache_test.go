package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/canvass/internal/mockchat"
)

// Every input of a reply's key is tested both ways.
func TestWhatBuysAReply(t *testing.T) {
	t.Parallel()
	const all = 6 * 20
	replace := func(file, old, replacement string) func(*study) {
		return func(s *study) { s.edit(file, old, replacement) }
	}
	add := func(text string) func(*study) { return func(s *study) { s.write("more.cue", text) } }
	original := newStudy(t, 6)
	original.write("size.cue", "settings: respondents: 20")
	original.withModel(bySeed, `temperature: 1, params: {a: 1, b: 2}`)
	equal(t, "first calls", original.run().Calls.New, all)

	for _, test := range []struct {
		edit     string
		apply    func(*study)
		newCalls int
		rescored bool   // generate or score jobs run again, though nothing is bought
		plan     string // what the plan gives as the reason
	}{
		{edit: "nothing", apply: func(*study) {}},
		{edit: "a comment", apply: replace("study.cue", "A made-up", "An invented")},
		{edit: "the order of fields", apply: replace("models.cue", "temperature: 1, params: {a: 1, b: 2}", "params: {b: 2, a: 1.0}, temperature: 1.0")},
		{edit: "the order of questions", apply: func(s *study) { s.write("questions.cue", reversed(s.read("questions.cue"), 0)) }},
		{edit: "the order of people", apply: func(s *study) { s.write("people.csv", reversed(s.read("people.csv"), 1)) }, plan: "the data file changed"},
		{edit: "the model's name", apply: replace("models.cue", "models: m:", "models: renamed:")},
		{edit: "the survey's name", apply: func(s *study) { s.edit("study.cue", "poll", "ballot"); s.edit("questions.cue", "poll", "ballot") }},
		{edit: "a default written out", apply: add("models: m: maxTokens: 4096\nsettings: history: 3\nseed: 1")},
		{edit: "price and access", apply: add("models: m: {price: {input: 1, output: 2}, access: concurrency: 2}")},
		{edit: "delete the cache", apply: func(s *study) { s.remove(".cache") }, rescored: true},
		{edit: "rebuild", apply: rebuild, rescored: true, plan: "rebuilt"},
		{edit: "a human answer", apply: replace("people.csv", "\nA,1,1,", "\nA,2,1,"), rescored: true, plan: "human answers changed"},
		{edit: "fewer respondents", apply: replace("size.cue", "20", "10"), rescored: true, plan: "respondents: 20 -> 10"},

		{edit: "more respondents", apply: replace("size.cue", "20", "30"), newCalls: 6 * 10, plan: "respondents: 20 -> 30"},
		{edit: "temperature", apply: replace("models.cue", "temperature: 1", "temperature: 0.5"), newCalls: all, plan: "temperature: 1 -> 0.5"},
		{edit: "topP", apply: add("models: m: topP: 0.9"), newCalls: all, plan: "topP: unset -> 0.9"},
		{edit: "topK", apply: add("models: m: topK: 0"), newCalls: all, plan: "topK: unset -> 0"},
		{edit: "reasoning", apply: add(`models: m: reasoning: "low"`), newCalls: all, plan: `reasoning: unset -> "low"`},
		{edit: "maxTokens", apply: add("models: m: maxTokens: 50"), newCalls: all, plan: "maxTokens: 4096 -> 50"},
		{edit: "params", apply: replace("models.cue", "b: 2", "b: 3"), newCalls: all, plan: "params.b: 2 -> 3"},
		{edit: "revision", apply: add(`models: m: revision: "q4"`), newCalls: all, plan: "revision"},
		{edit: "model", apply: replace("models.cue", `"mock"`, `"other"`), newCalls: all, plan: `model: "mock" -> "other"`},
		{edit: "seed", apply: add("seed: 2"), newCalls: all, plan: "seed: 1 -> 2"},
		{edit: "replicate", apply: add("settings: replicate: 2"), newCalls: all, plan: "replicate: 1 -> 2"},
		{edit: "year", apply: add("surveys: poll: year: 2020"), newCalls: all, plan: "year: unset -> 2020"},
	} {
		t.Run(test.edit, func(t *testing.T) {
			t.Parallel()
			// Each case also moves the folder and changes the port.
			s := emptyStudy(t)
			must(t, os.CopyFS(s.dir, os.DirFS(original.dir)))
			server := s.withModel(bySeed, `temperature: 1, params: {a: 1, b: 2}`)
			test.apply(s)
			s.canvass(0, "plan", ".").says(test.plan)
			equal(t, "planned calls", s.plan().Calls.New, test.newCalls)
			got := s.run()
			equal(t, "reported calls", got.Calls.New, test.newCalls)
			equal(t, "calls at the server", server.Calls(), test.newCalls)
			equal(t, "jobs ran", got.Stages["generate"].Run+got.Stages["score"].Run > 0, test.rescored || test.newCalls > 0)
			if again := s.run(); again.Stages["generate"].Run+again.Stages["score"].Run+again.Calls.New > 0 {
				t.Errorf("a second run did %+v", again)
			}
			if test.plan == "" && !strings.Contains(test.edit, "name") {
				equal(t, "tables", s.tables(), original.tables())
			}
		})
	}
}

// reversed turns the lines of a text around, but for the first few.
func reversed(text string, keep int) string {
	lines := slices.Collect(strings.Lines(text))
	slices.Reverse(lines[keep:])
	return strings.Join(lines, "")
}

// rebuild gives the study an executable with other bytes.
func rebuild(s *study) {
	path, err := exec.LookPath("canvass")
	must(s.t, err)
	program, err := os.ReadFile(path)
	must(s.t, err)
	s.program = filepath.Join(s.t.TempDir(), filepath.Base(path))
	writeProgram(s.t, s.program, append(program, 0))
}

func TestMoreRespondentsBuyOnlyTheNewOnes(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 4)
	server := s.withModel(bySeed, "")
	s.run()
	s.write("size.cue", "settings: respondents: 200")
	equal(t, "calls", s.run().Calls, struct{ New, Reused int }{400, 400})
	equal(t, "calls at the server", server.Calls(), 800)
}

func TestRewordingBuysOnlyThePromptsThatChange(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 100)
	s.write("size.cue", "settings: respondents: 40")
	server := s.withModel(choosing("Green"), "")
	equal(t, "first calls", s.run().Calls.New, 4000)
	s.edit("questions.cue", "Item 50?", "Item fifty?")
	s.canvass(0, "plan", ".").says(`questions\.q50\.text: "Item 50\?" -> "Item fifty\?"`)
	if calls := s.run().Calls.New; calls < 40 || calls >= 4000*6/100 {
		t.Errorf("bought %d of 4000 again, want 1%% to 6%%", calls)
	}
	for _, request := range server.Requests()[4000:] {
		equal(t, "a new prompt shows the question", strings.Contains(request.Prompt, "Item fifty?"), true)
	}
}

// runWithOtherReplies runs two copies of one study, whose models answer differently.
func runWithOtherReplies(t *testing.T) (ours, theirs *study) {
	ours, theirs = newStudy(t, 6), newStudy(t, 6)
	ours.withModel(bySeed, "")
	theirs.withModel(func(mockchat.Request) mockchat.Response { return tagged(1) }, "")
	ours.run()
	theirs.run()
	return ours, theirs
}

func TestSwappingRepliesUnderAWarmCache(t *testing.T) {
	t.Parallel()
	ours, theirs := runWithOtherReplies(t)
	if ours.tables() == theirs.tables() {
		t.Fatal("the two mocks score the same")
	}
	ours.remove("replies")
	ours.canvass(3, "run", ".", "--offline").says("600 calls")
	equal(t, "a table without its replies", ours.exists("results/main/summary.csv"), false)

	must(t, os.CopyFS(ours.path("replies"), os.DirFS(theirs.path("replies"))))
	ours.canvass(0, "plan", ".").says("replies/ changed")
	ours.run("--offline")
	equal(t, "tables", ours.tables(), theirs.tables())
}

func TestResultsDoNotDependOnCores(t *testing.T) {
	t.Parallel()
	var first string
	for _, cores := range []string{"1", "8"} {
		s := newStudy(t, 12)
		s.env = []string{"GOMAXPROCS=" + cores}
		s.edit("study.cue", "depths: [0]", "depths: [0, 1]")
		s.write("all.cue", `ablations: all: vary: {masking: [true], calibration: [true], fit: ["holdOut"]}`)
		s.withModel(bySeed, "")
		for _, cache := range []string{"cold", "warm", "cold again"} {
			if s.remove("results"); cache == "cold again" {
				s.remove(".cache")
			}
			s.run()
			got := s.tables() + s.read("results/all/manifest.json")
			if first == "" {
				first = got
			}
			equal(t, cores+" cores, "+cache, got, first)
		}
	}
}

func TestADamagedCacheIsRecomputed(t *testing.T) {
	t.Parallel()
	for _, suffix := range []string{".pack", ".index"} {
		s := newStudy(t, 6)
		server := s.withModel(bySeed, "")
		s.run()
		want := s.tables()
		for _, name := range s.files(".cache", suffix) {
			data := []byte(s.read(name))
			for i := 40; i < len(data); i += 150 {
				data[i] ^= 1
			}
			s.write(name, string(data[:len(data)-3]))
		}
		s.remove("results")
		s.run()
		equal(t, "tables", s.tables(), want)
		equal(t, "calls", server.Calls(), 600)
	}
}
