package table

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"example.com/canvass/internal/mistake"
)

func orFail[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// saved gives the file a name that says nothing of its format.
func saved(t testing.TB, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "data")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// sample returns a made-up file that imitates a real export.
func sample(t *testing.T, name string) string {
	return string(bytesOfFile(t, filepath.Join("testdata", "cases", name)))
}

func columnsOf(t *testing.T, content string, wanted ...string) []Column {
	file := orFail(Open(saved(t, content), wanted))
	defer file.Close()
	return file.Columns()
}

// dump returns all of a file as "name|name/cell|cell". A name is followed by its =label, and by @ if it is a date.
func dump(path, wanted string) (text string, numbers []int, err error) {
	t, err := Open(path, strings.Fields(wanted))
	if err != nil {
		return "", nil, err
	}
	defer t.Close()
	var all []int
	var names []string
	for i, c := range t.Columns() {
		if c.Label != "" {
			c.Name += "=" + c.Label
		}
		if c.Date {
			c.Name += "@"
		}
		all, names = append(all, i), append(names, c.Name)
	}
	rows := []string{strings.Join(names, "|")}
	err = t.Scan(all, func(number int, cells [][]byte) error {
		row := make([]string, len(cells))
		for i, cell := range cells {
			row[i] = string(cell)
		}
		rows, numbers = append(rows, strings.Join(row, "|")), append(numbers, number)
		return nil
	})
	return strings.Join(rows, "/"), numbers, err
}

func reads(t *testing.T, content, wanted, want string) {
	t.Helper()
	if got, _, err := dump(saved(t, content), wanted); err != nil || got != want {
		t.Errorf("wanting %q:\n got %.300q, %v\nwant %.300q", wanted, got, err, want)
	}
}

func refuses(t *testing.T, content, wanted, message string) {
	t.Helper()
	path := saved(t, content)
	got, _, err := dump(path, wanted)
	if !mistake.Is(err) || !strings.Contains(err.Error(), message) || strings.Contains(err.Error(), path) {
		t.Errorf("wanting %q:\n got %.300q, %v\nwant a mistake with %q", wanted, got, err, message)
	}
}

const (
	cleanCSV   = "id,sex,drink\n1,Male,Café\n2,,Tea\n3,Female,\n"
	cleanCells = "id|sex|drink/1|Male|Café/2||Tea/3|Female|"
)

func encoded(e encoding.Encoding, text string) string { return orFail(e.NewEncoder().String(text)) }

func TestOrdinaryFilesReadAsCleanOnes(t *testing.T) {
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanCSV) }
	for name, content := range map[string]string{
		"clean":               cleanCSV,
		"semicolons":          with(",", ";"),
		"tabs":                with(",", "\t"),
		"sep line":            "sep=:\n" + with(",", ":"),
		"byte-order mark":     "\ufeff" + with("id", `"id"`),
		"UTF-16LE":            encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), with(",", "\t", "\n", "\r\n")),
		"UTF-16BE":            encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), cleanCSV),
		"Windows-1252":        encoded(charmap.Windows1252, cleanCSV),
		"CR":                  with("\n", "\r"),
		"CR CR LF":            with("\n", "\r\r\n"),
		"no last line end":    strings.TrimSpace(cleanCSV),
		"titles":              "Drinks survey\nWave 7, final\n\n" + cleanCSV,
		"padded title":        "Drinks survey,,\n,,\n" + cleanCSV,
		"title and semicolon": "Drinks, 2024\n" + with(",", ";"),
		"empty rows":          "\n" + with("\n", "\n\n , ,\n"),
		"empty columns":       "," + with(",", ",,", "\n", "\n,"),
		"short row":           with("Female,", "Female"),
		"trailing delimiters": with("é\n", "é,,\n"),
		"spaced names":        with("sex", " sex "),
		"quote after a space": with("Male", ` "Male" `),
		"notes":               cleanCSV + "\nSource: a survey, 2024\nWeighted to the census,,\n",
		"total":               cleanCSV + "Total,2,2\n",
		"closing rule":        cleanCSV + "-----\n",
	} {
		t.Run(name, func(t *testing.T) {
			for _, wanted := range []string{"SEX drink", "sex drink absent", "absent", ""} {
				reads(t, content, wanted, cleanCells)
			}
		})
	}
}

