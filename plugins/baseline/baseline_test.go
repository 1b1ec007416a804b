package baseline

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"example.com/canvass/plugins/sdk"
)

const gap = sdk.Missing

var baselines = []struct {
	name     string
	generate sdk.Baseline
}{{"marginals", Marginals}, {"copula", Copula}, {"lca", LCA}, {"sequential", Sequential}}

func forEachBaseline(t *testing.T, test func(*testing.T, sdk.Baseline)) {
	for _, b := range baselines {
		t.Run(b.name, func(t *testing.T) { test(t, b.generate) })
	}
}

// newTask asks for count respondents like people, on scales of one size.
func newTask(people [][]int32, size, count int) sdk.Task {
	task := sdk.Task{People: people, Count: count, Seed: 1}
	for q := range people[0] {
		task.Scales = append(task.Scales, sdk.Scale{Question: fmt.Sprintf("Q%03d", q), Kind: "ordinal", Size: size})
	}
	return task
}

// madeUp returns answers from 0 to 4 that follow three normal traits.
func madeUp(people, questions int) [][]int32 {
	random := rand.New(rand.NewPCG(1, 2))
	rows := make([][]int32, people)
	for i := range rows {
		traits := []float64{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}
		for q := range questions {
			value := 2 + float64(q%4)/2 + 0.7*traits[q%3] + random.NormFloat64()
			rows[i] = append(rows[i], int32(min(max(value, 0), 4)))
		}
	}
	return rows
}

func mustDraw(t rapid.TB, generate sdk.Baseline, task sdk.Task) sdk.Sample {
	t.Helper()
	sample, err := generate(context.Background(), task)
	if err != nil {
		t.Fatal(err)
	}
	if sample = drawn(sample, task); len(sample.Respondents) != task.Count {
		t.Fatalf("drew %d respondents, want %d", len(sample.Respondents), task.Count)
	}
	return sample
}

// drawn returns a sample with all its respondents.
func drawn(sample sdk.Sample, task sdk.Task) sdk.Sample {
	sample.Respondents = [][]int32{}
	for chunk := range sample.Chunks(task) {
		sample.Respondents = slices.AppendSeq(sample.Respondents, slices.Chunk(slices.Clone(chunk), len(task.Scales)))
	}
	sample.Draw = nil
	return sample
}

// shares returns the distribution of the valid answers to question q.
func shares(rows [][]int32, q int) map[int32]float64 {
	counts, total := map[int32]float64{}, 0.0
	for _, row := range rows {
		if row[q] != gap {
			counts[row[q]]++
			total++
		}
	}
	for answer := range counts {
		counts[answer] /= total
	}
	return counts
}

// patterns returns the distribution of whole rows.
func patterns(rows [][]int32) map[string]float64 {
	counts := map[string]float64{}
	for _, row := range rows {
		counts[fmt.Sprint(row)] += 1 / float64(len(rows))
	}
	return counts
}

// anyTask is small, so that constant, unanswered and perfectly correlated questions are common.
var anyTask = rapid.Custom(func(t *rapid.T) sdk.Task {
	task := sdk.Task{
		People: make([][]int32, rapid.IntRange(0, 12).Draw(t, "people")),
		Count:  rapid.IntRange(0, 30).Draw(t, "count"),
		Seed:   rapid.IntRange(0, math.MaxInt32).Draw(t, "seed"),
	}
	for q := range rapid.IntRange(1, 15).Draw(t, "questions") {
		size := rapid.SampledFrom([]int{1, 2, 5, 1001}).Draw(t, "size")
		kind := rapid.SampledFrom([]string{"rating", "nominal"}).Draw(t, "kind")
		task.Scales = append(task.Scales, sdk.Scale{Question: fmt.Sprint("Q", q), Kind: kind, Size: size})
		for i := range task.People {
			task.People[i] = append(task.People[i], rapid.Int32Range(gap, int32(size-1)).Draw(t, "answer"))
		}
	}
	return task
})

