package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/klauspost/compress/zstd"

	"example.com/canvass/internal/mockchat"
)

// A madeUpPerson tells a number from 0 to 100 (told), and answers the question near with almost the same.
type madeUpPerson struct {
	id, group, arm, story string
	told, near, far       int
}

func (p madeUpPerson) line() string {
	return fmt.Sprintf("%s,%s,%s,%s,%d,%d,%d,%d\n", p.id, p.group, p.arm, p.story, p.told, p.near, p.far, 1+p.far%2)
}

func madeUpPeople(count int) (people []madeUpPerson) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range count {
		p := madeUpPerson{id: fmt.Sprintf("ID%04dX", i), group: "AB"[i%2:][:1], arm: []string{"calm", "alarm"}[random.IntN(2)], story: fmt.Sprintf("Story-%04d-told.", i)}
		p.told, p.far = 20+random.IntN(61), 1000+random.IntN(500)
		p.near = p.told + int(math.Round(random.NormFloat64()*20))
		p.near = min(max(p.near+100, 0), 300)
		people = append(people, p)
	}
	return people
}

func (s *study) writePeople(name string, people []madeUpPerson) {
	text := "pid,group,news,story,told,near,far,vote\n"
	for _, p := range people {
		text += p.line()
	}
	s.write(name, text)
}

func twinStudy(t testing.TB, people []madeUpPerson) *study {
	s := emptyStudy(t)
	s.writePeople("people.csv", people)
	s.write("study.cue", `surveys: poll: {
	data: "people.csv", id: "pid", profile: "story", minAnswers: 1
	attributes: group: choices: ["A", "B"]
	treatments: news: {arms: ["calm", "alarm"], shown: {calm: "All is well in town.", alarm: "The river is rising."}}
	questions: told: {kind: "rating", min: 0, max: 100, text: "How warm?", given: true}
	questions: near: {kind: "rating", min: 0, max: 300, text: "How hot?"}
	questions: far: {kind: "rating", min: 1000, max: 1500, text: "How far?"}
	questions: vote: {kind: "nominal", choices: ["Yes", "No"], text: "Build the dam?", varies: news: alarm: text: "Build the dam at once?"}
}
cells: {depths: [0, 1], minHumans: 10}
settings: {persona: "person", draws: 3, humans: 10, respondents: 10}
`)
	return s
}

var (
	toldInPrompt  = regexp.MustCompile(`How warm\?.*\n.*: (\d+)\n`)
	storyInPrompt = regexp.MustCompile(`Story-(\d+)-told`)
)

// knowing answers near from what it is told, with noise of sd 10, and adds 40 to far in the arm alarm.
func knowing(r mockchat.Request) mockchat.Response {
	random, told := rand.New(rand.NewPCG(uint64(r.Seed), 5)), 50
	if found := toldInPrompt.FindStringSubmatch(r.Prompt); found != nil {
		told, _ = strconv.Atoi(found[1])
	}
	switch {
	case strings.Contains(r.Prompt, "Question: How hot?"):
		return tagged(100 + told + int(math.Round(10*random.NormFloat64())))
	case strings.Contains(r.Prompt, "Question: How far?"):
		return tagged(1100 + random.IntN(50) + 40*strings.Count(r.Prompt, "The river is rising."))
	}
	return tagged(1 + random.IntN(2))
}

// recording returns an answer that keeps its prompts, and a way to take them.
func recording(answer func(mockchat.Request) mockchat.Response) (func(mockchat.Request) mockchat.Response, func() []string) {
	var mu sync.Mutex
	var prompts []string
	return func(r mockchat.Request) mockchat.Response {
			mu.Lock()
			defer mu.Unlock()
			prompts = append(prompts, r.Prompt)
			return answer(r)
		}, func() (taken []string) {
			mu.Lock()
			defer mu.Unlock()
			taken, prompts = prompts, nil
			return taken
		}
}

// contents returns all that is in the files below a folder, unpacked.
func (s *study) contents(dir string) string {
	decoder, _ := zstd.NewReader(nil)
	defer decoder.Close()
	var all strings.Builder
	for _, name := range s.files(dir, "") {
		text := []byte(s.read(name))
		if strings.HasSuffix(name, ".zst") {
			var err error
			text, err = decoder.DecodeAll(text, nil)
			must(s.t, err)
		}
		all.Write(text)
	}
	return all.String()
}

