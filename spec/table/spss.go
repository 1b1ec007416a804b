package table

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"os"
)

// An spssTable is a system file (.sav or .zsav), as the GNU PSPP Developers Guide describes it under
// "System File Format". A row is a series of 8-byte slots: one for a number, and more for a long string.
type spssTable struct {
	io.Closer
	columns   []Column
	variables []spssVariable

	data        *fieldReader
	compression int64
	bias        float64
	rows        int64  // not positive where the writer did not know
	textSlots   []bool // which slots of a row hold text

	bigEndian     bool
	systemMissing float64
	text          storedText
}

// An spssVariable says where a column is in a row.
type spssVariable struct {
	slot  int
	width int // of a string, in bytes; 0 for a number
}

const (
	spssSlot = 8

	// A longer string is stored as segments of this width, each padded to whole slots.
	spssSegment      = 255
	spssSegmentSlots = 32
)

const (
	spssPlain = iota
	spssBytecode
	spssZlib
)

func openSPSS(file *os.File) (Table, error) {
	r, err := fieldsOfFile(file)
	if err != nil {
		return nil, err
	}
	return readSPSS(r, file)
}

func readSPSS(r *fieldReader, file io.Closer) (Table, error) {
	t := &spssTable{Closer: file, data: r, systemMissing: -math.MaxFloat64}
	d := spssDictionary{spssTable: t, r: r, extensions: map[int64][][2]int64{}}
	d.readHeader()
	d.readRecords()
	if r.ok() {
		d.resolve()
	}
	if t.compression == spssZlib {
		t.data = spssZlibBlocks(r)
	}
	if !r.ok() {
		return nil, r.err
	}
	return withoutUnknownScripts(t), nil
}

func (t *spssTable) Columns() []Column { return t.columns }

func (t *spssTable) Scan(columns []int, row func(int, [][]byte) error) error {
	next := t.rowReader()
	record := make([]byte, spssSlot*len(t.textSlots))
	cells := make([][]byte, len(columns))
	var line, joined []byte
	for number := 1; ; number++ {
		err := next(record)
		if errors.Is(err, io.EOF) && int64(number) > t.rows {
			return nil
		}
		if err != nil {
			return rowError(err, number)
		}
		if t.rows > 0 && int64(number) > t.rows {
			return damagedFile("it holds more than the %d rows that it declares", t.rows)
		}
		line = line[:0]
		for i, column := range columns {
			v, start := t.variables[column], len(line)
			field := record[v.slot*spssSlot:]
			if v.width == 0 {
				line = t.appendNumber(line, field)
			} else {
				joined = joinSPSSSegments(joined[:0], field, v.width)
				line = t.text.append(line, joined)
			}
			cells[i] = line[start:len(line):len(line)]
		}
		if err := row(number, cells); err != nil {
			return err
		}
	}
}

func (t *spssTable) float(field []byte) float64 {
	if t.bigEndian {
		return math.Float64frombits(binary.BigEndian.Uint64(field))
	}
	return math.Float64frombits(binary.LittleEndian.Uint64(field))
}

func (t *spssTable) appendNumber(cell, field []byte) []byte {
	if x := t.float(field); x != t.systemMissing && x != -math.MaxFloat64 {
		return appendCellFloat(cell, x, 64)
	}
	return cell
}

// spell gives a value from the dictionary as Scan would.
func (t *spssTable) spell(value []byte, numeric bool) string {
	if numeric {
		return string(t.appendNumber(nil, value))
	}
	return t.text.string(value)
}

func joinSPSSSegments(joined, field []byte, width int) []byte {
	for ; width > spssSegment; width -= spssSegment {
		joined = append(joined, field[:spssSegment]...)
		field = field[spssSegmentSlots*spssSlot:]
	}
	return append(joined, field[:width]...)
}
