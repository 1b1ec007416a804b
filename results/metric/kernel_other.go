//go:build !amd64 || purego

package metric

func sumTile(runs []run, person, tile []byte, t *totals) { sumTilePortable(runs, person, tile, t) }

func divide(sums, shared *totals, unit float64, into *[lanes]distance) { dividePortable(sums, shared, unit, into) }

func lower(least, by []distance) distance { return lowerPortable(least, by) }
