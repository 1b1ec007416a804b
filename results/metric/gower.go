// Package metric holds the statistics of docs/method.md as pure functions. An undefined value is NaN.
package metric

import "example.com/canvass/spec/survey"

// A distance is a Gower distance in fixed point.
type distance uint32

const farthest distance = 1 << 31

// Gower returns the mean, over the questions that both answered, of |a-b|/(size-1) for ratings and
// ordinals and of 0 or 1 for nominals. With no question in common it is 1.
func Gower(scales []survey.Scale, a, b []int16) float64 {
	s := newSpace(scales)
	var d [1]distance
	s.distances(d[:], s.packAll(survey.Answers{Width: len(a), Values: a}).at(0), s.packAll(survey.Answers{Width: len(b), Values: b}), 0)
	return float64(d[0]) / float64(farthest)
}

// totals are a kernel's results for one tile.
type totals [lanes]uint32

// distances fills into with the distance from a person to each point from start, a multiple of lanes.
func (s *space) distances(into []distance, person []byte, to points, start int) {
	var sums, shared totals
	var last [lanes]distance
	for tiles := to.tiles[start*s.width:]; len(into) > 0; tiles = tiles[lanes*s.width:] {
		tile := &last
		if len(into) >= lanes {
			tile = (*[lanes]distance)(into)
		}
		sumTile(s.shared.runs, person[lanes*s.shared.first:], tiles[lanes*s.shared.first:], &shared)
		if len(s.passes) == 1 {
			sumTile(s.passes[0].runs, person, tiles, &sums)
			divide(&sums, &shared, float64(farthest)/float64(s.passes[0].multiple), tile)
		} else {
			s.inPasses(person, tiles, &shared, tile)
		}
		if len(into) < lanes {
			copy(into, last[:])
			return
		}
		into = into[lanes:]
	}
}

func (s *space) inPasses(person, tile []byte, shared *totals, into *[lanes]distance) {
	var own totals
	var sums [lanes]float64
	for _, p := range s.passes {
		sumTile(p.runs, person[lanes*p.first:], tile[lanes*p.first:], &own)
		for i := range lanes {
			sums[i] += float64(own[i]) / float64(p.multiple)
		}
	}
	for i := range into {
		into[i] = meanOf(sums[i]*float64(farthest), shared[i])
	}
}

func meanOf(sum float64, shared uint32) distance {
	if shared == 0 {
		return farthest
	}
	return distance(int64(sum / float64(shared)))
}
