package table

import (
	"archive/zip"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

// madeWorkbook takes each sheet as lines of cells with commas between. The first sheet stays empty.
func madeWorkbook(sheets map[string]string, edits ...func(*excelize.File) error) string {
	file := excelize.NewFile()
	for name, content := range sheets {
		orFail(file.NewSheet(name))
		for i, line := range strings.Split(content, "\n") {
			orFail(0, file.SetSheetRow(name, fmt.Sprint("A", i+1), new(strings.Split(line, ","))))
		}
	}
	for _, edit := range edits {
		orFail(0, edit(file))
	}
	return orFail(file.WriteToBuffer()).String()
}

func TestSheetIsChosen(t *testing.T) {
	book := madeWorkbook(map[string]string{"Info": "Our survey", "Codebook": "name,label\nsex,Sex", "Wave": "Title\n\n" + cleanCSV + "\nSource: us"})
	reads(t, book, "sex drink", cleanCells)
	reads(t, book, "", cleanCells)
	twins := madeWorkbook(map[string]string{"A": cleanCSV, "B": cleanCSV})
	refuses(t, twins, "sex", "could each be the data")
	refuses(t, twins, "", "could each be the data")
}

func TestCellsAreValuesNotDisplays(t *testing.T) {
	moment := time.Date(2024, 2, 1, 13, 30, 0, 0, time.UTC)
	book := madeWorkbook(map[string]string{"A": "round,share,yes,day,moment,time,text"}, func(f *excelize.File) error {
		for cell, style := range map[string]excelize.Style{
			"A2": {NumFmt: 1}, "B2": {NumFmt: 9}, "D2": {CustomNumFmt: new("dd/mm/yy")}, "E2": {NumFmt: 22}, "F2": {NumFmt: 20}, "G2": {NumFmt: 14},
		} {
			orFail(0, f.SetCellStyle("A", cell, cell, orFail(f.NewStyle(&style))))
		}
		return f.SetSheetRow("A", "A2", &[]any{1234.56789012345, 0.25, true, 45323, moment, 0.5, "007"})
	})
	reads(t, book, "", "round|share|yes|day@|moment@|time@|text/1234.56789012345|0.25|TRUE|2024-02-01|2024-02-01 13:30:00|12:00:00|007")
}

func TestDamagedWorkbooks(t *testing.T) {
	book := madeWorkbook(map[string]string{"A": cleanCSV})
	refuses(t, editedWorkbook(book, `<row r="3"`, `<<row r="3"`), "sex", "workbook is damaged")
	twoSheets := madeWorkbook(map[string]string{"A": cleanCSV + "\nf,tea\nm,tea", "B": cleanCSV})
	last := fmt.Sprintf(`<row r="%d"`, strings.Count(cleanCSV, "\n")+3)
	refuses(t, editedWorkbook(twoSheets, last, "<"+last), "sex", "workbook is damaged")
	refuses(t, editedWorkbook(book, `</row><row r="4"`, `</row><row r="4"><c r="B4"><f>B2</f><v/></c></row><row r="5"`), "sex", "row 4, column sex holds a formula")
}

func TestUncalculatedFormulas(t *testing.T) {
	refuses(t, sample(t, "formulas-saved-as-zero.xlsx"), "", "holds a formula that was never calculated")
	if _, rows, err := dump(saved(t, sample(t, "formula-on-other-sheet.xlsx")), ""); err != nil || len(rows) != 400 {
		t.Errorf("%d rows, %v", len(rows), err)
	}
	// Sheet A has two formulas with these results, and sheet B has constants in the same cells.
	book := func(recalculate bool, first, second int) string {
		return madeWorkbook(map[string]string{"A": "id,sum\n1\n2", "B": "no,own\n1,0\n2,0"}, func(f *excelize.File) error {
			for cell, result := range map[string]int{"B2": first, "B3": second} {
				orFail(0, f.SetCellValue("A", cell, result))
				orFail(0, f.SetCellFormula("A", cell, "A2-1"))
			}
			orFail(0, f.MoveSheet("B", "A"))
			return f.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: &recalculate})
		})
	}
	refuses(t, book(true, 0, 0), "sum", "row 2, column sum holds a formula")
	reads(t, book(true, 0, 0), "own", "no|own/1|0/2|0")
	reads(t, book(true, 0, 1), "sum", "id|sum/1|0/2|1")
	reads(t, book(false, 0, 0), "sum", "id|sum/1|0/2|0")
}

// The library is ahead of any flaw in a long sheet unless it waits for the inspection.
func TestFlawsFarDownASheet(t *testing.T) {
	const last = 3 * rowsInReport * reportsAhead
	book := madeWorkbook(map[string]string{"A": "sex,drink" + strings.Repeat("\nf,tea", last-1)})
	for _, row := range []int{rowsInReport, rowsInReport + 1, last / 2, last} {
		start := fmt.Sprintf(`<row r="%d">`, row)
		refuses(t, editedWorkbook(book, start, "<"+start), "sex", "workbook is damaged")
		formula := regexp.MustCompile(fmt.Sprintf(`<c r="A%d".*?</c>`, row)).FindString(strings.Join(partsOf(book), ""))
		refuses(t, editedWorkbook(book, formula, fmt.Sprintf(`<c r="A%d"><f>A2</f></c>`, row)), "sex", fmt.Sprintf("row %d, column sex holds a formula", row))
	}
}

// partsOf returns each file's name, and then its content.
func partsOf(book string) (files []string) {
	for _, f := range orFail(zip.NewReader(strings.NewReader(book), int64(len(book)))).File {
		files = append(files, f.Name, string(orFail(io.ReadAll(orFail(f.Open())))))
	}
	return files
}

func editedWorkbook(book, old, edit string) string {
	files := partsOf(book)
	for i := range files {
		files[i] = strings.Replace(files[i], old, edit, 1)
	}
	return zipped(files...)
}
