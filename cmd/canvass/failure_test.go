package main

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"example.com/canvass/internal/mockchat"
)

func TestAFifthOfCallsFail(t *testing.T) {
	t.Parallel()
	failures := []mockchat.Response{
		mockchat.Error(429, "rate_limit_exceeded", "Slow down."), mockchat.Error(500, "", "Sorry."), {Reset: true}, {Hang: true},
		{Raw: `{"error": {"message": "<ans>1</ans>"}}`}, {Raw: `{"choices": [{"message": {"content": "<ans>1</ans>"`},
	}
	s := newStudy(t, 6)
	var failed atomic.Int64
	server := s.withModel(counting(func(n int, r mockchat.Request) mockchat.Response {
		if draw := rand.New(rand.NewPCG(3, uint64(n))).IntN(5 * len(failures)); draw < len(failures) {
			failed.Add(1)
			return failures[draw]
		}
		return bySeed(r)
	}), `access: timeout: "400ms"`)
	equal(t, "replies", s.run().Calls.New, 600)
	inRange(t, "the share that failed", float64(failed.Load())/float64(server.Calls()), 0.16, 0.24)
	equal(t, "tables", s.tables(), s.undisturbed())
}

func TestAFatalErrorStopsTheModelAtOnce(t *testing.T) {
	t.Parallel()
	for says, failure := range map[string]mockchat.Response{
		"Incorrect API key":           mockchat.Error(401, "invalid_api_key", "Incorrect API key provided."),
		"exceeded your current quota": mockchat.Error(429, "insufficient_quota", "You exceeded your current quota."),
		"Unknown parameter":           mockchat.Error(400, "unknown_parameter", "Unknown parameter."),
	} {
		s := newStudy(t, 6)
		server := s.withModel(counting(func(n int, r mockchat.Request) mockchat.Response {
			if n > 100 {
				return failure
			}
			return bySeed(r)
		}), pricedModel+", access: concurrency: 8")
		s.canvass(1, "run", ".", "--budget", "9").says("model m: .*"+says, "Bought 100 replies", `Left in main: m, up to 500 calls to buy, about \$`)
		inRange(t, "calls, of which none is a retry", server.Calls(), 101, 108)
	}
}

func TestUnusableEarlyRepliesStopTheModel(t *testing.T) {
	t.Parallel()
	for says, reply := range map[string]mockchat.Response{
		`were cut off and 0 unreadable.*"Let me think"\n.*Raise maxTokens \(4096`: {Text: "Let me think", Finish: "length"},
		`0 were cut off and \d+ unreadable.*"It depends\."\n.*constrained`:        {Text: "It depends."},
	} {
		s := newStudy(t, 6)
		server := s.withModel(counting(func(n int, r mockchat.Request) mockchat.Response {
			if n%4 == 0 {
				return bySeed(r)
			}
			return reply
		}), "access: concurrency: 8")
		s.canvass(1, "run", ".").says(says, "--keep-going", "Left in main")
		inRange(t, "calls", server.Calls(), 50, 50+8)
		s.run("--keep-going")
		equal(t, "calls in all", server.Calls(), 600)
	}
}

// A reply that runs to its token limit takes longest, so the first to arrive are all sound.
func TestSlowCutOffRepliesStopTheModelToo(t *testing.T) {
	t.Parallel()
	const concurrency = 150
	s := newStudy(t, 12)
	s.write("history.cue", "settings: history: 0")
	var slow atomic.Int64
	release := make(chan struct{})
	server := s.withModel(counting(func(n int, r mockchat.Request) mockchat.Response {
		if n%3 == 0 {
			return bySeed(r)
		}
		if slow.Add(1) == concurrency {
			close(release)
		}
		<-release
		return mockchat.Response{Finish: "length"}
	}), fmt.Sprintf("access: concurrency: %d", concurrency))
	s.canvass(1, "run", ".").says("Raise maxTokens")
	inRange(t, "calls", server.Calls(), concurrency, 50+3*concurrency)
}

func TestAChangeOfServedModelStopsTheModel(t *testing.T) {
	t.Parallel()
	changingAfter := func(calls int) (*study, *mockchat.Server) {
		s := newStudy(t, 3)
		return s, s.withModel(counting(func(n int, r mockchat.Request) mockchat.Response {
			response := bySeed(r)
			response.Model = map[bool]string{false: "mock-01", true: "mock-02"}[n > calls]
			return response
		}), "access: concurrency: 1")
	}
	s, server := changingAfter(200)
	s.canvass(1, "run", ".").says(`changed from "mock-01" to "mock-02", at question q\d of respondent \d+`)
	equal(t, "calls", server.Calls(), 201)

	s, _ = changingAfter(200)
	s.run("--keep-going")
	equal(t, "the manifest counts both", strings.Contains(s.read("results/main/manifest.json"), `"mock-02": 100`), true)

	s, _ = changingAfter(299)
	s.canvass(0, "run", ".").says("the served model changed", "All replies were stored")
}

