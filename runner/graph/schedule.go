package graph

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

// The jobs that run at once have at most so many [Options.Bytes] for each core, unless there is only one.
const bytesPerCore = 64 << 20

func (g *Graph) walk(ctx context.Context, targets []*Node, run bool, finished func()) {
	cores := runtime.GOMAXPROCS(0)
	memory := semaphore.NewWeighted(int64(cores) * bytesPerCore)
	resolve := func(n *Node) {
		if need := min(int64(n.Bytes), int64(cores)*bytesPerCore); run && need > 0 && memory.Acquire(ctx, need) == nil {
			defer memory.Release(need)
		}
		n.resolve(ctx, run)
		if finished != nil && n.kind == stored {
			finished()
		}
	}
	for _, level := range g.inLevels(slices.DeleteFunc(reach(targets), (*Node).Done)) {
		var next atomic.Int64
		var workers sync.WaitGroup
		// One more than the cores, since a job may be waiting for another process.
		for range min(cores+1, len(level)) {
			workers.Go(func() {
				for i := next.Add(1) - 1; i < int64(len(level)); i = next.Add(1) - 1 {
					resolve(level[i])
				}
			})
		}
		workers.Wait()
	}
}

// A group is the jobs of one stage whose first input is the same derived one.
type group struct {
	stage string
	input int
}

func (n *Node) group() (_ group, has bool) {
	if len(n.inputs) == 0 || n.inputs[0].kind != derived {
		return group{input: n.id}, false
	}
	return group{n.Stage, n.inputs[0].id}, true
}

// inLevels groups jobs so that each needs only those of earlier levels. Jobs that share a derived value stand
// together, since that is kept only while it is in use.
func (g *Graph) inLevels(jobs []*Node) (levels [][]*Node) {
	levelOf, latest := make([]int, len(g.nodes)), map[group]int{}
	// The first pass finds how late the last of each group is.
	for range 2 {
		for _, n := range jobs {
			for _, in := range n.inputs {
				levelOf[n.id] = max(levelOf[n.id], levelOf[in.id]+1)
			}
			if own, has := n.group(); has {
				levelOf[n.id] = max(levelOf[n.id], latest[own])
				latest[own] = levelOf[n.id]
			}
		}
	}
	for _, n := range jobs {
		levels = append(levels, make([][]*Node, max(levelOf[n.id]+1-len(levels), 0))...)
		levels[levelOf[n.id]] = append(levels[levelOf[n.id]], n)
	}
	for _, level := range levels {
		slices.SortFunc(level, func(a, b *Node) int {
			first, _ := a.group()
			second, _ := b.group()
			return cmp.Or(first.input-second.input, a.id-b.id)
		})
	}
	return levels
}
