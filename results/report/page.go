package report

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"html/template"

	"example.com/canvass/results/metric"
)

// The page's file in the results folder, and that of its section in each experiment's folder.
const (
	PageName    = "report.html"
	SectionName = "report.part"
)

var (
	//go:embed page.html section.html
	templateFiles embed.FS
	//go:embed page.css
	style string
	//go:embed page.js
	script string

	templates = template.Must(template.ParseFS(templateFiles, "*.html"))
)

// A contents is the first line of a section's file, as JSON. The rest is HTML.
type contents struct {
	Pilot int
	Links []link
	Sum   uint32 // of the HTML, so that a damaged or edited section stays out of the page
}

type link struct{ ID, Text string }

// Page joins the sections of a study's experiments, by name, and says which experiments it leaves out:
// those with no section, or a damaged one. It is nil if that is all of them.
func Page(version string, experiments []string, sections map[string][]byte) ([]byte, error) {
	page := struct {
		Version               string
		Policy                string
		Style                 template.CSS
		Script                template.JS
		Links                 []link
		Sections              []template.HTML
		Pilots, Covered, Left []string
		Verdicts              []metric.Verdict
	}{Version: version, Style: template.CSS(style), Script: template.JS(script), Verdicts: verdicts}
	for _, name := range experiments {
		var own contents
		head, html, _ := bytes.Cut(sections[name], []byte("\n"))
		if json.Unmarshal(head, &own) != nil || own.Sum != crc32.ChecksumIEEE(html) {
			page.Left = append(page.Left, name)
			continue
		}
		page.Covered, page.Links, page.Sections = append(page.Covered, name), append(page.Links, own.Links...), append(page.Sections, template.HTML(html))
		if own.Pilot > 0 {
			page.Pilots = append(page.Pilots, name)
		}
	}
	if page.Covered == nil {
		return nil, nil
	}
	hash := sha256.Sum256([]byte(script))
	page.Policy = fmt.Sprintf("default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-%s'",
		base64.StdEncoding.EncodeToString(hash[:]))
	var out bytes.Buffer
	err := templates.ExecuteTemplate(&out, "page.html", page)
	return out.Bytes(), err
}

// IsPage tells a page that canvass wrote from someone's own file of that name.
func IsPage(text []byte) bool {
	return bytes.Contains(text, []byte(`<meta name="generator" content="canvass `))
}