func TestAnswersAreOnesThatPeopleGave(t *testing.T) {
	forEachBaseline(t, func(t *testing.T, generate sdk.Baseline) {
		keepsGaps := strings.HasSuffix(t.Name(), "/sequential")
		rapid.Check(t, func(t *rapid.T) {
			task := anyTask.Draw(t, "task")
			sample := mustDraw(t, generate, task)
			for q := range task.Scales {
				given := shares(task.People, q)
				if len(given) == 0 || keepsGaps && slices.Contains(columnOf(task.People, q), gap) {
					given[gap] = 1
				}
				for _, respondent := range sample.Respondents {
					if given[respondent[q]] == 0 {
						t.Fatalf("question %d: drew %d from %v", q, respondent[q], given)
					}
				}
			}
		})
	})
}

func TestSmallerSampleStartsLarger(t *testing.T) {
	forEachBaseline(t, func(t *testing.T, generate sdk.Baseline) {
		rapid.Check(t, func(t *rapid.T) {
			task := anyTask.Draw(t, "task")
			few := mustDraw(t, generate, task).Respondents
			task.Count += 100
			if many := mustDraw(t, generate, task).Respondents; !reflect.DeepEqual(few, many[:len(few)]) {
				t.Fatalf("drew %v alone, but %v among more", few, many[:len(few)])
			}
		})
	})
}

func TestWhatChangesRespondents(t *testing.T) {
	forEachBaseline(t, func(t *testing.T, generate sdk.Baseline) {
		task := newTask(madeUp(60, 8), 5, 50)
		want := mustDraw(t, generate, task).Respondents

		slices.Reverse(task.People)
		if !reflect.DeepEqual(mustDraw(t, generate, task).Respondents, want) {
			t.Error("the order of the people changed the respondents")
		}

		slices.Reverse(task.Scales)
		for _, row := range slices.Concat(task.People, want) {
			slices.Reverse(row)
		}
		if !reflect.DeepEqual(mustDraw(t, generate, task).Respondents, want) {
			t.Error("the order of the questions changed the respondents")
		}

		task.Seed++
		if reflect.DeepEqual(mustDraw(t, generate, task).Respondents, want) {
			t.Error("the seed did not change the respondents")
		}
	})
}

// Sequential's shares are fitted and not exact, so it has a test of its own.
func TestMarginalsAreReproduced(t *testing.T) {
	for _, b := range baselines[:3] {
		task := newTask(madeUp(40, 3), 5, 500_000)
		sample := mustDraw(t, b.generate, task)
		for q := range task.Scales {
			got := shares(sample.Respondents, q)
			for answer, want := range shares(task.People, q) {
				if math.Abs(got[answer]-want) > 0.003 { // four standard errors
					t.Errorf("%s, question %d, answer %d: share %.4f, want %.4f", b.name, q, answer, got[answer], want)
				}
			}
		}
	}
}

// The fits are compared as well as the respondents, which would hide most changes of a last bit.
// Odd sizes put rows at both alignments, and over 128 questions make gonum multiply in parallel.
func TestSameBitsEveryTime(t *testing.T) {
	task := newTask(madeUp(33, 201), 5, 5)
	fit := func() []any {
		columns, err1 := readColumns(task)
		root, err2 := correlationRoot(columns)
		m, err3 := fitMixture(t.Context(), columns, 3, 1)
		c, err4 := fitChain(t.Context(), columns, 0.6, 1)
		results := []any{root, m, c}
		err := errors.Join(err1, err2, err3, err4)
		for _, b := range baselines {
			sample, drawErr := b.generate(t.Context(), task)
			results, err = append(results, drawn(sample, task)), errors.Join(err, drawErr)
		}
		if err != nil {
			t.Error(err)
		}
		return results
	}
	want := fit()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, procs := range []int{1, 2, 7} {
		runtime.GOMAXPROCS(procs)
		var group sync.WaitGroup
		for range 8 {
			group.Go(func() {
				if !reflect.DeepEqual(fit(), want) {
					t.Errorf("a fit with GOMAXPROCS=%d differs from the first", procs)
				}
			})
		}
		group.Wait()
	}
}

func TestBadTasks(t *testing.T) {
	forEachBaseline(t, func(t *testing.T, generate sdk.Baseline) {
		for want, task := range map[string]sdk.Task{
			"person 2 has 1 answers to 2 questions":          newTask([][]int32{{0, 1}, {0}}, 2, 1),
			"person 1: 2 is not an answer to Q001 (0 to 1)":  newTask([][]int32{{0, 2}}, 2, 1),
			"person 1: -2 is not an answer to Q000 (0 to 1)": newTask([][]int32{{-2}}, 2, 1),
			"cannot draw -1 respondents":                     newTask([][]int32{{0}}, 2, -1),
		} {
			if _, err := generate(t.Context(), task); fmt.Sprint(err) != want {
				t.Errorf("got %v, want %s", err, want)
			}
		}
	})
}

