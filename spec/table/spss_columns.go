package table

import (
	"math"
	"slices"
	"strconv"
)

// resolve turns the records into columns.
func (d *spssDictionary) resolve() {
	d.readSettings()
	records := d.joinVeryLongStrings()
	d.r.limitColumns(len(records))
	longNames := d.pairs(spssLongNames)
	if !d.r.ok() {
		return
	}
	bySlot, byName := map[int]int{}, map[string]int{}
	for i, v := range records {
		bySlot[v.slot], byName[spssKey(v.name)] = i, i
	}
	for i, v := range records {
		if long := longNames[spssKey(v.name)]; len(long) > 0 {
			delete(longNames, spssKey(v.name))
			v.name, byName[spssKey(long)] = long, i
		}
		d.columns = append(d.columns, d.column(v))
		d.variables = append(d.variables, v.spssVariable)
	}
	for _, set := range d.labelSets {
		d.applyLabelSet(set, bySlot)
	}
	d.extension(spssLongStringLabels, func(r *fieldReader) { d.readLongStringLabels(r, byName) })
	d.extension(spssLongStringMissing, func(r *fieldReader) { d.readLongStringMissing(r, byName) })
}

// joinVeryLongStrings returns one record for each column. A very long string has a segment for every
// 252 bytes of its width, although each holds 255.
func (d *spssDictionary) joinVeryLongStrings() (records []spssRecord) {
	const share = 252
	widths := d.pairs(spssVeryLongStrings)
	for rest := d.records; len(rest) > 0; {
		v, segments := rest[0], 1
		if digits, ok := widths[spssKey(v.name)]; ok && v.width == spssSegment {
			width, err := strconv.ParseUint(string(digits), 10, 16)
			v.width = int(width)
			segments = (v.width + share - 1) / share
			if err != nil || segments == 0 || segments > len(rest) || rest[segments-1].width < v.width-(segments-1)*share ||
				slices.ContainsFunc(rest[:segments-1], func(s spssRecord) bool { return s.width != spssSegment }) {
				d.r.fail("a very long string lacks a part")
				return nil
			}
		}
		records, rest = append(records, v), rest[segments:]
	}
	return records
}

func (d *spssDictionary) column(v spssRecord) Column {
	column := Column{Name: d.text.string(v.name), Label: d.text.string(v.label), Date: v.date}
	column.IsWeight = v.slot == d.weightSlot && v.width == 0
	if v.ranged {
		low, high := d.float(v.missing[0]), d.float(v.missing[1])
		// LOWEST is either of the two lowest floats, depending on the version.
		if low <= math.Nextafter(-math.MaxFloat64, 0) || low == d.systemMissing {
			low = math.Inf(-1)
		}
		if high == math.MaxFloat64 {
			high = math.Inf(1)
		}
		column.MissingRange, v.missing = &[2]float64{low, high}, v.missing[2:]
	}
	for _, value := range v.missing {
		column.Missing = append(column.Missing, d.spell(value, v.width == 0))
	}
	return column
}

// applyLabelSet gives all the set's variables the same slice, so that memory follows the file's size.
func (d *spssDictionary) applyLabelSet(set spssLabelSet, bySlot map[int]int) {
	var labels []ValueLabel
	for i, slot := range set.slots {
		if slot < 0 || slot >= len(d.textSlots) || d.textSlots[slot] != d.textSlots[set.slots[0]] {
			d.r.fail("value labels name the wrong variable")
			return
		}
		if numeric := !d.textSlots[slot]; i == 0 {
			for _, l := range set.labels {
				labels = append(labels, ValueLabel{d.spell(l[0], numeric), d.text.string(l[1])})
			}
			labels = sortedLabels(labels, numeric)
		}
		if column, ok := bySlot[slot]; ok { // else a later part of a string
			d.addLabels(column, labels)
		}
	}
}

func (d *spssDictionary) addLabels(column int, labels []ValueLabel) {
	values := &d.columns[column].Values
	if len(*values) == 0 {
		*values = labels
		return
	}
	if d.merged += len(*values) + len(labels); int64(d.merged) > d.r.end/spssSlot {
		d.r.fail("variables are labelled over and over")
		return
	}
	*values = sortedLabels(slices.Concat(*values, labels), d.variables[column].width == 0)
}

// stringColumn reads the name of a string variable.
func (d *spssDictionary) stringColumn(r *fieldReader, byName map[string]int) int {
	column, ok := byName[spssKey(r.bytes(r.int32()))]
	if !ok || d.variables[column].width == 0 {
		r.fail("labels or missing values name the wrong variable")
	}
	return column
}

func (d *spssDictionary) readLongStringLabels(r *fieldReader, byName map[string]int) {
	for r.ok() && r.left() > 0 {
		column := d.stringColumn(r, byName)
		r.skip(4) // width
		var labels []ValueLabel
		for n := r.int32(); n != 0 && r.holds(n, 8); n-- {
			labels = append(labels, ValueLabel{d.text.string(r.bytes(r.int32())), d.text.string(r.bytes(r.int32()))})
		}
		d.addLabels(column, sortedLabels(labels, false))
	}
}

func (d *spssDictionary) readLongStringMissing(r *fieldReader, byName map[string]int) {
	for r.ok() && r.left() > 0 {
		column := &d.columns[d.stringColumn(r, byName)]
		count, sizeField := r.unsigned(1), r.bytes(4)
		if count > 3 {
			r.fail("a string has %d missing values", count)
		}
		column.Missing = nil
		for i := range count {
			if i > 0 {
				r.accept(string(sizeField)) // old versions of PSPP repeat it
			}
			column.Missing = append(column.Missing, d.text.string(r.bytes(int64(unsignedField(sizeField, r.order)))))
		}
	}
}
