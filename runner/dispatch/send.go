package dispatch

import (
	"cmp"
	"time"

	"google.golang.org/protobuf/proto"
)

// send sends all that the limits allow. If it is waiting for a time it sets the timer, and if for
// money it returns the budget's channel.
func (d *Dispatcher) send(timer *time.Timer) (freed <-chan struct{}) {
	defer d.flush()
	now := time.Now()
	for d.stopped == nil && d.givingUp == nil && len(d.again)+len(d.queue) > 0 && len(d.inFlight) < int(d.window.size) {
		r, rested := d.choose(now)
		until := latest(rested, d.requests.free(now), d.tokens.free(now))
		if until.After(now) {
			timer.Reset(until.Sub(now))
			return nil
		} else if r == nil {
			return nil
		}
		d.bringForward(r)
		// A replica that is down gets a fresh call, in case it is the failed ones that it cannot serve.
		from := &d.queue
		if len(d.again) > 0 && (!r.down() || len(d.queue) == 0) {
			from = &d.again
		}
		call := (*from)[0]
		if d.awaitsHome(call) {
			return nil
		}
		call.Request.Prepend(call.Prefix)
		call.Prefix = nil
		// At the standard price, since a flex call may be served at that tier.
		call.reserved, call.margin = WorstCase(d.Price, "", call.Request)+d.meter.Excess, d.meter.margin(d.trusted)
		if freed, err := d.Budget.reserve(call.reserved, call.margin); freed != nil || err != nil {
			d.stop(err)
			return freed
		}
		(*from)[0], *from = nil, (*from)[1:]
		d.launch(call, d.homeOf(call, r, now), now)
	}
	return nil
}

// choose returns the least busy replica that can take a call, or else when a resting one next can.
func (d *Dispatcher) choose(now time.Time) (best *replica, rested time.Time) {
	for _, r := range d.replicas {
		if r.down() && r.process != nil && d.onlyStragglers() {
			// They have waits of their own, and must each be tried before any is taken to be stuck.
			r.resting = now
			r.backoff.Reset()
		}
		switch free := r.free(); {
		case free.After(now):
			if rested.IsZero() || free.Before(rested) {
				rested = free
			}
		case r.process != nil:
			if best == nil || cmp.Or(r.inFlight-best.inFlight, r.failures-best.failures) < 0 {
				best = r
			}
		case !r.starting:
			r.starting = true
			d.processes.Go(func() { r.serve(d.lifetime, d.events) })
		}
	}
	if best != nil {
		return best, now
	}
	return nil, rested
}

func (d *Dispatcher) launch(call *Call, r *replica, now time.Time) {
	if call.replica != nil {
		// A plugin that is being replaced may still be reading the earlier request.
		call.Request = proto.CloneOf(call.Request)
	}
	d.lastID++
	call.Request.Id, call.replica, call.sent = d.lastID, r, now
	d.inFlight[d.lastID] = call
	r.inFlight++
	if call.margin == 0 {
		d.trusted++
	}
	r.outgoing = append(r.outgoing, call.Request)
	if r.down() {
		// The next attempt does not wait for this one, which may hang.
		r.resting = d.nextAttempt(r.backoff, now)
	}

	// A guess, on the high side for most text. The reply's own count puts it right.
	call.tokens = (len(call.Request.System)+len(call.Request.Prompt))/3 + d.outputTokens(call)
	d.requests.take(now, 1)
	d.tokens.take(now, call.tokens)
}

// outputTokens returns what the token limit counts for a call's reply.
func (d *Dispatcher) outputTokens(call *Call) int {
	if d.CountsMaxTokens {
		return int(call.Request.MaxTokens)
	}
	return d.lastOutput
}

func (d *Dispatcher) flush() {
	for _, r := range d.replicas {
		if len(r.outgoing) > 0 {
			r.process.Send(r.outgoing...)
			r.outgoing = r.outgoing[:0]
		}
	}
}
