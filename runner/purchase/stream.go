package purchase

import (
	"cmp"
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/canvass/runner/dispatch"
	"example.com/canvass/runner/ledger"
)

// maxOpenBlocks bounds the memory and the open files that one model takes.
const maxOpenBlocks = 256

// stream opens blocks in order, as many as keep the model busy.
func (p *purchase) stream(ctx context.Context) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	dispatcher := dispatch.Start(ctx, p.config)
	defer dispatcher.Close()

	var sealing errgroup.Group
	sealing.SetLimit(maxOpenBlocks)
	err := p.eachSession(ctx, p.needs, func(s *session, w *ledger.Writer) error {
		if s.missing != nil {
			if err := cmp.Or(s.loadTexts(), w.Begin()); err != nil {
				w.Unlock()
				return err
			}
		}
		done := dispatcher.Order(s.takeMissing(), func(answered []*dispatch.Call) ([]*dispatch.Call, error) { return p.deliver(s, w, answered) })
		sealing.Go(func() error {
			defer w.Unlock()
			if err := <-done; err != nil {
				stop(err)
			}
			return p.check(w.Seal(s.toSeal))
		})
		return nil
	})
	if err != nil {
		stop(err)
	}
	// A failure to store must be told, whatever stopped the model first.
	return cmp.Or(sealing.Wait(), context.Cause(ctx))
}

// deliver journals replies before anything else is done with them.
func (p *purchase) deliver(s *session, w *ledger.Writer, answered []*dispatch.Call) ([]*dispatch.Call, error) {
	var err error
	answered = slices.DeleteFunc(slices.Clone(answered), func(sent *dispatch.Call) bool {
		if sent.Tag.(call).of.cached = true; sent.Reply == nil {
			err = cmp.Or(err, p.setAside(s, sent.Tag.(call), sent.Stuck))
		}
		return sent.Reply == nil
	})
	records := make([]ledger.Record, len(answered))
	for i, sent := range answered {
		records[i] = ledger.Record{Call: sent.Tag.(call).Call, Reply: stored(sent.Request, sent.Reply, time.Now())}
	}
	// Even if this fails the replies are heard, so that sealing can still try to save them.
	err = cmp.Or(p.check(w.Append(records)), err)
	for i, sent := range answered {
		c := sent.Tag.(call)
		settled, unheard := s.hearNew(c, &records[i].Reply)
		err = cmp.Or(err, unheard, p.guard.check(s.Order, c.of, c.number))
		p.Progress(settled)
	}
	return s.takeMissing(), err
}
