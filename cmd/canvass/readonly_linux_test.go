package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// makeReadOnly takes away the right to write in the study, also from an administrator.
func (s *study) makeReadOnly() {
	chmod := func(mode string) { must(s.t, exec.Command("chmod", "-R", mode, s.dir).Run()) }
	chmod("a-w")
	s.t.Cleanup(func() { chmod("u+w") })
	if os.Geteuid() == 0 {
		s.program = filepath.Join(s.t.TempDir(), "canvass")
		writeProgram(s.t, s.program, []byte("#!/bin/sh\nexec setpriv --bounding-set=-dac_override canvass \"$@\"\n"))
	}
}

func TestAReadOnlyStudyIsPlannedRunAndExported(t *testing.T) {
	t.Parallel()
	s, out := copyStudy(t, "testdata/format1"), emptyStudy(t)
	s.makeReadOnly()
	equal(t, "planned calls", s.plan().Calls.New, 0)
	s.canvass(1, "run", "study.cue", "--offline").says(`tuned +history=full +1\.`, "cannot write results: .*permission denied.*--out")
	s.run("--offline", "--out", out.path("results"))
	equal(t, "experiments", len(out.files("results", "summary.csv")), 5)

	// Some of these replies are only in a journal, which cannot be sealed.
	s.canvass(0, "export", ".", "--out", out.path("out"))
	for _, name := range out.files("out", ".csv") {
		if strings.Contains(name, "-plain") || strings.Contains(name, "-tuned") {
			equal(t, name+" is as it was frozen", strings.Contains(s.read("answers.txt"), name+"\n"+out.read(name)), true)
		}
	}
	equal(t, "journals", len(s.files("replies", ".journal")), 1)
	equal(t, "a cache", s.exists(".cache"), false)
}
