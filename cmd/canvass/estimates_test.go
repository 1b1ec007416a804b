package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

// panelStudy has 100 people and twins of 1,100, whose answer y is their person's with noise of some size.
// Women answer 10 more than men, whose mean is 40. Of those who were not surveyed, a share are women.
func panelStudy(t testing.TB, noise, women float64) *study {
	s, random := emptyStudy(t), rand.New(rand.NewPCG(7, 8))
	people, twins := "id,sex,y,pet\n", "id,sex,y,pet\n"
	for id := range 1100 {
		sex := map[bool]int{true: 1}[random.Float64() < map[bool]float64{true: 0.5, false: women}[id < 100]]
		y := 40 + 10*float64(sex) + 10*random.NormFloat64()
		twins += fmt.Sprintf("%d,%d,%.0f,%d\n", id, sex+1, y+20+noise*random.NormFloat64(), 1+sex)
		if id < 100 {
			people += fmt.Sprintf("%d,%d,%.0f,%d\n", id, sex+1, y, 1+random.IntN(2))
		}
	}
	s.write("people.csv", people)
	s.write("twins.csv", twins)
	s.write("study.cue", `surveys: poll: {
	data: "people.csv", id: "id", panels: p: "twins.csv", minAnswers: 1
	attributes: sex: choices: ["man", "woman"]
	questions: y: {kind: "rating", min: -400, max: 500}
	questions: pet: {kind: "nominal", choices: ["cat", "dog"]}
}
settings: draws: 2
estimates: level: outcome: "y"
estimates: gap: {outcome: "y", on: ["sex"]}
`)
	return s
}

func (s *study) estimate(name, term, source string) map[string]string {
	s.t.Helper()
	return s.row("results/main/estimates.csv", "generator", map[bool]string{true: "human", false: "p"}[source == "human"], "estimate", name, "term", term, "source", source)
}

func TestGoodTwinsAddPeopleAndNoisyOnesNone(t *testing.T) {
	t.Parallel()
	s := panelStudy(t, 3, 0.5)
	s.canvass(0, "run", ".").says("2 of 3 for p differ from the people's beyond chance", "0 of 1 for p have the opposite sign", `p adds the worth of \d\d+ people to their 100`)
	s.holds("the combined mean", s.estimate("level", "mean", "combined"), 45)
	s.holds("the combined gap", s.estimate("gap", "sex=woman", "combined"), 10)
	s.holds("the twins' bias", s.estimate("level", "mean", "difference"), 20)
	// With a correlation r, PPI++ divides the variance by 1 - r²/(1 + n/N).
	worth, _ := strconv.ParseFloat(s.estimate("level", "mean", "combined")["people"], 64)
	equal(t, fmt.Sprint("near the people that theory gives: ", worth), math.Abs(worth/(100/(1-125./134/1.1))-1) < 0.25, true)
	s.pageSays(true, "people and p", `data-figure="estimate-gap-poll"`, "Angelopoulos")

	panelStudy(t, 100, 0.5).canvass(0, "run", ".").says("p adds nobody")
}

func TestAnEstimateThatFailsCostsNoOtherResult(t *testing.T) {
	t.Parallel()
	s := panelStudy(t, 3, 0.85)
	s.write("more.cue", `estimates: typo: outcome: "pets"
estimates: nominal: outcome: "pet"
estimates: stranger: {outcome: "y", on: ["age"]}
estimates: twice: {outcome: "y", on: ["sex", "sex"]}
estimates: dogs: {outcome: "pet", share: ["dog"], on: ["sex"], link: "logistic"}
estimates: scored: {outcome: "y", on: ["pet"]}
`)
	s.canvass(0, "run", ".").says(
		`more.cue:1:\d+: estimate typo is left out: .* did you mean "pet"`, `more.cue:2:\d+: .* needs share`, `more.cue:3:\d+: .*"age" is no attribute`,
		"estimate twice, people: the fit is singular", "estimate dogs, p alone: the fit is separated",
		"estimate scored, people and p: it regresses on a question", "estimate level, people and p: .* differ in sex")
	equal(t, "a combined estimate of unlike groups", s.estimate("level", "mean", "combined")["value"], "")
	s.holds("the people's", s.estimate("dogs", "sex=woman", "human"), 0)
	equal(t, "RCG is there", s.metric("main", "p", "main", "rcg")["cells"], "1")
}

func TestWhoWasSurveyedIsNeverAmongTheOthers(t *testing.T) {
	t.Parallel()
	s := panelStudy(t, 3, 0.5)
	declined := s.read("people.csv")
	for id := 100; id < 1100; id++ {
		declined += fmt.Sprintf("%d,1,,%s\n", id, []string{"", "1"}[id%2])
	}
	s.write("people.csv", declined)
	s.run()
	equal(t, "a combined estimate", strings.Contains(s.read("results/main/estimates.csv"), "combined"), false)
}

