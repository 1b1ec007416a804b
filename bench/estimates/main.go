// Command estimates simulates how often combined estimates' intervals hold the truth, and prints the table of
// docs/validation.md. It takes the folder of a study of Twin-2K-500, whose people are the population.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/canvass/internal/chance"
	"example.com/canvass/results/estimate"
	"example.com/canvass/results/paired"
	"example.com/canvass/spec"
	"example.com/canvass/spec/survey"
	"example.com/canvass/spec/table"
)

const unsurveyed = 500

func main() {
	repeats := flag.Int("repeats", 500, "samples for each row and kind of twin")
	flag.Parse()
	people, twins, models, err := load(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	kinds := kindsOfTwin(people, twins)
	fmt.Println("| surveyed | weights | term | people alone | real twins | biased | constant | noise | widest, against the people's | no interval |\n|---|---|---|---|---|---|---|---|---|---|")
	for _, n := range []int{30, 100, 500} {
		for _, weighted := range []bool{false, true} {
			for _, group := range []string{"means", "linear", "logistic"} {
				row, widest, lacking := "", 0.0, 0.0
				for k, kind := range kinds {
					t := simulate(people, kind, models[group], n, weighted, *repeats)
					if k == 0 {
						row = fmt.Sprintf("%.1f%% | ", 100*t.aloneHeld/t.intervals)
					}
					row, widest, lacking = row+fmt.Sprintf("%.1f%% | ", 100*t.held/t.intervals), max(widest, t.widths/t.intervals), max(lacking, 1-t.intervals/t.terms)
				}
				fmt.Printf("| %d | %s | %s | %s%+.1f%% | %.0f%% |\n", n, map[bool]string{true: "yes", false: "no"}[weighted], group, row, 100*(widest-1), 100*lacking)
			}
		}
	}
}

func load(dir string) (people *survey.Data, twins survey.Answers, models map[string][]estimate.Model, err error) {
	study, err := spec.Load(dir)
	if err != nil {
		return nil, twins, nil, err
	}
	s := study.Surveys[0]
	var files []*survey.Data
	for _, name := range []string{s.Data, s.Panels["gpt41"]} {
		t, err := table.Open(study.Path(name), s.Columns())
		if err != nil {
			return nil, twins, nil, err
		}
		data, err := survey.Read(t, name, s.Codebook)
		if err := errors.Join(err, t.Close()); err != nil {
			return nil, twins, nil, err
		}
		files = append(files, data)
	}
	outcome := func(name string) []int {
		return []int{slices.IndexFunc(s.Questions, func(q survey.Question) bool { return q.Name == name })}
	}
	on := func(names ...string) (variables []estimate.Variable) {
		for _, name := range names {
			at := slices.IndexFunc(s.Attributes, func(a survey.Attribute) bool { return a.Name == name })
			variables = append(variables, estimate.Variable{Name: name, At: at, Labels: s.Attributes[at].Choices})
		}
		return variables
	}
	positions, support := []float64{1, 2, 3, 4, 5}, []float64{0, 0, 0, 1, 1}
	return files[0], paired.Align(files[0], files[1]), map[string][]estimate.Model{
		"means":    {{Outcome: outcome("policy4"), Values: positions}, {Outcome: outcome("policy1"), Values: support}},
		"linear":   {{Outcome: outcome("policy1"), Values: positions, On: on("sex", "party")}},
		"logistic": {{Outcome: outcome("policy1"), Values: support, On: on("sex", "age"), Logistic: true}},
	}, nil
}

// A kind gives a twin's answer to a question of five choices.
type kind func(person, question int, random *rand.Rand) int16

func kindsOfTwin(people *survey.Data, twins survey.Answers) []kind {
	return []kind{
		func(person, q int, _ *rand.Rand) int16 { return twins.Row(person)[q] },
		func(person, q int, _ *rand.Rand) int16 {
			return min(twins.Row(person)[q]+people.Traits.Row(person)[0], 4)
		}, // the older, the more
		func(int, int, *rand.Rand) int16 { return 3 },
		func(_, _ int, random *rand.Rand) int16 { return int16(random.IntN(5)) },
	}
}

type tally struct{ terms, intervals, held, aloneHeld, widths float64 }

func simulate(people *survey.Data, twin kind, models []estimate.Model, n int, weighted bool, repeats int) (t tally) {
	truths, random := estimate.OfPeople(models, people), rand.New(rand.NewPCG(uint64(n), 1))
	for range repeats {
		sample := draw(people, n+unsurveyed, weighted, random)
		surveyed := sample.Subset(sample.RowsIn(survey.Cell{})[:n])
		for row := range sample.Len() {
			for _, m := range models {
				sample.Row(row)[m.Outcome[0]] = twin(sample.persons[row], m.Outcome[0], random)
			}
		}
		alone := estimate.OfPeople(models, surveyed)
		for i, r := range slices.DeleteFunc(estimate.OfGenerator(models, surveyed, estimate.Sample{Data: sample.Data, Twins: true}),
			func(r estimate.Row) bool { return r.Source != estimate.Combined }) {
			if t.terms++; !math.IsNaN(r.Low + alone[i].Low) {
				holds := func(r estimate.Row) float64 {
					return map[bool]float64{true: 1}[r.Low <= truths[i].Value && truths[i].Value <= r.High]
				}
				t.intervals, t.held, t.aloneHeld, t.widths = t.intervals+1, t.held+holds(r), t.aloneHeld+holds(alone[i]), t.widths+(r.High-r.Low)/(alone[i].High-alone[i].Low)
			}
		}
	}
	return t
}

type drawn struct {
	*survey.Data
	persons []int
}

// draw samples with replacement. With weights, the youngest are a quarter as likely to be drawn as the oldest.
func draw(people *survey.Data, count int, weighted bool, random *rand.Rand) (d drawn) {
	var weights []float64
	for len(d.persons) < count {
		person := random.IntN(people.Len())
		if chance := float64(1+people.Traits.Row(person)[0]) / 4; !weighted {
			d.persons = append(d.persons, person)
		} else if random.Float64() < chance {
			d.persons, weights = append(d.persons, person), append(weights, 1/chance)
		}
	}
	d.Data = people.Subset(d.persons)
	d.Weights, d.Dropped = weights, nil
	for row := range d.IDs {
		d.IDs[row] = chance.Key(row)
	}
	return d
}
