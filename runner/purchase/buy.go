package purchase

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/canvass/plugins/sdk/wire"
	"example.com/canvass/runner/dispatch"
	"example.com/canvass/runner/ledger"
)

// A Buyer meets needs. Its functions are called from many goroutines.
type Buyer struct {
	Ledger      *ledger.Ledger
	Budget      *dispatch.Budget
	KeepGoing   bool // do not stop for unusable replies, or for a change of the served model
	SkipFailing bool // go on without the replies to calls that keep failing

	Note     func(text string)
	Progress func(calls int) // this many of the needs' calls are made, or have proved stored
}

// A purchase is the buying of one client's needs. Streamed and batched calls differ only in how they travel.
type purchase struct {
	*Buyer
	client *Client
	needs  []Need // those of the ledger that it is buying for
	config dispatch.Config
	guard  guard
	stuck  stuck
	abort  context.CancelCauseFunc // stops all clients
}

// Buy works on all clients at once, and returns for each why it stopped early, or nil. One that stops
// leaves the others going, unless the ledger cannot be written.
func (b *Buyer) Buy(ctx context.Context, clients []*Client) []error {
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	errs := make([]error, len(clients))
	var buying sync.WaitGroup
	var ended atomic.Int64
	for i, c := range clients {
		p := &purchase{Buyer: b, client: c, guard: guard{off: b.KeepGoing, served: c.Served, arms: map[arm]*tally{}}, abort: abort}
		p.config = dispatch.Config{
			Name: c.Name, Replicas: c.replicas(), Access: c.Model.Access, Price: c.Model.Price, Budget: b.Budget, Note: p.note,
			Stored: c.Stored, CountsMaxTokens: c.countsMaxTokens, SkipStuck: b.SkipFailing,
		}
		buying.Go(func() {
			errs[i] = c.blame(p.withStuck(p.check(p.buy(ctx))))
			// The others may take days.
			if ended.Add(1) < int64(len(clients)) && errs[i] != nil && ctx.Err() == nil && !errors.Is(errs[i], dispatch.ErrBudget) {
				b.Note(errs[i].Error() + "\n    The other models go on.")
			}
		})
	}
	buying.Wait()
	return errs
}

// buy takes cells and twins in turn, since the record of a batch holds its prompts, and belongs in their ledger.
func (p *purchase) buy(ctx context.Context) error {
	for _, personal := range []bool{false, true} {
		p.needs = slices.DeleteFunc(slices.Clone(p.client.Needs), func(need Need) bool { return need.Block.IsPersonal() != personal })
		if len(p.needs) == 0 {
			continue
		}
		p.config.Personal = personal
		p.config.Leftovers = !slices.ContainsFunc(p.needs, func(need Need) bool { return need.Each == nil })
		if err := p.buyFor(ctx, p.Ledger.For(personal).Batches(p.client.Model.Source)); err != nil {
			return err
		}
	}
	return nil
}

func (p *purchase) buyFor(ctx context.Context, folder *ledger.Batches) error {
	if p.config.Access.Service == wire.Batch {
		return p.inRounds(ctx, folder, true)
	}
	for {
		// A block is not locked while its calls are in a batch, so no batch may be out during direct calls.
		if err := p.waitFor(ctx, folder.TryShare, "has batches out"); err != nil {
			return err
		}
		out, err := folder.Tags()
		if err == nil && len(out) == 0 {
			defer folder.Unshare()
			return p.stream(ctx)
		}
		folder.Unshare()
		if err == nil {
			err = p.inRounds(ctx, folder, false)
		}
		if err != nil {
			return err
		}
	}
}

func (p *purchase) waitFor(ctx context.Context, tryLock func() (bool, error), holder string) error {
	for told := false; ; told = true {
		if locked, err := tryLock(); locked || err != nil {
			return err
		}
		if !told {
			p.note("waiting for another run, which %s", holder)
		}
		if err := dispatch.Pause(ctx, 200*time.Millisecond); err != nil {
			return err
		}
	}
}
func (p *purchase) note(format string, args ...any) {
	p.Note("model " + p.client.Name + ": " + fmt.Sprintf(format, args...))
}

// check stops all buying at the first failed write.
func (p *purchase) check(err error) error {
	if errors.Is(err, ledger.ErrCannotStore) {
		p.abort(err)
	}
	return err
}

// eachSession hands work the session of each need, with its block's lock to release. A block that is held,
// by another run or another arm, is come back to.
func (p *purchase) eachSession(ctx context.Context, needs []Need, work func(*session, *ledger.Writer) error) error {
	for progressed := time.Now(); len(needs) > 0; {
		var held []Need
		for _, need := range needs {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			s, w, err := lockSession(need.Part)
			if w != nil {
				p.Progress(need.Calls - s.unanswered())
				err = work(s, w)
			} else {
				held = append(held, need)
			}
			if err != nil {
				return p.check(err)
			}
		}
		if len(held) < len(needs) {
			progressed = time.Now()
		} else {
			// Asking less and less often spares a shared file system.
			time.Sleep(min(max(time.Since(progressed)/20, 20*time.Millisecond), time.Second))
		}
		needs = held
	}
	return nil
}

// lockSession returns nothing if the block is held. It lists the block afresh, since another run may have added to it.
func lockSession(part Part) (s *session, w *ledger.Writer, err error) {
	w, err = part.Block.TryLock()
	if w == nil {
		return nil, nil, err
	}
	if part.Listing, err = ledger.List(w.Dir); err == nil {
		s, err = openSession(part)
	}
	if err == nil && s.missing != nil {
		err = s.storeIntroductions()
	}
	if err != nil {
		w.Unlock()
		return nil, nil, err
	}
	return s, w, nil
}

// Seal puts each complete interview of a part in one sealed file, where a later merge cannot break it up.
// Replies can be replayed without that, so a block that is held or cannot be written is left as it is.
func Seal(part Part) {
	if s, w, _ := lockSession(part); w != nil {
		_ = w.Seal(s.toSeal)
		w.Unlock()
	}
}