func TestLayouts(t *testing.T) {
	for name, c := range map[string]struct{ content, wanted, want string }{
		"WVS":                {"Q260 Sex;Q26 Trust, family\nMale;1,5\n", "q260", "Q260=Sex|Q26 Trust, family/Male|1,5"},
		"WVS by shape":       {"Q260 Sex;B_COUNTRY ISO code\nMale;20\n", "", "Q260=Sex|B_COUNTRY=ISO code/Male|20"},
		"whole name wins":    {"Q1 other,Q1\n1,2\n", "Q1", "Q1 other|Q1/1|2"},
		"words are no label": {"age group,sex\n1,2\n", "age sex", "age group|sex/1|2"},
		"ANES":               {"\ufeffV1,V2\n ,-9\n", "V1", "V1|V2/ |-9"},
		"decimal commas":     {"aa;bb\n1,5;2,5\n3,5;4,5\n", "", "aa|bb/1,5|2,5/3,5|4,5"},
		"lists in cells":     {"id,likes\n1,a;b;c\n2,a;b;d\n", "", "id|likes/1|a;b;c/2|a;b;d"},
		"row numbers":        {",aa\n0,x\n1,y\n", "", "aa/x/y"},
		"one column":         {"age\n31\n45\n", "", "age/31/45"},
		"title with a name":  {"age\nid,age\n1,31\n", "age", "id|age/1|31"},
		"stray quotes":       {"aa,bb\n5\" tall,\"Very\" good\n\"a \"big\" one, too\",x\n", "aa", `aa|bb/5" tall|"Very" good/a "big" one, too|x`},
		"lone last answer":   {"aa,bb\nYes,1\nNo,2\nMaybe,\n", "aa", "aa|bb/Yes|1/No|2/Maybe|"},
		"note in the middle": {"aa,bb\n1,1\nPart two\n2,2\n", "aa", "aa|bb/1|1/Part two|/2|2"},
		"Qualtrics":          {"Q1,Q2\nAge?,Sex?\n\"{\"\"ImportId\"\":\"\"QID1\"\"}\",\n31,1\n", "Q1", "Q1=Age?|Q2=Sex?/31|1"},
		"Qualtrics, German":  {"StartDate,EndDate,Q2\nStartdatum,Enddatum,Alter?\n2024-01-02,x,1\n", "", "StartDate=Startdatum|EndDate=Enddatum|Q2=Alter?/2024-01-02|x|1"},
		"Qualtrics, no text": {"StartDate,EndDate,Q2\nunknown,unknown,2\n2024-01-02,x,1\n", "", "StartDate|EndDate|Q2/unknown|unknown|2/2024-01-02|x|1"},
		"Qualtrics, 2 rows":  {"StartDate,Q2\nStart Date,Sex?\nx,1\n", "", "StartDate=Start Date|Q2=Sex?/x|1"},
	} {
		t.Run(name, func(t *testing.T) { reads(t, c.content, c.wanted, c.want) })
	}
}

func TestLateAccent(t *testing.T) {
	// Around the ends of the buffers, and as the file's very last character.
	for _, length := range []int{1015, 1016, 65527, 65528, 65529, 200_000} {
		long := strings.Repeat("x", length)
		for _, e := range []encoding.Encoding{unicode.UTF8, charmap.Windows1252} {
			reads(t, encoded(e, "aa,bb\n"+long+",é"), "bb", "aa|bb/"+long+"|é")
		}
	}
}

func TestDamagedAndForeignFilesAreRefused(t *testing.T) {
	const head = "id,sex,drink\n1,Male,Tea\n"
	for _, c := range []struct{ content, message string }{
		{head + "2,\"Male,Tea\n3,Male,Tea\n", "row 3, cell 2: a quote opens"},
		{head + "2,\"Male,Tea\n3,\"Male\",Tea\n", "row 3, cell 2: a quote opens"},
		{head + "2,\"Male,\"Tea\"\n", "row 3, cell 2: a quote opens"},
		{head + "2,\",Tea\n3,\",Tea\n", "row 3, cell 2: a quote opens"},
		{"id,\"sex,drink\n1,Male,Tea\n", "row 1, cell 2: a quote opens"},
		{head + "2,Male,Tea, green\n", "row 3 has 4 cells"},
		{head + "\ufeff" + head, "row 3 repeats the column names"},
		{head + "drink,id,sex\nTea,2,Male\n", "row 3 repeats the column names"},
		{head + "2,Male,Tea\n3,Ma", "stops in the middle of row 4"},
		{head + "2,Male,Café\n" + strings.Repeat("3,Male,Tea\n", 100) + "4,Male,Caf\xe9\n", "row 104, column drink holds bytes"},
		{encoded(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), head), "CSV UTF-8"},
		{"", "nothing in it"},
		{"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "save it as .xlsx or CSV"},
		{gzipped("X\n\x00\x00\x00\x03"), "haven::write_sav"},
		{strings.Repeat("\x00", 12) + "\xc2\xea\x81\x60", "export it from SAS"},
		{zipped("META-INF/manifest.xml", ""), ".ods"},
		{strings.Repeat("a,", MaxColumns) + "a\n", "more than 50000 columns"},
	} {
		refuses(t, c.content, "sex drink", c.message)
	}
	refuses(t, head+strings.Repeat("3,Male,Tea\n", headRows)+strings.Repeat("x", MaxRowBytes+1), "sex", "row 103 is longer than 8 MiB")
}

func TestRowsAreNumberedAsInASpreadsheet(t *testing.T) {
	_, numbers, err := dump(saved(t, "sep=,\nTitle\n\naa,bb\n1,\"two\nlines\"\n\n3,4\n"), "aa")
	if got := fmt.Sprint(numbers, err); got != "[4 6] <nil>" {
		t.Error(got)
	}
}

func TestScanStopsAtTheCallersError(t *testing.T) {
	file := orFail(Open(saved(t, "aa,bb\n"+strings.Repeat("1,"+strings.Repeat("2", 1000)+"\n", 5000)), nil))
	defer file.Close()
	stop, calls := errors.New("stop"), 0
	if err := file.Scan([]int{1}, func(int, [][]byte) error { calls++; return stop }); !errors.Is(err, stop) || calls != 1 {
		t.Errorf("%v after %d calls", err, calls)
	}
}

func TestRealQualtricsExport(t *testing.T) {
	const path = "../../../shared/data/formats/qualtrics/response.csv"
	if _, err := os.Stat(path); err != nil {
		t.Skip(err)
	}
	for _, wanted := range []string{"TIKTOK SETTYPE", ""} {
		text, numbers, err := dump(path, wanted)
		// Python's csv module finds 1,201 rows, three of them headers.
		if err != nil || len(numbers) != 1198 || numbers[0] != 4 || !strings.Contains(text, "|SETTYPE=Which of the following") {
			t.Errorf("%d rows, %v: %.300s", len(numbers), err, text)
		}
	}
}
