package table

import (
	"archive/zip"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"strconv"

	"github.com/xuri/excelize/v2"
)

// An inspection finds in a sheet what the library would pass over: a break, which it takes for the end, and
// formulas without results, which it takes to be empty. It runs on another core, a little ahead of the library.
type inspection struct {
	plain  chan int // rows up to which there is no formula; closed at the end
	passed int
	ended  bool // plain has been found closed

	// These are complete once plain is closed.
	found  *formulas
	layout layout
	err    error
}

// The inspection reports after so many rows, and waits when it is this many reports ahead.
const rowsInReport, reportsAhead = 32, 32

// inspect starts on a sheet's part, which may be absent. With recalculate, the workbook asks to be calculated when it is opened.
func inspect(ctx context.Context, part *zip.File, recalculate bool) *inspection {
	in := &inspection{plain: make(chan int, reportsAhead), found: newFormulas()}
	go func() {
		defer close(in.plain)
		if part != nil {
			in.err = in.read(ctx, part)
		}
		if recalculate {
			in.found.doubtZeros()
		}
	}()
	return in
}

// uncalculated returns the positions of a row's formulas that have no true result. From the first formula on,
// it waits for the whole sheet, since a 0 is judged by its column.
func (in *inspection) uncalculated(row int) ([]int, error) {
	for in.passed < row {
		passed, more := <-in.plain
		if in.ended = !more; in.ended {
			return in.found.unsaved[row], in.err
		}
		in.passed = passed
	}
	return nil, nil
}

func (in *inspection) read(ctx context.Context, part *zip.File) error {
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	var cell xml.StartElement
	var inside string
	var formula, saved, zero bool // what the cell has so far
	rows, plain := 0, true
	for decoder := xml.NewDecoder(content); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			switch inside = token.Name.Local; inside {
			case "c":
				cell, formula, saved, zero = token, false, false, false
			case "f":
				formula, plain = true, false
			case "row":
				number, _ := strconv.Atoi(attribute(token, "r")) // A row need not say where it is.
				rows++
				in.layout.addRow(token, max(number, rows))
				if plain && rows%rowsInReport == 0 {
					select {
					case in.plain <- max(number, rows) - 1:
					case <-ctx.Done():
					}
				}
				if ctx.Err() != nil {
					return ctx.Err()
				}
			case "mergeCell":
				in.layout.merged = append(in.layout.merged, attribute(token, "ref"))
			case "v":
				saved = saved || attribute(cell, "t") == "str" // a text, which may be empty
			}
		case xml.CharData:
			if inside == "v" {
				saved, zero = true, string(token) == "0"
			}
		case xml.EndElement:
			if inside = ""; formula && token.Name.Local == "c" {
				// A cell need not say where it is.
				if column, row, err := excelize.CellNameToCoordinates(attribute(cell, "r")); err == nil {
					in.found.add(row, column-1, saved, zero)
				} else if !saved {
					return err
				}
			}
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
