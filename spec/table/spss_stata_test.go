package table

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"example.com/canvass/internal/mistake"
)

// A binaryFormat is readSPSS or readStata.
type binaryFormat func(*fieldReader, io.Closer) (Table, error)

type binaryContents struct {
	Columns []Column
	Rows    [][]string
}

func (read binaryFormat) open(data []byte) (Table, error) {
	return read(newFieldReader(bytes.NewReader(data), 0, int64(len(data))), io.NopCloser(nil))
}

func (read binaryFormat) contents(data []byte) (binaryContents, error) {
	table, err := read.open(data)
	if err != nil {
		return binaryContents{}, err
	}
	got := binaryContents{Columns: table.Columns()}
	err = table.Scan(everyNthColumn(table, 1), func(number int, cells [][]byte) error {
		var row []string
		for _, cell := range cells {
			row = append(row, string(cell))
		}
		if got.Rows = append(got.Rows, row); number != len(got.Rows) {
			return fmt.Errorf("row %d has the number %d", len(got.Rows), number)
		}
		return nil
	})
	return got, err
}

func everyNthColumn(table Table, n int) (columns []int) {
	for i := 0; i < len(table.Columns()); i += n {
		columns = append(columns, i)
	}
	return columns
}

func (read binaryFormat) gives(t *testing.T, data []byte, want binaryContents) {
	t.Helper()
	if got, err := read.contents(data); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("error %v\n got %+v\nwant %+v", err, got, want)
	}
}

func (read binaryFormat) refuses(t *testing.T, data []byte, message string) {
	t.Helper()
	if _, err := read.contents(data); !mistake.Is(err) || !strings.Contains(err.Error(), message) {
		t.Errorf("%d bytes: got %v, want a mistake with %q", len(data), err, message)
	}
}

// survives is what the fuzz targets require of any input: UTF-8 or a mistake, in bounded memory.
func (read binaryFormat) survives(t *testing.T, data []byte) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	table, err := read.open(data)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 8<<20+200*uint64(len(data)) {
		t.Errorf("opening %d bytes took %d", len(data), used)
	}
	if err == nil {
		for _, column := range table.Columns() {
			if !utf8.ValidString(fmt.Sprint(column)) {
				t.Errorf("%+v is not UTF-8", column)
			}
		}
		err = table.Scan(everyNthColumn(table, 1), func(_ int, cells [][]byte) error {
			for _, cell := range cells {
				if !utf8.Valid(cell) {
					t.Fatalf("%q is not UTF-8", cell)
				}
			}
			return nil
		})
	}
	if err != nil && !mistake.Is(err) {
		t.Errorf("%v is not a mistake", err)
	}
}

// binaryFixtures returns the files that the folder's make.py wrote, by name.
func binaryFixtures(t testing.TB, pattern string) map[string][]byte {
	paths, _ := filepath.Glob(filepath.Join("testdata", pattern))
	if len(paths) == 0 {
		t.Fatalf("no %s", pattern)
	}
	files := map[string][]byte{}
	for _, path := range paths {
		files[filepath.Base(path)] = bytesOfFile(t, path)
	}
	return files
}

