package table

import (
	"strings"
	"testing"
)

// notesOf returns those on a file whose first column was read.
func notesOf(t *testing.T, content string) string {
	file := orFail(Open(saved(t, content), nil))
	defer file.Close()
	orFail(0, file.Scan([]int{0}, func(int, [][]byte) error { return nil }))
	return strings.Join(Notes(file), "\n")
}

func TestALastRowThatAnswersLikeTheOthersIsAPerson(t *testing.T) {
	const people = "brand,q1,q2,q3\nShell,1,2,5\nEsso,2,3,5\nShell,3,1,4\n"
	const cells = "brand|q1|q2|q3/Shell|1|2|5/Esso|2|3|5/Shell|3|1|4"
	reads(t, people+"Total,2,1,3\n", "", cells+"/Total|2|1|3")
	reads(t, people+"# 4,2,1,\n", "", cells+"/# 4|2|1|")
	reads(t, people+"Total,6,6,14\n", "", cells)
	if got := notesOf(t, people+"Total,6,6,14\n"); !strings.HasPrefix(got, "row 5 is left out as a total") {
		t.Errorf("of a row of sums: %q", got)
	}
	if got := notesOf(t, people+"\nSource: our survey\n"); got != "" {
		t.Errorf("of a plain remark: %q", got)
	}
}
