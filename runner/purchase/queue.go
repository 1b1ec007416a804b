package purchase

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/cenkalti/backoff/v5"

	"example.com/canvass/runner/dispatch"
)

// A queue is what refusals have shown of how much the provider takes at once.
type queue struct {
	room      int       // calls in a round
	fullSince time.Time // set while it has no room for even one
	waits     *backoff.ExponentialBackOff
}

func newQueue() queue { return queue{room: math.MaxInt, waits: dispatch.NewBackoff()} }

// fitQueue sizes the next round by the calls that the provider accepted in the last, and by the largest
// batch for which it had no room. A refusal costs nothing and takes minutes, where a round takes hours.
func (r *rounds) fitQueue(ctx context.Context, accepted, turnedAway int) error {
	q := &r.queue
	switch {
	case accepted > 0 && !q.fullSince.IsZero():
		// It was full of other people's work, which says nothing of its size.
		*q = newQueue()
	case accepted == 0 && turnedAway == 1:
		q.room = 1
		if q.fullSince.IsZero() {
			q.fullSince = time.Now()
			r.note("waiting for room: %v", r.lastFailure)
		}
		if time.Since(q.fullSince) > dispatch.Patience(r.client.Model.Access, true) {
			return fmt.Errorf("%w\n    To keep trying for longer, set access.patience", r.lastFailure)
		}
		return dispatch.Pause(ctx, q.waits.NextBackOff())
	case turnedAway > 0:
		q.room = max(accepted, turnedAway/2)
		r.note("the provider's queue is full, so the next round has at most %d calls", q.room)
	case accepted >= q.room:
		q.room *= 2
	}
	return nil
}
