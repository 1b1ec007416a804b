package main

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"example.com/canvass/internal/madeup"
	"example.com/canvass/spec"
	"example.com/canvass/spec/survey"
)

func (s *study) python(args ...string) string {
	s.t.Helper()
	command := exec.Command(python(s.t), args...)
	command.Dir = s.dir
	output, err := command.CombinedOutput()
	if err != nil {
		s.t.Fatalf("%v\n%s", err, output)
	}
	return strings.TrimSpace(string(output))
}

// label writes a survey's CSV again as .sav and .dta. ANES starts each value label with its code.
func (s *study) label(declared *spec.Survey) {
	texts, values := map[string]string{}, map[string]map[string]string{}
	for _, q := range declared.Questions {
		texts[q.Name], values[q.Name] = "Title of "+q.Name, map[string]string{"-1": "Don't know"}
		codes := q.Codes
		if q.Kind == survey.Rating {
			codes = []survey.Codes{{strconv.Itoa(q.Min)}, {strconv.Itoa(q.Max)}}
		}
		for i, code := range codes {
			values[q.Name][code[0]] = map[string]string{"anes": code[0] + ". "}[declared.Name] + fmt.Sprintf("Answer %c", 'A'+i)
		}
	}
	labels, err := json.Marshal(map[string]any{"Texts": texts, "Values": values})
	must(s.t, err)
	s.write("labels.json", string(labels))
	script, err := filepath.Abs("testdata/label.py")
	must(s.t, err)
	s.python(script, declared.Data, "labels.json")
}

func TestThePaperRunsOnLabelledFiles(t *testing.T) {
	t.Parallel()
	python(t)
	s := paperStudy(t)
	use := func(format string) {
		s.write("mine.cue", `surveys: [Name=string]: data: "data/\(Name).`+format+`"
settings: {draws: 1, humans: 20, respondents: 20}
ablations: free: {models: [], cells: {depths: [0, 2], perDepth: 1}, vary: masking: [true]}
`)
	}
	use("csv")
	s.makeUp(map[string]madeup.Population{"wvs": {Seed: 1, People: 600, Outsiders: 50, Skew: 1.4}, "anes": {Seed: 2, People: 600, Outsiders: 50, Skew: 1.4}})
	loaded, err := spec.Load(s.dir)
	must(t, err)
	for _, declared := range loaded.Surveys {
		s.label(declared)
	}
	s.canvass(2, "plan", "study.cue").says("lacks its text or choices")
	s.canvass(0, "run", "mine.cue")
	// answers.csv names an answer by its label where there is one, and else by its code.
	tables := func() string {
		return regexp.MustCompile(`(?m)(,(?:Q|VCF)\w+,).*(,[\d.]+)$`).ReplaceAllString(s.tables(), "$1$2")
	}
	want := tables()
	equal(t, "people", s.row("results/free/cells.csv", "survey", "anes", "generator", "lca", "arm", "main", "cell", "all")["people"], "600")

	for _, format := range []string{"sav", "dta"} {
		use(format)
		s.canvass(0, "run", "mine.cue")
		equal(t, "tables from ."+format, tables(), want)
		s.canvass(0, "plan", "study.cue", "--cells", "1").says(`nano +4,000 calls to buy`)
		prompts := s.canvass(0, "prompts", "study.cue")
		prompts.says(`Title of Q\d+`, `Title of VCF\d+`, `(?m)^\d\. Answer [AB]$`)
		equal(t, "a label keeps its code", strings.Contains(prompts.output(), ". 1. Answer"), false)
	}
}

func TestAnOldStataFileInAnotherScriptPutsNoGarbageInPrompts(t *testing.T) {
	t.Parallel()
	python(t)
	for encoding, words := range map[string]string{"cp1251": "Да Нет Довольны Москва", "gbk": "是 否 您满意吗 北京", "cp1252": "Sí Não Größe Orléans"} {
		s := emptyStudy(t)
		s.python("-c", `import pandas, sys
yes, no, text, town = sys.argv[2].encode(sys.argv[1]).decode("latin-1").split()
people = pandas.DataFrame({"q1": [1, 2, 2] * 100, "q2": [1, 2] * 150, "q3": [2, 1] * 150, "town": town})
people.to_stata("people.dta", version=114, write_index=False, variable_labels={"q1": text, "q3": text}, value_labels={q: {1: yes, 2: no} for q in ["q1", "q2", "q3"]})`, encoding, words)
		declare := func(questions string) {
			s.write("study.cue", `surveys: poll: {data: "people.dta", minAnswers: 1, questions: {`+questions+`}}`)
		}
		s.withModel(bySeed, "")
		declare(`q1: kind: "nominal", q2: {kind: "nominal", text: "Two?"}`)
		if encoding == "cp1252" {
			s.canvass(0, "prompts", ".").says("Größe", "Não")
			continue
		}
		s.canvass(2, "prompts", ".").says(`choices of "q1", "q2"`, `labels of "q1", "q2", "q3" are not read`, "unicode translate")
		declare(`q1: {kind: "nominal", text: "One?", choices: ["Yes", "No"]}`)
		s.canvass(0, "prompts", ".").says(`One\?`)
		s.canvass(2, "init", "draft", "--data", "people.dta").says("row 1, column town holds text in an encoding")
	}
}

func TestPandasReadsAnExport(t *testing.T) {
	t.Parallel()
	python(t)
	s := newStudy(t, 6)
	for _, format := range []string{"csv", "parquet"} {
		s.canvass(0, "export", ".", "--out", "out", "--format", format)
		equal(t, format, s.python("-c", `import pandas
rows = pandas.read_`+format+`("out/main/poll-lca.`+format+`")
print(rows.shape, rows.q3.dtype.kind in "if", rows.q3.min() == 1, rows.q3.max() == 7, rows.group.isna().all())`), "(100, 9) True True True True")
	}
}
