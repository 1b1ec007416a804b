package table

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const spssFixtures = "spss/*sav"

var spssReader binaryFormat = readSPSS

func TestSPSSReadsWhatPyreadstatWrote(t *testing.T) {
	want := binaryContents{
		Columns: []Column{
			{
				Name: "TrustInNeighbours", Label: "Trust in neighbours",
				Values:  []ValueLabel{{"-1", "Don’t know"}, {"2", "Hardly"}, {"2.5", "A little"}, {"10", "Fully"}},
				Missing: []string{"99"}, MissingRange: &[2]float64{math.Inf(-1), -1},
			},
			{Name: "größe", Label: "Größe", Missing: []string{"-300", "0.5"}},
			{Name: "income", MissingRange: &[2]float64{98, math.Inf(1)}},
			{Name: "born", Date: true},
			{Name: "sex", Values: []ValueLabel{{"f", "Female"}, {"m", "Male"}}, Missing: []string{"x"}},
			{
				Name: "region", Values: []ValueLabel{{"North-East coast", "Coast"}, {"Åland", "Islands"}},
				Missing: []string{"refused", "unknown"},
			},
			{Name: "essay"},
		},
		Rows: [][]string{
			{"10", "0.1", "3", "86400", "f", "North-East coast", strings.Repeat("é", 300) + "end"},
			{"-1", "1234567.25", "99", "", "x", "refused", ""},
			{"", "-300", "1000000000000000", "12219379200", "", "Åland", " short"},
		},
	}
	for name, data := range binaryFixtures(t, spssFixtures) {
		t.Run(name, func(t *testing.T) {
			spssReader.gives(t, data, want)
			for size := range data {
				spssReader.refuses(t, data[:size], "")
			}
		})
	}
}

var spssRows = [][]any{{-99.0, "caf\xe9", 151.0}, {-math.MaxFloat64, "", 152.0}, {0.25, "12345678", math.NaN()}}

func spssLayouts() (files []spssWriter) {
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		for compression := range 3 {
			for _, rows := range []int{0, -1} {
				files = append(files, spssWriter{order: order, compression: compression, rows: rows, records: []any{
					3, 1, 151.0, "\x03Top    ", 4, 2, 1, 3,
					3, 1, -99.0, "\x06Bottom ", 4, 1, 1,
					6, 1, fmt.Sprintf("%80s", "a document"),
					7, 13, 1, 7, "v0=Rank",
					7, 99, 2, 2, "skip",
				}})
			}
		}
	}
	return files
}

func TestSPSSByteOrdersCompressionsAndUnknownCounts(t *testing.T) {
	for _, f := range spssLayouts() {
		t.Run(fmt.Sprint(f.order, f.compression, f.rows), func(t *testing.T) {
			data := f.write(spssRows)
			spssReader.gives(t, data, binaryContents{
				Columns: []Column{
					{Name: "Rank", Values: []ValueLabel{{"-99", "Bottom"}, {"151", "Top"}}},
					{Name: "V1"},
					{Name: "V2", Values: []ValueLabel{{"151", "Top"}}},
				},
				Rows: [][]string{{"-99", "café", "151"}, {"", "", "152"}, {"0.25", "12345678", ""}},
			})
			for cut := 1; cut <= 16; cut++ {
				spssReader.refuses(t, data[:len(data)-cut], "damaged")
			}
			f.rows = 2
			spssReader.refuses(t, f.write(spssRows), "more than the 2 rows")
			f.rows, f.records = -1, []any{7, 16, 8, 2, int64(1), int64(4)}
			spssReader.refuses(t, f.write(spssRows), "ends at row 4")
		})
	}
}

func TestSPSSRowsSpanBuffers(t *testing.T) {
	rows := madeUpAnswers(3000, 7)
	want := binaryContents{}
	for i := range rows[0] {
		want.Columns = append(want.Columns, Column{Name: fmt.Sprint("V", i)})
	}
	for _, row := range rows {
		cells := strings.Fields(fmt.Sprintln(row...))
		cells[0], cells[1] = strconv.FormatFloat(row[0].(float64), 'f', -1, 64), "Åland"
		want.Rows = append(want.Rows, cells)
	}
	for compression := range 3 {
		spssReader.gives(t, spssWriter{order: binary.BigEndian, compression: compression, blockSize: 50_001}.write(rows), want)
	}
}

func spssWith(records ...any) []byte {
	return spssWriter{order: binary.LittleEndian, compression: spssBytecode, records: records}.write(spssRows)
}

func TestSPSSEncodings(t *testing.T) {
	for _, c := range []struct {
		page            int
		name, raw, want string
	}{
		{2, "", "\x80", "€"},
		{1251, "", "\xc4\xe0", "Да"},
		{28592, "", "\xb3", "ł"},
		{850, "", "\x82", "é"},
		{932, "", "\x93\xfa", "日"},
		{1252, "", "é", "Ã©"},
		{1252, "UTF-8", "é", "é"},
		{2, "cp28605", "\xa4", "€"},
		{2, "BIG5", "\xa4\xa4", "中"},
	} {
		records := []any{7, 3, 4, 8, 1, 0, 0, -1, 1, 1, 2, c.page, 7, 20, 1, len(c.name), c.name}
		data := spssWriter{order: binary.LittleEndian, records: records}.write([][]any{{c.raw}})
		spssReader.gives(t, data, binaryContents{[]Column{{Name: "V0"}}, [][]string{{c.want}}})
	}
}

