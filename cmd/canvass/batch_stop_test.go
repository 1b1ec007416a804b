package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/canvass/internal/mockchat"
)

// stopAt signals a run at the nth time that the mock reaches a step, and holds that call until a kill
// has taken effect.
func (s batchStudy) stopAt(signal os.Signal, call string, done bool, nth int32) *invocation {
	s.t.Helper()
	var count atomic.Int32
	started := make(chan *invocation, 1)
	s.server.Intercept(func(step mockchat.Step) *mockchat.Response {
		if step.Call != call || step.Done != done || count.Add(1) != nth {
			return nil
		}
		if _ = (<-started).cmd.Process.Signal(signal); signal == os.Kill {
			return &mockchat.Response{Hang: true}
		}
		return nil
	})
	defer s.server.Intercept(nil)
	run := s.startBuying()
	started <- run
	if signal == os.Kill {
		return run.wait(-1)
	}
	return run.wait(3)
}

// holding keeps one batch in progress until release is called.
func (s batchStudy) holding(number int) (release func()) {
	hold := make(chan struct{})
	s.server.OnBatch(func(b mockchat.Batch) (fate mockchat.Fate) {
		if b.Number == number {
			fate.Hold = hold
		}
		return fate
	})
	return sync.OnceFunc(func() { close(hold) })
}

// letTimePass makes the last submissions a day old, by when a batch that is not listed was never made.
func (s batchStudy) letTimePass() {
	for _, name := range s.files("replies/batches", ".zst") {
		must(s.t, os.Chtimes(s.path(name), time.Time{}, time.Now().Add(-24*time.Hour)))
	}
}

// leaveBatchOut interrupts a run in its second round. That batch, of 60 calls, then completes.
func (s batchStudy) leaveBatchOut() {
	s.t.Helper()
	defer s.holding(2)()
	s.stopAt(os.Interrupt, "create", true, 2).says(`batches are still out \(1\)`)
	equal(s.t, "calls at the stop", s.server.Calls(), 110)
}

func TestRunStoppedAroundABatchNeverSubmitsItTwice(t *testing.T) {
	t.Parallel()
	standard := smallBatchStudy(t, bySeed).inStandardMode(bySeed)
	for _, signal := range []os.Signal{os.Kill, os.Interrupt} {
		for _, at := range []struct {
			call string
			done bool
		}{{"upload", true}, {"create", false}, {"create", true}, {"retrieve", true}, {"download", true}} {
			t.Run(fmt.Sprint(signal, " ", at.call, " ", at.done), func(t *testing.T) {
				t.Parallel()
				s := smallBatchStudy(t, bySeed)
				release := s.holding(3) // so that the study cannot be complete before the signal arrives
				s.stopAt(signal, at.call, at.done, 2)
				release()
				s.letTimePass()
				s.buy(0)
				s.endsLike(standard)
			})
		}
	}
}

func TestRunKilledAtRandomMomentsInBatchMode(t *testing.T) {
	t.Parallel()
	s := inBatchMode(tenCells(t, 12, 5), bySeed)
	random := rand.New(rand.NewPCG(5, 6))
	for range 6 {
		// Each run is killed shortly after its first download: while it stores, seals or submits.
		delay, started := time.Duration(random.IntN(30_000))*time.Microsecond, make(chan *invocation, 1)
		killed := make(chan struct{})
		kill := sync.OnceFunc(func() {
			time.AfterFunc(delay, func() {
				_ = (<-started).cmd.Process.Kill()
				close(killed)
			})
		})
		var downloads atomic.Int32
		s.server.Intercept(func(step mockchat.Step) *mockchat.Response {
			if step.Call == "download" && step.Done && downloads.Add(1) == 1 {
				kill()
			} else if step.Call == "retrieve" && downloads.Load() > 0 {
				<-killed
			}
			return nil
		})
		s.letTimePass()
		run := s.startBuying()
		started <- run
		run.wait(-1)
	}
	s.server.Intercept(nil)
	s.letTimePass()
	s.buy(0)
	s.endsLike(s.inStandardMode(bySeed))
}

func TestALostSubmissionThatIsListedLateIsNotSubmittedAgain(t *testing.T) {
	t.Parallel()
	s := smallBatchStudy(t, bySeed)
	s.server.OnBatch(func(b mockchat.Batch) mockchat.Fate { return mockchat.Fate{Lost: b.Number == 1} })
	firstLook := sync.OnceValue(time.Now)
	s.server.Intercept(func(step mockchat.Step) *mockchat.Response {
		if step.Call == "list" && time.Since(firstLook()) < 5*time.Second {
			return &mockchat.Response{Raw: `{"object": "list", "data": [], "has_more": false}`}
		}
		return nil
	})
	s.buy(0).says(`does not list a batch.*up to 15m0s more`)
	equal(t, "calls", s.server.Calls(), smallBatchCalls)
}

