package table

import (
	"archive/zip"
	"encoding/xml"
	"path"
	"strings"

	"example.com/canvass/internal/mistake"
)

// The library holds in memory all of a workbook but its large sheets and their texts.
const maxWorkbookExtras = 256 << 20

func checkWorkbookSize(archive *zip.Reader) error {
	var packed, unpacked, extras uint64
	for _, f := range archive.File {
		size := min(f.UncompressedSize64, MaxBytes+1)
		packed, unpacked = packed+f.CompressedSize64, unpacked+size
		name := partName(f.Name)
		if isSheet := path.Dir(name) == "xl/worksheets" && path.Ext(name) == ".xml"; !isSheet && name != "xl/sharedstrings.xml" {
			extras += size
		}
	}
	if err := checkUnpacked(packed, unpacked); err != nil {
		return err
	}
	if extras > maxWorkbookExtras {
		return mistake.New("the workbook holds more than %d MiB besides its cells; save the sheet with the data as CSV", maxWorkbookExtras>>20)
	}
	return nil
}

func partName(name string) string { return strings.ToLower(strings.ReplaceAll(name, `\`, "/")) }

// sheetParts returns the part that each of the workbook's relationships names. The library keeps that to itself.
func sheetParts(archive *zip.Reader) (map[string]*zip.File, error) {
	named, targets := map[string]*zip.File{}, map[string]*zip.File{}
	for _, f := range archive.File {
		named[partName(f.Name)] = f
	}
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
			targets[r.ID] = named["xl/worksheets/"+path.Base(partName(r.Target))]
		}
	}
	return targets, nil
}
