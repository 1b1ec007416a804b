package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"strings"
	"sync"
	"testing"

	"github.com/klauspost/compress/zstd"

	"example.com/canvass/internal/mockchat"
)

// atRandom answers as a real model does: another copy of the study gets other replies.
func atRandom(seed uint64) func(mockchat.Request) mockchat.Response {
	return counting(func(n int, _ mockchat.Request) mockchat.Response {
		return tagged(1 + rand.New(rand.NewPCG(seed, uint64(n))).IntN(3))
	})
}

func (s *study) unsealed(name string) string {
	s.t.Helper()
	text, err := zstd.DecodeTo(nil, []byte(s.read(name)))
	must(s.t, err)
	return string(text)
}

func flipped(text string, at int) string {
	data := []byte(text)
	data[at] ^= 1
	return string(data)
}

func TestTwoRunsAtOnceBuyEachReplyOnce(t *testing.T) {
	t.Parallel()
	const all = 3 * 200 * 4
	s := newStudy(t, 4)
	s.edit("study.cue", "depths: [0]", "depths: [0, 1]")
	s.write("size.cue", "settings: respondents: 200")
	// Each run has a key of its own, and neither is answered before both have called.
	var callers sync.Map
	var both sync.WaitGroup
	both.Add(2)
	answer := atRandom(1)
	server := s.withModel(func(r mockchat.Request) mockchat.Response {
		if _, known := callers.LoadOrStore(r.Header.Get("Authorization"), true); !known {
			both.Done()
		}
		both.Wait()
		return answer(r)
	}, pricedModel+`, access: {keyEnv: "MY_KEY", concurrency: 8}`)
	var runs []*invocation
	for _, name := range []string{"first", "second"} {
		s.env = []string{"MY_KEY=" + name}
		runs = append(runs, s.start("run", ".", "--json", "--budget", "99", "--out", name))
	}
	first, second := runs[0].wait(0).totals().Calls, runs[1].wait(0).totals().Calls
	equal(t, "calls", server.Calls(), all)
	equal(t, "the first run's count", first, struct{ New, Reused int }{second.Reused, second.New})
	equal(t, "the runs' calls", first.New+second.New, all)
	equal(t, "one says that it is not alone", strings.Contains(runs[0].output()+runs[1].output(), "Another run"), true)
	s.run("--offline")
	for _, name := range []string{"first", "second"} {
		equal(t, name+" run's table", s.read(name+"/main/cells.csv"), s.read("results/main/cells.csv"))
	}
}

func TestMergingCompleteCopiesBuysNothing(t *testing.T) {
	t.Parallel()
	var copies [2]*study
	for i := range copies {
		copies[i] = newStudy(t, 8)
		copies[i].edit("study.cue", "depths: [0]", "depths: [0, 1]")
		copies[i].write("size.cue", "settings: respondents: 30")
		copies[i].withModel(atRandom(uint64(i)), pricedModel)
	}
	// The first starts earlier and ends later, so that its interviews are spread over files of both ages.
	copies[0].canvass(3, "run", ".", "--budget", "0.5")
	copies[1].run("--budget", "9")
	copies[0].run("--budget", "9")
	if copies[0].tables() == copies[1].tables() {
		t.Fatal("the copies hold the same replies")
	}
	var merged [2]*study
	for i := range merged {
		merged[i] = copyStudy(t, copies[i].dir)
		merged[i].run("--offline")
		other := copies[1-i]
		merged[i].canvass(0, "replies", "merge", ".", other.dir).says(fmt.Sprintf("Added %d files", len(other.files("replies", ".zst"))))
		merged[i].canvass(0, "replies", "merge", "replies", other.path("replies")).says("Added 0 files")
		merged[i].run("--offline")
	}
	equal(t, "tables", merged[0].tables(), merged[1].tables())
	equal(t, "files", fmt.Sprint(merged[0].files("replies", "")), fmt.Sprint(merged[1].files("replies", "")))
}

