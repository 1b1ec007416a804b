package graph

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
)

type kind int

const (
	stored kind = iota
	derived
	constant
	observed
)

// A Node is a job, whatever the type of its result.
type Node struct {
	Options
	graph      *Graph
	id         int
	kind       kind
	head       string // the start of the key's text: what the work is, and its parameters
	inputs     []input
	definition digest // set by [Node.Definition]
	compute    func(context.Context) ([]byte, error)

	done, ran   bool
	content     digest
	entry       *entry
	observation []byte
	err         error
}

// Err returns why the job, or one that it needs, failed in the last Run. A Check clears it.
func (n *Node) Err() error { return n.err }

// Done reports whether the job's result is at hand.
func (n *Node) Done() bool { return n.done }

// Cached reports whether the job's result was there before this process.
func (n *Node) Cached() bool { return n.done && !n.ran }

// text returns the labelled lines that the job's key hashes. Its inputs must be done.
func (n *Node) text() []byte {
	text := append(make([]byte, 0, len(n.head)+80*len(n.inputs)), n.head...)
	for _, in := range n.inputs {
		text = append(hex.AppendEncode(in.appendLabel(text), in.content[:]), '\n')
	}
	return text
}

func (n *Node) name() string {
	if len(n.Names) == 0 {
		return ""
	}
	return n.qualify(n.Names[0])
}

// qualify returns one of the job's names as the store knows it.
func (n *Node) qualify(name string) string { return n.Stage + " " + name }

// execute abandons the work when ctx ends, so that no job has to watch for Ctrl-C. Work has no effect
// but its result.
func (n *Node) execute(ctx context.Context) error {
	var result []byte
	computed := make(chan error, 1)
	go func() {
		var err error
		result, err = n.compute(ctx)
		computed <- err
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case err := <-computed:
		if err != nil {
			return err
		}
		return n.put(result)
	}
}

func (n *Node) put(result []byte) error {
	text := n.text()
	entry, err := n.graph.store.put(sha256.Sum256(text), n.name(), text, result)
	if err == nil {
		n.entry = entry
	}
	return err
}

// resolve finds the job's result in the cache or, if run is set, computes it.
func (n *Node) resolve(ctx context.Context, run bool) {
	for _, in := range n.inputs {
		if !in.done {
			n.err = in.err
			return
		}
	}
	hash := sha256.Sum256(n.text())
	n.entry, n.content, n.err = n.graph.store.find(hash), hash, nil
	switch {
	case n.kind == observed:
		n.observation, n.err = n.compute(ctx)
		n.content = sha256.Sum256(n.observation)
	case n.kind != stored:
	case n.entry != nil && !n.Always:
		// Whether a job with the same key got there first is a matter of timing, and must not show.
		n.content, n.ran = n.entry.content, n.entry.fresh
	case !run:
		return
	case ctx.Err() != nil:
		n.err = ctx.Err()
	default:
		n.err = n.execute(ctx)
		if n.err == nil {
			n.content, n.ran = n.entry.content, true
		}
	}
	n.done = n.err == nil
}

// Jobs returns the stored jobs that the targets need, themselves included, in the order added.
func Jobs(targets ...*Node) []*Node {
	return slices.DeleteFunc(reach(targets), func(n *Node) bool { return n.kind != stored })
}

func reach(targets []*Node) []*Node {
	if len(targets) == 0 {
		return nil
	}
	seen := make([]*Node, len(targets[0].graph.jobs))
	var visit func(*Node)
	visit = func(n *Node) {
		if seen[n.id] == nil {
			seen[n.id] = n
			for _, in := range n.inputs {
				visit(in.Node)
			}
		}
	}
	for _, n := range targets {
		visit(n)
	}
	return slices.DeleteFunc(seen, func(n *Node) bool { return n == nil })
}

// Check finds what is cached of all that the targets need. It runs nothing.
func (g *Graph) Check(targets ...*Node) { g.walk(context.Background(), targets, false, nil) }

// Run computes what is not cached of all that the targets need. A job that fails holds up only those
// that need it: see [Node.Err]. Finished, if not nil, is called from any goroutine after each job that
// was not done before.
func (g *Graph) Run(ctx context.Context, finished func(), targets ...*Node) {
	g.walk(ctx, targets, true, finished)
	// Both of these only let a later run say what has changed.
	for _, n := range reach(targets) {
		if n.kind == constant {
			_ = n.put([]byte{0})
		} else if n.Cached() && len(n.Names) > 0 {
			g.store.reuse(n.entry, n.name())
		}
	}
}

// Refresh observes again. Whatever rests on something that has changed is no longer done.
func (g *Graph) Refresh() {
	before := map[*Node]digest{}
	for _, n := range g.nodes {
		if n.kind == observed && n.done {
			before[n], n.done = n.content, false
		}
	}
	g.Check(slices.Collect(maps.Keys(before))...)
	changed := func(in input) bool { return !in.done || in.kind == observed && in.content != before[in.Node] }
	for _, n := range g.nodes {
		n.done = n.done && !slices.ContainsFunc(n.inputs, changed)
	}
}