func (s *study) holds(what string, row map[string]string, truth float64) {
	s.t.Helper()
	low, _ := strconv.ParseFloat(row["low"], 64)
	high, err := strconv.ParseFloat(row["high"], 64)
	if err != nil || truth < low || truth > high {
		s.t.Errorf("%s: %v does not hold %g", what, row, truth)
	}
}

func TestATwinIsToldOfItsOwnPersonAndNoMore(t *testing.T) {
	t.Parallel()
	people := madeUpPeople(40)
	s := twinStudy(t, people)
	answer, taken := recording(knowing)
	s.withModel(answer, "")
	s.write("cells.cue", `ablations: cell: vary: persona: ["cell"]`)
	s.canvass(0, "plan", ".").says(`columns told, group, news, story go to 127\.0\.0\.1 \(model m\)`)
	shown := s.canvass(0, "prompts", ".", "--count", "9")
	shown.says("twin of a made-up person", "profile stands here")
	equal(t, "a real profile in the examples", strings.Contains(shown.output(), "Story-"), false)

	s.canvass(0, "run", "study.cue").says("columns told, group, news, story go to")
	prompts, starts := taken(), map[int]string{}
	equal(t, "calls for three cells", len(prompts), 3*len(people))
	for _, prompt := range prompts {
		stories := storyInPrompt.FindAllStringSubmatch(prompt, -1)
		equal(t, "profiles in a prompt", len(stories), 1)
		number, _ := strconv.Atoi(stories[0][1])
		p := people[number]
		vignette := map[string]string{"calm": "All is well in town.", "alarm": "The river is rising."}[p.arm]
		start, rest, found := strings.Cut(prompt, vignette)
		equal(t, "its arm's text", found && strings.Count(prompt, "town.")+strings.Count(prompt, "rising.") == 1, true)
		equal(t, "its given answer", toldInPrompt.FindStringSubmatch(start)[1], strconv.Itoa(p.told))
		equal(t, "its attribute", regexp.MustCompile(`group( is |\?\nMe: )`+p.group).MatchString(start), true)
		equal(t, "an id", strings.Contains(prompt, "ID0"), false)
		equal(t, "a scored question in what it is told", strings.Contains(start, "How hot") || strings.Contains(start, "How far"), false)
		equal(t, "the wording of another arm", strings.Contains(rest, map[string]string{"calm": "dam at once?", "alarm": "dam?"}[p.arm]), false)
		if earlier, seen := starts[number]; seen {
			equal(t, "the start of its prompts", start, earlier)
		}
		starts[number] = start
	}

	s.run()
	for _, prompt := range taken() {
		equal(t, "a cell's prompt with one arm's text", strings.Count(prompt, "town.")+strings.Count(prompt, "rising."), 1)
	}
	for _, dir := range []string{"replies", "results"} {
		text := s.contents(dir)
		equal(t, dir+" is empty", len(text) < 1000, false)
		equal(t, "a person in "+dir, strings.Contains(text, "Story-") || strings.Contains(text, "ID00") || toldInPrompt.MatchString(text), false)
	}
	personal := s.contents("replies-personal")
	equal(t, "copies of a profile", strings.Count(personal, "Story-0007-told"), 1)
	equal(t, "an id among the twins' replies", strings.Contains(personal, "ID00"), false)
	equal(t, ".gitignore", s.read("replies-personal/.gitignore"), "*\n")
	equal(t, "the README", strings.Contains(s.read("replies-personal/README.md"), "Back this folder up"), true)
}

