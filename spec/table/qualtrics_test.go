package table

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"
)

func TestRepeatedNames(t *testing.T) {
	content := sample(t, "duplicate-column-names.csv")
	for _, wanted := range [][]string{nil, {"Q1#2"}, {"Q1"}} {
		columns := columnsOf(t, content, wanted...)
		got := fmt.Sprint(Find(columns, "Q1#1"), Find(columns, "q1#2"), Find(columns, "Q1"), Find(columns, "Q2"), columns[1].Label)
		if got != "[0] [1] [0 1] [2]Trams are clean." {
			t.Errorf("wanting %q: %s", wanted, got)
		}
	}
	reads(t, "aa,aa#1,aa\n1,2,3\n", "", "aa#2|aa#1|aa#3/1|2|3")
	reads(t, "Why so?,Why so?\n1,2\n", "", "Why so?#1=Why so?|Why so?#2=Why so?/1|2")
	reads(t, "x,y\naa,aa\n1,2\n", "aa#2", "aa#1|aa#2/1|2")
}

func TestQualtricsTrialsAreLeftOut(t *testing.T) {
	export := sample(t, "qualtrics-preview-rows.csv")
	headed := func(name, label, id, values string) string {
		return fmt.Sprintf("%s,Q1\n%s,Well?\n{'ImportId': '%s'},\n%s,1\n", name, label, id, strings.ReplaceAll(values, " ", ",1\n"))
	}
	sav := spssWriter{order: binary.LittleEndian}.write([][]any{{0.0}, {1.0}, {8.0}})
	sav = withBytesChanged(t, sav, "\x00\x00\x00\x00\x00\x00\x00\x00\x02\x08\x05\x00\x02\x08\x05\x00V0      ",
		"\x01\x00\x00\x00\x00\x00\x00\x00\x02\x08\x05\x00\x02\x08\x05\x00Status  \x0d\x00\x00\x00Response Type   ")
	for name, c := range map[string]struct {
		content, wanted string
		rows            int
		note            string
	}{
		"for init":           {export, "", 200, "left out (30 preview, 10 spam)"},
		"for a study":        {export, "Q1 Q2", 200, "left out (30 preview, 10 spam)"},
		"packed":             {gzipped(export), "", 200, "left out (30 preview, 10 spam)"},
		"SPSS":               {string(sav), "", 1, "left out (1 preview, 1 spam)"},
		"status is wanted":   {export, "Q1 status", 240, ""},
		"channel is wanted":  {export, "Q1 DistributionChannel", 230, "left out (10 spam)"},
		"codes, in German":   {headed("Status", "Antworttyp", "status", "1 0 2 4 8 16"), "", 3, "left out (1 preview, 1 test, 1 spam)"},
		"only a channel":     {headed("DistributionChannel", "Distribution Channel", "x", "email preview"), "", 1, "left out (1 preview)"},
		"nothing but trials": {headed("Status", "Response Type", "status", "2 2"), "", 2, "(2 test); they are read as people"},
		"no trials":          {headed("Status", "Response Type", "status", "0 0"), "", 2, ""},
		"a question":         {headed("Status", "Are you married?", "QID1", "1 2 3"), "", 3, ""},
	} {
		_, rows, notes := scanned(t, c.content, strings.Fields(c.wanted)...)
		if rows != c.rows || !strings.Contains(notes, c.note) || (notes == "") != (c.note == "") {
			t.Errorf("%s: %d rows, %q", name, rows, notes)
		}
	}
	reads(t, headed("Status", "Response Type", "status", "1 2"), "", "Status=Response Type|Q1=Well?/1|1/2|1")
}

func TestQualtricsTextWithoutItsOwnColumns(t *testing.T) {
	const header, text = "Q1,Q2,Q3_1\n", "Age?,Why?,Rate each of these - the bus\n"
	reads(t, header+text+"30,Cost,Good\n", "", "Q1=Age?|Q2=Why?|Q3_1=Rate each of these - the bus/30|Cost|Good")
	for name, rows := range map[string]string{"two such rows": text + text, "an empty cell": "Age?,Why?,\n30,Cost,Good\n", "one question": "30,Why?,Good\n30,Cost,Good\n"} {
		if _, people, _ := scanned(t, header+rows); people != 2 {
			t.Errorf("%s: %d people", name, people)
		}
	}
}
