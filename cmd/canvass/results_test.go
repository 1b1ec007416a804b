package main

import (
	"os"
	"testing"
)

func TestOldTablesNeverLookCurrent(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 6)
	s.write("masking.cue", "ablations: masking: vary: masking: [true]")
	s.run()
	s.write("results/main/notes.txt", "mine")
	current := func(main, masking bool) {
		t.Helper()
		equal(t, "main is current", s.exists("results/main/summary.csv"), main)
		equal(t, "main is set aside", s.exists("results/outdated/main/summary.csv"), !main)
		equal(t, "masking is current", s.exists("results/masking/summary.csv"), masking)
		equal(t, "the user's file", s.read("results/main/notes.txt"), "mine")
	}
	s.write("typo.cue", "setings: draws: 5")
	s.canvass(2, "run", ".")
	current(false, false)

	s.remove("typo.cue")
	s.canvass(0, "run", "masking.cue")
	current(true, true)

	s.edit("people.csv", "\nA,1,1,", "\nA,2,1,")
	s.canvass(0, "run", "masking.cue")
	current(false, true)

	s.remove("masking.cue")
	s.run()
	current(true, false)
}

func TestAPilotIsLabelledAndReused(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 2)
	s.edit("study.cue", "depths: [0]", "depths: [0, 1]")
	s.withModel(bySeed, "")
	s.canvass(0, "run", ".", "--cells", "2").says("PILOT")
	equal(t, "the pilot's label", s.exists("results/_pilot/main/PILOT.txt"), true)
	for _, depth := range []string{"0", "1"} {
		s.row("results/_pilot/main/cells.csv", "generator", "m", "depth", depth)
	}
	equal(t, "calls", s.run().Calls, struct{ New, Reused int }{200, 400})
	equal(t, "the pilot's label", s.exists("results/_pilot/main/PILOT.txt"), false)
}

func TestAPilotLeavesFullResultsBe(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 2)
	s.edit("study.cue", "depths: [0]", "depths: [0, 1]")
	s.run()
	full, page := s.read("results/main/cells.csv"), s.read(reportPage)
	s.canvass(0, "run", ".", "--cells", "2").says(`Open results/_pilot/report\.html`)
	equal(t, "the full table", s.read("results/main/cells.csv"), full)
	equal(t, "the full page", s.read(reportPage), page)
	equal(t, "the pilot's cells", len(s.byCell("_pilot/main", "lca", "main", "jsd")), 2)

	s.canvass(0, "export", ".", "--out", "out")
	s.canvass(0, "export", ".", "--out", "out", "--cells", "2").says("PILOT on at most 2 cells")
	equal(t, "rows of the full export", len(s.rows("out/main/poll-lca.csv")), 300)
	equal(t, "rows of the pilot's", len(s.rows("out/main/poll-lca-PILOT.csv")), 200)

	s.write("more.cue", "seed: 2\nablations: masking: vary: masking: [true]")
	s.canvass(0, "run", "more.cue")
	equal(t, "a pilot of the study as it was", s.exists("results/_pilot/main/cells.csv"), false)
}

func TestASlowRunNeverOverwritesNewerResults(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		name   string
		edit   func(*study)
		status int
	}{
		{"the study", func(s *study) { s.edit("study.cue", "draws: 3", "draws: 4") }, 3},
		{"the data", func(s *study) { s.write("people.csv", s.read("people.csv")+"A,1,1,1\n") }, 3},
		{"only a comment", func(s *study) { s.edit("study.cue", "A made-up", "An invented") }, 0},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			s := newStudy(t, 3)
			g := s.behindGate(10, bySeed, "")
			slow := s.start("run", ".")
			g.fills()
			test.edit(s)
			// The newer run has replies of its own, or it would wait for the slow one's.
			s.withModel(bySeed, "")
			s.run("--replies", "others")
			want := s.tables()
			g.open()
			if slow.wait(test.status); test.status != 0 {
				slow.says("changed during this run", "Bought 300 replies")
			}
			equal(t, "tables", s.tables(), want)
		})
	}
}