func TestOnlyNewOrChangedPeopleAreBought(t *testing.T) {
	t.Parallel()
	people := madeUpPeople(50)
	s := twinStudy(t, people[:40])
	s.withModel(knowing, "")
	buys := func(what string, twins int, flags ...string) {
		t.Helper()
		equal(t, what+", planned", s.plan(flags...).Calls.New, 3*twins)
		equal(t, what, s.run(flags...).Calls.New, 3*twins)
	}
	buys("a pilot", 10, "--cells", "1")
	s.write("twins.cue", "settings: twins: 25")
	buys("25, of whom the pilot has the first", 15)
	s.remove("twins.cue")
	s.write("fewer.cue", `ablations: fewer: vary: twins: [20]`+"\n"+`ablations: narrow: {cells: only: [{group: "A"}], vary: percentile: [0.5]}`)
	buys("all, which hold both ablations' twins", 15)
	before := s.tables()
	slices.Reverse(people[:40])
	s.writePeople("people.csv", people[:40])
	buys("shuffled rows", 0)
	equal(t, "results after shuffling", s.tables(), before)
	s.remove("fewer.cue")
	s.writePeople("people.csv", people)
	buys("ten more people", 10)
	people[3].told++
	people[4].story += " More."
	people[5].near++
	s.writePeople("people.csv", people)
	buys("a given answer, a profile and a scored answer", 2)
	s.edit("study.cue", "The river is rising.", "The river is high.")
	buys("one arm's text", len(slices.DeleteFunc(people, func(p madeUpPerson) bool { return p.arm == "calm" })))
}

func TestKnownNoiseAndAPlantedEffectAreFound(t *testing.T) {
	t.Parallel()
	s := twinStudy(t, madeUpPeople(600))
	s.withModel(knowing, "")
	s.edit("study.cue", "respondents: 10", "respondents: 200")
	s.write("cells.cue", `ablations: cell: {cells: depths: [0], vary: persona: ["cell"]}`)
	s.canvass(0, "run", ".").says(`^m does not beat a trivial guess`)
	// What is told has a variance of 310; the person adds 400 and the twin 100. The twin knows nothing of far.
	near := 310 / math.Sqrt((310+400)*(310+100))
	s.holds("the correlation", s.row("results/main/paired.csv", "generator", "m", "metric", "correlation"), math.Tanh(math.Atanh(near)/2))
	s.holds("that of another person", s.row("results/main/paired.csv", "generator", "shuffled", "metric", "correlation"), 0)
	s.holds("that of the regression", s.row("results/main/paired.csv", "generator", "predicted", "metric", "correlation"), math.Tanh(math.Atanh(math.Sqrt(310./710))/2))
	for _, arm := range []string{"main", "persona=cell"} {
		s.holds("the effect in "+arm, s.row("results/cell/effects.csv", "generator", "m", "arm", arm, "question", "far", "contrast", "alarm-calm"), 40)
	}
	s.holds("the people's effect", s.row("results/main/effects.csv", "generator", "human", "question", "far"), 0)
	s.row("results/main/effects.csv", "generator", "copula", "question", "vote=Yes")
	s.pageSays(true, "</h1>\n"+`<p class="warning lead">m does not beat a trivial guess`, `<p class="lead">m does not beat a trivial guess`)
}

func TestExportedTwinsAreAPanelWithTheSameScores(t *testing.T) {
	t.Parallel()
	people := madeUpPeople(70)
	s := twinStudy(t, people[:40])
	s.writePeople("others.csv", people[40:])
	s.withModel(knowing, "")
	s.edit("study.cue", `	questions: far:`, `	population: "others.csv", weight: "far", questions: _far:`)
	s.edit("study.cue", `_far: {kind: "rating", min: 1000, max: 1500, text: "How far?"}`, `{}`)
	s.run()
	s.canvass(0, "export", ".", "--out", "out").says("poll-m.csv: 70 respondents, each with a person")
	for _, p := range []madeUpPerson{people[0], people[69]} {
		row := s.row("out/main/poll-m.csv", "pid", p.id)
		equal(t, "a twin's row", fmt.Sprint(row["group"], row["news"], " ", row["told"], " ", row["far"]), fmt.Sprint(p.group, p.arm, " ", p.told, " ", p.far))
	}
	s.write("panel.cue", `surveys: poll: panels: p: "out/main/poll-m.csv"`)
	s.canvass(0, "run", ".").says("30 rows of the panel p have an id that no person has")
	for _, metric := range []string{"accuracy", "correlation", "accuracy-median"} {
		own, read := s.row("results/main/paired.csv", "generator", "m", "metric", metric), s.row("results/main/paired.csv", "generator", "p", "metric", metric)
		equal(t, metric, read["value"]+read["low"]+read["people"], own["value"]+own["low"]+"40")
	}
	equal(t, "RCG", s.metric("main", "p", "main", "rcg")["value"], s.metric("main", "m", "main", "rcg")["value"])
}

