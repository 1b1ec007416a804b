package table

import (
	"archive/zip"
	"encoding/xml"
	"path"

	"github.com/xuri/excelize/v2"
)

// formulas are those of one sheet whose results are in doubt.
type formulas struct {
	unsaved    map[int][]int // positions, by row
	zeros      map[int][]int // rows, by position
	calculated map[int]bool  // positions where some formula has another result
}

func newFormulas() *formulas { return &formulas{map[int][]int{}, map[int][]int{}, map[int]bool{}} }

func (f *formulas) add(row, position int, saved, zero bool) {
	switch {
	case !saved:
		f.unsaved[row] = append(f.unsaved[row], position)
	case zero:
		f.zeros[position] = append(f.zeros[position], row)
	default:
		f.calculated[position] = true
	}
}

// doubtZeros counts as unsaved the columns in which every formula gives 0.
func (f *formulas) doubtZeros() {
	for position, rows := range f.zeros {
		if !f.calculated[position] {
			for _, row := range rows {
				f.add(row, position, false, false)
			}
		}
	}
}

// uncalculatedCells returns the positions of formulas without a true result, by sheet and row. Writers that
// cannot calculate, such as XlsxWriter, save 0 and ask for the workbook to be calculated when it is opened.
func uncalculatedCells(file *excelize.File, archive *zip.Reader, parts map[string]*formulas) (map[string]map[int][]int, error) {
	settings, err := file.GetCalcProps()
	if err != nil {
		return nil, err
	}
	targets, err := sheetParts(archive)
	if err != nil {
		return nil, err
	}
	cells := map[string]map[int][]int{}
	for _, sheet := range file.WorkBook.Sheets.Sheet {
		if found := parts[targets[sheet.ID]]; found != nil {
			if settings.FullCalcOnLoad != nil && *settings.FullCalcOnLoad {
				found.doubtZeros()
				found.zeros = nil
			}
			cells[sheet.Name] = found.unsaved
		}
	}
	return cells, nil
}

// sheetParts returns the part that each of the workbook's relationships names. The library keeps that to itself.
func sheetParts(archive *zip.Reader) (map[string]string, error) {
	targets := map[string]string{}
	for _, f := range archive.File {
		if path.Dir(partName(f.Name)) != "xl/_rels" || path.Ext(partName(f.Name)) != ".rels" {
			continue
		}
		content, err := f.Open()
		if err != nil {
			return nil, err
		}
		var list struct {
			Relationship []struct {
				ID     string `xml:"Id,attr"`
				Target string `xml:",attr"`
			}
		}
		err = xml.NewDecoder(content).Decode(&list)
		if content.Close(); err != nil {
			return nil, err
		}
		for _, r := range list.Relationship {
			targets[r.ID] = "xl/worksheets/" + path.Base(partName(r.Target))
		}
	}
	return targets, nil
}
