package graph

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

func TestEqualWorkIsOneJob(t *testing.T) {
	p := start(t, t.TempDir())
	top := p.join("top", "", p.chain("x"), p.chain("x"), p.join("a", "x"))
	if jobs := Jobs(top.Node); len(jobs) != 4 || jobs[3] != top.Node {
		t.Errorf("got %d jobs, want 4 with the target last", len(jobs))
	}
	p.join("unwanted", "")
	var finished atomic.Int32
	for range 2 {
		p.Run(t.Context(), func() { finished.Add(1) }, top.Node)
	}
	p.yields(top, "top(c(b(ax)))(c(b(ax)))(ax)")
	p.did("a b c top")
	if finished.Load() != 4 || top.Cached() {
		t.Errorf("%d jobs finished, and cached is %v", finished.Load(), top.Cached())
	}
}

func TestCheckRunsAndWritesNothing(t *testing.T) {
	dir := t.TempDir()
	p := start(t, dir)
	job := p.join("top", "", p.chain("x"), Constant(p.Graph, new("k")))
	p.Check(job.Node)
	p.did("")
	if files, _ := os.ReadDir(dir); job.Done() || len(files) > 0 {
		t.Errorf("done is %v, with files %v", job.Done(), files)
	}
}

func TestTheSameResultStopsARerun(t *testing.T) {
	dir := t.TempDir()
	for _, step := range []struct {
		text, did string
		cached    bool
	}{{"x", "a b c", false}, {"x", "", true}, {"X", "a", true}, {"y", "a b c", false}, {"x", "", true}} {
		p := start(t, dir)
		job := p.chain(step.text)
		p.yields(job, "c(b(a"+strings.ToLower(step.text)+"))")
		p.did(step.did)
		if job.Cached() != step.cached {
			t.Errorf("%+v: cached is %v", step, job.Cached())
		}
	}
}

func TestWorkOfThisProcessIsNeverCountedAsCached(t *testing.T) {
	p := start(t, t.TempDir())
	p.yields(p.chain("x"), "c(b(ax))")
	same := p.chain("X")
	p.yields(same, "c(b(ax))")
	p.did("a a b c")
	if same.Cached() {
		t.Error("a job is cached in a cache that was empty")
	}
}

func TestEveryFieldAndInputIsInTheKey(t *testing.T) {
	type params struct {
		Number *float64        `json:"number,omitempty"`
		Map    map[string]int  `json:"map,omitempty"`
		Raw    json.RawMessage `json:"raw,omitempty"`
	}
	variants := func(p *process) []Job[string] {
		x, y, absent := p.join("x", ""), p.join("y", ""), Job[string]{}
		p.Run(t.Context(), nil, x.Node, y.Node)
		valued := func(stage string, params params) Job[string] {
			return Add(p.Graph, Options{Stage: stage}, valueWork[any]{params})
		}
		derived := func(text string, input Job[string]) Job[string] {
			return p.join("", "", Derive(p.Graph, joinWork{Name: "d", Text: text, First: input, p: p}))
		}
		return []Job[string]{
			p.join("a", ""), p.join("a", "b"), p.join("ab", ""), p.join("a", "B"), p.join("a", "b\nc"),
			p.join("a", "", x), p.join("a", "", y), p.join("a", "", x, y), p.join("a", "", y, x), p.join("a", "", x, x),
			p.join("a", "", x, absent), p.join("a", "", absent, x), p.join("a", "", absent),
			p.add(joinWork{Name: "a", First: x}), p.add(joinWork{Name: "a", First: y}), p.add(joinWork{Name: "a", First: x, Rest: []Job[string]{absent}}),
			p.join("a", "", Constant(p.Graph, new("k"))), p.join("a", "", Constant(p.Graph, new("l"))),
			derived("1", x), derived("2", x), derived("1", y),
			valued("one", params{}), valued("two", params{}), Add(p.Graph, Options{Stage: "one"}, valueWork[params]{}),
			valued("one", params{Number: new(0.0)}), valued("one", params{Number: new(0.1)}), valued("one", params{Number: new(math.Nextafter(0.1, 1))}),
			valued("one", params{Map: map[string]int{"a": 1, "b": 2, "c": 3, "d": 4}}), valued("one", params{Map: map[string]int{"a": 2, "b": 1, "c": 3, "d": 4}}),
			valued("one", params{Raw: []byte("{\n\"a\": 1}")}), valued("one", params{Raw: []byte("{\n\"a\": 2}")}),
		}
	}
	// Each process finds those that were run before it, and no other.
	dir := t.TempDir()
	for next, count := 0, 1; next < count; next++ {
		p := start(t, dir)
		jobs := variants(p)
		count = len(jobs)
		for i, job := range jobs {
			if p.Check(job.Node); job.Done() != (i < next) {
				t.Fatalf("after %d variants were run, variant %d has done = %v", next, i, job.Done())
			}
		}
		p.Run(t.Context(), nil, jobs[next].Node)
		p.Close()
	}
}

type embeddingWork struct {
	valueWork[int]
	Job[string]
}

