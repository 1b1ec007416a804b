// Sequential scores and times that baseline beside the copula and R's synthpop, held out in the cell of all people,
// and prints a table of docs/validation.md. Run it from the checkout's root, with studies that have no weights or skip logic:
//
//	GOMAXPROCS=1 go run ./bench/sequential experiments/quickstart DIR...
package main

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.com/canvass/bench/realstudy"
	"example.com/canvass/plugins/baseline"
	"example.com/canvass/results/metric"
	"example.com/canvass/spec/survey"
)

const humans, respondents = 100, 100

var generators = map[string]generator{"copula": bundled(baseline.Copula), "sequential": bundled(baseline.Sequential), "synthpop": synthpop}

func main() {
	draws := flag.Int("draws", 50, "the number of fits for each row")
	withPeer := flag.Bool("synthpop", true, "run synthpop too, which takes seconds a fit")
	flag.Parse()
	names := []string{"copula", "sequential"}
	if *withPeer {
		names = append(names, "synthpop")
	}
	fmt.Print("| study | fitted to | generator | RCG | OSR | nearer | correlations | ms a fit |\n|---|---|---|---|---|---|---|---|\n")
	for _, dir := range flag.Args() {
		if err := printRows(dir, names, max(*draws, 1)); err != nil {
			fmt.Fprintln(os.Stderr, "sequential:", err)
			os.Exit(1)
		}
	}
}

func printRows(dir string, names []string, draws int) error {
	study, err := realstudy.Load(dir)
	if err != nil {
		return err
	}
	people, scales := study.People.Respondents, study.People.Scales
	if people.Len() < 900 || people.Weights != nil || people.Logics != nil {
		return fmt.Errorf("%s needs 900 people, no weights and no skip logic", dir)
	}
	r := metric.NewReference(scales, people, 1, "all", humans, draws)
	for _, size := range []int{100, 450} {
		for _, name := range names {
			drawn, seconds, err := generators[name](scales, r.OthersOf(size))
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			sets := make([]survey.Respondents, draws)
			for d := range sets {
				sets[d].Answers = survey.Answers{Width: len(scales), Values: drawn[d]}
			}
			score := r.Score(sets, metric.Scoring{Percentiles: []float64{0.95}, MinAnswers: study.MinAnswers, Fill: true})
			pooled := survey.Answers{Width: len(scales), Values: slices.Concat(drawn...)}
			fmt.Printf("| %s | %d | %s | %.3f | %.3f | %.0f%% | %.2f | %.1f |\n", filepath.Base(dir), size, name,
				score.Coverage[0].RCG.Value, score.Coverage[0].OSR.Value, 100*nearer(r, sets, size),
				correlation(pooled)/correlation(people.Answers), 1000*seconds/float64(draws))
		}
	}
	return nil
}

// nearer returns the share of about 2,000 respondents who are nearer to a fitted person than to any of as many
// others. A tie counts as half.
func nearer(r *metric.Reference, sets []survey.Respondents, size int) float64 {
	var checked []float64
	for d, outside := range r.OthersOf(2*size - humans) {
		// A smaller set of others is the start of a larger, so the fitted people stand first.
		people := slices.Concat(outside.Values, r.Draws()[d].Of(r.People).Values)
		for i := range min(respondents, 1+2000/len(sets)) {
			var distances []float64
			for person := range slices.Chunk(people, outside.Width) {
				distances = append(distances, metric.Gower(r.Scales(), sets[d].Row(i), person))
			}
			lead := slices.Min(distances[size:]) - slices.Min(distances[:size])
			checked = append(checked, 0.5+max(-0.5, min(0.5, math.Round(1e9*lead))))
		}
	}
	return stat.Mean(checked, nil)
}

// correlation returns the mean size of the correlation between two questions, among those who answered both.
func correlation(answers survey.Answers) float64 {
	var sizes []float64
	for q := range answers.Width {
		for other := range q {
			var x, y []float64
			for row := range slices.Chunk(answers.Values, answers.Width) {
				if row[q] != survey.Missing && row[other] != survey.Missing {
					x, y = append(x, float64(row[q])), append(y, float64(row[other]))
				}
			}
			if r := stat.Correlation(x, y, nil); !math.IsNaN(r) {
				sizes = append(sizes, math.Abs(r))
			}
		}
	}
	return stat.Mean(sizes, nil)
}
