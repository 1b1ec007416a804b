//go:build !purego

package metric

import "golang.org/x/sys/cpu"

//go:generate go -C avo run . -out ../kernel_amd64.s

//go:noescape
func sumTileAVX2(runs []run, person, tile, lookUp *byte, t *totals)

func sumTile(runs []run, person, tile []byte, t *totals) {
	if cpu.X86.HasAVX2 {
		sumTileAVX2(runs, &person[0], &tile[0], &lookUp[0], t)
	} else {
		sumTilePortable(runs, person, tile, t)
	}
}

//go:noescape
func divideAVX2(sums, shared *totals, unit float64, into *[lanes]distance)

func divide(sums, shared *totals, unit float64, into *[lanes]distance) {
	if cpu.X86.HasAVX2 {
		divideAVX2(sums, shared, unit, into)
	} else {
		dividePortable(sums, shared, unit, into)
	}
}

//go:noescape
func lowerAVX2(least, by *distance, count int) distance

func lower(least, by []distance) distance {
	if !cpu.X86.HasAVX2 || len(by) < 8 {
		return lowerPortable(least, by)
	}
	return lowerAVX2(&least[:len(by)][0], &by[0], len(by))
}