func TestMistakesAboutTwinsAndArms(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ file, old, edited, says string }{
		{"study.cue", `id: "pid", `, ``, `study.cue:1:\d+: twins need .* id: "COLUMN"`},
		{"study.cue", `profile: "story"`, `profile: "pid"`, `told the column pid, which holds the id`},
		{"study.cue", `given: true`, `given: true, column: "near"`, `column near, which holds the scored question near`},
		{"study.cue", `given: true`, `given: true, askIf: vote: ["Yes"]`, `told follows from an answer to vote.*make both given`},
		{"study.cue", `"calm", "alarm"]`, `"calm", "alarm", "panic"]`, `study.cue:4:\d+: nobody in people.csv is in the arm panic of news; correct`},
		{"study.cue", `"calm", "alarm"]`, `"calm", "alarm"], shares: [0.5, 0.4]`, `study.cue:4:\d+: these shares add up to 0.9, and must add up to 1`},
		{"study.cue", `news: alarm: text`, `news: alram: text`, `news has no arm "alram"; did you mean "alarm"`},
		{"study.cue", `alarm: text: "Build the dam at once?"`, `alarm: choices: ["Aye", "Nay", "Pass"]`, `may differ in words, and not in number`},
		{"study.cue", `alarm: text: "Build the dam at once?"`, `alarm: choices: ["No", "Yes"]`, `"No" is choice 2 of vote, but choice 1 in the arm alarm`},
		{"study.cue", `minAnswers: 1`, `minAnswers: 1, population: 50`, `the population is drawn, so group needs shares`},
		{"study.cue", `minAnswers: 1`, `minAnswers: 1, population: 50, attributes: group: shares: [0.5, 0.5]`, `told the columns "told", "story", which the population lacks`},
		{"study.cue", `minAnswers: 1`, `minAnswers: 1, population: "people.csv"`, `20 of its ids in column pid are also in the data`},
		{"study.cue", `minAnswers: 1`, `minAnswers: 1, panels: p: "strangers.csv"`, `strangers.csv: none of the 10 ids in column pid is a person's.*\n.*Write them as`},
		{"study.cue", `data: "people.csv", `, ``, `needs data: .* or else a population`},
		{"study.cue", `choices: ["A", "B"]`, `{choices: ["A", "B"], secondPerson: ["You are in A.", "You read that a storm has hit the coast, and that hundreds of families have lost their homes overnight."]}`,
			`study.cue:3:\d+: the sentence for "B" tells more.*\n.*declare treatments`},
	} {
		people := madeUpPeople(30)
		s := twinStudy(t, people[:20])
		s.writePeople("strangers.csv", people[20:])
		s.withModel(knowing, "")
		s.edit(c.file, c.old, c.edited)
		s.canvass(2, "plan", ".").says(c.says)
	}
}

func TestAGivenQuestionThatRepeatsAScoredOneIsNamedBeforeBuying(t *testing.T) {
	t.Parallel()
	people := madeUpPeople(40)
	s := twinStudy(t, people)
	s.withModel(knowing, "")
	equal(t, "a warning at a correlation of 0.66", strings.Contains(s.canvass(0, "plan", ".").output(), "repeats"), false)
	for i := range people {
		people[i].near = 300 - 2*people[i].told + i%3
	}
	s.writePeople("people.csv", people)
	s.canvass(0, "plan", ".").says("told repeats near")
	s.canvass(0, "run", ".").says("told repeats near")
}