func TestResultsOfOtherRepliesAreNotCurrent(t *testing.T) {
	t.Parallel()
	ours, theirs := runWithOtherReplies(t)

	// Its replies go into main's block, and change none of main's answers.
	ours.write("history.cue", "ablations: history: vary: history: [0]")
	ours.canvass(0, "run", "history.cue")
	equal(t, "main is current after an ablation", ours.exists("results/main/summary.csv"), true)

	ours.write("fit.cue", `ablations: fit: {models: [], vary: fit: ["holdOut"]}`)
	must(t, os.Rename(ours.path("replies"), ours.path("mine")))
	must(t, os.CopyFS(ours.path("replies"), os.DirFS(theirs.path("replies"))))
	ours.canvass(0, "run", "fit.cue").says("no longer match.*history.*main")
	equal(t, "main is current with other replies", ours.exists("results/main/summary.csv"), false)
	ours.pageSays(true, "Left out: main, history.")

	ours.remove(".cache")
	ours.canvass(0, "run", "fit.cue", "--replies", "mine")
	equal(t, "main is current with its own again", ours.exists("results/main/summary.csv"), true)
}

func TestAShardSetsOutdatedResultsAside(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 2)
	s.withModel(bySeed, "")
	s.run()
	s.run("--shard", "1/2")
	equal(t, "current results stay", s.exists("results/main/summary.csv"), true)
	s.write("hot.cue", "models: m: temperature: 2")
	s.run("--shard", "1/2")
	equal(t, "outdated ones stay", s.exists("results/main/summary.csv") || s.exists(reportPage), false)
	equal(t, "they are kept", s.exists("results/outdated/main/summary.csv"), true)
}

func TestAnOutsideBaselinesOldScoresAreNotCurrent(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 3)
	s.write("plugin.cue", "baselines: unfit: {}")
	s.write("masking.cue", "ablations: masking: vary: masking: [true]")
	for fault, status := range map[string]int{"": 0, "one-seed": 0, "crashes": 1} {
		s.remove("unfit.fault")
		s.run()
		s.write("unfit.fault", fault)
		s.canvass(status, "run", "masking.cue")
		equal(t, "main is current after "+fault, s.exists("results/main/summary.csv"), fault == "")
	}
}

func TestResultsStayWhereNothingIsKnownAgainstThem(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 2)
	s.withModel(bySeed, "")
	s.write("again.cue", "ablations: again: vary: replicate: [2]")
	s.run()
	s.canvass(0, "run", "again.cue", "--shard", "1/2", "--replies", "own")
	equal(t, "results after a shard with its own replies", s.exists("results/main/summary.csv"), true)
	s.canvass(1, "run", ".", "--cache", "people.csv/cache").says("cannot write the cache")
	equal(t, "results after a failure of the cache", s.exists("results/main/summary.csv") && s.exists(reportPage), true)
}

func TestAHalfWrittenFolderIsNotCurrent(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 2)
	s.write("masking.cue", "ablations: masking: vary: masking: [true]")
	s.write("results/main/summary.csv.partial/x", "")
	s.canvass(1, "run", ".").says("cannot write results")
	s.remove("results/main/summary.csv.partial")
	s.canvass(0, "run", "masking.cue")
	equal(t, "a table of main", s.exists("results/main/cells.csv"), false)
}

func TestAMistakeMadeDuringARunIsShown(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 2)
	s.run()
	s.write("again.cue", "ablations: again: vary: replicate: [2]")
	g := s.behindGate(10, bySeed, "")
	run := s.start("run", ".")
	g.fills()
	s.write("typo.cue", "setings: draws: 5")
	g.open()
	run.wait(2).says("changed during this run", `typo\.cue:1`)
	equal(t, "a table of main", s.exists("results/main/cells.csv"), false)
}
