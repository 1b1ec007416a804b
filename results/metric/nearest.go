package metric

import (
	"runtime"
	"slices"
	"sync"
)

// A stretch of the generated set stays in the processor's cache while every person passes over it.
const stretch = 3 * lanes

// neighbours are the nearest-neighbour distances of one draw.
type neighbours struct {
	human     []distance // from each person to the nearest generated respondent
	generated []distance // from each generated respondent to the nearest person
}

// nearest measures the draws from..to-1 against one generated set. A person's distances are
// computed once, however many draws hold that person.
func (r *Reference) nearest(w *workspace, from, to int, generated points) []neighbours {
	found, each := resize(&w.neighbours, to-from), r.size()+generated.count
	distances := farthestIn(&w.distances, len(found)*each)
	for d := range found {
		found[d] = neighbours{distances[d*each:][:r.size()], distances[d*each:][r.size():each]}
	}
	drawn := r.seats
	if len(found) < len(r.humans) {
		w.seats = seatsOf(w.seats[:0], r.humans[from:to], r.People.Len())
		drawn = w.seats
	}
	var merging sync.Mutex
	inParts(generated.count, len(drawn), func(start, end int) {
		own := workspaces.Get().(*workspace)
		defer workspaces.Put(own)
		closest := farthestIn(&own.distances, len(drawn)+stretch)
		row := closest[len(drawn):]
		for ; start < end; start += stretch {
			row = row[:min(stretch, end-start)]
			for i, seat := range drawn {
				if i == 0 || seat.person != drawn[i-1].person {
					r.space.distances(row, r.everyone.at(int(seat.person)), generated, start)
				}
				closest[i] = min(closest[i], lower(found[seat.draw].generated[start:], row))
			}
		}
		merging.Lock()
		defer merging.Unlock()
		for i, seat := range drawn {
			human := found[seat.draw].human
			human[seat.place] = min(human[seat.place], closest[i])
		}
	})
	return found
}

// farthestIn makes a buffer so long, and fills it with the greatest distance.
func farthestIn(buffer *[]distance, length int) []distance {
	for i := range resize(buffer, length) {
		(*buffer)[i] = farthest
	}
	return *buffer
}

// A search of so many pairs takes about a second.
const pairsOnOneCore = 1 << 28

// inParts shares out whole stretches of respondents among the cores, if there are many to compare with so many others.
// Most jobs have a core each, but one with a very large set runs alone.
func inParts(respondents, others int, search func(start, end int)) {
	if int64(respondents)*int64(others) < pairsOnOneCore {
		search(0, respondents)
		return
	}
	var parts sync.WaitGroup
	size := (respondents/runtime.GOMAXPROCS(0)/stretch + 1) * stretch
	for start := 0; start < respondents; start += size {
		parts.Go(func() { search(start, min(start+size, respondents)) })
	}
	parts.Wait()
}

// A seat is a person's place in a draw.
type seat struct{ person, draw, place int32 }

// seatsOf appends those of some draws, with each person's together.
func seatsOf(seats []seat, draws []Draw, people int) []seat {
	for d, draw := range draws {
		for place, person := range draw.Rows {
			seats = append(seats, seat{int32(person), int32(d), int32(place)})
		}
	}
	if len(draws) == 1 {
		return seats
	}
	// A counting sort.
	next, sorted := make([]int32, people+1), make([]seat, len(seats))
	for _, s := range seats {
		next[s.person+1]++
	}
	for person := range people {
		next[person+1] += next[person]
	}
	for _, s := range seats {
		sorted[next[s.person]] = s
		next[s.person]++
	}
	return sorted
}

// nearestOther returns each person's distance to the nearest of the others.
func (s *space) nearestOther(people points) []distance {
	closest, row := slices.Repeat([]distance{farthest}, people.count), make([]distance, people.count)
	for i := 1; i < people.count; i++ {
		s.distances(row[:i], people.at(i), people, 0)
		closest[i] = lower(closest, row[:i])
	}
	return closest
}
