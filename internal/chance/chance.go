// Package chance makes every random choice of a study by hashing the identity of the thing chosen.
// There is no stream to share, so a choice depends neither on the order of work nor on its neighbours.
//
// Prompts are drawn with these functions, which makes them part of the stored format.
package chance

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// A Key is a uniformly distributed 64-bit identity.
type Key uint64

// Of returns the identity of a name: the first eight bytes of its SHA-256, big-endian.
func Of(name string) Key {
	sum := sha256.Sum256([]byte(name))
	return Key(binary.BigEndian.Uint64(sum[:]))
}

// New starts the keys for one purpose under a seed.
func New(seed int64, purpose string) Key {
	return Of(purpose).With(Key(seed))
}

// With narrows k by another identity. It is output number id of SplitMix64 from state k.
func (k Key) With(id Key) Key {
	z := k + (id+1)*0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Name narrows k by a name.
func (k Key) Name(name string) Key { return k.With(Of(name)) }

// Number narrows k by a number that identifies something, such as a respondent or a draw.
func (k Key) Number(n int) Key { return k.With(Key(n)) }

// Float maps k to the open interval (0, 1).
func (k Key) Float() float64 { return (float64(k>>12) + 0.5) / (1 << 52) }

// Below maps k to one of 0..n-1.
func (k Key) Below(n int) int {
	high, _ := bits.Mul64(uint64(k), uint64(n))
	return int(high)
}

// Shuffle returns the positions of ids in the order of their hashes under k.
func (k Key) Shuffle(ids []Key) []int { return k.Choose(len(ids), ids) }

// Choose returns the positions of the n ids with the smallest hashes under k, smallest first, or of
// all if there are fewer. A smaller choice is therefore the start of a larger one.
func (k Key) Choose(n int, ids []Key) []int {
	n = min(n, len(ids))
	// Only hashes near the bottom can be chosen, so the rest need no sorting.
	enough := float64(n) + 4*math.Sqrt(float64(n)) + 8
	limit := Key(math.MaxUint64)
	var few, sorted [fewRanked]ranked
	kept := few[:0]
	if share := enough / float64(len(ids)); share < 1 {
		limit = Key(share * (1 << 64))
		kept = k.rank(slices.Grow(kept, int(enough*1.2)), ids, limit)
	}
	if len(kept) < n {
		limit = math.MaxUint64
		kept = k.rank(slices.Grow(kept[:0], len(ids)), ids, limit)
	}
	kept = sortByHash(slices.Grow(sorted[:0], len(kept))[:len(kept)], kept, limit)
	chosen := make([]int, n)
	for i := range chosen {
		chosen[i] = kept[i].position
	}
	return chosen
}

// A usual draw ranks no more than this, and then allocates only its result.
const fewRanked = 192

type ranked struct {
	hash     Key
	position int
}

func (k Key) rank(kept []ranked, ids []Key, limit Key) []ranked {
	for i, id := range ids {
		if hash := k.With(id); hash <= limit {
			kept = append(kept, ranked{hash, i})
		}
	}
	return kept
}

// sortByHash is stable. Hashes are uniform up to the limit, so dealing them into ranges of equal width leaves
// insertion little to do, which is three times as fast as comparing them.
func sortByHash(sorted, unsorted []ranked, limit Key) []ranked {
	shift := max(bits.Len64(uint64(limit))-bits.Len(uint(len(unsorted)))-1, 0)
	var few [4 * fewRanked]int32
	next := slices.Grow(few[:0], int(limit>>shift+2))[:limit>>shift+2]
	for _, r := range unsorted {
		next[r.hash>>shift+1]++
	}
	for i := range next[1:] {
		next[i+1] += next[i]
	}
	for _, r := range unsorted {
		sorted[next[r.hash>>shift]] = r
		next[r.hash>>shift]++
	}
	for i, r := range sorted {
		for ; i > 0 && sorted[i-1].hash > r.hash; i-- {
			sorted[i] = sorted[i-1]
		}
		sorted[i] = r
	}
	return sorted
}

// Names returns the identity of each name.
func Names(names []string) []Key {
	ids := make([]Key, len(names))
	for i, name := range names {
		ids[i] = Of(name)
	}
	return ids
}

// Weighted maps k to a position, in proportion to the weights. One at least must be positive.
func (k Key) Weighted(weights []float64) int {
	total := 0.0
	for _, weight := range weights {
		total += weight
	}
	left, last := float64(k.Float()*total), 0
	for i, weight := range weights {
		if weight > 0 {
			if last, left = i, left-weight; left < 0 {
				break
			}
		}
	}
	return last
}
