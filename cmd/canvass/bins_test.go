package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestAMissingCodeNeverFallsInTheLastBin(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		oldest       int
		more, fields string
		refused      string
	}{
		{80, "999", "", `row 242, column age: 999 looks like a code.*1 row has it.\n.*missing.*write 65 in`},
		{80, "998 999.0", "missing: [998]", "999.0 looks like a code"},
		{85, "99 99 99 99 99 98", "", "99 looks like a code.*5 rows have it"},
		{80, "999", "missing: [999]", ""},
		{80, "99 88", "", ""},
		{97, "99 99 99 99 99", "", ""},
	} {
		s, data := emptyStudy(t), "age,q\n"
		for i := range 240 {
			data += fmt.Sprintf("%d,%d\n", 18+i%(c.oldest-17), 1+i%7)
		}
		s.write("people.csv", data+strings.ReplaceAll(c.more, " ", ",1\n")+",1\n")
		s.write("study.cue", `surveys: poll: {
	data: "people.csv", minAnswers: 1, questions: q: {kind: "rating", min: 1, max: 7}
	attributes: age: {bins: [18, 35, 65], choices: ["young", "middle", "old"], `+c.fields+`}
}`)
		if c.refused == "" {
			s.canvass(0, "plan", ".")
		} else {
			s.canvass(2, "plan", ".").says(c.refused)
		}
	}
}

func TestAmountsBelowTheFirstBinAreCounted(t *testing.T) {
	t.Parallel()
	s, data := emptyStudy(t), "age,q\n16,1\n17,2\n17,3\n0,4\n-9,5\n"
	for i := range 240 {
		data += fmt.Sprintf("%d,%d\n", 18+i%60, 1+i%7)
	}
	s.write("people.csv", data)
	s.write("study.cue", `surveys: poll: {
	data: "people.csv", minAnswers: 1, questions: q: {kind: "rating", min: 1, max: 7}
	attributes: age: {bins: [18, 35], choices: ["young", "old"], missing: [0]}
}`)
	s.canvass(0, "plan", ".").says("3 values of age are below its first bin")
}
