package table

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const stataFixtures = "stata/*.dta"

var stataReader binaryFormat = readStata

func TestStataReadsWhatPandasWrote(t *testing.T) {
	want := binaryContents{
		Columns: []Column{
			{Name: "trust", Label: "Trust in neighbours", Values: []ValueLabel{{"-127", "Refused"}, {"2", "Très peu"}, {"100", "Fully"}}},
			{Name: "year"}, {Name: "id"}, {Name: "share"}, {Name: "weight"}, {Name: "born", Date: true},
			{Name: "region", Label: "Région"}, {Name: "essay"}, {Name: "note"},
		},
		Rows: [][]string{
			{"100", "32740", "", "0.1", "", "1", "Åland", "again", ""},
			{"-127", "", "2147483620", "3", "0.30000000000000004", "-1", "", "", strings.Repeat("long ", 40) + "end"},
			{"", "-32767", "-2147483647", "", "0", "366", " coast", "again", "again"},
		},
	}
	for name, data := range binaryFixtures(t, stataFixtures) {
		t.Run(name, func(t *testing.T) {
			stataReader.gives(t, data, want)
			// The old formats have no mark at their end, so one cut looks like a file without value labels.
			labels := -1
			if data[0] != '<' {
				labels = bytes.LastIndex(data, []byte("trust")) - 4
			}
			for size := range data {
				if size != labels && (size < 300 || size > len(data)-1000 || size%13 == 0) {
					stataReader.refuses(t, data[:size], "")
				}
			}
		})
	}
}

var (
	stataRows   = [][]any{{1.5, "caf\xe9\x00old", 10.0}, {0x1p1023, "12345678", 127.0}}
	stataLabels = []any{3, 15, 0, 4, 8, 10, 2, 2_147_483_622, "Ten\x00Two\x00Absent\x00"}
)

func TestOneWesternWordDoesNotPassForAnotherScript(t *testing.T) {
	const icelandic = "\xfe\xfd\xf0ing"
	file := stataWriter{binary.LittleEndian, 114, stataLabels}.write([][]any{{1.5, icelandic, 10.0}})
	labels := []ValueLabel{{"2", "Two"}, {"10", "Ten"}}
	stataReader.gives(t, file, binaryContents{
		[]Column{{Name: "v0", Date: true, Values: labels}, {Name: "v1"}, {Name: "v2", Values: labels}}, [][]string{{"1.5", "þýðing", "10"}},
	})
}

func TestStataOldFormats(t *testing.T) {
	labels := []ValueLabel{{"2", "Two"}, {"10", "Ten"}}
	for _, release := range []byte{113, 114, 115} {
		for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
			stataReader.gives(t, stataWriter{order, release, stataLabels}.write(stataRows), binaryContents{
				[]Column{{Name: "v0", Date: true, Values: labels}, {Name: "v1"}, {Name: "v2", Values: labels}},
				[][]string{{"1.5", "café", "10"}, {"", "12345678", ""}},
			})
		}
	}
}

func TestStataRefusals(t *testing.T) {
	tagged := binaryFixtures(t, stataFixtures)["118-little.dta"]
	labelled := func(labels ...any) []byte { return stataWriter{binary.LittleEndian, 114, labels}.write(stataRows) }
	for _, c := range []struct {
		message string
		data    []byte
	}{
		{"not a data file of Stata", []byte("id,age\n")},
		{"Stata format 120", withBytesChanged(t, tagged, ">118<", ">120<")},
		{"Stata format 110", stataWriter{binary.LittleEndian, 110, nil}.write(stataRows)},
		{"no variables", withBytesChanged(t, tagged, "<K>\x09", "<K>\x00")},
		{"more than 50000 columns", withBytesChanged(t, tagged, "<K>\x09\x00", "<K>\xff\xff")},
		{"</data><strls> is missing", withBytesChanged(t, tagged, "<N>\x03", "<N>\x02")},
		{"a length is wrong", withBytesChanged(t, tagged, "\x00</N>", "\x7f</N>")},
		{"unknown type", withBytesChanged(t, tagged, "<variable_types>\xfa", "<variable_types>\xfb")},
		{"row 1, column 8 is missing", withBytesChanged(t, tagged, "GSO\x08", "GSO\x07")},
		{"label is out of place", labelled(1, 2, 2, 1, "a\x00")},
		{"label is out of place", labelled(100, 5000, make([]int32, 200), strings.Repeat("a", 5000))},
	} {
		stataReader.refuses(t, c.data, c.message)
	}
}

func TestStataLimitsHowOftenAStrLIsRepeated(t *testing.T) {
	data := withBytesChanged(t, binaryFixtures(t, stataFixtures)["118-little.dta"],
		"\x06\x00\x00\x00again\x00", "\x00\x00\x01\x00"+strings.Repeat("a", 1<<16))
	_, rest, _ := strings.Cut(string(data), "<data>")
	rows, _, _ := strings.Cut(rest, "</data>")
	data = withBytesChanged(t, data, rows, strings.Repeat(rows, 256))
	data = withBytesChanged(t, data, "<N>\x03\x00", "<N>\x00\x03")
	for copies, message := range map[int]string{4: "times its size", 200: "row 1 is longer"} {
		table, err := stataReader.open(data)
		if err == nil {
			err = table.Scan(slices.Repeat([]int{7}, copies), func(int, [][]byte) error { return nil })
		}
		if !strings.Contains(fmt.Sprint(err), message) {
			t.Errorf("%d copies in a row: got %v", copies, err)
		}
	}
}

// The sums and counts are pandas'.
func TestStataReadsTheFinancialWellBeingSurvey(t *testing.T) {
	got, err := stataReader.contents(bytesOfFile(t, filepath.Join(sharedDataFolder(t, "cfpb"), "NFWBS_PUF_2016_data.dta")))
	if err != nil {
		t.Fatal(err)
	}
	var sum, labels int
	for _, row := range got.Rows {
		for _, cell := range row[:len(row)-1] { // the last is the weight
			n, _ := strconv.Atoi(cell)
			sum += n
		}
	}
	for _, column := range got.Columns {
		labels += len(column.Values)
	}
	if got, want := [4]int{len(got.Rows), len(got.Columns), sum, labels}, [4]int{6394, 217, 74008872, 966}; got != want {
		t.Errorf("rows, columns, sum and labels: got %v, want %v", got, want)
	}
}

func FuzzStata(f *testing.F) {
	for _, data := range binaryFixtures(f, stataFixtures) {
		f.Add(data)
	}
	f.Add(stataWriter{binary.BigEndian, 113, stataLabels}.write(stataRows))
	f.Fuzz(stataReader.survives)
}
