// Package graph runs jobs and caches their results by content. It knows nothing of surveys.
//
// A job's key hashes its stage, its parameters, the content of its inputs and the executable. So
// equal work is one job, and a job that yields the same bytes as before stops a rerun there.
package graph

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"sync"
	"weak"

	"github.com/fxamacker/cbor/v2"
	"github.com/segmentio/encoding/json"
)

// Work is a struct that says what to compute. Its exported fields are all that Run may depend on, and
// all are hashed: a [Job], or a slice of them, by its result, and anything else as JSON.
type Work[T any] interface {
	Run(context.Context) (*T, error)
}

// A Job is work that has been added to a graph. The zero Job is an input that is absent.
type Job[T any] struct {
	*Node
	memo *memo[T]
}

// A memo holds a result for as long as anyone uses it, so that neighbouring jobs decode it once.
type memo[T any] struct {
	mu      sync.Mutex
	work    Work[T]
	value   weak.Pointer[T]
	content digest // of that value
	held    *T     // see [Options.Hold]
}

// A Graph holds jobs. Add them from one goroutine.
type Graph struct {
	store *store
	jobs  map[string]any // by definition
	nodes []*Node        // in the order added, so each stands after its inputs
	diffs sync.Map       // between constants, which many jobs share

	// Buffers for the job that is being added.
	definition []byte
	inputs     []input
}

// Open returns an empty graph that caches in dir. Executable is a hash of the running program.
func Open(dir string, executable [16]byte) *Graph {
	return &Graph{store: openStore(dir, executable[:]), jobs: map[string]any{}}
}

// Close releases the cache.
func (g *Graph) Close() { g.store.close() }

// Options say how a job is counted and kept.
type Options struct {
	Stage string

	// Names say what the job is for, in words that survive an edit. To explain why it must run, it is
	// compared with the last job that had the first of these names, or else a later one.
	Names []string

	// Always runs the job in every process, for work whose code cannot be hashed.
	Always bool

	// Hold keeps the result in memory once it is read, for one that is large and that jobs use by turns.
	Hold bool

	// Bytes is about how much memory the job's largest value takes, if that can be much. Fewer such jobs run at once.
	Bytes int
}

// Add returns the job that does this work, which may be there already.
func Add[T any](g *Graph, options Options, work Work[T]) Job[T] { return add(g, stored, options, work) }

// Derive returns a job that is computed when its value is wanted, and neither stored nor counted.
func Derive[T any](g *Graph, work Work[T]) Job[T] { return add(g, derived, Options{}, work) }

// Observe returns an input that reads something outside the graph, such as a folder's listing. Its work
// must be quick: it is done by every process, and again by [Graph.Refresh].
func Observe[T any](g *Graph, work Work[T]) Job[T] { return add(g, observed, Options{}, work) }

// Constant returns an input that many jobs share, so that it is hashed once.
func Constant[T any](g *Graph, value *T) Job[T] { return add(g, constant, Options{}, given[T]{value}) }

type given[T any] struct{ value *T }

func (c given[T]) Run(context.Context) (*T, error) { return c.value, nil }
func (c given[T]) MarshalJSON() ([]byte, error)    { return json.Marshal(c.value) }

var encoding, _ = cbor.EncOptions{Sort: cbor.SortBytewiseLexical}.EncMode()
var decoding, _ = cbor.DecOptions{MaxArrayElements: 1<<31 - 1, MaxMapPairs: 1<<31 - 1, UTF8: cbor.UTF8DecodeInvalid}.DecMode()

func add[T any](g *Graph, kind kind, options Options, work Work[T]) Job[T] {
	// Ablations add most jobs many times, so one that is there already is found without allocating.
	text := append(append(append(g.definition[:0], reflect.TypeOf(work).String()...), ' '), options.Stage...)
	text, err := json.Append(append(text, '\n'), work, json.EscapeHTML|json.SortMapKeys)
	if err != nil {
		panic(fmt.Sprintf("graph: the fields of %T cannot be hashed: %v", work, err))
	}
	text = append(text, '\n')
	head := len(text)
	g.inputs = appendInputs(g.inputs[:0], reflect.ValueOf(work))
	for _, in := range g.inputs {
		text = append(strconv.AppendInt(in.appendLabel(text), int64(in.id), 10), '\n')
	}
	g.definition = text
	if job, ok := g.jobs[string(text)]; ok {
		return job.(Job[T])
	}
	whole := string(text)
	node := &Node{graph: g, id: len(g.jobs), kind: kind, Options: options, head: whole[:head], inputs: slices.Clone(g.inputs)}
	job := Job[T]{node, &memo[T]{work: work}}
	node.compute = job.compute
	g.jobs[whole], g.nodes = job, append(g.nodes, node)
	return job
}

// compute runs the work and returns its result as bytes.
func (j Job[T]) compute(ctx context.Context) ([]byte, error) {
	value, err := j.memo.work.Run(ctx)
	if err != nil {
		return nil, err
	}
	return encoding.Marshal(value)
}

// Keep stores the result of a job whose work the caller has done itself. Its inputs must be done.
func (j Job[T]) Keep(value *T) error {
	result, err := encoding.Marshal(value)
	if err == nil {
		err = j.put(result)
	}
	j.resolve(context.Background(), false)
	return err
}

// Value returns the result of a job that [Graph.Run] has reached. Callers share it and must not change
// it. A result that is damaged in the cache is computed again.
func (j Job[T]) Value(ctx context.Context) (*T, error) {
	if j.err != nil {
		return nil, j.err
	}
	j.memo.mu.Lock()
	defer j.memo.mu.Unlock()
	if value := j.memo.value.Value(); value != nil && j.memo.content == j.content {
		return value, nil
	}
	value, err := j.fetch(ctx)
	if err != nil {
		return nil, err
	}
	j.memo.value, j.memo.content = weak.Make(value), j.content
	if j.Hold {
		j.memo.held = value
	}
	return value, nil
}

// fetch decodes even a result that was just computed, so that a cold and a warm cache cannot differ.
func (j Job[T]) fetch(ctx context.Context) (*T, error) {
	value := new(T)
	switch j.kind {
	case observed:
		return value, decoding.Unmarshal(j.observation, value)
	case derived, constant:
		return j.memo.work.Run(ctx)
	}
	data := j.entry.result()
	if data == nil {
		if err := j.execute(ctx); err != nil {
			return nil, err
		}
		data = j.entry.result()
	}
	if j.entry.content != j.content {
		// The jobs that need it have hashed the lost result, and must not be kept with another.
		return nil, fmt.Errorf("a %s result was damaged in the cache, and came out differently when computed again; run again", j.Stage)
	}
	return value, decoding.Unmarshal(data, value)
}

// Values returns the results of several jobs.
func Values[T any](ctx context.Context, jobs []Job[T]) ([]*T, error) {
	values := make([]*T, len(jobs))
	for i, job := range jobs {
		var err error
		if values[i], err = job.Value(ctx); err != nil {
			return nil, err
		}
	}
	return values, nil
}
