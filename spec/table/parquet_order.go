package table

import (
	"encoding/json"

	"github.com/parquet-go/parquet-go"
)

// orderedCategories returns the number of categories of each column that pandas calls ordered.
func orderedCategories(file *parquet.File) map[string]int {
	var pandas struct {
		Columns []struct {
			Name     string `json:"field_name"`
			Metadata struct {
				Count   int `json:"num_categories"`
				Ordered bool
			}
		}
	}
	text, _ := file.Lookup("pandas")
	_ = json.Unmarshal([]byte(text), &pandas) // The values can be read without it.
	counts := map[string]int{}
	for _, column := range pandas.Columns {
		if column.Metadata.Ordered {
			counts[column.Name] = column.Metadata.Count
		}
	}
	return counts
}

// storedOrder returns a column's categories, which pandas keeps only as the dictionary of its pages. That is
// so for text: pyarrow lists other values as they occur. A dictionary of another size is not pandas' own.
func storedOrder(file *parquet.File, column *parquet.Column, count int) (order []string) {
	if count <= 0 || column.Type().Kind() != parquet.ByteArray || len(file.RowGroups()) == 0 {
		return nil
	}
	pages := file.RowGroups()[0].ColumnChunks()[column.Index()].Pages()
	defer pages.Close()
	page, err := pages.ReadPage()
	if err != nil {
		return nil // Scan reports it, if the column is used.
	}
	defer parquet.Release(page)
	if dictionary := page.Dictionary(); dictionary != nil && dictionary.Len() == count {
		spell, _ := parquetSpelling(column.Type())
		for i := range int32(count) {
			order = append(order, string(spell(nil, dictionary.Index(i))))
		}
	}
	return order
}
