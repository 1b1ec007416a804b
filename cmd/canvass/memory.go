package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const leastHeapGrowth = 24 << 20

// paceCollections lets the heap grow between collections by twice what one has to scan, and runs again after each.
// Go's own rule is to double the heap. That costs a plugin, which keeps almost nothing, a fifth of its time, and
// wastes memory on a large study, whose answers hold no pointers and take no time to collect.
func paceCollections(int) {
	now := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/total:bytes"}}
	metrics.Read(now)
	live, scanned := max(now[0].Value.Uint64(), 4<<20), now[1].Value.Uint64()
	debug.SetGCPercent(int(100 * max(min(2*scanned, live), live/8, leastHeapGrowth) / live))
	runtime.AddCleanup(new([32]byte), paceCollections, 0)
}
