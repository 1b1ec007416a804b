package table

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"example.com/canvass/internal/mistake"
)

// A workbook is the chosen sheet, with the file that it keeps open.
type workbook struct {
	Table
	file           *excelize.File
	stopInspecting context.CancelFunc
}

func (w workbook) Close() error {
	w.stopInspecting()
	return w.file.Close()
}

func openWorkbook(content io.Reader, archive *zip.Reader, wanted wish) (t Table, err error) {
	var file *excelize.File
	ctx, stop := context.WithCancel(context.Background())
	defer func() {
		if err != nil {
			stop()
		}
		if err != nil && file != nil {
			file.Close()
		}
	}()
	defer survive("workbook", &err)
	if err := checkWorkbookSize(archive); err != nil {
		return nil, corrupt("workbook", err)
	}
	if file, err = excelize.OpenReader(content, excelize.Options{UnzipSizeLimit: MaxBytes}); err == nil {
		err = plainFormats(file)
	}
	if err != nil {
		return nil, corrupt("workbook", err)
	}
	if len(file.GetSheetList()) > maxEntries {
		return nil, mistake.New("there are more than %d sheets; save the one with the data on its own", maxEntries)
	}
	settings, unset := file.GetCalcProps()
	parts, err := sheetParts(archive)
	if err = cmp.Or(unset, err); err != nil {
		return nil, corrupt("workbook", err)
	}
	var options []option
	var failure error
	for _, sheet := range file.WorkBook.Sheets.Sheet {
		name, lastDate := sheet.Name, map[int]int{}
		inspected := inspect(ctx, parts[sheet.ID], settings.FullCalcOnLoad != nil && *settings.FullCalcOnLoad)
		g, err := newGrid(func() (records, error) {
			rows, err := file.Rows(name)
			if err != nil {
				return nil, corrupt("workbook", err)
			}
			return &sheetReader{rows: rows, inspection: inspected, lastDate: lastDate}, nil
		}, wanted)
		if inspected.ended && inspected.err != nil {
			// It may be the sheet with the data, and no other must stand in for it.
			return nil, corrupt("workbook", inspected.err)
		}
		if errors.Is(err, errEmpty) {
			continue
		} else if err != nil {
			failure = cmp.Or(failure, fmt.Errorf("sheet %q: %w", name, err))
			continue
		}
		for i, position := range g.positions {
			g.columns[i].Date = lastDate[position] > g.skip
		}
		visible, _ := file.GetSheetVisible(name) // It fails only for a name that Rows has refused.
		options = append(options, option{name, g, !visible || isDocumentation(name)})
	}
	if options == nil {
		return nil, cmp.Or(failure, errEmpty)
	}
	if t, err = choose(options, failure, wanted, "the sheets", "keep only one of them, or save that one as CSV"); err != nil {
		return nil, err
	}
	return workbook{t, file, stop}, nil
}

type sheetReader struct {
	rows       *excelize.Rows
	inspection *inspection
	lastDate   map[int]int // the last row so far with a date, by position
	record
}

func (s *sheetReader) Close() error { return s.rows.Close() }

func (s *sheetReader) next() (_ *record, err error) {
	defer survive("workbook", &err)
	s.reset()
	if !s.rows.Next() {
		_, broken := s.inspection.uncalculated(math.MaxInt)
		if err := cmp.Or(s.rows.Error(), broken); err != nil {
			return nil, corrupt("workbook", err)
		}
		return nil, io.EOF
	}
	uncalculated, broken := s.inspection.uncalculated(s.number)
	cells, err := s.rows.Columns()
	if err = cmp.Or(broken, err); err != nil {
		return nil, corrupt("workbook", err)
	}
	for i, cell := range cells {
		if date, ok := strings.CutPrefix(cell, dateMark); ok {
			cell, s.lastDate[i] = strings.TrimSuffix(date, " 00:00:00"), s.number
		}
		if slices.Contains(uncalculated, i) {
			s.flawed, s.flaw = append(s.flawed, i), "holds a formula that was never calculated; open the workbook in a spreadsheet program, recalculate it and save it"
		}
		if len(s.text)+len(cell) > MaxRowBytes {
			return nil, longRow(s.number)
		}
		s.text = append(s.text, cell...)
		s.endCell()
	}
	return &s.record, nil
}
