package metric

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// Where each table starts in lookUp.
const (
	differences = iota * 256 * 16
	inequalities
	commonBits
)

// lookUp holds, for each table and each byte that a person can have, what each of 16 values adds to a total.
var lookUp = func() (table [3 * 256 * 16]byte) {
	for ours := range 16 {
		for theirs := range 16 {
			table[differences+16*ours+theirs] = byte(max(ours-theirs, theirs-ours))
			table[inequalities+16*ours+theirs] = byte(btoi(ours != theirs))
			table[commonBits+16*ours+theirs] = byte(bits.OnesCount(uint(ours & theirs)))
		}
	}
	return table
}()

func dividePortable(sums, shared *totals, unit float64, into *[lanes]distance) {
	for i := range into {
		into[i] = meanOf(float64(sums[i])*unit, shared[i])
	}
}

// lowerPortable lowers each of least to its distance in by, and returns the smallest of those.
func lowerPortable(least, by []distance) distance {
	least, smallest := least[:len(by)], distance(math.MaxUint32)
	for i, d := range by {
		least[i], smallest = min(least[i], d), min(smallest, d)
	}
	return smallest
}

// sumTilePortable compares a person with a tile, eight lanes to a word.
func sumTilePortable(runs []run, person, tile []byte, t *totals) {
	const everyFourth = 0x000000ff000000ff
	var sums [lanes / 8][4]uint64 // two lanes each
	for _, r := range runs {
		weight := uint64(int32(r.weight))
		for from := 0; from < lanes; from += 32 {
			for w, sum := range sumRun(r, person, tile[from:]) {
				own := &sums[from/8+w]
				own[0] += sum & everyFourth * weight
				own[1] += sum >> 8 & everyFourth * weight
				own[2] += sum >> 16 & everyFourth * weight
				own[3] += sum >> 24 & everyFourth * weight
			}
		}
		person, tile = person[min(int(r.strips)*lanes, len(person)):], tile[r.strips*lanes:]
	}
	for w := range sums {
		for i, sum := range &sums[w] {
			t[8*w+i], t[8*w+4+i] = uint32(sum), uint32(sum>>32)
		}
	}
}

// One bit, or the lower seven, of each byte of a word.
const ones, tops, lows = 0x0101010101010101, 0x8080808080808080, 0x7f7f7f7f7f7f7f7f

// sumRun returns a byte for each of a tile's first 32 lanes. Its four words are written out, which the compiler does not do.
func sumRun(r run, person, tile []byte) [4]uint64 {
	var a, b, c, d uint64
	for at := 0; at < int(r.strips)*lanes; at += lanes {
		answer := person[at]
		theirs, ours := (*[32]byte)(tile[at:]), uint64(answer)*ones
		word := func(lane int) uint64 { return binary.LittleEndian.Uint64(theirs[lane:]) }
		switch {
		case answer == noAnswer:
		case r.table == commonBits:
			a, b, c, d = a+common(word(0), ours), b+common(word(8), ours), c+common(word(16), ours), d+common(word(24), ours)
		case r.most == fourTimes:
			a, b, c, d = a+unequal(word(0), ours), b+unequal(word(8), ours), c+unequal(word(16), ours), d+unequal(word(24), ours)
		default:
			a, b, c, d = a+apart(word(0), ours), b+apart(word(8), ours), c+apart(word(16), ours), d+apart(word(24), ours)
		}
	}
	return [4]uint64{a, b, c, d}
}

// common counts the bits that two bytes below 16 have in common.
func common(theirs, ours uint64) uint64 {
	pairs := theirs & ours
	pairs -= pairs >> 1 & (5 * ones)
	return pairs&(3*ones) + pairs>>2&(3*ones)
}

func unequal(theirs, ours uint64) uint64 { return ((theirs^ours)&lows + lows) &^ theirs >> 7 & ones }

func apart(theirs, ours uint64) uint64 {
	// The top bit of each byte survives the subtraction unless theirs is smaller.
	difference, valid := (theirs|tops)-ours, tops&^theirs
	smaller := valid &^ difference
	return (difference^(smaller-smaller>>7))&(valid-valid>>7) + smaller>>7
}
