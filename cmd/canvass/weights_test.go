package main

import (
	"fmt"
	"strings"
	"testing"
)

// weigh gives the made-up people the columns id and w.
func (s *study) weigh(weight func(person int, answers []string) string) {
	lines := strings.Split(strings.TrimSpace(s.read("people.csv")), "\n")
	for i := range lines[1:] {
		lines[i+1] += fmt.Sprintf(",p%d,%s", i, weight(i, strings.Split(lines[i+1], ",")))
	}
	lines[0] += ",id,w"
	s.write("people.csv", strings.Join(lines, "\n")+"\n")
	s.write("weight.cue", `surveys: poll: weight: "w"`)
}

// heavyRed makes those who answer Red to q1 most of the population.
func heavyRed(_ int, answers []string) string {
	return map[bool]string{true: "18", false: "1"}[answers[1] == "1"]
}

func (s *study) shareOf(generator, question, answer string) float64 {
	s.t.Helper()
	return s.number(s.row("results/main/answers.csv", "generator", generator, "question", question, "answer", answer)["share"])
}

func TestEqualWeightsChangeNoByte(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 6)
	s.write("more.cue", `ablations: more: vary: {masking: [true], fit: ["holdOut"]}`)
	s.run()
	tables, page := s.tables(), s.read(reportPage)
	s.weigh(func(int, []string) string { return "0.37" })
	s.run()
	equal(t, "tables", s.tables(), tables)
	equal(t, "the page", s.read(reportPage), page)
}

func TestWeightsReachEveryGeneratorAndBuyNothing(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 6)
	s.withModel(bySeed, "")
	s.run()
	s.weigh(heavyRed)
	// The panel has the people's ids and answers, and no weights of its own.
	s.write("twins.csv", strings.Replace(s.read("people.csv"), ",id,w", ",id,other", 1))
	s.write("more.cue", `surveys: poll: {id: "id", panels: twins: "twins.csv"}
baselines: unfit: params: fault: "echoes"
ablations: calibration: vary: calibration: [true]`)
	equal(t, "calls", s.run().Calls.New, 0)

	red := 0.0
	for _, person := range s.rows("people.csv") {
		red += map[bool]float64{true: 1}[person["q1"] == "1"]
	}
	want := 18 * red / (18*red + 240 - red)
	for generator, tolerance := range map[string]float64{"human": 1e-6, "twins": 1e-6, "marginals": 0.1, "copula": 0.1, "lca": 0.1, "unfit": 0.1} {
		inRange(t, "Red by "+generator, s.shareOf(generator, "q1", "Red"), want-tolerance, want+tolerance)
	}
	inRange(t, "Red by the model", s.shareOf("m", "q1", "Red"), 0.2, 0.5)
	calibrated := s.row("results/calibration/answers.csv", "generator", "m", "arm", "calibration=true", "question", "q1", "answer", "Red")
	inRange(t, "Red by the calibrated model", s.number(calibrated["share"]), want-0.1, want+0.1)
	s.pageSays(true, "people are weighted by w", "People were weighted by the variable w", "not for strata or clusters")
	s.pageSays(false, "unweighted", "not weighted")
}

func TestABadWeightOrIDNamesItsRow(t *testing.T) {
	t.Parallel()
	for _, bad := range []string{"-1", "", "heavy", "Inf"} {
		s := newStudy(t, 2)
		s.weigh(func(person int, _ []string) string { return map[bool]string{true: bad, false: "2"}[person == 7] })
		s.canvass(2, "plan", ".").says(`people\.csv.* row 9\b.*weight`)
	}
	s := newStudy(t, 2)
	s.weigh(heavyRed)
	s.write("id.cue", `surveys: poll: id: "id"`)
	s.edit("people.csv", ",p7,", ",p3,")
	s.canvass(2, "plan", ".").says(`people\.csv.* row 9\b.*p3.* row 5\b`)
}

func TestAWeightOf0LeavesAPersonOut(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 3)
	s.weigh(func(person int, _ []string) string { return map[bool]string{true: "0", false: "1"}[person < 30] })
	s.run()
	equal(t, "people", s.row("results/main/cells.csv", "generator", "lca")["people"], "210")
	s.write("where.cue", `surveys: poll: where: group: ["A"]`)
	s.run()
	s.pageSays(true, "Only rows in which group was A and w was above 0 were used.")
}

func TestAPanelWithoutWeightsIsPointedOut(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 3)
	s.write("panel.csv", s.read("people.csv"))
	s.weigh(heavyRed)
	s.write("panel.cue", `surveys: poll: {id: "id", panels: p: "panel.csv"}`)
	s.canvass(0, "run", ".").says("240 rows of the panel p are not")
	s.pageSays(true, "240 rows of the panel p are not")
}

// The shares are those of an independent implementation.
func TestNonvotersWeightedShares(t *testing.T) {
	t.Parallel()
	s := copyStudy(t, shared(t, "studies/nonvoters"))
	s.write("quick.cue", "settings: draws: 1")
	for more, want := range map[string]string{"": "0.9166", `surveys: nonvoters: {id: "RespId", weight: "weight"}`: "0.8984"} {
		s.write("weight.cue", more)
		s.canvass(0, "run", "study.cue", "--cells", "1")
		near(t, "registered", s.row("results/_pilot/main/answers.csv", "generator", "human", "question", "Q20", "answer", "Yes")["share"], want, 0.0005)
	}
}