func bytesOfFile(t testing.TB, path string) []byte {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// withBytesChanged replaces the first occurrence, which must exist.
func withBytesChanged(t *testing.T, data []byte, from, to string) []byte {
	t.Helper()
	if !bytes.Contains(data, []byte(from)) {
		t.Fatalf("no %q", from)
	}
	return bytes.Replace(data, []byte(from), []byte(to), 1)
}

// A fieldWriter makes the files that pyreadstat and pandas cannot.
type fieldWriter struct {
	bytes.Buffer
	order binary.ByteOrder
}

// put writes a string as it is, an int in 4 bytes, and any other number in its own size.
func (w *fieldWriter) put(fields ...any) {
	for _, field := range fields {
		switch f := field.(type) {
		case string:
			field = []byte(f)
		case int:
			field = int32(f)
		}
		if err := binary.Write(w, w.order, field); err != nil {
			panic(err)
		}
	}
}

func sharedDataFolder(t *testing.T, name string) string {
	path := filepath.Join("..", "..", "..", "shared", "data", name)
	if _, err := os.Stat(path); err != nil {
		t.Skip("the public sample files are absent")
	}
	return path
}

// The expected contents beside each file were made with pyreadstat and pandas.
func TestPublicSPSSAndStataFiles(t *testing.T) {
	folder := sharedDataFolder(t, "formats")
	for pattern, read := range map[string]binaryFormat{"*sav": readSPSS, "*.dta": readStata} {
		paths, _ := filepath.Glob(filepath.Join(folder, "*", pattern))
		if len(paths) == 0 {
			t.Errorf("no %s", pattern)
		}
		for _, path := range paths {
			t.Run(filepath.Base(path), func(t *testing.T) {
				got, err := read.contents(bytesOfFile(t, path))
				for i := range got.Columns {
					got.Columns[i].Date = false // not recorded
				}
				if want := pyreadstatContents(t, path+".expected.json"); err != nil || !reflect.DeepEqual(got, want) {
					t.Errorf("error %v\n got %+v\nwant %+v", err, got, want)
				}
			})
		}
	}
}

func pyreadstatContents(t *testing.T, path string) (want binaryContents) {
	var file struct {
		Columns []struct {
			Name, Label, Type string
			Labels            [][2]any               `json:"value_labels"`
			Missing           []struct{ Lo, Hi any } `json:"missing_ranges"`
		}
		Rows [][]any
	}
	if err := json.Unmarshal(bytesOfFile(t, path), &file); err != nil {
		t.Fatal(err)
	}
	spell := func(value any, kind string) string {
		number, isNumber := value.(float64)
		switch {
		case kind == "string":
			return value.(string)
		case !isNumber: // null, or a letter for .a to .z
			return ""
		case kind == "float":
			return strconv.FormatFloat(number, 'f', -1, 32)
		}
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	for _, c := range file.Columns {
		column := Column{Name: c.Name, Label: c.Label}
		for _, l := range c.Labels {
			if value := spell(l[0], c.Type); value != "" || c.Type == "string" {
				column.Values = append(column.Values, ValueLabel{value, l[1].(string)})
			}
		}
		for _, m := range c.Missing {
			if m.Lo == m.Hi {
				column.Missing = append(column.Missing, spell(m.Lo, c.Type))
			} else {
				column.MissingRange = &[2]float64{m.Lo.(float64), m.Hi.(float64)}
			}
		}
		want.Columns = append(want.Columns, column)
	}
	for _, values := range file.Rows {
		var row []string
		for i, value := range values {
			row = append(row, spell(value, file.Columns[i].Type))
		}
		want.Rows = append(want.Rows, row)
	}
	return want
}

func TestSPSSAndStataScanWantedColumnsStopAndClose(t *testing.T) {
	for _, c := range []struct {
		path string
		open func(*os.File) (Table, error)
		want []string
	}{
		{"testdata/spss/zlib.zsav", openSPSS, []string{"f", "10", "f"}},
		{"testdata/stata/118-little.dta", openStata, []string{"", "100", ""}},
	} {
		file, err := os.Open(c.path)
		if err != nil {
			t.Fatal(err)
		}
		table, err := c.open(file)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		err = table.Scan([]int{4, 0, 4}, func(_ int, cells [][]byte) error {
			for _, cell := range cells {
				got = append(got, string(cell))
			}
			return io.EOF
		})
		if !errors.Is(err, io.EOF) || !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, %v", c.path, got, err)
		}
		if table.Close() != nil || !errors.Is(file.Close(), os.ErrClosed) {
			t.Errorf("%s was not closed", c.path)
		}
	}
}

func TestStoredText(t *testing.T) {
	for _, c := range []struct {
		text      storedText
		raw, want string
	}{
		{undeclaredText(), "caf\xe9 \x80  ", "café €"},
		{undeclaredText(), "caf\xe9", "café"},
		{undeclaredText(), "café\x00\x00", "café"},
		{utf8Text(), "a \xe2\x82  ", "a"},
		{utf8Text(), "d\xe9j\xe0 vu", "déjà vu"},
		{utf8Text(), "S\xed", "Sí"},
		{utf8Text(), "S\xcd ", "SÍ"},
		{utf8Text(), "\xe0", "à"},
		{utf8Text(), "gro\xdf", "groß"},
		{utf8Text(), "Mari\xe9\x85", "Marié…"},
		{utf8Text(), "caf\xc3", "caf"},
		{utf8Text(), "日本\xe8", "日本"},
		{utf8Text(), "ok \xf0\x9f", "ok"},
	} {
		if got := c.text.string([]byte(c.raw)); got != c.want {
			t.Errorf("%q: got %q, want %q", c.raw, got, c.want)
		}
	}
}

func TestLastLetterOfOldTextInUnicodeFiles(t *testing.T) {
	got := fmt.Sprint(orFail(stataReader.contents([]byte(sample(t, "latin1-in-118.dta")))))
	if !strings.Contains(got, "{1 Sí}") || !strings.Contains(got, "Marié") || strings.Contains(got, "Mari ") {
		t.Errorf("got %.600s", got)
	}
	sav := spssWriter{order: binary.LittleEndian, records: []any{7, 20, 1, 5, "UTF-8"}}.write([][]any{{"Mari\xe9"}})
	spssReader.gives(t, sav, binaryContents{[]Column{{Name: "V0"}}, [][]string{{"Marié"}}})
}