func TestSPSSSpecialValues(t *testing.T) {
	for _, lowest := range []uint64{0xffeffffffffffffe, 0xffefffffffffffff} {
		data := spssWriter{order: binary.BigEndian, rows: -1, records: []any{
			2, 0, 0, -2, 0, 0, "ALL     ", lowest, math.MaxFloat64,
			7, 4, 8, 3, -1e300, math.MaxFloat64, lowest,
			7, 22, 1, 31, 2, "V0", "\x02", 8, "a       ", 8, "b       ",
		}}.write([][]any{{"a"}, {-1e300}})
		spssReader.gives(t, data, binaryContents{
			[]Column{{Name: "V0", Missing: []string{"a", "b"}}, {Name: "ALL", MissingRange: &[2]float64{math.Inf(-1), math.Inf(1)}}},
			[][]string{{"a", ""}},
		})
	}
}

func TestSPSSRefusals(t *testing.T) {
	deflated := spssWriter{order: binary.LittleEndian, compression: spssZlib, blockSize: 1000}.write(spssRows)
	deflated[len(deflated)-49] ^= 1
	uncounted := spssWriter{order: binary.LittleEndian, compression: spssBytecode, rows: -1}.write(spssRows)
	relabelled := slices.Concat([]any{3, 2, 1.0, "\x01a      ", 2.0, "\x01b      ", 4, 500}, slices.Repeat([]any{1}, 500))
	for message, data := range map[string][]byte{
		"not an SPSS data file":    []byte("id,age\n"),
		"unknown encoding":         spssWith(7, 20, 1, 6, "utf-16"),
		"IBM or VAX":               spssWith(7, 3, 4, 8, 1, 0, 0, -1, 2, 1, 2, 2),
		"unknown record type 5":    spssWith(5),
		"a length is wrong":        spssWith(3, math.MaxInt32),
		"name the wrong variable":  spssWith(3, 0, 4, 2, 1, 2),
		"labelled over and over":   spssWith(relabelled...),
		"last string lacks a part": spssWith(2, 9, 0, 0, 0, 0, "LONG    "),
		"changed places":           withBytesChanged(t, spssWith(), "\x01\xfd\xfb", "\xfe\xfd\xfb"),
		"follow the mark":          withBytesChanged(t, uncounted, "\xfb\xff\xfe", "\xfb\xfc\xfe"),
		"checksum":                 deflated,
		"no variables":             spssWriter{order: binary.LittleEndian}.write([][]any{{}}),
		"more than 50000 columns":  spssWriter{order: binary.LittleEndian}.write(madeUpAnswers(1, MaxColumns+1)),
		"very long string lacks":   withBytesChanged(t, binaryFixtures(t, spssFixtures)["plain.sav"], "603\x00", "903\x00"),
	} {
		spssReader.refuses(t, data, message)
	}
}

func TestSPSSLimitsWhatZlibUnpacks(t *testing.T) {
	w := &fieldWriter{order: binary.LittleEndian}
	writer := spssWriter{order: w.order, compression: spssZlib, rows: -1, blockSize: 1 << 20}
	dictionary, _, _ := bytes.Cut(writer.write(spssRows), []byte("\xe7\x03\x00\x00"))
	w.put(dictionary, 999, 0)
	writer.deflate(w, make([]byte, smallBytes+1<<20))
	spssReader.refuses(t, w.Bytes(), "times its size")
}

func TestSPSSDeclaredWeight(t *testing.T) {
	weights := func(content string) (names []string) {
		for _, column := range columnsOf(t, content) {
			if column.IsWeight {
				names = append(names, column.Name)
			}
		}
		return names
	}
	if got := weights(sample(t, "declared-weight.sav")); !slices.Equal(got, []string{"n_people"}) {
		t.Errorf("got %q", got)
	}
	// The header counts slots from 1. A string is no weight.
	for slot, want := range [][]string{nil, {"V0"}, nil, {"V2"}, nil} {
		data := spssWriter{order: binary.BigEndian}.write(spssRows)
		binary.BigEndian.PutUint32(data[76:], uint32(slot))
		if got := weights(string(data)); !slices.Equal(got, want) {
			t.Errorf("slot %d: got %q", slot, got)
		}
	}
}

func FuzzSPSS(f *testing.F) {
	for _, data := range binaryFixtures(f, spssFixtures) {
		f.Add(data)
	}
	for _, layout := range spssLayouts() {
		f.Add(layout.write(spssRows))
	}
	f.Fuzz(spssReader.survives)
}