func TestMergingAJournalCountsItsRepliesOnce(t *testing.T) {
	t.Parallel()
	theirs := killedMidway(t)
	ours := newStudy(t, 6)
	server := ours.withModel(bySeed, "")
	ours.canvass(0, "replies", "merge", ".", theirs.dir).says("Added 1 file")
	ours.canvass(0, "replies", "merge", ".", theirs.dir).says("Added 0 files")
	equal(t, "journals that they keep", len(theirs.files("replies", ".journal")), 1)
	ours.run()
	equal(t, "calls", server.Calls(), 500)
	ours.canvass(0, "replies", "list", ".").says(`mock +maxTokens=4096;plugin=openai +1 +600 +0 +0 +[\d,]+ +1,800 +mock\n600 replies in 2 files`)
}

func TestADamagedFileIsReportedAndBuysNothing(t *testing.T) {
	t.Parallel()
	sound := newStudy(t, 3)
	sound.write("size.cue", "settings: respondents: 130")
	sound.withModel(bySeed, "")
	sound.run()
	name := sound.files("replies", ".zst")[0]
	whole, held := sound.read(name), strings.Count(sound.unsealed(name), "\n")-1
	for damage, text := range map[string]string{"flipped": flipped(whole, len(whole)/2), "truncated": whole[:len(whole)-1], "emptied": ""} {
		t.Run(damage, func(t *testing.T) {
			t.Parallel()
			s := copyStudy(t, sound.dir)
			server := s.withModel(bySeed, "")
			s.write(name, text)
			s.write("more.cue", "ablations: hot: vary: temperature: [1.5]")
			for _, command := range []string{"run .", "run . --offline", "plan .", "replies verify .", "replies list ."} {
				s.canvass(1, strings.Fields(command)...).says(path.Base(name)+" is damaged", "--set-aside")
			}
			equal(t, "calls", server.Calls(), 0)
			s.remove("more.cue")

			// Merging leaves a damaged file behind, and mends one with its sound copy.
			other := emptyStudy(t)
			other.canvass(1, "replies", "merge", ".", s.dir).says("is damaged", "Added 1 file")
			other.write(strings.TrimPrefix(name, "replies/"), text)
			other.canvass(0, "replies", "merge", ".", sound.dir)
			other.canvass(0, "replies", "verify", ".").says("2 files, with 390 replies")

			s.canvass(0, "replies", "verify", ".", "--set-aside").says("Set aside")
			equal(t, "what is set aside", s.read("replies/damaged/"+path.Base(name)), text)
			s.run()
			equal(t, "calls", server.Calls(), held)
			equal(t, "tables", s.tables(), sound.tables())
		})
	}
}

func TestJournals(t *testing.T) {
	t.Parallel()
	killed := killedMidway(t)
	name := killed.files("replies", ".journal")[0]
	whole, want := killed.read(name), killed.undisturbed()
	for _, test := range []struct {
		name, text string
		damaged    bool
		calls      int
	}{
		{"whole", whole, false, 500},
		{"without its last line break", whole[:len(whole)-1], false, 500},
		{"torn", whole[:len(whole)-30], false, 501},
		{"ending in zeros after a power cut", whole + strings.Repeat("\x00", 4096), false, 500},
		{"torn in its header", whole[:30], false, 600},
		{"flipped", flipped(whole, len(whole)-30), true, 501},
		{"flipped in its header", flipped(whole, 30), true, 600},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			s := copyStudy(t, killed.dir)
			server := s.withModel(bySeed, "")
			s.write(name, test.text)
			if test.damaged {
				s.canvass(1, "run", ".").says(path.Base(name) + ` is damaged: line \d+: wrong checksum`)
				s.canvass(0, "replies", "verify", ".", "--set-aside")
			}
			equal(t, "planned calls", s.plan().Calls.New, test.calls)
			s.run()
			equal(t, "calls", server.Calls(), test.calls)
			equal(t, "tables", s.tables(), want)
			equal(t, "the journal is left", s.exists(name), false)
		})
	}
}

