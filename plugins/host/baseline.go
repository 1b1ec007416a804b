package host

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/plugins/sdk/wire"
)

// A Baseline is a plugin process that serves a baseline.
type Baseline struct {
	*process
	plugin string
}

const nameHeader = "canvass-plugin"

// CalledAs returns, in a baseline's process, the plugin that a call is for.
func CalledAs(ctx context.Context) string {
	return strings.Join(metadata.ValueFromIncomingContext(ctx, nameHeader), "")
}

// OpenBaseline starts a process that is the caller's own to close.
func (h *Host) OpenBaseline(ctx context.Context, plugin string, variables []string) (Baseline, error) {
	p, err := h.start(ctx, plugin, variables)
	return Baseline{p, plugin}, err
}

// A Sample is what a baseline drew.
type Sample struct {
	Answers  []int16 // whole respondents, one after another
	Fitted   int     // how many of the people were fitted
	Filled   bool    // their gaps were filled first
	Weighted bool    // the plugin heeded their weights
}

// baseline returns the one process of a plugin, which starts on first use.
func (h *Host) baseline(ctx context.Context, plugin string) (*process, error) {
	if own := h.Bundle(plugin); own != nil && own.Baseline {
		plugin = h.Bundled[slices.IndexFunc(h.Bundled, func(b Bundled) bool { return b.Baseline })].Name
	}
	h.mu.Lock()
	if h.baselines == nil {
		h.baselines = map[string]func() (*process, error){}
	}
	if h.baselines[plugin] == nil {
		h.baselines[plugin] = sync.OnceValues(func() (*process, error) { return h.start(ctx, plugin, nil) })
	}
	start := h.baselines[plugin]
	h.mu.Unlock()
	return start()
}

// Generate has a baseline draw respondents like the people. Calls may overlap. Once a plugin has
// failed in a way that is not the study's mistake, later calls fail at once in the same way.
func (h *Host) Generate(ctx context.Context, plugin string, task *wire.BaselineTask, people People) (Sample, error) {
	p, err := h.baseline(ctx, plugin)
	if err != nil {
		return Sample{}, err
	}
	if failed := p.failed.Load(); failed != nil {
		return Sample{}, *failed
	}
	slow := time.AfterFunc(time.Minute, func() { h.noteOnce(plugin+" fit", p.blame("has spent a minute on one fit")) })
	defer slow.Stop()
	sample, err := Baseline{p, plugin}.generateByWeight(ctx, task, people)
	if err != nil && ctx.Err() == nil && !mistake.Is(err) {
		p.failed.CompareAndSwap(nil, &err)
		return sample, *p.failed.Load()
	}
	return sample, err
}

// Generate draws respondents, and holds the plugin to the protocol.
func (p Baseline) Generate(ctx context.Context, task *wire.BaselineTask, people People) (Sample, error) {
	limited, cancel := context.WithTimeout(ctx, limit(baselineLimit))
	defer cancel()
	if p.bundled {
		limited = metadata.AppendToOutgoingContext(limited, nameHeader, p.plugin)
	}
	stream, err := wire.NewBaselineClient(p.conn).Generate(limited)
	if err != nil {
		return Sample{}, p.refusal(ctx, err, "baseline")
	}
	width := len(task.Scales)
	first, weights := task, people.relativeWeights()
	for chunk := range slices.Chunk(people.Answers, width*(1+wire.AnswersPerMessage/width)) {
		message := &wire.BaselineInput{Task: first, Answers: make([]int32, len(chunk))}
		for i, answer := range chunk {
			message.Answers[i] = int32(answer)
		}
		if weights != nil {
			message.Weights, weights = weights[:len(chunk)/width], weights[len(chunk)/width:]
		}
		// Recv says why a send has failed.
		if first = nil; stream.Send(message) != nil {
			break
		}
	}
	_ = stream.CloseSend()

	sample := Sample{Answers: make([]int16, 0, int(task.Count)*width), Fitted: len(people.Answers) / width}
	for {
		message, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if status.Code(err) == codes.InvalidArgument {
			return Sample{}, p.refuses(p.plugin, err)
		} else if err != nil {
			return Sample{}, p.refusal(ctx, err, "baseline")
		}
		if err := p.checkRespondents(task, len(sample.Answers), message.Answers); err != nil {
			return Sample{}, err
		}
		for _, answer := range message.Answers {
			sample.Answers = append(sample.Answers, int16(answer))
		}
		sample.Filled, sample.Weighted = sample.Filled || message.Filled, sample.Weighted || message.Weighted
		if message.Fitted > 0 {
			sample.Fitted = min(sample.Fitted, int(message.Fitted))
		}
	}
	if len(sample.Answers) != int(task.Count)*width {
		return Sample{}, p.violation("it gave %d answers for %d respondents and %d questions", len(sample.Answers), task.Count, width)
	}
	return sample, nil
}

// Close stops the baselines.
func (h *Host) Close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	var stopping sync.WaitGroup
	for _, start := range h.baselines {
		if p, err := start(); err == nil {
			stopping.Go(p.Close)
		}
	}
	stopping.Wait()
	h.baselines = nil
}
