package report

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
	"text/tabwriter"

	"example.com/canvass/results/diagnosis"
)

const indexName = "INDEX.txt"

// A shelf is some of a folder's files. Each line is patterns for their names, a tab, and what they hold.
type shelf struct {
	title string
	lines []string
}

var shelves = []shelf{
	{"Numbers in full, for scripts", []string{
		"summary.csv\teach arm's scores with their intervals",
		"cells.csv depths.csv\tthe same by cell and by depth",
		"paired.csv\ttwins against their people",
		"effects.csv\tthe treatments' effects",
		"estimates.csv\tmeans and regressions from each source",
		"answers.csv\teveryone's answer shares",
		"manifest.json\tthe resolved study, and the data's checksums",
	}},
	{"For a paper: tables are .md and .tex, and figures .svg and .pdf", []string{
		"scores-*\tthe main table",
		"rcg-osr-*\tthe main figure",
		"effect-*\teach arm's change in RCG",
		"size-*\tRCG by the number of respondents",
		"pilot-*\tRCG by the size of the pilot",
		"methods-*\tthe methods paragraph",
		"shares-* baselines-* readings-*\tmore scores",
		"twins-* guesses-*\ttwins against trivial guesses",
		"effects-* agreement-*\teffects beside the people's",
		"estimate-*\teach estimate",
		"answers-*\tanswer shares, with the questions' wording",
		"cost-*\treplies, tokens and dollars",
	}},
	{"For finding leads", []string{
		"distances-* depth-* map-*\thow generated respondents differ from people",
		"rcg-jsd-* rcg-structure-*\tRCG against other scores",
		"cells-* attributes-*\twhom each generator covers worst",
		"questions-* least-covered-*\tthe questions on which it does",
	}},
}

// index says what a folder's files hold, and names only those that are there.
func index(experiment string, files, private []string) []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "The results of %s. Open ../%s to read them; %s is this folder's part of it.\n", experiment, PageName, SectionName)
	if private != nil {
		fmt.Fprintf(&out, "\nDo not share %s: unlike the page, such a file describes groups of fewer than %d people. The .gitignore here keeps it out of git.\n",
			list(private), diagnosis.MinPeople)
	}
	files = append(files, "manifest.json")
	for _, shelf := range shelves {
		table, title := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0), "\n"+shelf.title+"\n"
		for _, line := range shelf.lines {
			patterns, holds, _ := strings.Cut(line, "\t")
			present := filter(strings.Fields(patterns), func(pattern string) bool {
				return slices.ContainsFunc(files, func(name string) bool {
					matches, _ := path.Match(pattern, name)
					return matches
				})
			})
			if present != nil {
				fmt.Fprintf(table, "%s  %s\t%s\n", title, strings.Join(present, " "), holds)
				title = ""
			}
		}
		table.Flush()
	}
	return out.Bytes()
}
