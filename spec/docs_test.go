package spec

import (
	"os"
	"regexp"
	"testing"
)

// manual returns the two pages that describe a study's fields.
func manual(t *testing.T) string {
	t.Helper()
	study, err := os.ReadFile("../docs/study.md")
	check(t, err)
	prompts, err := os.ReadFile("../docs/prompts.md")
	check(t, err)
	return string(study) + string(prompts)
}

func TestTheManualsExamplesMakeAStudy(t *testing.T) {
	var examples []string
	for _, block := range regexp.MustCompile("(?s)```cue(.*?)```").FindAllStringSubmatch(manual(t), -1) {
		examples = append(examples, block[1])
	}
	load(t, examples[0])
	load(t, examples...)
}

func TestTheManualNamesEveryField(t *testing.T) {
	text := manual(t)
	for _, field := range regexp.MustCompile(`(?m)^\t+(\w+)[?!]?:`).FindAllStringSubmatch(schemaText, -1) {
		if !regexp.MustCompile("[`.]" + field[1] + "[`.]").MatchString(text) {
			t.Errorf("neither docs/study.md nor docs/prompts.md names %s", field[1])
		}
	}
}
