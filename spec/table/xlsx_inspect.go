package table

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"

	"example.com/canvass/internal/mistake"
)

// The library holds in memory all of a workbook but its large sheets and their texts.
const maxWorkbookExtras = 256 << 20

// inspectWorkbook finds what the library would pass over: a sheet that breaks off, which it takes to have
// ended, and formulas without results, which it takes to be empty. It returns the formulas of each sheet,
// by the name of its part.
func inspectWorkbook(archive *zip.Reader) (map[string]*formulas, error) {
	var packed, unpacked, extras uint64
	var sheets []*zip.File
	for _, f := range archive.File {
		size := min(f.UncompressedSize64, MaxBytes+1)
		packed, unpacked = packed+f.CompressedSize64, unpacked+size
		if name := partName(f.Name); path.Dir(name) == "xl/worksheets" && path.Ext(name) == ".xml" {
			sheets = append(sheets, f)
		} else if name != "xl/sharedstrings.xml" {
			extras += size
		}
	}
	if err := checkUnpacked(packed, unpacked); err != nil {
		return nil, err
	}
	if extras > maxWorkbookExtras {
		return nil, mistake.New("the workbook holds more than %d MiB besides its cells; save the sheet with the data as CSV", maxWorkbookExtras>>20)
	}
	parts := map[string]*formulas{}
	for _, f := range sheets {
		found := newFormulas()
		if err := inspectSheet(f, found); err != nil {
			return nil, err
		}
		parts[partName(f.Name)] = found
	}
	return parts, nil
}

func partName(name string) string { return strings.ToLower(strings.ReplaceAll(name, `\`, "/")) }

func inspectSheet(f *zip.File, found *formulas) error {
	content, err := f.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	var cell xml.StartElement
	var inside string
	var formula, saved, zero bool // what the cell has so far
	for decoder := xml.NewDecoder(content); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			if inside = token.Name.Local; inside == "c" {
				cell, formula, saved, zero = token, false, false, false
			} else if inside == "f" {
				formula = true
			} else if inside == "v" && attribute(cell, "t") == "str" { // a text, which may be empty
				saved = true
			}
		case xml.CharData:
			if inside == "v" {
				saved, zero = true, string(token) == "0"
			}
		case xml.EndElement:
			if inside = ""; formula && token.Name.Local == "c" {
				// A cell need not say where it is.
				if column, row, err := excelize.CellNameToCoordinates(attribute(cell, "r")); err == nil {
					found.add(row, column-1, saved, zero)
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
