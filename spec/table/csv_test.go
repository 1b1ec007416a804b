package table

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"example.com/canvass/internal/mistake"
)

func TestReaderAgreesWithEncodingCSV(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "1", "-", "é", "€", "¬", " ", ",", ",", ",", ";", "\t", `"`, `""`, `","`, "\n", "\r\n", strings.Repeat("12,3;-\t,", 9)}
	compared := 0
	for i := range 4000 {
		var text strings.Builder
		for range random.IntN(24) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		delimiter := ",;\t"[i%3]
		reference := csv.NewReader(strings.NewReader(text.String()))
		reference.Comma, reference.FieldsPerRecord = rune(delimiter), -1
		want, malformed := reference.ReadAll()

		var got [][]string
		reader := newCSVReader(iotest.OneByteReader(strings.NewReader(text.String())), delimiter)
		r, err := reader.next()
		for ; err == nil; r, err = reader.next() {
			var cells []string
			for i := range r.len() {
				cells = append(cells, string(r.cell(i)))
			}
			got = append(got, cells)
		}
		if malformed != nil {
			if !errors.Is(err, io.EOF) && !mistake.Is(err) {
				t.Fatalf("%q: %v", text.String(), err)
			}
			continue
		}
		if compared++; !errors.Is(err, io.EOF) || !reflect.DeepEqual(withoutEmptyRows(got), withoutEmptyRows(want)) {
			t.Fatalf("%q:\n got %q, %v\nwant %q", text.String(), got, err, want)
		}
	}
	if compared < 1000 {
		t.Errorf("only %d files were well formed", compared)
	}
}

func withoutEmptyRows(rows [][]string) (kept [][]string) {
	for _, row := range rows {
		if len(row) > 1 || row[0] != "" {
			kept = append(kept, row)
		}
	}
	return kept
}

func TestRowsKeepTheirOrderAcrossBatches(t *testing.T) {
	var content, want strings.Builder
	for i := range 30_000 {
		fmt.Fprintf(&content, "%d,%0100d\n", i, i)
		fmt.Fprintf(&want, "/%d|%0100d", i, i)
	}
	reads(t, "aa,bb\n"+content.String(), "aa", "aa|bb"+want.String())
}

// BenchmarkCSV scans 160 columns of a file with the shape of the World Values Survey.
func BenchmarkCSV(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	var content []byte
	for row := range 97_221 {
		for column := range 613 {
			switch {
			case row == 0:
				content = fmt.Appendf(content, "Q%d", column)
			case column >= 550:
				content = strconv.AppendFloat(content, random.Float64(), 'f', 8, 64)
			default:
				content = strconv.AppendInt(content, random.Int64N(13)-2, 10)
			}
			content = append(content, ',')
		}
		content[len(content)-1] = '\n'
	}
	var names []string
	var positions []int
	for i := range 160 {
		names, positions = append(names, fmt.Sprint("Q", 3*i)), append(positions, 3*i)
	}
	path := saved(b, string(content))
	b.SetBytes(int64(len(content)))
	for b.Loop() {
		t := orFail(Open(path, names))
		if err := errors.Join(t.Scan(positions, func(int, [][]byte) error { return nil }), t.Close()); err != nil {
			b.Fatal(err)
		}
	}
}

func TestUnquotedDelimiterBeforeAnEmptyLastCell(t *testing.T) {
	const head = "job,q1,q2\n"
	rows := func(end string, n int) string { return strings.Repeat("cook,1,2"+end+"\n", n) }
	refuses(t, head+rows("", 1)+"cook, head,1,\n", "q1", "row 3 has 4 cells")
	refuses(t, head+rows("", 1)+"$1,200,1,\n", "q1", "row 3 has 4 cells")
	refuses(t, head+rows("", 150)+"1,3,1,\n"+rows("", 5), "q1", "row 152 has 4 cells")
	refuses(t, head+rows(",", 20)+"1,3,1,,\n", "q1", "row 22 has 5 cells")
	for _, content := range []string{rows(",", 20), rows("", 10) + rows(",", 10), rows("", 1) + rows(",", 19)} {
		reads(t, head+content, "q1", "job|q1|q2"+strings.Repeat("/cook|1|2", 20))
	}
	reads(t, head+"cook, 1, 2,\ncook, 1, 2\n", "q1", "job|q1|q2/cook| 1| 2/cook| 1| 2")
}

func TestSemicolonsSuggestDecimalCommas(t *testing.T) {
	for content, want := range map[string]bool{"aa;bb\n1;2\n": true, "sep=;\naa;bb\n1;2\n": true, "aa,bb\n1,2\n": false, "aa\n1\n": false} {
		if got := columnsOf(t, content)[0].DecimalComma; got != want {
			t.Errorf("%q: got %v", content, got)
		}
	}
}
