package jobs

import (
	"errors"
	"maps"
	"testing"

	"example.com/canvass/plugins/host"
	"example.com/canvass/runner/graph"
	"example.com/canvass/runner/internal/tinystudy"
	"example.com/canvass/runner/ledger"
)

var bundled = []host.Bundled{{Name: "marginals"}, {Name: "copula"}, {Name: "lca"}}

func mainOf(t *testing.T, more string, pilot int) *Experiment {
	study, g := tinystudy.Load(t, more), graph.Open(t.TempDir(), [16]byte{})
	t.Cleanup(g.Close)
	e, err := NewBuilder(study, g, &ledger.Ledger{Dir: study.Path("replies")}, &host.Host{Bundled: bundled}, "v1").Experiment(t.Context(), study.Experiments[0], pilot)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// Each study is in a folder of its own, with an empty cache.
func TestWhatMakesResultsOutdated(t *testing.T) {
	const panel = `surveys: poll: panels: p: "people.csv"` + "\n"
	key, err := mainOf(t, panel, 0).Key(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for more, current := range map[string]bool{
		"// A comment.":                           true,
		"ablations: a: vary: percentile: [0.6]":   true,
		"ablations: a: vary: calibration: [true]": true,
		"seed: 2":                            false,
		"settings: percentile: 0.9":          false,
		`surveys: poll: title: "Poll"`:       false,
		"baselines: lca: params: classes: 2": false,
		`models: m: model: "any"`:            false,
	} {
		if got, err := mainOf(t, panel+more, 0).Has(t.Context(), key); got != current || err != nil {
			t.Errorf("with %s, current is %t, %v", more, got, err)
		}
	}
	if same, _ := mainOf(t, panel, 1).Has(t.Context(), key); same {
		t.Error("a pilot has the key of the full results")
	}
}

func TestResultsHaveNoKeyWhileRepliesAreMissing(t *testing.T) {
	if _, err := mainOf(t, `models: m: model: "any"`, 0).Key(t.Context()); !errors.Is(err, ErrRepliesMissing) {
		t.Errorf("got %v", err)
	}
}

func TestEachGeneratorIsScoredWhereItCanBe(t *testing.T) {
	got := map[string]int{}
	for _, arm := range mainOf(t, `models: m: model: "any"`+"\n"+`settings: fit: "holdOut"`, 0).Arms {
		got[arm.Generator] = len(arm.Cells)
	}
	// Group A has too few people for two draws.
	if want := map[string]int{"m": 3, "marginals": 2, "copula": 2, "lca": 2, "human": 2}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
