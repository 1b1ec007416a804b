package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"example.com/canvass/internal/mockchat"
	"example.com/canvass/spec"
)

var codeBlock = regexp.MustCompile("(?s)```(\\w+)\n(.*?)```")

func page(t *testing.T, name string) string {
	text, err := os.ReadFile(filepath.Join("../..", name))
	must(t, err)
	return string(text)
}

// shell runs a page's commands in the study's folder.
func (s *study) shell(commands string) {
	s.t.Helper()
	s.program = "sh"
	defer func() { s.program = "canvass" }()
	s.canvass(0, "-ec", commands)
}

// withExamples returns a folder that is like the checkout to someone who follows the docs.
func withExamples(t *testing.T) *study {
	s := emptyStudy(t)
	for _, name := range []string{"experiments/quickstart", "experiments/twins"} {
		must(t, os.CopyFS(s.path(name), os.DirFS("../../"+name)))
	}
	return s
}

func TestTheCommandsOfTheREADME(t *testing.T) {
	t.Parallel()
	s := withExamples(t)
	for _, command := range regexp.MustCompile("(?m)(?:^|`|^go run ./cmd/)(canvass [^`#\n]+)").FindAllStringSubmatch(page(t, "README.md"), -1) {
		s.shell(command[1])
	}
	for _, name := range []string{"experiments/quickstart", "experiments/twins", "my-study"} {
		equal(t, "the report of "+name, strings.Contains(s.read(name+"/results/report.html"), "</html>"), true)
	}
	exported, _ := filepath.Glob(s.path("sample/main/*calibrated*.csv"))
	equal(t, "calibrated files", len(exported), 1)
}

// The tutorial is followed as written. Only the model's address is added, to reach the mock.
func TestTheTutorial(t *testing.T) {
	t.Parallel()
	s, text := withExamples(t), page(t, "docs/tutorial.md")
	server := mockchat.New(t, bySeed)
	for _, block := range codeBlock.FindAllStringSubmatchIndex(text, -1) {
		switch code := text[block[4]:block[5]]; text[block[2]:block[3]] {
		case "sh":
			s.shell(code)
		case "cue":
			names := regexp.MustCompile("Put this in `([^`]+)`").FindAllStringSubmatch(text[:block[0]], -1)
			if strings.HasPrefix(code, "models: luna") {
				code += `models: luna: access: url: "` + server.URL + `"`
			}
			s.write(names[len(names)-1][1], code)
		}
	}
	equal(t, "calls", server.Calls(), 2500)
	equal(t, "exported respondents", len(s.rows("respondents/main/bfi-luna-PILOT.csv")), 100)
	s.row("my-study/results/_pilot/calibration/summary.csv", "generator", "luna", "arm", "calibration=true", "metric", "rcg-main")
}

func TestTheShardCommandsInTheDocs(t *testing.T) {
	t.Parallel()
	s := spreadStudy(t)
	s.withModel(bySeed, "")
	_, commands, _ := strings.Cut(page(t, "docs/cluster.md"), "## Any other scheduler")
	s.shell(strings.ReplaceAll(codeBlock.FindStringSubmatch(commands)[2], "my-study", "."))
	equal(t, "tables", s.tables(), singleProcessTables(t))
}

func docPages(t *testing.T) []string {
	pages, err := filepath.Glob("../../docs/*.md")
	must(t, err)
	for i, path := range pages {
		pages[i] = "docs/" + filepath.Base(path)
	}
	return append(pages, "README.md", "experiments/quickstart/README.md")
}

// Commands that would need a key, a cluster or the user's own data cannot be run, but must be real.
func TestEveryCommandInTheDocsAndTheHelpIsAccepted(t *testing.T) {
	t.Parallel()
	var text string
	for _, name := range docPages(t) {
		for _, block := range codeBlock.FindAllStringSubmatch(page(t, name), -1) {
			text += map[string]string{"sh": block[2]}[block[1]]
		}
	}
	var examples func(*cobra.Command)
	examples = func(command *cobra.Command) {
		if text += command.Example + "\n"; command.Example == "" {
			t.Errorf("%s has no example", command.CommandPath())
		}
		for _, sub := range command.Commands() {
			examples(sub)
		}
	}
	examples((&app{}).rootCommand())
	lines := regexp.MustCompile(`(?m)^\s*(?:canvass|go run \./cmd/canvass) ([^#|\n]*)`).FindAllStringSubmatch(text, -1)
	if len(lines) < 30 {
		t.Fatalf("found only %d commands", len(lines))
	}
	for _, line := range lines {
		command, args, err := (&app{}).rootCommand().Find(regexp.MustCompile(`'[^']*'|\S+`).FindAllString(line[1], -1))
		if err == nil {
			err = cmp.Or(command.ParseFlags(args), command.ValidateArgs(command.Flags().Args()))
		}
		if err != nil {
			t.Errorf("canvass %s: %v", line[1], err)
		}
	}
}

// The examples that it passes over have tests of their own.
func TestTheCUEInTheDocsLoads(t *testing.T) {
	t.Parallel()
	for _, name := range docPages(t) {
		if slices.Contains([]string{"docs/study.md", "docs/prompts.md", "docs/paper.md", "docs/tutorial.md"}, name) {
			continue
		}
		text := page(t, name)
		if name == "docs/providers.md" {
			_, text = providerSetups(t)
		}
		// A page's examples add to each other.
		s := newStudy(t, 3)
		for i, block := range codeBlock.FindAllStringSubmatch(text, -1) {
			if block[1] == "cue" {
				s.write(fmt.Sprintf("example%d.cue", i), block[2])
				if _, err := spec.Load(s.dir); err != nil {
					t.Errorf("%s: %v\n%s", name, err, block[2])
				}
			}
		}
	}
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	t.Parallel()
	for _, name := range docPages(t) {
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)[#)]`).FindAllStringSubmatch(page(t, name), -1) {
			if _, err := os.Stat(filepath.Join("../..", filepath.Dir(name), link[1])); err != nil {
				t.Errorf("%s links to %s", name, link[1])
			}
		}
	}
}