func TestWorkThatHidesSomethingFromItsKeyIsRefused(t *testing.T) {
	g := start(t, t.TempDir()).Graph
	for want, work := range map[string]Work[string]{
		"inside Params":    valueWork[map[string][]struct{ Input *Job[string] }]{},
		"embeds":           embeddingWork{},
		"cannot be hashed": valueWork[float64]{math.NaN()},
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("%T: got %s, want %q", work, got, want)
				}
			}()
			Add(g, Options{}, work)
		}()
	}
}

func TestAFailureHoldsUpOnlyDependants(t *testing.T) {
	dir := t.TempDir()
	p := start(t, dir)
	p.failing = "b"
	held, free := p.chain("x"), p.join("e", "", p.join("d", "", p.join("a", "x")))
	p.Run(t.Context(), nil, held.Node, free.Node)
	p.did("a b d e")
	if _, err := held.Value(t.Context()); !errors.Is(err, errFailed) || !errors.Is(held.Err(), errFailed) || held.Done() || !free.Done() || free.Err() != nil {
		t.Errorf("the dependant has %v and %v, and the other %v", err, held.Err(), free.Err())
	}

	// Neither the cache nor the graph keeps a failure.
	next := start(t, dir)
	next.failing = "c"
	next.Run(t.Context(), nil, next.chain("x").Node)
	next.did("b c")
	p.failing = ""
	p.yields(held, "c(b(ax))")
}

func TestACancelledRunStartsNothing(t *testing.T) {
	p := start(t, t.TempDir())
	ctx, cancel := context.WithCancel(t.Context())
	job := p.chain("x")
	p.Run(ctx, cancel, job.Node)
	p.did("a")
	if !errors.Is(job.Err(), context.Canceled) {
		t.Errorf("got %v", job.Err())
	}
	p.yields(job, "c(b(ax))")
	p.did("b c")
}

func TestAlwaysRunsOnceInEachProcess(t *testing.T) {
	dir := t.TempDir()
	for _, step := range []struct{ salt, want, did string }{{"", "b(a)", "a b"}, {"", "b(a)", "a"}, {"!", "b!(a!)", "a b"}, {"", "b(a)", "a"}} {
		p := start(t, dir)
		p.salt = step.salt
		job := p.join("b", "", Add(p.Graph, Options{Stage: "outside", Always: true}, joinWork{Name: "a", p: p}))
		p.yields(job, step.want)
		p.yields(job, step.want)
		p.did(step.did)
	}
}

func TestDerivedWorkRunsOnlyWhenWanted(t *testing.T) {
	dir := t.TempDir()
	for _, did := range []string{"a b d", ""} {
		p := start(t, dir)
		job := p.join("b", "", Derive(p.Graph, joinWork{Name: "d", First: p.join("a", ""), p: p}))
		p.yields(job, "b(d(a))")
		if p.did(did); len(Jobs(job.Node)) != 2 {
			t.Errorf("%d jobs are counted", len(Jobs(job.Node)))
		}
	}
}

type awkward struct {
	Numbers []float64
	Text    string
	Counts  map[string]int
}

type awkwardWork struct{}

func (awkwardWork) Run(context.Context) (*awkward, error) {
	return &awkward{[]float64{math.NaN(), math.Inf(1), 0.1, math.Copysign(0, -1)}, "\xff", map[string]int{"a": 1, "b": 2, "c": 3, "d": 4}}, nil
}

func TestResultsSurviveTheCacheExactly(t *testing.T) {
	want, _ := awkwardWork{}.Run(t.Context())
	contents, shared := map[digest]bool{}, t.TempDir()
	for _, dir := range []string{shared, shared, t.TempDir(), t.TempDir(), t.TempDir()} {
		job := Add(start(t, dir).Graph, Options{}, awkwardWork{})
		job.graph.Run(t.Context(), nil, job.Node)
		if got, err := job.Value(t.Context()); err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("got %v and %v, want %v", got, err, want)
		}
		contents[job.content] = true
	}
	if len(contents) != 1 {
		t.Errorf("one result has %d digests", len(contents))
	}
}

// variable reads something outside the graph.
type variable struct{ value *string }

func (v variable) Run(context.Context) (*string, error) { return new(*v.value), nil }

func TestRefreshUndoesOnlyWhatRestsOnAChange(t *testing.T) {
	p, outside := start(t, t.TempDir()), "before"
	reader, other := p.add(joinWork{Name: "reader", First: Observe(p.Graph, variable{&outside})}), p.add(joinWork{Name: "other"})
	top := p.add(joinWork{Name: "top", First: reader, Rest: []Job[string]{other}})
	definition, observers := top.Definition()
	var contents [][32]byte
	for _, test := range []struct{ value, ran string }{{"before", "other reader top"}, {"before", ""}, {"after", "reader top"}} {
		outside, p.done = test.value, nil
		p.Refresh()
		p.Run(t.Context(), nil, top.Node)
		got, err := top.Value(t.Context())
		if ran := strings.Join(slices.Sorted(slices.Values(p.done)), " "); err != nil || *got != "top(reader("+test.value+"))(other)" || ran != test.ran {
			t.Errorf("%+v: ran %q, and got %q and %v", test, ran, *got, err)
		}
		contents = append(contents, Content(observers))
	}
	if again, _ := top.Definition(); again != definition || contents[0] != contents[1] || contents[1] == contents[2] {
		t.Error("the definition must stay, and the content change with the observation alone")
	}
}
