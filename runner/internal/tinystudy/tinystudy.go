// Package tinystudy is the study that the runner's packages are tested on.
package tinystudy

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/canvass/spec"
)

// Load writes and loads a study of 16 people in group A and 24 in group B, with two questions. More is added to its CUE.
func Load(t testing.TB, more string) *spec.Study {
	t.Helper()
	dir := t.TempDir()
	people := "group,color,mood\n" + strings.Repeat("A,1,1\nA,2,3\nB,2,2\nB,1,3\nB,1,2\n", 8)
	for name, text := range map[string]string{"people.csv": people, "more.cue": more, "study.cue": `
surveys: poll: {data: "people.csv", minAnswers: 1, attributes: group: choices: ["A", "B"]}
surveys: poll: questions: color: {kind: "nominal", text: "Which?", choices: ["Red", "Blue"]}
surveys: poll: questions: mood: {kind: "rating", text: "How?", min: 1, max: 3}
cells: minHumans: 10
settings: {humans: 10, respondents: 3, draws: 2}`} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	study, err := spec.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	return study
}