func TestAChangeOfServedModelBetweenRunsStopsTheModel(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 1)
	serve := func(name, fields string) *mockchat.Server {
		return s.withModel(func(r mockchat.Request) mockchat.Response {
			response := bySeed(r)
			response.Model = name
			return response
		}, "access: concurrency: 1, "+fields)
	}
	serve("mock-01", "")
	s.run()
	server := serve("mock-02", "")
	s.write("hot.cue", "ablations: hot: vary: temperature: [1.5]")
	for run := range 2 {
		s.canvass(1, "run", ".").says(`changed from "mock-01" to "mock-02"`, "revision")
		equal(t, "calls", server.Calls(), run+1)
	}
	s.canvass(0, "run", ".", "--keep-going").says(`served model "mock-02", and its control's from "mock-01"`)
	equal(t, "calls of a rerun", s.run().Calls.New, 0)
	serve("mock-03", `revision: "3"`)
	equal(t, "calls of a new revision", s.run().Calls.New, 200)
}

// The dispatcher's own tests pin the times exactly. Here a busy machine can only make them longer.
func TestLimitsReachTheServer(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		name, access string
		retryAfter   string
	}{
		{"requests", "requestsPerMinute: 6000", ""},
		{"tokens", "tokensPerMinute: 1200000", ""},
		{"Retry-After", "concurrency: 1", "1"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			s := newStudy(t, 1)
			began := time.Now()
			var last atomic.Int64
			s.withModel(counting(func(n int, r mockchat.Request) mockchat.Response {
				last.Store(int64(time.Since(began)))
				response := bySeed(r)
				if response.InputTokens = 300; n == 1 && test.retryAfter != "" {
					response = mockchat.Error(429, "rate_limit_exceeded", "Slow down.")
					response.Header = http.Header{"Retry-After": {test.retryAfter}}
				}
				return response
			}), "access: {"+test.access+"}")
			s.run()
			inRange(t, "the time of the last call", time.Duration(last.Load()), 700*time.Millisecond, time.Hour)
		})
	}
}

func TestConcurrencyAdaptsTo429sAndRecovers(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 12)
	var busy, refused, served, peak atomic.Int64
	server := s.withModel(func(r mockchat.Request) mockchat.Response {
		now, squeezed := busy.Add(1), served.Load() < 200
		defer busy.Add(-1)
		if squeezed && now > 4 {
			refused.Add(1)
			return mockchat.Error(429, "rate_limit_exceeded", "Slow down.")
		}
		// Near the end, calls wait for each other, which they can only if all may be in flight again.
		if now == 16 && served.Load() >= 900 {
			peak.Store(now)
		}
		for served.Load() >= 900 && peak.Load() == 0 && r.Context.Err() == nil {
			time.Sleep(time.Millisecond)
		}
		time.Sleep(3 * time.Millisecond)
		served.Add(1)
		return bySeed(r)
	}, `access: {concurrency: 16, timeout: "20s", patience: "20s"}`)
	s.run()
	inRange(t, "429s", int(refused.Load()), 0, 100)
	equal(t, "most in flight", server.MostInFlight(), 16)
	equal(t, "calls", server.Calls(), 1200+int(refused.Load()))
}

func TestReplicasShareTheWorkAndFailOver(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 6)
	// The sound one is slow until the other fails, whichever plugin starts first.
	failed := make(chan struct{})
	failing := mockchat.New(t, counting(func(n int, r mockchat.Request) mockchat.Response {
		if n == 51 {
			close(failed)
		}
		if n > 50 {
			return mockchat.Response{Reset: true}
		}
		return bySeed(r)
	}))
	sound := mockchat.New(t, func(r mockchat.Request) mockchat.Response {
		select {
		case <-failed:
		case <-time.After(time.Second):
		}
		return bySeed(r)
	})
	s.write("models.cue", fmt.Sprintf(`models: m: {model: "mock", access: {url: [%q, %q], concurrency: 8}}`, failing.URL, sound.URL))
	s.run()
	equal(t, "calls to the sound one", sound.Calls(), 550)
	inRange(t, "calls to the failing one", failing.Calls(), 51, 90)
	equal(t, "tables", s.tables(), s.undisturbed())
}
