package table

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
)

func madeParquet[T any](rows []T, options ...parquet.WriterOption) string {
	var b bytes.Buffer
	orFail(0, parquet.Write(&b, rows, options...))
	return b.String()
}

func TestParquetValues(t *testing.T) {
	type row struct {
		Int    *int32
		Big    uint32
		Real   float32
		Yes    bool
		Text   string `parquet:",dict"`
		List   []int32
		Day    int32     `parquet:",date"`
		Moment time.Time `parquet:",timestamp(millisecond)"`
		Money  int64     `parquet:",decimal(2:10)"`
	}
	moment := time.Date(1960, 2, 1, 13, 30, 0, 5e8, time.UTC)
	content := madeParquet([]row{
		{new(int32(-3)), 4e9, 0.1, true, "é", []int32{1}, 19754, moment, -125},
		{nil, 0, float32(math.NaN()), false, "", nil, 0, moment, 300},
	})
	reads(t, content, "", "Int|Big|Real|Yes|Text|Day@|Moment@|Money/-3|4000000000|0.1|TRUE|é|2024-02-01|1960-02-01 13:30:00.5|-1.25"+
		"/|0||FALSE||1970-01-01|1960-02-01 13:30:00.5|3")
	refuses(t, content, "List", "column List holds lists")
	refuses(t, content[:len(content)-9], "", "Parquet file is damaged")
	refuses(t, content[:8]+strings.Repeat("\xff", 30)+content[38:], "", "Parquet file is damaged")
}

func TestParquetRowsCrossPagesAndGroups(t *testing.T) {
	rows, want := make([]struct{ N int }, 1000), "N"
	for i := range rows {
		rows[i].N, want = i, fmt.Sprint(want, "/", i)
	}
	reads(t, madeParquet(rows, parquet.MaxRowsPerRowGroup(300), parquet.PageBufferSize(800)), "N", want)
}

func TestParquetBombIsRefused(t *testing.T) {
	rows, text := make([]struct {
		Text string `parquet:",plain,zstd"`
	}, 70), strings.Repeat("0", 1<<20)
	for i := range rows {
		rows[i].Text = text
	}
	refuses(t, madeParquet(rows, parquet.ColumnIndexSizeLimit(func([]string) int { return 8 }), parquet.SkipPageBounds("Text"), parquet.SkipPageStatistics("Text")), "", "more than 400 times")
}

func TestObsoleteCompressionIsNamed(t *testing.T) {
	refuses(t, sample(t, "legacy-lz4.parquet"), "", "column gender is compressed with LZ4")
}

func TestOrderedCategories(t *testing.T) {
	orders := func(content string) map[string][]string {
		found := map[string][]string{}
		for _, column := range columnsOf(t, content) {
			if column.Order != nil {
				found[column.Name] = column.Order
			}
		}
		return found
	}
	if got := orders(sample(t, "ordered-categories.parquet")); len(got) != 2 || fmt.Sprint(got["q5"]) != "[Never Monthly Weekly Daily]" {
		t.Errorf("got %q", got)
	}
	type row struct {
		Text   string `parquet:",dict"`
		Plain  string `parquet:",plain"`
		Number int64  `parquet:",dict"`
	}
	for _, c := range []struct{ column, metadata, want string }{
		{"Text", `{"num_categories": 2, "ordered": true}`, "map[Text:[Low High]]"},
		{"Text", `{"num_categories": 2, "ordered": false}`, "map[]"},
		{"Text", `{"num_categories": 3, "ordered": true}`, "map[]"},
		{"Text", `{"num_cat`, "map[]"},
		{"Plain", `{"num_categories": 2, "ordered": true}`, "map[]"},
		{"Number", `{"num_categories": 2, "ordered": true}`, "map[]"},
	} {
		pandas := parquet.KeyValueMetadata("pandas", fmt.Sprintf(`{"columns": [{"field_name": %q, "metadata": %s}]}`, c.column, c.metadata))
		if got := fmt.Sprint(orders(madeParquet([]row{{"Low", "Low", 2}, {"High", "High", 1}}, pandas))); got != c.want {
			t.Errorf("%v: got %s", c, got)
		}
	}
}
