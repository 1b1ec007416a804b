package main

import (
	"fmt"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"testing"

	"example.com/canvass/internal/mockchat"
)

// failingAlways has a server fail for good on the calls that it chooses when they first come, and quote their prompts.
func failingAlways(chosen func(n int) bool) func(mockchat.Request) mockchat.Response {
	var mu sync.Mutex
	fails := map[int]bool{}
	return func(r mockchat.Request) mockchat.Response {
		mu.Lock()
		defer mu.Unlock()
		if _, seen := fails[r.Seed]; !seen {
			fails[r.Seed] = chosen(len(fails) + 1)
		}
		if fails[r.Seed] {
			return mockchat.Error(500, "", "Sorry: "+r.Prompt)
		}
		return bySeed(r)
	}
}

func sevenEarlyOnes(n int) bool { return n%10 == 0 && n <= 70 }

var namedCall = regexp.MustCompile(`(?m)^ +question q\d of respondent \d+ in cell all$`)

func TestCallsThatAlwaysFailAreNamedAndCanBeSkipped(t *testing.T) {
	t.Parallel()
	for name, access := range map[string]string{"streamed": `patience: "300ms", concurrency: 4`, "in batches": `service: "batch"`} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newStudy(t, 6)
			server := s.withModel(failingAlways(sevenEarlyOnes), "access: {"+access+"}")
			stopped := s.canvass(1, "run", ".")
			stopped.says(`model m: these calls keep failing \(7\)`, "HTTP 500", "--skip-failing")
			equal(t, "named calls", len(namedCall.FindAllString(stopped.output(), -1)), 7)
			inRange(t, "calls left, which are of those seven respondents", s.plan().Calls.New, 7, 7*6)

			s.canvass(0, "run", ".", "--skip-failing").says(`keep failing \(7\)`, `delete the files \*\.failed\.zst`)
			for _, count := range []string{`"failed": 7`, `"refusal": 0`, `"unreadable": 0`, `"answer": 593`} {
				equal(t, "the manifest has "+count, strings.Contains(s.read("results/main/manifest.json"), count), true)
			}
			equal(t, "unusable", s.metric("main", "m", "main", "unreadable")["value"], fmt.Sprintf("%f", 7.0/600))
			s.canvass(0, "replies", "list", ".").says("593 replies in", "Skipped for failing: 7 calls to mock")

			// The results stand without the flag, also in a merged copy.
			calls, files, merged := server.Calls(), len(s.files("replies", "")), copyStudy(t, s.dir)
			merged.remove("replies")
			merged.canvass(0, "replies", "merge", ".", s.dir)
			merged.canvass(0, "run", ".").says("--skip-failing gave up on 7 of its answers")
			equal(t, "tables", merged.tables(), s.tables())
			equal(t, "calls", server.Calls(), calls)
			equal(t, "files", len(merged.files("replies", "")), files)

			// Earlier releases read only these files, and so find those calls unmade.
			for _, name := range s.files("replies", ".jsonl.zst") {
				equal(t, "a failure among the replies", strings.Contains(s.unsealed(name), `"failed"`), false)
			}
			s.remove(s.files("replies", ".failed.zst")...)
			mended := s.withModel(bySeed, "")
			s.run()
			inRange(t, "calls once the server is mended", mended.Calls(), 7, 7*6)
			equal(t, "tables", s.tables(), s.undisturbed())

			// Replies win over the record that there were none.
			merged.canvass(0, "replies", "merge", ".", s.dir)
			merged.run("--offline")
			equal(t, "merged tables", merged.tables(), s.tables())
		})
	}
}

func TestAServerThatFailsEveryCallIsNotSkipped(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 1)
	s.write("size.cue", "settings: respondents: 10")
	s.withModel(failingAlways(func(int) bool { return true }), `access: patience: "500ms"`)
	s.canvass(1, "run", ".", "--skip-failing").says("every call has failed")
	equal(t, "files", len(s.files("replies", ".zst")), 0)
}

func TestCallsThatReachNoServerAreNotSkipped(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 1)
	server := s.withModel(bySeed, `access: patience: "500ms"`)
	s.run()
	closed := httptest.NewServer(nil)
	closed.Close()
	s.edit("models.cue", server.URL, closed.URL)
	s.write("size.cue", "settings: respondents: 102")
	s.canvass(1, "run", ".", "--skip-failing").says("every call has failed")
	equal(t, "records of failure", len(s.files("replies", ".failed.zst")), 0)
}

func TestAQuestionThatFailsForEveryoneCanBeSkipped(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 8)
	s.write("history.cue", "settings: history: 0")
	s.withModel(func(r mockchat.Request) mockchat.Response {
		if strings.Contains(r.Prompt, "Item 5?") {
			return mockchat.Error(500, "", "Sorry.")
		}
		return bySeed(r)
	}, `access: {patience: "1s", concurrency: 8}`)
	s.canvass(1, "run", ".").says(`keep failing \(100\)`, "question q5 of", "and 80 more", "Bought 700")
	s.canvass(0, "run", ".", "--skip-failing").says(`keep failing \(100\)`)
}

func TestAFailingTwinIsNamedWithoutItsPrompt(t *testing.T) {
	t.Parallel()
	s := twinStudy(t, madeUpPeople(30))
	server := s.withModel(failingAlways(func(n int) bool { return n == 5 }), `access: patience: "300ms"`)
	stopped := s.canvass(1, "run", ".")
	stopped.says(`question \w+ of respondent \d+ among the twins`, `Sorry:.*\[the prompt is left out\]`)
	equal(t, "the prompt is shown", strings.Contains(stopped.output(), server.Requests()[0].Prompt[:20]), false)
	s.run("--skip-failing")
	equal(t, "records of failure, in each folder", [2]int{len(s.files("replies", ".failed.zst")), len(s.files("replies-personal", ".failed.zst"))}, [2]int{0, 1})
}
