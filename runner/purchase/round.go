package purchase

import (
	"cmp"
	"context"
	"errors"

	"example.com/canvass/plugins/sdk/wire"
	"example.com/canvass/runner/dispatch"
	"example.com/canvass/runner/ledger"
)

// A round gathers calls into batches.
type round struct {
	*rounds
	left    []Need
	batches []*batch        // that have been offered to the provider
	calls   int             // in those, and in the one that is filling
	freed   <-chan struct{} // set once the budget has no more room

	asked   map[string]map[ledger.Key]bool // in the blocks that several arms share
	probing map[arm]int

	filling  batch
	groups   []ledger.Group
	groupDir string // the block of the last group
	bytes    int
}

func (r *rounds) newRound(needs []Need) *round {
	asked, seen := map[string]map[ledger.Key]bool{}, map[string]bool{}
	for _, need := range needs {
		if seen[need.Block.Dir] {
			asked[need.Block.Dir] = map[ledger.Key]bool{}
		}
		seen[need.Block.Dir] = true
	}
	return &round{rounds: r, asked: asked, probing: map[arm]int{}}
}

// run seals the interviews that are complete, and submits what the others can be asked now.
func (r *round) run(ctx context.Context, needs []Need) error {
	var overBudget error
	err := r.eachSession(ctx, needs, func(s *session, w *ledger.Writer) error {
		err := cmp.Or(r.setAsideStuck(s), w.Seal(s.toSeal), r.judge(s))
		w.Unlock()
		if s.missing != nil {
			r.left = append(r.left, s.need())
		}
		if err == nil && overBudget == nil {
			err = r.add(ctx, s)
		}
		if errors.Is(err, dispatch.ErrBudget) {
			// The other sessions are still to be sealed.
			overBudget, err = err, nil
		}
		return err
	})
	clear(r.fresh)
	if err != nil {
		r.Budget.Release(r.filling.reserved, false)
		return err
	}
	return cmp.Or(r.flush(ctx), overBudget)
}

// judge shows the guard the replies that the last round has brought.
func (r *round) judge(s *session) (err error) {
	for _, who := range s.respondents {
		for call, own := range who.replies {
			if err == nil && own.file != nil && r.fresh[own.file.Path] {
				err = r.guard.check(s.Order, who, call)
			}
		}
	}
	return err
}

// full reports whether the budget or the provider's queue has no room for more.
func (r *round) full() bool {
	return r.freed != nil || r.calls >= r.queue.room || len(r.batches) > 0 && r.batches[len(r.batches)-1].turnedAway
}

// add takes on a session's calls, as far as there is room.
func (r *round) add(ctx context.Context, s *session) error {
	if err := s.loadTexts(); err != nil {
		return err
	}
	own, asked := arm{s.Model, s.Script}, r.asked[s.Block.Dir]
	for _, c := range s.missing {
		// An arm starts small, so that a model whose replies are unusable wastes 50 calls and not 50,000.
		if r.full() || !r.guard.off && r.guard.seen(s.Order) < earlyReplies && r.probing[own] >= earlyReplies {
			return nil
		}
		if asked[c.key] {
			continue
		}
		request := newRequest(s.Block.ID, c.Call, c.key)
		request.Prepend(s.texts.of(c.Prefix))
		if r.filling.size >= r.maxRequests || r.bytes+request.Bytes() > r.maxBytes {
			if err := r.flush(ctx); err != nil || r.full() {
				return err
			}
		}
		worst := dispatch.WorstCase(s.Model.Price, wire.Batch, request) + r.meter.Excess
		freed, err := r.Budget.Reserve(worst)
		if freed != nil || err != nil {
			r.freed = freed
			return err
		}
		if len(r.groups) == 0 || r.groupDir != s.Block.Dir {
			r.groups, r.groupDir = append(r.groups, ledger.Group{ID: s.Block.ID}), s.Block.Dir
		}
		group := &r.groups[len(r.groups)-1]
		group.Records = append(group.Records, ledger.Record{Call: c.Call})
		r.filling.size, r.filling.reserved = r.filling.size+1, r.filling.reserved+worst
		r.calls, r.bytes = r.calls+1, r.bytes+request.Bytes()
		r.probing[own]++
		if asked != nil {
			asked[c.key] = true
		}
	}
	return nil
}

func (r *round) flush(ctx context.Context) error {
	if r.groups == nil {
		return nil
	}
	full, groups := r.filling, r.groups
	r.batches, r.filling, r.groups, r.bytes = append(r.batches, &full), batch{}, nil, 0
	return r.submit(ctx, &full, groups)
}

func (r *round) announce(number int) {
	calls := 0
	for _, b := range r.out {
		calls += b.size
	}
	advice := ""
	if r.freed != nil {
		advice = "; a larger --budget would let more go out at once"
	}
	r.note("round %d is out (calls: %d, batches: %d)%s", number, calls, len(r.out), advice)
}

// outcome returns how many calls the provider's queue took, the size of the largest batch that it had
// no room for, and how many replies came.
func (r *round) outcome() (accepted, turnedAway, replies int) {
	for _, b := range r.batches {
		replies += b.replies
		if b.turnedAway {
			turnedAway = max(turnedAway, b.size)
		} else {
			accepted += b.size
		}
	}
	return accepted, turnedAway, replies
}