// No call marks the moments between storing a batch's replies and forgetting it, so the files are put
// as a kill would leave them.
func TestRunKilledWhileStoringABatch(t *testing.T) {
	t.Parallel()
	s := inBatchMode(tenCells(t, 2, 10), bySeed)
	release := s.holding(1)
	s.stopAt(os.Kill, "retrieve", false, 1)
	release()
	intent := map[string]string{}
	for _, name := range s.files("replies/batches", "") {
		intent[name] = s.read(name)
	}
	restore := func() {
		for name, content := range intent {
			s.write(name, content)
		}
	}
	equal(t, "replies collected with no budget", s.canvass(3, "run", ".", "--json", "--budget", "0").totals().Calls.New, 50)

	// Four blocks of five are stored.
	s.remove(s.files("replies", ".zst")[0])
	restore()
	equal(t, "replies collected again", s.canvass(3, "run", ".", "--json", "--budget", "0").totals().Calls.New, 10)

	// All are stored, and the provider has long since deleted its copy.
	restore()
	if output := s.canvass(0, "plan", ".").output(); strings.Contains(output, "Batches are out") {
		t.Errorf("a stored batch counts as out:\n%s", output)
	}
	s.server.Intercept(func(step mockchat.Step) *mockchat.Response {
		if strings.HasSuffix(step.Request.URL.Path, "/batch_1") {
			t.Error("a stored batch was asked after")
		}
		return nil
	})
	s.buy(0)
	s.endsLike(s.inStandardMode(bySeed))
	equal(t, "intents left", len(s.files("replies/batches", ".zst")), 0)
}

func TestBatchesSurviveAFlakyService(t *testing.T) {
	t.Parallel()
	s := smallBatchStudy(t, bySeed)
	s.write("limits.cue", `models: m: access: {timeout: "3s", patience: "1m"}`)
	s.server.OnBatch(func(b mockchat.Batch) mockchat.Fate { return mockchat.Fate{Lost: b.Number == 1} })
	s.disturb(func(step mockchat.Step) map[string]*mockchat.Response {
		return map[string]*mockchat.Response{
			"upload false 1":   new(mockchat.Error(429, "rate_limit_exceeded", "busy")),
			"upload true 1":    {Reset: true},
			"create true 2":    new(mockchat.Error(504, "", "the gateway gave up")),
			"list true 3":      {Raw: "{}"},
			"retrieve true 1":  new(mockchat.Error(500, "", "broken")),
			"retrieve true 4":  {Hang: true},
			"download true 1":  {Raw: step.Body[:len(step.Body)/2]},
			"download true 2":  {Raw: step.Body[:strings.Index(step.Body, "\n")+1]},
			"download false 4": {Reset: true},
		}
	})
	sameDollars(t, "bill", s.buy(0).totals().USD, s.bill())
	equal(t, "batches", len(s.server.Batches()), 4)
	s.endsLike(s.inStandardMode(bySeed))
}

func TestStudyChangedWhileABatchIsOut(t *testing.T) {
	t.Parallel()
	standard := smallBatchStudy(t, bySeed).inStandardMode(bySeed)
	t.Run("to standard service", func(t *testing.T) {
		s := smallBatchStudy(t, bySeed)
		s.leaveBatchOut()
		s.edit("models.cue", `"batch"`, `"standard"`)
		s.canvass(0, "plan", ".").says("Batches are out")
		s.buy(0).says("picking up")
		equal(t, "batches", len(s.server.Batches()), 2)
		s.endsLike(standard)
	})
	for name, change := range map[string]string{
		"another prompt":      `prompts: default: question: "Q: {question}"`,
		"another temperature": `models: m: temperature: 0.5`,
		"another revision":    `models: m: revision: "b"`,
	} {
		t.Run("to "+name+" and back", func(t *testing.T) {
			s := smallBatchStudy(t, bySeed)
			s.leaveBatchOut()
			s.write("change.cue", change)
			s.buy(0)
			s.remove("change.cue")
			s.buy(0)
			equal(t, "calls", s.server.Calls(), 2*smallBatchCalls)
			equal(t, "distinct calls", len(s.bodies()), 2*smallBatchCalls)
			equal(t, "results", s.tables(), standard.tables())
		})
	}
	t.Run("to a server without batches", func(t *testing.T) {
		s := smallBatchStudy(t, bySeed)
		s.leaveBatchOut()
		s.edit("models.cue", `service: "batch"`, `options: server: "vllm"`)
		s.buy(2).says("not a batch service", "address that submitted it")
		equal(t, "calls", s.server.Calls(), 110)
	})
}

