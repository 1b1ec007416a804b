package table

import (
	"encoding/binary"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

// mutated damages a copy of a file in a few places, often with the numbers that break counts and sizes.
func mutated(random *rand.Rand, data []byte) []byte {
	edges := []string{"\x00\x00\x00\x00", "\xff\xff\xff\xff", "\xff\xff\xff\x7f", "\x7f\xff\xff\xff", "\x00\x00\x00\x80", "\x01\x00", "\x00\x01"}
	data = slices.Clone(data)
	for range 1 + random.IntN(3) {
		at := random.IntN(len(data))
		end := min(len(data), at+1+random.IntN(16))
		switch random.IntN(6) {
		case 0:
			data[at] ^= 1 << random.IntN(8)
		case 1:
			data[at] = byte(random.Uint32())
		case 2:
			copy(data[at:], edges[random.IntN(len(edges))])
		case 3:
			copy(data[at&^3:], edges[random.IntN(len(edges))])
		case 4:
			data = slices.Delete(data, at, end)
		default:
			data = slices.Insert(data, random.IntN(len(data)), slices.Clone(data[at:end])...)
		}
	}
	return data
}

// Without -fuzz, the fuzz targets try only sound files.
func TestSPSSAndStataSurviveMutations(t *testing.T) {
	try := func(name string, read binaryFormat, fixtures string, files [][]byte) {
		t.Run(name, func(t *testing.T) {
			named := binaryFixtures(t, fixtures)
			for _, name := range slices.Sorted(maps.Keys(named)) {
				files = append(files, named[name])
			}
			random := rand.New(rand.NewPCG(1, 2))
			for i := range 3000 {
				if read.survives(t, mutated(random, files[i%len(files)])); t.Failed() {
					t.Fatalf("at mutation %d", i)
				}
			}
		})
	}
	var layouts [][]byte
	for _, layout := range spssLayouts() {
		layouts = append(layouts, layout.write(spssRows))
	}
	try("SPSS", spssReader, spssFixtures, layouts)
	try("Stata", stataReader, stataFixtures, [][]byte{stataWriter{binary.BigEndian, 113, stataLabels}.write(stataRows)})
}
