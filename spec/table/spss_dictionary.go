package table

import (
	"encoding/binary"
	"math"

	"example.com/canvass/internal/mistake"
)

// An spssDictionary holds the records before the data. Their text stays raw until all are read, because
// the encoding is declared last.
type spssDictionary struct {
	*spssTable
	r *fieldReader

	records    []spssRecord
	labelSets  []spssLabelSet
	extensions map[int64][][2]int64 // where each starts and ends, by subtype

	weightSlot    int // of the variable that weights the rows, or -1
	continuations int // slots that the last string still needs
	complete      int // records that cannot be a very long string's leading segment
	merged        int // labels copied to variables that have several sets
}

// An spssRecord is a variable, or one segment of a very long string.
type spssRecord struct {
	spssVariable
	name, label []byte
	date        bool
	missing     [][]byte
	ranged      bool // the first two missing values are the ends of a range
}

type spssLabelSet struct {
	labels [][2][]byte // value and label
	slots  []int
}

const (
	spssVariableRecord  = 2
	spssLabelsRecord    = 3
	spssLabelledRecord  = 4
	spssDocumentRecord  = 6
	spssExtensionRecord = 7
	spssLastRecord      = 999
)

func (d *spssDictionary) readHeader() {
	r := d.r
	zlib := r.accept("$FL3")
	if !zlib && !r.accept("$FL2") {
		r.stop(mistake.New("this is not an SPSS data file, or it is encrypted; save it from SPSS as .sav, without a password"))
	}
	r.skip(60) // product
	switch r.unsigned(4) {
	case 2, 3:
	case 2 << 24, 3 << 24:
		r.order, d.bigEndian = binary.BigEndian, true
	default:
		r.fail("unknown byte order")
	}
	r.skip(4) // slots in a row, which some writers get wrong
	d.compression = r.unsigned(4)
	if d.compression > spssZlib || zlib != (d.compression == spssZlib) {
		r.fail("unknown compression")
	}
	d.weightSlot = int(r.int32()) - 1
	d.rows = r.int32()
	d.bias = math.Float64frombits(uint64(r.unsigned(8)))
	if d.compression != spssPlain && (d.bias != math.Trunc(d.bias) || math.Abs(d.bias) > math.MaxUint8) {
		r.fail("the compression bias is %g", d.bias)
	}
	r.skip(9 + 8 + 64 + 3) // date, time, file label, padding
}

func (d *spssDictionary) readRecords() {
	for r := d.r; r.ok(); {
		switch kind := r.int32(); kind {
		case spssVariableRecord:
			d.readVariable()
		case spssLabelsRecord:
			d.readLabelSet()
		case spssDocumentRecord:
			r.skip(80 * r.int32())
		case spssExtensionRecord:
			d.readExtension()
		case spssLastRecord:
			r.skip(4)
			if d.continuations != 0 {
				r.fail("the last string lacks a part")
			}
			return
		default:
			r.fail("unknown record type %d", kind)
		}
	}
}

func (d *spssDictionary) readVariable() {
	r := d.r
	width, labelled, missing, format := int(r.int32()), r.unsigned(4), r.int32(), r.unsigned(4)
	r.skip(4) // format for writing
	v := spssRecord{spssVariable: spssVariable{len(d.textSlots), width}, name: withoutPadding(r.bytes(8))}
	v.date = width == 0 && isSPSSDate(byte(format>>16))
	v.ranged = missing < 0
	if width < -1 || width > spssSegment || (width == -1) != (d.continuations > 0) ||
		labelled > 1 || missing < -3 || missing == -1 || missing > 3 || v.ranged && width > 0 {
		r.fail("a variable's description is not valid")
		return
	}
	if labelled == 1 {
		size := r.int32()
		v.label = r.bytes(size)
		r.skip(-size & 3)
	}
	for range max(missing, -missing) {
		v.missing = append(v.missing, r.bytes(spssSlot))
	}
	d.textSlots = append(d.textSlots, width != 0)
	if width == -1 {
		d.continuations--
		return
	}
	d.continuations = (width - 1) / spssSlot
	d.records = append(d.records, v)
	if width != spssSegment {
		d.complete++
		r.limitColumns(d.complete)
	}
}

// isSPSSDate knows the formats DATE to WKYR, and EDATE to YMDHMS.
func isSPSSDate(format byte) bool {
	return format >= 20 && format <= 30 || format >= 38 && format <= 41
}

func (d *spssDictionary) readLabelSet() {
	r := d.r
	var set spssLabelSet
	for n := r.int32(); n != 0 && r.holds(n, 2*spssSlot); n-- {
		value, size := r.bytes(spssSlot), r.unsigned(1)
		set.labels = append(set.labels, [2][]byte{value, r.bytes(size)})
		r.skip(-(size + 1) & 7)
	}
	if r.int32() != spssLabelledRecord {
		r.fail("value labels name no variables")
	}
	for n := r.int32(); n != 0 && r.holds(n, 4); n-- {
		set.slots = append(set.slots, int(r.int32())-1)
	}
	d.labelSets = append(d.labelSets, set)
}
