package report

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/canvass/results/metric"
	"example.com/canvass/results/summary"
)

func TestUsersTextStaysText(t *testing.T) {
	const name = `=<script>alert(1)</script>`
	design := summary.Design{Survey: "poll", Generator: name, Kind: "panel", Name: "main", Respondents: 100, Humans: 100, Draws: 1}
	e := &summary.Experiment{Name: "masking", Arms: []*summary.Arm{{Design: design, Cells: []summary.Cell{{Name: name, Coverage: metric.Coverage{RCG: metric.Estimate{Value: 1.25}}}}}}}
	summary.Summarize(e)
	files, err := Files(e, &Facts{Generators: []string{name}, Arms: make([]Settings, 1)},
		&Evidence{Arms: make([]ArmEvidence, 1)})
	if err != nil {
		t.Fatal(err)
	}
	if want := "poll,'" + name + ",main,rcg,1.250000,"; !strings.Contains(string(files["summary.csv"]), want) {
		t.Errorf("no %q in\n%s", want, files["summary.csv"])
	}

	section := files[SectionName]
	page, err := Page("v1", []string{"masking", "edited", "absent"}, map[string][]byte{"masking": section, "edited": append(slices.Clone(section), "An edit"...)})
	if err != nil || !IsPage(page) {
		t.Fatal(err)
	}
	for text, want := range map[string]bool{"<script>alert": false, "&lt;script&gt;alert": true, "An edit": false, "Left out: edited, absent.": true} {
		if strings.Contains(string(page), text) != want {
			t.Errorf("the page holds %q: %t", text, !want)
		}
	}
}

func TestNamesThatAFileSystemWouldConfuseGetDifferentFiles(t *testing.T) {
	seen := map[string]bool{}
	for _, name := range []string{"gpt", "GPT", "a/b", "a_b", "../a", "模型", "模式", strings.Repeat("a", 300), strings.Repeat("a", 301)} {
		file := fileName("scores", name)
		if seen[strings.ToLower(file)] || filepath.Base(file) != file || len(file) > 60 {
			t.Errorf("%q gets the file %q", name, file)
		}
		seen[strings.ToLower(file)] = true
	}
}
