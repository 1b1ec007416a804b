package dispatch

import (
	"slices"
	"time"
)

// A Home is the address that has the start of some calls in its cache.
type Home struct{ replica *replica }

// awaitsHome holds a first call while plugins start, or the quickest would be everyone's home.
func (d *Dispatcher) awaitsHome(call *Call) bool {
	return call.Home != nil && call.Home.replica == nil &&
		slices.ContainsFunc(d.replicas, func(r *replica) bool { return r.starting && r.crashes == 0 })
}

// homeOf returns where a call goes in place of the least busy replica. One that is down still gets its trial. The home
// moves if the call has failed, if the home cannot take it, or if the home is full while another replica is idle.
func (d *Dispatcher) homeOf(call *Call, leastBusy *replica, now time.Time) *replica {
	if call.Home == nil || leastBusy.down() {
		return leastBusy
	}
	r := call.Home.replica
	if r == nil || call.replica != nil || r.down() || r.process == nil || r.free().After(now) || leastBusy.inFlight == 0 && d.hasItsShare(r) {
		call.Home.replica = leastBusy
	}
	return call.Home.replica
}

func (d *Dispatcher) hasItsShare(r *replica) bool {
	return r.inFlight >= int(d.window.size)/len(d.replicas)
}

// bringForward lets a call for the least busy replica pass those whose home has its share. Otherwise a run of calls
// for one address would leave another idle, and be moved there.
func (d *Dispatcher) bringForward(leastBusy *replica) {
	if len(d.replicas) == 1 || len(d.queue) == 0 {
		return
	}
	if home := d.queue[0].Home; home == nil || home.replica == nil || !d.hasItsShare(home.replica) {
		return
	}
	if i := slices.IndexFunc(d.queue, func(call *Call) bool { return call.Home != nil && call.Home.replica == leastBusy }); i > 0 {
		call := d.queue[i]
		copy(d.queue[1:], d.queue[:i])
		d.queue[0] = call
	}
}
