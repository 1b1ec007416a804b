package metric

import "slices"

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
	distances := resize(&w.distances, len(found)*each)
	for i := range distances {
		distances[i] = farthest
	}
	for d := range found {
		found[d] = neighbours{distances[d*each:][:r.size()], distances[d*each:][r.size():each]}
	}
	drawn := r.seats
	if len(found) < len(r.humans) {
		w.seats = seatsOf(w.seats[:0], r.humans[from:to], r.People.Len())
		drawn = w.seats
	}
	var buffer [stretch]distance
	for start := 0; start < generated.count; start += stretch {
		row := buffer[:min(stretch, generated.count-start)]
		for i, seat := range drawn {
			if i == 0 || seat.person != drawn[i-1].person {
				r.space.distances(row, r.everyone.at(int(seat.person)), generated, start)
			}
			own := &found[seat.draw]
			own.human[seat.place] = min(own.human[seat.place], lower(own.generated[start:], row))
		}
	}
	return found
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