func TestCancelling(t *testing.T) {
	forEachBaseline(t, func(t *testing.T, generate sdk.Baseline) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := generate(ctx, newTask(madeUp(10, 3), 5, 10)); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want %v", err, context.Canceled)
		}
	})
}

func TestParams(t *testing.T) {
	const classes = "; write a whole number from 1 to 100 (the default is 2)"
	const share = "; write a number from 0 to 1 (the default is 0.5)"
	for _, test := range []struct {
		generate     sdk.Baseline
		params, want string
	}{
		{Marginals, `{}`, "<nil>"},
		{Copula, `{"minComplete": 0}`, "<nil>"},
		{LCA, `{"minComplete": 1, "classes": 3.0}`, "<nil>"},
		{Marginals, `{"classes": 2}`, "params.classes is unknown: marginals takes no params; remove it"},
		{Copula, `{"classes": 2}`, "params.classes is unknown: copula takes only minComplete"},
		{Copula, `{"minComplete": 50}`, "params.minComplete is 50" + share},
		{Copula, `{"minComplete": null}`, "params.minComplete is null" + share},
		{Sequential, `{"sharpen": 2}`, "params.sharpen is 2; write a number from 0 to 1 (the default is 0.6)"},
		{Copula, `[1]`, "params is [1]; write a struct, such as {}"},
		{LCA, `{"classes": 0}`, "params.classes is 0" + classes},
		{LCA, `{"classes": 101}`, "params.classes is 101" + classes},
		{LCA, `{"classes": 2.5}`, "params.classes is 2.5" + classes},
		{LCA, `{"classes": "2", "Classes": 2}`, `params.classes is "2"` + classes +
			"\nparams.Classes is unknown: lca takes only minComplete and classes"},
	} {
		task := newTask(madeUp(10, 3), 5, 1)
		task.Params = json.RawMessage(test.params)
		if _, err := test.generate(t.Context(), task); fmt.Sprint(err) != test.want {
			t.Errorf("%s: got %v, want %s", test.params, err, test.want)
		}
	}
}

func BenchmarkFitAndDraw(b *testing.B) {
	for _, baseline := range baselines {
		for _, size := range []struct{ people, count int }{{100, 100}, {300, 100}, {5000, 100}, {100, 10_000}} {
			b.Run(fmt.Sprintf("%s/people=%d/count=%d", baseline.name, size.people, size.count), func(b *testing.B) {
				task := newTask(madeUp(size.people, 100), 5, size.count)
				for b.Loop() {
					task.Seed++
					mustDraw(b, baseline.generate, task)
				}
			})
		}
	}
}

func TestWeightsActAsRepeatedPeople(t *testing.T) {
	forEachBaseline(t, func(t *testing.T, generate sdk.Baseline) {
		// The heavy people answer the second question against the first, and the others with it.
		people := madeUp(400, 4)
		weighted, repeated := newTask(people, 5, 20_000), newTask(people, 5, 20_000)
		repeated.People = nil
		for i, person := range people {
			times := 1
			if person[1] = person[0]; i%4 == 0 {
				times, person[1], person[2] = 9, 4-person[0], 0
			}
			if i%10 == 1 {
				person[3] = gap
			}
			weighted.Weights, repeated.People = append(weighted.Weights, float64(times)/3), append(repeated.People, slices.Repeat([][]int32{person}, times)...)
		}
		moments := func(task sdk.Task) (mean, product float64) {
			for _, r := range mustDraw(t, generate, task).Respondents {
				mean, product = mean+float64(r[2])/20_000, product+float64((r[0]-2)*(r[1]-2))/20_000
			}
			return mean, product
		}
		mean, product := moments(weighted)
		wantMean, wantProduct := moments(repeated)
		if math.Abs(mean-wantMean) > 0.03 || math.Abs(product-wantProduct) > 0.1 {
			t.Errorf("got a mean of %.3f and a product of %.3f, want %.3f and %.3f", mean, product, wantMean, wantProduct)
		}
	})
}
