package runner

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"example.com/canvass/runner/dispatch"
	"example.com/canvass/runner/internal/tinystudy"
	"example.com/canvass/runner/ledger"
)

type noEvents struct{}

func (noEvents) Note(string)       {}
func (noEvents) Begin(string, int) {}
func (noEvents) Advance(int)       {}
func (noEvents) End()              {}

func TestCallsThatArmsShareAreNeededOnceAndByOneShard(t *testing.T) {
	study := tinystudy.Load(t, `models: m: model: "any"
ablations: more: vary: respondents: [150]
ablations: same: vary: masking: [true]`)
	needs := func(shard Shard) *Plan {
		r, err := open(Options{Path: study.Dir, Shard: shard, Events: noEvents{}})
		if err == nil {
			defer r.close()
			err = r.load(t.Context())
		}
		if err != nil {
			t.Fatal(err)
		}
		plan, err := r.needs(t.Context(), false)
		if err != nil {
			t.Fatal(err)
		}
		return plan
	}
	const cellsAndQuestions = 3 * 2
	for i, respondents := range []int{3, 147, 0} {
		if e := needs(Shard{}).Experiments[i]; e.Calls.New != respondents*cellsAndQuestions {
			t.Errorf("%s needs %d calls", e.Name, e.Calls.New)
		}
	}
	if first, second := needs(Shard{1, 2}).Calls.New, needs(Shard{2, 2}).Calls.New; first*second == 0 || first+second != 150*cellsAndQuestions {
		t.Errorf("the shards need %d and %d calls", first, second)
	}
}

func TestAStopNeverHidesAFailure(t *testing.T) {
	budget := fmt.Errorf("model m: %w", dispatch.ErrBudget)
	for _, test := range []struct {
		causes  []error
		stopped bool
	}{
		{[]error{budget, nil, context.Canceled}, true},
		{[]error{errChanged}, true},
		{[]error{budget, ledger.ErrCannotStore}, false},
		{[]error{fmt.Errorf("model m: %w", errors.Join(ErrInterrupted, ledger.ErrCannotStore))}, false},
	} {
		err := whyStopped(test.causes)
		if _, stopped := errors.AsType[Stopped](err); err == nil || stopped != test.stopped {
			t.Errorf("%v: got %#v", test.causes, err)
		}
	}
}
