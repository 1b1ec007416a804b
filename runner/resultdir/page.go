package resultdir

import (
	"errors"
	"os"
	"path/filepath"

	"example.com/canvass/results/report"
)

// WritePages makes the page and the pilots' page from the sections that are in place, whichever run wrote
// them. It returns the path of the one for a pilot, or for none, unless that has nothing to show.
func (d Dir) WritePages(version string, experiments []string, pilot int) (string, error) {
	pilots, err := d.pilots().writePage(version, experiments)
	full, fullErr := d.writePage(version, experiments)
	if pilot > 0 {
		return pilots, errors.Join(err, fullErr)
	}
	_ = os.Remove(d.pilots().path()) // if it is empty
	return full, errors.Join(err, fullErr)
}

func (d Dir) writePage(version string, experiments []string) (string, error) {
	_ = os.Remove(d.path(outdatedFolder)) // if it is empty
	sections := map[string][]byte{}
	for dir, stamp := range stamps(d.path()) {
		// The page names an experiment whose section cannot be read as left out.
		sections[stamp.Experiment], _ = os.ReadFile(filepath.Join(dir, report.SectionName))
	}
	page, err := report.Page(version, experiments, sections)
	if page != nil && err == nil {
		err = writeFile(d.path(report.PageName), page)
	}
	if page == nil || err != nil {
		return "", errors.Join(err, d.removePage())
	}
	return d.path(report.PageName), nil
}

// removePage loses nothing, since the sections stay with their tables.
func (d Dir) removePage() error {
	if page, _ := os.ReadFile(d.path(report.PageName)); !report.IsPage(page) {
		return nil
	}
	return unlessGone(os.Remove(d.path(report.PageName)))
}