func TestMendedFailureOfAnEarlierBatchDoesNotStopARun(t *testing.T) {
	t.Parallel()
	var broke atomic.Bool
	s := smallBatchStudy(t, func(r mockchat.Request) mockchat.Response {
		if r.Batch == 2 && !broke.Swap(true) {
			return mockchat.Error(429, "insufficient_quota", "no money")
		}
		return bySeed(r)
	})
	s.leaveBatchOut()
	s.buy(0).says("earlier run's batch had failures.*no money")
	equal(t, "calls", s.server.Calls(), smallBatchCalls+1)
}

func TestBatchThatCannotBeCollectedIsNotBoughtAgain(t *testing.T) {
	t.Parallel()
	s := smallBatchStudy(t, bySeed)
	s.leaveBatchOut()
	own := s.read("models.cue")
	elsewhere := inBatchMode(s.study, bySeed)
	elsewhere.buy(1).says("batch_2: the provider does not know it", `delete\s+\S*replies.batches`)
	equal(t, "calls elsewhere", elsewhere.server.Calls(), 0)

	s.write("models.cue", own)
	s.write("patience.cue", `models: m: access: patience: "1ms"`)
	for says, spoil := range map[string]func(body string) mockchat.Response{
		"results are gone": func(string) mockchat.Response { return mockchat.Error(http.StatusNotFound, "", "No such file") },
		"cannot be read":   func(body string) mockchat.Response { return mockchat.Response{Raw: "x" + body} },
	} {
		s.server.Intercept(func(step mockchat.Step) *mockchat.Response {
			if step.Call == "download" && step.Done {
				return new(spoil(step.Body))
			}
			return nil
		})
		s.buy(1).says(says)
	}
	equal(t, "calls", s.server.Calls(), 110)
	equal(t, "replies kept, of 110 with one spoilt", s.plan().Calls.Reused, 109)

	// The tag finds a batch whose ID is damaged.
	s.server.Intercept(nil)
	s.write(s.files("replies/batches", ".id")[0], "../\xff")
	s.buy(0)
	s.endsLike(s.inStandardMode(bySeed))
}

func TestTwoRunsAtOnceSubmitEachCallOnce(t *testing.T) {
	t.Parallel()
	s := smallBatchStudy(t, bySeed)
	release, out := s.holding(2), make(chan struct{})
	s.server.Intercept(func(step mockchat.Step) *mockchat.Response {
		if step.Call == "create" && step.Done && len(s.server.Batches()) == 2 {
			close(out)
		}
		return nil
	})
	first := s.startBuying()
	<-out

	s.runUntilItWaits(release)
	equal(t, "calls of the first run", first.wait(0).totals().Calls.New, smallBatchCalls)
	equal(t, "results of the second run", s.read("second/main/summary.csv"), s.read("results/main/summary.csv"))
	s.endsLike(s.inStandardMode(bySeed))
}

func TestABatchRunWaitsForDirectCallsToItsModel(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 3)
	s.write("size.cue", "settings: respondents: 250")
	g := s.behindGate(10, bySeed, `access: service: *"standard" | "batch"`)
	direct := s.start("run", ".", "--out", "first")
	g.fills()
	s.write("batch.cue", `models: m: access: service: "batch"`)
	s.runUntilItWaits(g.open)
	direct.wait(0)
	equal(t, "calls", len(g.Requests()), 750)
	equal(t, "batches", len(g.Batches()), 0)
}

// runUntilItWaits starts a second run, and lets the first go on once that says that it is waiting.
func (s *study) runUntilItWaits(release func()) {
	second := exec.CommandContext(s.t.Context(), s.program, "run", s.dir, "--budget", "1000", "--out", s.path("second"))
	notes, err := second.StderrPipe()
	must(s.t, err)
	must(s.t, second.Start())
	defer time.AfterFunc(time.Minute, func() { _ = second.Process.Kill() }).Stop()
	for lines := bufio.NewScanner(notes); lines.Scan(); {
		if strings.Contains(lines.Text(), "waiting for another run") {
			release()
		}
	}
	must(s.t, second.Wait())
}

// disturb replaces the responses that faults names: by the call, whether the mock has done it, and how often that has been so.
func (s batchStudy) disturb(faults func(mockchat.Step) map[string]*mockchat.Response) {
	var mu sync.Mutex
	counts := map[string]int{}
	s.server.Intercept(func(step mockchat.Step) *mockchat.Response {
		mu.Lock()
		defer mu.Unlock()
		at := fmt.Sprint(step.Call, " ", step.Done)
		counts[at]++
		return faults(step)[fmt.Sprint(at, " ", counts[at])]
	})
}
