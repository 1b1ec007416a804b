package main

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestAPilotOfTwentyRepairsTwins(t *testing.T) {
	t.Parallel()
	s := copyStudy(t, shared(t, "studies/twins"))
	s.write("pilot.cue", "package study\n"+`ablations: pilot: {cells: depths: [0], vary: calibration: [20, 100, true]}`)
	s.canvass(0, "run", "pilot.cue").says(`Calibrated to 20 people, RCG is 1\.\d\d \(.*\) for twins; those people alone have 1\.1\d`, `twins \(calibration=true\): .* upper bound`)
	value := func(generator, arm, metric string) float64 {
		return s.number(s.metric("pilot", generator, arm, metric)["value"])
	}
	rcg, copula := value("twins", "calibration=20", "rcg"), value("copula", "fit=holdOut;fitPeople=20", "rcg")
	equal(t, fmt.Sprint("at most 1.10: ", rcg), rcg <= 1.10, true)
	equal(t, fmt.Sprint("better than the copula's ", copula), rcg < copula, true)
	near(t, "their paired difference", s.metric("pilot", "twins", "calibration=20", "rcg-copula")["value"], fmt.Sprint(rcg-copula), 0.000002)
	equal(t, "a pilot as large as a draw is the human reference", value("twins", "calibration=100", "pilot_rcg"), value("human", "main", "rcg"))
	s.pageSays(true, `data-figure="pilot-`)
}

func TestACalibratedExportHasThePeoplesShares(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 3)
	s.withModel(choosing("High"), "")
	s.write("size.cue", "settings: respondents: 1000")
	s.run()
	s.canvass(0, "export", ".", "--out", "out", "--calibrated").says("poll-m-calibrated.csv: 1,000 respondents")
	share := func(file string) (low float64) {
		rows := s.rows(file)
		for _, row := range rows {
			low += float64(strings.Count(row["q2"], "1")) / float64(len(rows))
		}
		return low
	}
	equal(t, "a model that always said High has the people's share of Low", math.Abs(share("out/main/poll-m-calibrated.csv")-share("people.csv")) < 0.05, true)
	equal(t, "files", len(s.files("out", ".csv")), 1)
}

func TestABaselineAnswersForAPopulation(t *testing.T) {
	t.Parallel()
	s := panelStudy(t, 0, 0.5)
	s.edit("study.cue", `panels: p: "twins.csv"`, `population: 2000, attributes: sex: shares: [0.1, 0.9]`)
	s.canvass(0, "export", ".", "--out", "out").says("poll-copula-population.csv: 2,000 respondents")
	sums, counts := map[string]float64{}, map[string]float64{}
	for _, row := range s.rows("out/main/poll-copula-population.csv") {
		y, _ := strconv.ParseFloat(row["y"], 64)
		sums[row["sex"]], counts[row["sex"]] = sums[row["sex"]]+y, counts[row["sex"]]+1
	}
	equal(t, fmt.Sprint("the population's women, not the people's: ", counts), math.Abs(counts["2"]-1800) < 50, true)
	gap := sums["2"]/counts["2"] - sums["1"]/counts["1"]
	equal(t, fmt.Sprint("women answer more, as among the people: ", gap), gap > 4 && gap < 14, true)
}

func TestTheRefusalOfAPilotGivesTheSettingsThatCalibrateToIt(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 3)
	s.write("people.csv", strings.Join(strings.Split(s.read("people.csv"), "\n")[:31], "\n")+"\n")
	s.withModel(bySeed, "")
	advice := regexp.MustCompile(`write (cells: .*) and (settings: .*)\.`).FindStringSubmatch(s.canvass(2, "run", ".").output())
	if advice == nil {
		t.Fatal("no settings are given")
	}
	s.write("pilot.cue", advice[1]+"\n"+advice[2])
	s.run()
	s.canvass(0, "export", ".", "--out", "out", "--calibrated").says("poll-m-calibrated.csv: 100 respondents")
}
