package dispatch

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"example.com/canvass/plugins/sdk/wire"
	"example.com/canvass/spec"
)

// interviewAtHomes has respondents make a first call and then 39 more, at two servers of which the second is slow
// to start. It returns how many of them used both, and how long it took.
func interviewAtHomes(t *testing.T, respondents uint32, concurrency int, second outcome, homes bool) (moved int, took time.Duration) {
	servers := []*server{serving(func(attempt) outcome { return inASecond }), serving(func(attempt) outcome { return second })}
	late := func(ctx context.Context) (process, error) {
		time.Sleep(time.Second / 2)
		return servers[1].open(ctx)
	}
	config := Config{Access: spec.Access{Concurrency: concurrency}, Budget: NewBudget(0), Note: t.Logf}
	d, began := start(t.Context(), config, []opener{servers[0].open, late}), time.Now()
	defer d.Close()
	var first []*Call
	for respondent := range respondents {
		if first = append(first, &Call{Request: &wire.Request{Seed: respondent, MaxTokens: 100}}); homes {
			first[respondent].Home = &Home{}
		}
	}
	if err := <-d.Order(first, func(answered []*Call) (next []*Call, _ error) {
		for _, call := range answered {
			for i := 0; i < 39 && !call.First; i++ {
				next = append(next, &Call{Request: &wire.Request{Seed: call.Request.Seed, MaxTokens: 100}, Home: call.Home, First: true})
			}
		}
		return next, nil
	}); err != nil {
		t.Fatal(err)
	}
	used := map[int]int{}
	for i, s := range servers {
		for _, a := range s.attempts {
			used[a.call] |= 1 << i
		}
	}
	for _, where := range used {
		moved += where / 3
	}
	return moved, time.Since(began)
}

func TestCallsStayAtHomeUnlessAnAddressWouldBeIdleOrFails(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		moved, took := interviewAtHomes(t, 100, 128, inASecond, true)
		t.Logf("%d moved, in %v", moved, took)
		if moved > 5 || took > 34*time.Second {
			t.Errorf("%d of 100 used both addresses, and 32 rounds of calls took %v", moved, took)
		}
		if moved, _ = interviewAtHomes(t, 1, 4, inASecond, true); moved != 1 {
			t.Error("a lone respondent's calls fill a window of 4, yet one address stayed idle")
		}
		if _, took = interviewAtHomes(t, 100, 4, inASecond, true); took > 1005*time.Second {
			t.Errorf("1,000 rounds of 4 calls took %v", took)
		}
		_, without := interviewAtHomes(t, 100, 128, refused, false)
		if _, took = interviewAtHomes(t, 100, 128, refused, true); took > 2*without {
			t.Errorf("with an address that fails it took %v, and %v without homes", took, without)
		}
	})
}
