package metric

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/canvass/spec/survey"
)

// This file holds the definitions of docs/method.md, written as plainly as they can be, and made-up people.
// Values said to be NumPy's or SciPy's come from NumPy 2.4.6 and SciPy 1.17.1.

const gap = survey.Missing

var undefined = math.NaN()

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > tolerance {
		t.Errorf("%s: got %v, want %v within %v", what, got, want, tolerance)
	}
}

func plainGower(scales []survey.Scale, a, b []int16) float64 {
	sum, shared := 0.0, 0.0
	for q, scale := range scales {
		if a[q] == gap || b[q] == gap {
			continue
		}
		shared++
		if scale.Kind != survey.Nominal {
			sum += math.Abs(float64(a[q]-b[q])) / float64(scale.Size-1)
		} else if a[q] != b[q] {
			sum++
		}
	}
	if shared == 0 {
		return 1
	}
	return sum / shared
}

func plainQuantile(values []float64, p float64) float64 {
	slices.Sort(values)
	h := p * float64(len(values)-1)
	return values[int(h)] + (h-math.Floor(h))*(values[int(math.Ceil(h))]-values[int(h)])
}

// plainRatios returns RCG and OSR of one draw.
func plainRatios(scales []survey.Scale, h, g survey.Answers, p float64) (rcg, osr float64) {
	nearest := func(from, to survey.Answers, same bool) (distances []float64) {
		for i := range from.Len() {
			least := math.Inf(1)
			for j := range to.Len() {
				if !same || i != j {
					least = min(least, plainGower(scales, from.Row(i), to.Row(j)))
				}
			}
			distances = append(distances, least)
		}
		return distances
	}
	unit := plainQuantile(nearest(h, h, true), p)
	if unit == 0 || g.Len() == 0 {
		return undefined, undefined
	}
	return plainQuantile(nearest(h, g, false), p) / unit, plainQuantile(nearest(g, h, false), p) / unit
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 1)) }

func scalesOf(kind survey.Kind, sizes ...int) (scales []survey.Scale) {
	for q, size := range sizes {
		scales = append(scales, survey.Scale{Question: fmt.Sprint(kind, q), Kind: kind, Size: size})
	}
	return scales
}

var mixed = slices.Concat(scalesOf(survey.Rating, 10, 101, 7), scalesOf(survey.Ordinal, 2, 4, 4, 5), scalesOf(survey.Nominal, 2, 3, 6))

func matrix(rows ...[]int16) survey.Answers {
	return survey.Answers{Width: len(rows[0]), Values: slices.Concat(rows...)}
}

// anyone returns respondents who answer at random, and skip a share of the questions.
func anyone(rng *rand.Rand, scales []survey.Scale, count int, gaps float64) survey.Answers {
	answers := survey.NewAnswers(count, len(scales))
	for i := range answers.Values {
		if rng.Float64() >= gaps {
			answers.Values[i] = int16(rng.IntN(scales[i%len(scales)].Size))
		}
	}
	return answers
}

// A population answers from one normal trait and some noise.
type population struct{ centre, spread float64 }

var (
	attitudes  = scalesOf(survey.Rating, slices.Repeat([]int{7}, 30)...)
	realPeople = population{0, 1}
)

func (p population) sample(rng *rand.Rand, count int) survey.Answers {
	answers := survey.NewAnswers(count, len(attitudes))
	for i := range count {
		trait := rng.NormFloat64()
		for q := range attitudes {
			answer := 3 + p.centre + p.spread*(float64(q%3-1)*trait+rng.NormFloat64())
			answers.Row(i)[q] = int16(min(max(math.Round(answer), 0), 6))
		}
	}
	return answers
}

func as(answers survey.Answers) survey.Respondents { return survey.Respondents{Answers: answers} }

func one(set survey.Answers) []survey.Respondents { return []survey.Respondents{as(set)} }

var usual = Scoring{Percentiles: []float64{0.95}, MinAnswers: 1}
