package dispatch

import (
	"fmt"
	"time"

	"github.com/cenkalti/backoff/v5"

	"example.com/canvass/spec"
)

const (
	// How long a model may fail every call. Before its first reply the likely cause is a wrong address,
	// and the user is still watching.
	firstPatience, laterPatience = 10 * time.Second, 15 * time.Minute

	// A plugin enforces the time-out itself. This much later, it is the plugin that hangs.
	grace = 5 * time.Second
)

// health is whether a model's calls get through.
type health struct {
	access spec.Access
	note   func(format string, args ...any)

	replies      int
	reached      bool      // it has answered, if only with a rate limit
	failingSince time.Time // zero: the last result was a reply
	lastFailure  string

	// Set when patience has run out. Nothing more is sent, and unless a call in flight is answered the
	// model stops with this.
	givingUp error

	watched, woke, noted time.Time
	toldOfStop           bool
}

// Patience returns how long a model may fail every call, given whether it has ever answered.
func Patience(access spec.Access, replied bool) time.Duration {
	if patience, err := time.ParseDuration(access.Patience); err == nil {
		return patience
	}
	if replied {
		return laterPatience
	}
	return firstPatience
}

func (h *health) patienceEnds() time.Time {
	return h.failingSince.Add(Patience(h.access, h.reached))
}

// noteFailure gives up only on a failure, so that a wait, however long, is followed by another attempt.
func (h *health) noteFailure(message string, now time.Time) {
	h.lastFailure = message
	if h.failingSince.IsZero() {
		h.failingSince = now
	}
	if !now.Before(h.patienceEnds()) {
		h.givingUp = fmt.Errorf("every call has failed for %v: %s\n    To keep trying for longer, set access.patience",
			now.Sub(h.failingSince).Round(time.Second), message)
	}
}

func (h *health) noteSuccess() {
	h.replies, h.reached, h.failingSince, h.givingUp = h.replies+1, true, time.Time{}, nil
}

// noteIfFailing says why nothing seems to happen.
func (h *health) noteIfFailing(now time.Time) {
	if !h.failingSince.IsZero() && now.Sub(h.failingSince) >= 3*time.Second {
		h.noteSparingly(now, "calls are failing, and will be tried again")
	}
}

// nextAttempt cuts a wait short where it would pass the end of patience.
func (h *health) nextAttempt(waits *backoff.ExponentialBackOff, now time.Time) time.Time {
	next, end := now.Add(waits.NextBackOff()), h.patienceEnds()
	if !h.failingSince.IsZero() && end.After(now) && end.Before(next) {
		return end
	}
	return next
}

// watch ends plugins that hang. It is called every second.
func (d *Dispatcher) watch(now time.Time) {
	// After Ctrl-Z or a stalled disk every call looks overdue, though its reply may be waiting to be read.
	if now.Sub(d.watched) > grace/2 {
		d.woke = now
	}
	d.watched = now
	overdue := now.Add(-d.Access.TimeLimit() - grace)
	for _, call := range d.inFlight {
		if call.sent.Before(overdue) && now.Sub(d.woke) >= grace {
			call.replica.process.KillHung()
		}
	}
	switch {
	case d.stopped != nil && len(d.inFlight) > 0 && !d.toldOfStop:
		d.toldOfStop = true
		d.Note("%v\n    Waiting for the calls in flight (%d).", d.stopped, len(d.inFlight))
	case d.stopped == nil:
		d.noteIfFailing(now)
	}
}

func (h *health) noteSparingly(now time.Time, trouble string) {
	if now.Sub(h.noted) >= time.Minute {
		h.noted = now
		h.note("%s: %s", trouble, h.lastFailure)
	}
}
