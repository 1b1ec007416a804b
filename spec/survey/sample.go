package survey

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"example.com/canvass/internal/chance"
	"example.com/canvass/internal/mistake"
)

// MaxCellSearch is how many cells of enough people a sample may be drawn from.
const MaxCellSearch = 5_000_000

// SampleCells returns, for each depth in turn, a uniform sample of the cells that at least minHumans
// people share. Within a depth the cells stand in the order drawn, so the first k are the sample of k.
func (d *Data) SampleCells(seed int64, depths []int, perDepth, minHumans int) ([]Cell, error) {
	if d.Len() < minHumans || len(depths) == 0 {
		return nil, nil
	}
	s := search{data: d, perDepth: perDepth, minHumans: minHumans, deepest: slices.Max(depths), samples: map[int]*sample{}}
	for _, depth := range depths {
		s.samples[depth] = &sample{cutoff: math.MaxUint64}
	}
	everyone := make([]int32, d.Len())
	for a, levels := range d.Attributes {
		values := make([]int16, len(everyone))
		for row := range values {
			values[row] = d.Traits.Row(row)[a]
		}
		s.attributes = append(s.attributes, searched{chance.Of(levels.Attribute), chance.Names(levels.Labels), values})
	}
	for i := range everyone {
		everyone[i] = int32(i)
	}
	if !s.visit(chance.New(seed, "cells"), everyone, 0) {
		return nil, mistake.New("more than %d cells have %d people or more; ask for lower depths, fewer attributes or a higher minHumans",
			MaxCellSearch, minHumans)
	}
	var cells []Cell
	for _, depth := range slices.Sorted(maps.Keys(s.samples)) {
		sample := s.samples[depth]
		sample.trim(perDepth)
		for _, drawn := range sample.cells {
			if sample.offered > perDepth {
				drawn.Chance = float64(perDepth) / float64(sample.offered)
			}
			cells = append(cells, drawn.Cell)
		}
	}
	return cells, nil
}

type search struct {
	data                         *Data
	attributes                   []searched
	perDepth, minHumans, deepest int
	samples                      map[int]*sample
	path                         []Trait
	rows                         []int32 // a stack, with the people of each cell on the path
	visited                      int
}

type searched struct {
	id     chance.Key
	labels []chance.Key
	values []int16
}

// visit offers a cell to its sample, then those inside it that fix attribute first or a later one.
// A cell with too few people has no larger cell inside it, so it is not entered.
func (s *search) visit(hash chance.Key, rows []int32, first int) bool {
	if s.visited++; s.visited > MaxCellSearch {
		return false
	}
	if sample := s.samples[len(s.path)]; sample != nil {
		sample.offered++
		if hash <= sample.cutoff {
			sample.cells = append(sample.cells, drawnCell{Cell{Traits: slices.Clone(s.path), People: len(rows)}, hash})
		}
		if len(sample.cells)/2 > s.perDepth {
			sample.trim(s.perDepth)
		}
	}
	if len(s.path) == s.deepest {
		return true
	}
	var counts []int
	for a := first; a < len(s.attributes); a++ {
		attribute, levels := s.attributes[a], s.data.Attributes[a]
		counts = append(counts[:0], make([]int, len(attribute.labels)+1)...)
		for _, row := range rows {
			counts[attribute.values[row]-Missing]++
		}
		for choice, count := range counts[1:] {
			if count < s.minHumans {
				continue
			}
			base := len(s.rows)
			for _, row := range rows {
				if int(attribute.values[row]) == choice {
					s.rows = append(s.rows, row)
				}
			}
			s.path = append(s.path, Trait{levels.Attribute, levels.Labels[choice]})
			if !s.visit(hash.With(attribute.id).With(attribute.labels[choice]), s.rows[base:], a+1) {
				return false
			}
			s.path, s.rows = s.path[:len(s.path)-1], s.rows[:base]
		}
	}
	return true
}

// A sample keeps the cells with the smallest hashes so far.
type sample struct {
	cells   []drawnCell
	cutoff  chance.Key
	offered int
}

type drawnCell struct {
	Cell
	hash chance.Key
}

func (s *sample) trim(size int) {
	slices.SortFunc(s.cells, func(a, b drawnCell) int { return cmp.Compare(a.hash, b.hash) })
	if len(s.cells) >= size {
		s.cells, s.cutoff = s.cells[:size], s.cells[size-1].hash
	}
}

// InDrawnOrder returns cells in the order in which a sample would have drawn them.
func InDrawnOrder(seed int64, cells []Cell) []Cell {
	hash := func(cell Cell) chance.Key {
		key := chance.New(seed, "cells")
		for _, t := range cell.Traits {
			key = key.Name(t.Attribute).Name(t.Label)
		}
		return key
	}
	return slices.SortedFunc(slices.Values(cells), func(a, b Cell) int { return cmp.Compare(hash(a), hash(b)) })
}

// ByName returns cells by depth, and then by attribute and label.
func ByName(cells []Cell) []Cell {
	return slices.SortedFunc(slices.Values(cells), func(a, b Cell) int {
		return cmp.Or(a.Depth()-b.Depth(), slices.CompareFunc(a.Traits, b.Traits, func(s, t Trait) int {
			return cmp.Or(cmp.Compare(s.Attribute, t.Attribute), cmp.Compare(s.Label, t.Label))
		}))
	})
}

// Spread returns n of the cells, the first of each depth in turn, with the depths evenly spaced.
func Spread(cells []Cell, n int) []Cell {
	byDepth := map[int][]Cell{}
	for _, cell := range cells {
		byDepth[cell.Depth()] = append(byDepth[cell.Depth()], cell)
	}
	var chosen []Cell
	for len(chosen) < n && len(byDepth) > 0 {
		depths := slices.Sorted(maps.Keys(byDepth))
		take := min(n-len(chosen), len(depths))
		for i := range take {
			depth := depths[(2*i+1)*len(depths)/(2*take)]
			chosen = append(chosen, byDepth[depth][0])
			if byDepth[depth] = byDepth[depth][1:]; len(byDepth[depth]) == 0 {
				delete(byDepth, depth)
			}
		}
	}
	return chosen
}

// Subsample returns some of the cells, with the lower chance that each then had.
func Subsample(cells, kept []Cell) []Cell {
	before, after := map[int]float64{}, map[int]float64{}
	for _, cell := range cells {
		before[cell.Depth()]++
	}
	for _, cell := range kept {
		after[cell.Depth()]++
	}
	kept = slices.Clone(kept)
	for i, cell := range kept {
		if depth := cell.Depth(); after[depth] < before[depth] {
			kept[i].Chance = cmp.Or(cell.Chance, 1) * after[depth] / before[depth]
		}
	}
	return kept
}