func TestTwinsRepliesAreListedVerifiedAndMerged(t *testing.T) {
	t.Parallel()
	for _, service := range []string{"standard", "batch"} {
		theirs, mine := twinStudy(t, madeUpPeople(20)), twinStudy(t, madeUpPeople(20))
		answer, taken := recording(knowing)
		theirs.withModel(answer, fmt.Sprintf("access: service: %q", service))
		mine.write("models.cue", theirs.read("models.cue"))
		theirs.run()
		equal(t, "profiles sent by "+service, len(storyInPrompt.FindAllString(strings.Join(taken(), ""), -1)), 60)
		equal(t, "files among the public replies", len(theirs.files("replies", "")), 0)
		theirs.canvass(0, "replies", "list", ".").says(`twins +60 `)

		mine.canvass(0, "replies", "merge", ".", theirs.path("replies-personal")).says("replies-personal")
		equal(t, "calls after merging", mine.run("--offline").Calls.New, 0)
		equal(t, "results after merging", mine.tables(), theirs.tables())
		equal(t, "twins among the public replies", strings.Contains(mine.contents("replies"), "prompt"), false)

		for _, suffix := range []string{".txt.zst", ".jsonl.zst"} {
			damaged := mine.files("replies-personal", suffix)[0]
			mine.write(damaged, "torn")
			mine.canvass(1, "replies", "verify", ".").says(regexp.QuoteMeta(damaged) + " is damaged")
			mine.canvass(0, "replies", "merge", ".", theirs.dir)
			mine.canvass(0, "replies", "verify", ".")
		}
		must(t, os.CopyFS(mine.path("replies"), os.DirFS(theirs.path("replies-personal"))))
		mine.canvass(1, "plan", ".").says("must not be among replies that can be published")
	}
}

func TestASurveyThatNobodyHasAnswered(t *testing.T) {
	t.Parallel()
	for persona, rows := range map[string]int{"cell": 80, "attributes": 120} {
		s := twinStudy(t, nil)
		s.edit("study.cue", `data: "people.csv", id: "pid", profile: "story"`, `population: 120, attributes: group: shares: [0.25, 0.75]`)
		s.edit("study.cue", "cells: {depths: [0, 1], minHumans: 10}", `estimates: far: {outcome: "far", by: "news"}`)
		s.edit("study.cue", `"person", draws: 3, humans: 10, respondents: 10`, strconv.Quote(persona)+", respondents: 80")
		s.write("logic.cue", `surveys: poll: questions: near: askIf: news: ["alarm"]`)
		server := s.withModel(knowing, "")
		s.canvass(0, "run", ".").says("Not checked against people")
		s.holds("the effect", s.row("results/main/effects.csv", "question", "far", "note", "not checked against people"), 40)
		s.row("results/main/answers.csv", "question", "vote", "answer", "Yes", "note", "not checked against people")
		s.holds("the mean", s.row("results/main/estimates.csv", "term", "news=calm", "source", "generated", "note", "not checked against people"), 1124.5)
		s.pageSays(true, "Not checked against people", "Nobody had answered")
		s.canvass(0, "export", ".", "--out", "out").says("not checked against people")
		exported, inB, calls := s.rows("out/main/poll-m.csv"), 0, 0
		equal(t, "exported "+persona, len(exported), rows)
		for _, row := range exported {
			equal(t, "the mark", row["canvass_note"], "not checked against people")
			equal(t, "the follow-up is asked in its arm alone", row["near"] != "", row["news"] == "alarm")
			inB, calls = inB+strings.Count(row["group"], "2"), calls+2+min(len(row["near"]), 1)
		}
		equal(t, "calls", server.Calls(), calls)
		equal(t, "about three quarters in B", persona == "cell" || inB > 75 && inB < 105, true)
	}
}

func TestAnExportOfTwinsIsKeptOutOfGit(t *testing.T) {
	t.Parallel()
	s := twinStudy(t, madeUpPeople(20))
	s.withModel(knowing, "")
	s.run()
	s.write("out/main/.gitignore", "mine.txt")
	for range 2 {
		s.canvass(0, "export", ".", "--out", "out")
		equal(t, ".gitignore", s.read("out/main/.gitignore"), "mine.txt\n/poll-m.csv\n")
	}
}

func TestAPlanSaysThatProfilesGoAsWritten(t *testing.T) {
	t.Parallel()
	s := twinStudy(t, madeUpPeople(20))
	s.withModel(knowing, "")
	s.canvass(0, "plan", ".").says("story goes as written, with any names in it")
	s.edit("study.cue", `persona: "person"`, `persona: "attributes"`)
	s.canvass(0, "plan", ".").says("No id does")
}
