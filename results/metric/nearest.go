package metric

import "slices"

// A stretch of the generated set stays in the processor's cache while every person passes over it.
const stretch = 3 * lanes

// neighbours are the nearest-neighbour distances of one draw.
type neighbours struct {
	human     []distance // from each person to the nearest generated respondent
	generated []distance // from each generated respondent to the nearest person
}

// nearest measures several draws of people against one generated set. A person's distances are
// computed once, however many draws hold that person.
func (s *space) nearest(people points, draws []Draw, generated points) []neighbours {
	found := make([]neighbours, len(draws))
	drawn := make([]seat, 0, len(draws)*len(draws[0].Rows))
	for d, draw := range draws {
		found[d] = neighbours{slices.Repeat([]distance{farthest}, len(draw.Rows)), slices.Repeat([]distance{farthest}, generated.count)}
		for place, person := range draw.Rows {
			drawn = append(drawn, seat{int32(person), int32(d), int32(place)})
		}
	}
	if len(draws) > 1 {
		drawn = byPerson(drawn, people.count)
	}
	row := make([]distance, min(stretch, generated.count))
	for start := 0; start < generated.count; start += stretch {
		row = row[:min(stretch, generated.count-start)]
		for i, seat := range drawn {
			if i == 0 || seat.person != drawn[i-1].person {
				s.distances(row, people.at(int(seat.person)), generated, start)
			}
			own := &found[seat.draw]
			own.human[seat.place] = min(own.human[seat.place], lower(own.generated[start:], row))
		}
	}
	return found
}

// A seat is a person's place in a draw.
type seat struct{ person, draw, place int32 }

// byPerson is a counting sort.
func byPerson(seats []seat, people int) []seat {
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
