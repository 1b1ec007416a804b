package table

import (
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestACellMergedOverRespondentsIsRefused(t *testing.T) {
	merged := func(from, to string) string {
		return madeWorkbook(map[string]string{"A": "Title\n\n" + cleanCSV + "\nSource: us"}, func(f *excelize.File) error { return f.MergeCell("A", from, to) })
	}
	refuses(t, merged("B4", "B5"), "sex", "the cells B4:B5 of column sex are merged")
	reads(t, merged("A1", "C2"), "sex", cleanCells)
	reads(t, merged("A8", "C9"), "sex", cleanCells)
	if got := notesOf(t, merged("B4", "B5")); got != "" {
		t.Errorf("of a column that is not wanted: %q", got)
	}
}

func TestHiddenRowsAreReadAndCounted(t *testing.T) {
	book := madeWorkbook(map[string]string{"A": cleanCSV}, func(f *excelize.File) error {
		orFail(0, f.SetRowVisible("A", 9, false))
		return f.SetRowVisible("A", 3, false)
	})
	reads(t, book, "sex", cleanCells)
	if got := notesOf(t, book); !strings.Contains(got, "hidden or filtered rows are read too (1, from row 3)") {
		t.Errorf("got %q", got)
	}
}
