package dataset

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/runner/graph"
	"example.com/canvass/runner/internal/tinystudy"
)

func loader(t *testing.T, more string) *Loader {
	g := graph.Open(t.TempDir(), [16]byte{})
	t.Cleanup(g.Close)
	return NewLoader(tinystudy.Load(t, more), g)
}

func TestCellsOfAnExperiment(t *testing.T) {
	l := loader(t, `ablations: large: {cells: minHumans: 20, vary: masking: [true]}
ablations: named: {cells: only: [{group: "a"}], vary: masking: [true]}`)
	for _, test := range []struct {
		experiment, pilot int
		want              string
	}{{0, 0, "all:40 group=A:16 group=B:24 "}, {1, 0, "all:40 group=B:24 "}, {2, 0, "group=A:16 "}, {1, 1, "group=B:24 "}} {
		cells, err := l.Cells(t.Context(), l.study.Experiments[test.experiment], test.pilot)
		got := ""
		for _, cell := range cells["poll"] {
			got += fmt.Sprintf("%s:%d ", cell.Name(), cell.People)
		}
		if got != test.want || err != nil {
			t.Errorf("%+v: got %q and %v", test, got, err)
		}
	}
}

func TestAMissingFileIsAMistakeOfItsSurveyAlone(t *testing.T) {
	l := loader(t, `surveys: wave2: {data: "absent.csv", minAnswers: 1, questions: q: {kind: "rating", min: 1, max: 2}}`)
	if _, err := l.Surveys(t.Context(), l.study.Surveys); !mistake.Is(err) || !strings.Contains(err.Error(), "more.cue:1:") {
		t.Errorf("got %v", err)
	}
	if _, err := l.Surveys(t.Context(), l.study.Surveys[:1]); err != nil {
		t.Error(err)
	}
}

func TestAFileThatChangesIsNoticed(t *testing.T) {
	l := loader(t, "")
	if _, err := l.Surveys(t.Context(), l.study.Surveys); err != nil || l.Changed() {
		t.Fatalf("changed: %t; %v", l.Changed(), err)
	}
	if err := os.Truncate(l.study.Path("people.csv"), 30); err != nil || !l.Changed() {
		t.Errorf("changed: %t; %v", l.Changed(), err)
	}
	if sums, err := l.Checksums(t.Context(), l.study.Surveys); err == nil {
		t.Errorf("got the checksums of other data: %v", sums)
	}
}
