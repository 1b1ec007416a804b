package metric

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"example.com/canvass/spec/survey"
)

// surveyLike returns scales like the WVS's or, with a third on 0 to 100, like the ANES's.
func surveyLike(questions int, thermometers bool) (scales []survey.Scale) {
	usual := []survey.Scale{{Kind: survey.Ordinal, Size: 4}, {Kind: survey.Rating, Size: 10}, {Kind: survey.Nominal, Size: 2},
		{Kind: survey.Ordinal, Size: 5}, {Kind: survey.Nominal, Size: 3}, {Kind: survey.Ordinal, Size: 3}, {Kind: survey.Rating, Size: 7}}
	for q := range questions {
		if scales = append(scales, usual[q%len(usual)]); thermometers && q%3 == 0 {
			scales[q] = survey.Scale{Kind: survey.Rating, Size: 101}
		}
		scales[q].Question = fmt.Sprint(q)
	}
	return scales
}

func uniformAnswers(random *rand.Rand, scales []survey.Scale, rows int, gaps float64) survey.Answers {
	answers := survey.NewAnswers(rows, len(scales))
	for i := range answers.Values {
		if random.Float64() >= gaps {
			answers.Values[i] = int16(random.IntN(scales[i%len(scales)].Size))
		}
	}
	return answers
}

func TestBothKernelsGiveTheSameTotals(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 300 {
		scales := make([]survey.Scale, 1+random.IntN([]int{5, 600}[trial%2]))
		for q := range scales {
			largest := []int{3, 17, 130, survey.MaxScale - 1}[random.IntN(1+trial%4)]
			scales[q] = survey.Scale{Kind: []survey.Kind{survey.Nominal, survey.Rating}[random.IntN(2)], Size: 2 + random.IntN(largest)}
		}
		answers, s := uniformAnswers(random, scales, lanes, []float64{0, 0.2, 0.9}[trial%3]), newSpace(scales)
		person, tile := s.packAll(answers).at(trial%lanes), s.pack(answers, everyRow(answers)).tiles
		var shared totals
		for _, p := range append([]pass{s.shared}, s.passes...) {
			var chosen, portable totals
			sumTile(p.runs, person[lanes*p.first:], tile[lanes*p.first:], &chosen)
			sumTilePortable(p.runs, person[lanes*p.first:], tile[lanes*p.first:], &portable)
			if chosen != portable {
				t.Fatalf("trial %d: got %v, and the portable kernel %v", trial, chosen, portable)
			}
			if p.first == s.shared.first {
				shared = chosen
				continue
			}
			var row, want, least, wantLeast [lanes]distance
			divide(&chosen, &shared, float64(farthest)/float64(p.multiple), &row)
			dividePortable(&chosen, &shared, float64(farthest)/float64(p.multiple), &want)
			for i := range least {
				least[i] = distance(random.Int32())
			}
			wantLeast = least
			if n := 1 + trial%lanes; row != want || lower(least[:], row[:n]) != lowerPortable(wantLeast[:], want[:n]) || least != wantLeast {
				t.Fatalf("trial %d: got %v and %v, and the portable kernel %v and %v", trial, row, least, want, wantLeast)
			}
		}
	}
}

// BenchmarkNearest includes laying the answers out. Build with -tags purego for the portable kernel.
func BenchmarkNearest(b *testing.B) {
	for name, scales := range map[string][]survey.Scale{"small-scales": surveyLike(100, false), "thermometers": surveyLike(100, true)} {
		b.Run(name, func(b *testing.B) {
			random := rand.New(rand.NewPCG(1, 2))
			humans, generated := uniformAnswers(random, scales, 100, 0.05), uniformAnswers(random, scales, 10_000, 0.05)
			w := new(workspace)
			for b.Loop() {
				r := NewReference(scales, survey.Respondents{Answers: humans}, 1, "", humans.Len(), 1)
				r.nearest(w, 0, 1, w.pack(r.space, generated, w.everyRow(generated)))
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/1e6, "ns/pair")
		})
	}
}
