package table

import (
	"errors"
	"io"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"example.com/canvass/internal/mistake"
)

const parquetName = "Parquet file"

type parquetTable struct {
	file    *parquet.File
	columns []Column
	leaves  []*parquet.Column
}

func openParquet(r io.ReaderAt, size int64, wanted wish) (_ Table, err error) {
	defer survive(parquetName, &err)
	file, err := parquet.OpenFile(r, size, parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, corrupt(parquetName, err)
	}
	var rows, unpacked uint64
	for _, group := range file.Metadata().RowGroups {
		rows += min(uint64(group.NumRows), MaxRows+1)
		for _, chunk := range group.Columns {
			unpacked += min(uint64(chunk.MetaData.TotalUncompressedSize), MaxBytes+1)
		}
	}
	if rows > MaxRows {
		return nil, errRows
	}
	if err := checkUnpacked(uint64(size), unpacked); err != nil {
		return nil, err
	}
	t := &parquetTable{file: file}
	ordered := orderedCategories(file)
	for _, column := range file.Root().Columns() {
		// The library gives half-precision numbers as two bytes of no type.
		if !column.Leaf() || column.Repeated() || column.Type().Kind() == parquet.FixedLenByteArray && column.Type().LogicalType() == nil {
			if wanted[Fold(column.Name())] {
				return nil, mistake.New("column %s holds lists, records, raw bytes or 16-bit floats; save it as plain numbers or text", column.Name())
			}
			continue
		}
		_, date := parquetSpelling(column.Type())
		order := storedOrder(file, column, ordered[column.Name()])
		t.columns, t.leaves = append(t.columns, Column{Name: column.Name(), Date: date, Order: order}), append(t.leaves, column)
	}
	return t, nil
}

func (t *parquetTable) Columns() []Column { return t.columns }
func (t *parquetTable) Close() error      { return nil }

func (t *parquetTable) Scan(columns []int, row func(int, [][]byte) error) error {
	cursors := make([]cursor, len(columns))
	for i, at := range columns {
		if err := checkCompression(t.leaves[at]); err != nil {
			return err
		}
		cursors[i].spell, _ = parquetSpelling(t.leaves[at].Type())
		cursors[i].index = t.leaves[at].Index()
	}
	cells := make([][]byte, len(columns))
	defer func() {
		for i := range cursors {
			cursors[i].close()
		}
	}()
	number := 0
	for _, group := range t.file.RowGroups() {
		for i := range cursors {
			cursors[i].close()
		}
		for range group.NumRows() {
			number++
			if err := readParquetRow(group, cursors, cells, number); err != nil {
				return err
			}
			if err := row(number, cells); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkCompression names the methods that the library lacks, which would otherwise pass for damage.
func checkCompression(column *parquet.Column) error {
	if codec := column.Compression(); codec != nil && (codec.CompressionCodec() == format.Lz4 || codec.CompressionCodec() == format.LZO) {
		return mistake.New("column %s is compressed with %s, which is an obsolete method; save the file again with Snappy or Zstandard, "+
			`as in pandas' to_parquet(compression="snappy")`, column.Name(), codec.CompressionCodec())
	}
	return nil
}

func readParquetRow(group parquet.RowGroup, cursors []cursor, cells [][]byte, number int) (err error) {
	defer survive(parquetName, &err)
	size := 0
	for i := range cursors {
		c := &cursors[i]
		if len(c.ahead) == 0 {
			if err := c.fill(group); err != nil {
				return corrupt(parquetName, err)
			}
		}
		if cells[i] = cells[i][:0]; !c.ahead[0].IsNull() {
			cells[i] = c.spell(cells[i], c.ahead[0])
		}
		if c.ahead, size = c.ahead[1:], size+len(cells[i]); size > MaxRowBytes {
			return longRow(number)
		}
	}
	return nil
}

// A cursor walks down one column of a row group, so that the columns that are not wanted are never read.
type cursor struct {
	index  int
	spell  spelling
	pages  parquet.Pages
	page   parquet.Page
	values parquet.ValueReader
	buffer [64]parquet.Value
	ahead  []parquet.Value
}

func (c *cursor) fill(group parquet.RowGroup) error {
	if c.pages == nil {
		c.pages = group.ColumnChunks()[c.index].Pages()
	}
	for {
		if c.page != nil {
			n, err := c.values.ReadValues(c.buffer[:])
			if err != nil && !errors.Is(err, io.EOF) {
				return err
			}
			if c.ahead = c.buffer[:n]; n > 0 {
				return nil
			}
			parquet.Release(c.page)
			c.page = nil
		}
		page, err := c.pages.ReadPage()
		if err != nil {
			return err
		}
		c.page, c.values = page, page.Values()
	}
}

func (c *cursor) close() {
	if c.pages != nil {
		parquet.Release(c.page)
		c.pages.Close()
	}
	c.pages, c.page, c.ahead = nil, nil, nil
}
