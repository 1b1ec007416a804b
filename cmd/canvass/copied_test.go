package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestRepliesThatWereCopiedIntoTheFolderAreNotBoughtAgain(t *testing.T) {
	t.Parallel()
	for folder, s := range map[string]*study{"replies": newStudy(t, 1), "replies-personal": twinStudy(t, madeUpPeople(30))} {
		answer := bySeed
		if folder == "replies-personal" {
			answer = knowing
		}
		server := s.withModel(answer, "")
		mine := copyStudy(t, s.dir)
		s.run()
		mine.write("few.cue", `models: m: temperature: 1`)
		mine.run()
		mine.remove("few.cue")
		calls := server.Calls()

		nested := folder + "/" + folder
		must(t, os.CopyFS(mine.path(nested), os.DirFS(s.path(folder))))
		mine.canvass(2, "plan", ".").says(nested + " is a replies folder inside another")
		mine.canvass(2, "replies", "verify", ".").says(nested)
		advice := regexp.MustCompile("`canvass (.*)`").FindStringSubmatch(mine.canvass(2, "run", ".").output())
		mine.canvass(0, strings.Fields(advice[1])...)
		mine.canvass(0, "run", ".").says(nested)
		mine.remove(nested)
		mine.run()
		equal(t, "calls", server.Calls(), calls)
		equal(t, "tables", mine.tables(), s.tables())
	}
}

func TestAJournalWithWindowsLineEndsIsSound(t *testing.T) {
	t.Parallel()
	s := killedMidway(t)
	journal := s.files("replies", ".journal")[0]
	s.write(journal, strings.ReplaceAll(s.read(journal), "\n", "\r\n"))
	s.canvass(0, "replies", "verify", ".").says("100 replies")

	damaged := copyStudy(t, s.dir)
	damaged.write(journal, flipped(s.read(journal), len(s.read(journal))-20))
	damaged.canvass(0, "replies", "verify", ".", "--set-aside")
	damaged.canvass(0, "replies", "verify", ".").says("99 replies")

	s.withModel(bySeed, "")
	equal(t, "calls", s.run().Calls.New, 500)
	equal(t, "tables", s.tables(), s.undisturbed())
}