func TestANewerFormatIsRefusedByName(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 1)
	server := s.withModel(bySeed, "")
	s.run()
	s.remove(".cache")
	refused := func(name string) {
		t.Helper()
		for _, command := range []string{"run .", "plan .", "replies list .", "replies verify . --set-aside"} {
			s.canvass(1, strings.Fields(command)...).says(path.Base(name) + ": .*format 2.*upgrade canvass")
		}
		emptyStudy(t).canvass(1, "replies", "merge", ".", s.dir).says("format 2")
		equal(t, "calls", server.Calls(), 100)
		equal(t, "it is left alone", s.exists(name), true)
		s.remove(name)
	}
	s.write("replies/format-2", "")
	refused("replies/format-2")

	// One file copied in by hand, without its folder's marker.
	packed := zstd.EncodeTo(nil, []byte(`{"format":2,"model":["of another shape"]}`+"\n"))
	sum := sha256.Sum256(packed)
	name := fmt.Sprintf("%s/%x.jsonl.zst", path.Dir(s.files("replies", ".zst")[0]), sum[:16])
	s.write(name, string(packed))
	refused(name)
}

func TestACompleteFolderIsOnlyRead(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 6)
	s.withModel(bySeed, "")
	s.run()
	want := s.tables()
	// Permissions do not bind an administrator. So the times are compared too, and a folder takes the lock's place.
	state := func(mode fs.FileMode) (all string) {
		must(t, fs.WalkDir(os.DirFS(s.dir), "replies", func(name string, entry fs.DirEntry, _ error) error {
			info, _ := entry.Info()
			all += fmt.Sprintln(name, info.ModTime())
			return os.Chmod(s.path(name), mode)
		}))
		return all
	}
	defer state(0o755)
	replays := func() {
		t.Helper()
		before := state(0o555)
		s.remove(".cache", "results")
		equal(t, "calls", s.run().Calls, struct{ New, Reused int }{0, 600})
		equal(t, "tables", s.tables(), want)
		s.canvass(0, "replies", "verify", ".")
		equal(t, "the folder", state(0o755), before)
	}
	replays()

	killed := killedMidway(t)
	journal := killed.files("replies", ".journal")[0]
	s.write(journal, killed.read(journal))
	must(t, os.Mkdir(s.path(path.Dir(journal)+"/lock"), 0o777))
	replays()
}

func TestFullHistorySharesBlocksWithMain(t *testing.T) {
	t.Parallel()
	for _, mainFirst := range []bool{false, true} {
		s := newStudy(t, 8)
		server := s.withModel(atRandom(1), "")
		var alone string
		if mainFirst {
			s.run()
			alone = s.read("results/main/cells.csv")
		}
		s.write("full.cue", `ablations: full: vary: history: ["full"]`)
		s.canvass(0, "plan", ".").says(`(?s)full: .* up to \d00 calls to buy`)
		s.run()
		seeds := map[int]bool{}
		for _, request := range server.Requests() {
			seeds[request.Seed] = true
		}
		// The first four prompts of an interview show every earlier answer in both arms.
		equal(t, "calls", server.Calls(), 800+400)
		equal(t, "different calls", len(seeds), 1200)
		s.canvass(0, "replies", "list", ".").says("1,200 replies")
		if mainFirst {
			equal(t, "main's table", s.read("results/main/cells.csv"), alone)
		}
		for stage, jobs := range s.run().Stages {
			equal(t, stage+" jobs in a second run", jobs.Run, 0)
		}
	}
}

// Most of these 30 MB are kept on disk while a block is bought or replayed.
func TestLongRepliesAreStoredAndScoredWhole(t *testing.T) {
	t.Parallel()
	const repeats = 100_000
	reasoning := func(r mockchat.Request) string { return strings.Repeat(fmt.Sprintf("%09x ", r.Seed), repeats) }
	var studies [2]*study
	for i := range studies {
		studies[i] = newStudy(t, 3)
		studies[i].write("size.cue", "settings: {respondents: 10, history: 0}")
	}
	studies[0].withModel(bySeed, "")
	studies[0].run()
	var sent sync.Map
	s := studies[1]
	s.withModel(func(r mockchat.Request) mockchat.Response {
		response := bySeed(r)
		response.Text = reasoning(r) + "\n" + response.Text
		sent.Store(response.Text, true)
		return response
	}, "")
	s.run()
	for line := range strings.Lines(s.unsealed(s.files("replies", ".zst")[0])) {
		var record struct{ Reply string }
		must(t, json.Unmarshal([]byte(line), &record))
		sent.Delete(record.Reply)
	}
	sent.Range(func(any, any) bool {
		t.Error("a reply is not stored as it was sent")
		return false
	})
	equal(t, "scores", s.read("results/main/cells.csv"), studies[0].read("results/main/cells.csv"))
}
