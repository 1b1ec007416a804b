package main

import (
	"os"
	"sync/atomic"
	"testing"

	"example.com/canvass/internal/mockchat"
)

// Were the batch taken for absent while it runs, the second run would buy its calls again at once.
func TestAnthropicAwaitsALostBatchUntilItShowsWhoseItIs(t *testing.T) {
	t.Parallel()
	s := smallBatchStudy(t, bySeed)
	release := s.holding(2)
	s.stopAt(os.Kill, "create", true, 2)
	s.letTimePass()
	var lists atomic.Int32
	s.server.Intercept(func(step mockchat.Step) *mockchat.Response {
		if step.Call == "list" && step.Done && lists.Add(1) == 3 {
			release()
		}
		return nil
	})
	s.buy(0).says("cannot tell it from others of its size")
	equal(t, "batches", len(s.server.Batches()), 4)
	equal(t, "calls", s.server.Calls(), smallBatchCalls)
}

func TestAnthropicStopsWaitingForALostBatchThatIsGivenUp(t *testing.T) {
	t.Parallel()
	s := smallBatchStudy(t, bySeed)
	s.server.OnBatch(func(b mockchat.Batch) mockchat.Fate {
		return map[int]mockchat.Fate{1: {Lost: true, Hold: make(chan struct{})}}[b.Number]
	})
	s.server.Intercept(func(step mockchat.Step) *mockchat.Response {
		if step.Call == "list" {
			s.remove(s.files("replies/batches", ".zst")...)
		}
		return nil
	})
	equal(t, "replies", s.buy(0).totals().Calls.New, smallBatchCalls)
}

// OpenAI's scenario drops an upload, which here is a lost submission, and takes 15 minutes to rule out.
func TestAnthropicBatchesSurviveAFlakyService(t *testing.T) {
	t.Parallel()
	s := smallBatchStudy(t, bySeed)
	s.write("limits.cue", `models: m: access: patience: "1m"`)
	s.server.OnBatch(func(b mockchat.Batch) mockchat.Fate { return mockchat.Fate{Lost: b.Number == 1} })
	s.disturb(func(step mockchat.Step) map[string]*mockchat.Response {
		return map[string]*mockchat.Response{
			"create false 1":  new(mockchat.Error(429, "", "busy")),
			"list true 1":     {Raw: "{}"},
			"download true 1": {Raw: "<html>"},
			"download true 3": {Raw: step.Body[:len(step.Body)/2]},
			"download true 4": {Reset: true},
			"create true 3":   new(mockchat.Error(504, "", "the gateway gave up")),
		}
	})
	sameDollars(t, "bill", s.buy(0).totals().USD, s.bill())
	equal(t, "batches", len(s.server.Batches()), 4)
	equal(t, "calls", s.server.Calls(), smallBatchCalls)
}

func TestAnthropicShrinksBatchesToItsQueue(t *testing.T) {
	t.Parallel()
	s := smallBatchStudy(t, bySeed)
	s.server.OnBatch(func(b mockchat.Batch) mockchat.Fate {
		return map[bool]mockchat.Fate{true: {Refusal: "token_limit_exceeded", AtOnce: true}}[b.Size > 50]
	})
	s.buy(0).says("queue is full")
	equal(t, "calls", s.server.Calls(), smallBatchCalls)
}