func TestACellsModelGivesMeansOfItsCells(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 3)
	s.withModel(choosing("High"), "")
	s.edit("study.cue", "depths: [0]", "depths: [1]")
	s.write("estimates.cue", `estimates: all: outcome: "q2"`+"\n"+`estimates: by: {outcome: "q2", by: "group"}`+"\n"+`estimates: on: {outcome: "q2", on: ["group"]}`)
	equal(t, "calls, with those of the cell all", s.run().Calls.New, 900)
	s.pageSays(true, "no estimate on, which takes twins")
	var terms []string
	for _, row := range s.rows("results/main/estimates.csv") {
		if row["generator"] == "m" && row["source"] == "generated" {
			terms = append(terms, row["term"]+" "+row["value"]+" "+row["people"])
		}
	}
	equal(t, "its estimates", strings.Join(terms, ", "), "mean 3.000000 100, group=A 3.000000 100, group=B 3.000000 100")
}

func TestOnlyTwinsOfEveryoneGiveEstimatesAndEffects(t *testing.T) {
	t.Parallel()
	s := twinStudy(t, madeUpPeople(60))
	s.withModel(knowing, "")
	s.write("more.cue", `estimates: level: outcome: "near"`+"\n"+`ablations: a: {cells: only: [{group: "A"}], vary: history: [0]}`)
	s.run("--cells", "2")
	equal(t, "a pilot's twins of the cell all", s.row("results/_pilot/main/estimates.csv", "generator", "m", "source", "generated")["people"], "10")
	s.run()
	for _, file := range []string{"estimates", "effects", "answers"} {
		equal(t, "one cell's twins in "+file, strings.Contains(s.read("results/a/"+file+".csv"), "poll,m,"), false)
	}
	equal(t, "they are still paired", s.row("results/a/paired.csv", "generator", "m", "arm", "main", "metric", "accuracy")["people"], "30")
}

func TestTwinsOfPeopleWhomWhereLeavesOutAreLeftOut(t *testing.T) {
	t.Parallel()
	s := panelStudy(t, 3, 0.5)
	people := strings.Replace(strings.ReplaceAll(s.read("people.csv"), "\n", ",north\n"), "pet,north", "pet,region", 1)
	for id := 100; id < 1100; id++ {
		people += fmt.Sprintf("%d,1,90,1,south\n", id)
	}
	s.write("people.csv", people)
	s.write("where.cue", `surveys: poll: where: region: ["north"]`)
	s.canvass(0, "run", ".").says("1000 rows of the panel p are left out")
	equal(t, "twins", s.estimate("level", "mean", "generated")["people"], "100")
	equal(t, "a combined estimate", strings.Contains(s.read("results/main/estimates.csv"), "combined"), false)
}

func TestPeopleWithoutATwinStillCount(t *testing.T) {
	t.Parallel()
	s := panelStudy(t, 3, 0.5)
	lines := strings.SplitAfter(s.read("twins.csv"), "\n")
	s.write("twins.csv", lines[0]+strings.Join(lines[81:], ""))
	s.run()
	s.holds("the combined mean", s.estimate("level", "mean", "combined"), 45)
	equal(t, "worth more than the people alone", s.number(s.estimate("level", "mean", "combined")["people"]) > 100, true)
}

func TestTheScaleOfWeightsDoesNotBearOnAPopulationsTwins(t *testing.T) {
	t.Parallel()
	var tables []string
	for _, scale := range []int{1, 1024} {
		people := madeUpPeople(30)
		s := twinStudy(t, nil)
		text := "pid,group,news,story,told,near,far,vote,w\n"
		for i, p := range people {
			p.id = "-" + p.id // which an export must escape
			text += fmt.Sprintf("%s,%d\n", strings.TrimSpace(p.line()), scale*(1+i%3))
		}
		s.write("people.csv", text)
		s.edit("study.cue", `"person"`, `"attributes"`)
		s.write("more.cue", `surveys: poll: {weight: "w", population: 40, attributes: group: shares: [0.5, 0.5]}`)
		s.withModel(knowing, "")
		s.run()
		tables = append(tables, s.read("results/main/effects.csv"))
		s.canvass(0, "export", ".", "--out", "out")
		s.write("panel.cue", `surveys: poll: panels: p: "out/main/poll-m.csv"`)
		s.canvass(0, "plan", ".").says("40 rows of the panel p have an id that no person has")
	}
	equal(t, "effects", tables[1], tables[0])
}

func TestADrawnPopulationIsNotCombinedWithPeopleWhoseAttributesGoTogether(t *testing.T) {
	t.Parallel()
	for _, together := range []bool{true, false} {
		s, data := emptyStudy(t), "id,age,work,y\n"
		for i := range 120 {
			data += fmt.Sprintf("%d,%d,%d,%d\n", i, 1+i%2, 1+map[bool]int{true: i, false: i / 2}[together]%2, 1+i%7)
		}
		s.write("people.csv", data)
		s.write("study.cue", `surveys: poll: {
	data: "people.csv", id: "id", population: 200, minAnswers: 1
	attributes: age: {choices: ["young", "old"], shares: [0.5, 0.5]}
	attributes: work: {choices: ["working", "retired"], shares: [0.5, 0.5]}
	questions: y: {kind: "rating", min: 1, max: 7, text: "How much?"}
}
settings: {persona: "attributes", draws: 2}
estimates: level: outcome: "y"
`)
		s.withModel(bySeed, "")
		equal(t, "said", strings.Contains(s.canvass(0, "run", ".").output(), "age and work go together among the people"), together)
		equal(t, "no combined value", s.row("results/main/estimates.csv", "generator", "m", "source", "combined")["value"] == "", together)
	}
}
