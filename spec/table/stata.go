package table

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"os"
)

// A stataTable is a .dta file of format 113 to 119, as Stata's "help dta" describes it.
type stataTable struct {
	io.Closer
	columns   []Column
	variables []stataVariable

	release int64
	text    storedText
	data    *fieldReader
	rows    int64
	rowSize int64
	strLs   stataStrLs
}

// A stataVariable says where a column is in a row, and how it is stored.
type stataVariable struct {
	kind         stataKind
	offset, size int64
}

// The numeric kinds are in the order of their codes.
type stataKind int

const (
	stataByte stataKind = iota
	stataInt
	stataLong
	stataFloat
	stataDouble
	stataString
	stataStrL
)

// The least value of each kind that stands for one of . and .a to .z.
const (
	stataMissingByte   = 101
	stataMissingInt    = 32_741
	stataMissingLong   = 2_147_483_621
	stataMissingFloat  = 0x1p127
	stataMissingDouble = 0x1p1023
)

func openStata(file *os.File) (Table, error) {
	r, err := fieldsOfFile(file)
	if err != nil {
		return nil, err
	}
	return readStata(r, file)
}

func readStata(r *fieldReader, file io.Closer) (Table, error) {
	t := &stataTable{Closer: file}
	d := stataDictionary{stataTable: t, r: r}
	d.read()
	if !r.ok() {
		return nil, r.err
	}
	return withoutUnknownScripts(t), nil
}

func (t *stataTable) Columns() []Column { return t.columns }

func (t *stataTable) Scan(columns []int, row func(int, [][]byte) error) error {
	bigEndian := t.data.order == binary.BigEndian
	record := make([]byte, min(t.rowSize, t.data.left()))
	cells := make([][]byte, len(columns))
	var line []byte
	for number := 1; int64(number) <= t.rows; number++ {
		if _, err := io.ReadFull(t.data.buffer, record); err != nil {
			return rowError(err, number)
		}
		line = line[:0]
		for i, column := range columns {
			v, start := t.variables[column], len(line)
			field := record[v.offset : v.offset+v.size]
			switch v.kind {
			case stataString:
				line = t.text.append(line, beforeNull(field))
			case stataStrL:
				text, err := t.strL(field, number, len(line))
				if err != nil {
					return rowError(err, number)
				}
				line = t.text.append(line, text)
			default:
				line = appendStataNumber(line, field, v.kind, bigEndian)
			}
			cells[i] = line[start:len(line):len(line)]
		}
		if err := row(number, cells); err != nil {
			return err
		}
	}
	return nil
}

func appendStataNumber(cell, field []byte, kind stataKind, bigEndian bool) []byte {
	if bigEndian {
		var reversed [8]byte
		binary.LittleEndian.PutUint64(reversed[:], unsignedField(field, binary.BigEndian))
		field = reversed[:]
	}
	switch kind {
	case stataByte:
		if n := int8(field[0]); n < stataMissingByte {
			return appendCellInteger(cell, int64(n))
		}
	case stataInt:
		if n := int16(binary.LittleEndian.Uint16(field)); n < stataMissingInt {
			return appendCellInteger(cell, int64(n))
		}
	case stataLong:
		if n := int32(binary.LittleEndian.Uint32(field)); n < stataMissingLong {
			return appendCellInteger(cell, int64(n))
		}
	case stataFloat:
		if x := math.Float32frombits(binary.LittleEndian.Uint32(field)); x < stataMissingFloat {
			return appendCellFloat(cell, float64(x), 32)
		}
	case stataDouble:
		if x := math.Float64frombits(binary.LittleEndian.Uint64(field)); x < stataMissingDouble {
			return appendCellFloat(cell, x, 64)
		}
	}
	return cell
}

// beforeNull ends a string. What follows in its field is left over from other data.
func beforeNull(field []byte) []byte {
	text, _, _ := bytes.Cut(field, []byte{0})
	return text
}
