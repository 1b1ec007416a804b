package draft

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnIDIsDeclaredOnlyIfItRuns(t *testing.T) {
	// These faults come after more values than a profile counts.
	late := "id" + strings.Repeat("|#", 399)
	for column, want := range map[string]string{
		"id|#": "id", "Respondent ID|32375659#": "Respondent ID", late + "|": "", late + "|007": "", "deviceid|x#": "", "serial|1|2|3": "",
	} {
		r := draftOf(t, csv(t, plain, column))
		r.equal(column[:4], r.book.ID, want)
	}
	r := draftOf(t, csv(t, plain, "household_id|1|2|3", "person_id|#"))
	r.equal("the first that runs", r.book.ID, "person_id")
	r = draftWith(t, Options{Data: csv(t, plain, "id|#"), Panels: []string{csv(t, plain, "id|1|2")}})
	r.equal("an id that a panel repeats", r.book.ID, "")
}

func TestAWeightIsDeclaredOnlyIfItRuns(t *testing.T) {
	late := "weight" + strings.Repeat("|1.#", 399)
	for name, test := range map[string]struct {
		columns []string
		want    string
		marked  bool
	}{
		"plain":       {[]string{"weight|0.5|1.5|0"}, "weight", false},
		"empty":       {[]string{late + "|"}, "", true},
		"negative":    {[]string{late + "|-1"}, "", true},
		"codes":       {[]string{"overweight|1|2"}, "", true},
		"expansion":   {[]string{"wgt|1200.5|3400"}, "wgt", true},
		"the final":   {[]string{"base_wt|0.5|1.5", "final_wt|0.7|1.3"}, "final_wt", true},
		"of the body": {[]string{"weight|70.5|82", "height|170.5|182"}, "", false},
	} {
		r := draftOf(t, csv(t, append(test.columns, plain)...))
		r.equal(name, r.book.Weight, test.want)
		r.equal(name+" is marked", r.Doubts != nil && r.Doubts[0].About == concerns[aboutWeight], test.marked)
	}
}

func TestAFileMayDeclareItsWeight(t *testing.T) {
	r := draftOf(t, readersCases+"declared-weight.sav")
	r.equal("weight", r.book.Weight, "n_people")
	r.equal("questions", r.Questions, []string{"q1", "q2"})
	r.equal("the weight is marked", r.weightMark(), "")
}

func TestContactDetailsAreNeverWritten(t *testing.T) {
	r := draftOf(t, "testdata/staff-details-as-questions.csv")
	for _, detail := range []string{"example.org", "5550100", "abcXYZ"} {
		r.holds(detail, false)
	}
	file := csv(t, plain, "a|Yes|No|ask ann@example.org", "b|+44 20 7946 0018|+44 20 7946 0019", "c|(202) 555-0143|none", "d|2025550143|2025550144|0",
		"Mobile|555 0143|555 0144", "Tablet ID|tabA|tabB|tabC", "e|123e4567-e89b-12d3-a456-426614174000|x", "gender|Male|Female|bo@example.org",
		"Did you write to help@example.org?|Yes|No", "phone|Yes|No", "pay|100 000-200 000|200 000-300 000")
	for _, options := range []Options{{Data: file}, {Data: file, Questions: []string{"*"}, Attributes: []string{"gender", "c"}}} {
		r := draftWith(t, options)
		r.equal("questions", r.Questions, []string{"Do you cycle?", "phone", "pay"})
		for _, detail := range []string{"example.org", "7946", "0143", "tabA", "123e"} {
			r.holds(detail, false)
		}
	}
	r = draftOf(t, csv(t, "Q1 Did you call 202-555-0143 or write to help@example.org?|Yes|No", "Q2 Do you cycle?|Yes|No"))
	r.equal("text", r.question("Q1").Text, "Did you call [removed] or write to [removed]?")
}

func TestAColumnOfNamesIsLeftOut(t *testing.T) {
	const names = "|Zelda Quill|Yorick Penn|Xena Moss"
	r := draftOf(t, csv(t, "name"+names, "What is your full name? (optional)"+names, "Nombre y apellidos"+names, "الاسم"+names, "enumerator_name"+names,
		"Name a fruit|Fig|Plum", "Name of your school|North|South", "address|U|R", "Q5_name|Agree|Neutral|Disagree"))
	r.equal("questions", r.Questions, []string{"Name a fruit", "Name of your school", "address", "Q5_name"})
	r.holds("Zelda", false)
	r = draftWith(t, Options{Data: csv(t, "Home address|Own|Rent"), Questions: []string{"Home address"}})
	r.equal("one that is asked for", r.Questions, []string{"Home address"})
}

func TestAGroupWithAControlIsATreatment(t *testing.T) {
	for cells, want := range map[string]int{"Leaflet|Control": 1, "Sales|Pest control": 0} {
		r := draftOf(t, csv(t, plain, "Group|"+cells))
		r.equal(cells, len(r.Treatments), want)
	}
}

func TestAPanelIsDraftedSoThatItRuns(t *testing.T) {
	for ids, want := range map[string]string{"id|#": "id", "id|9999#": ""} {
		r := draftWith(t, Options{Data: csv(t, plain, "id|#"), Panels: []string{csv(t, plain, ids)}})
		r.equal(ids, r.book.ID, want)
		r.holds("id is not the id", want == "")
	}
	for _, name := range []string{"median", "Shuffled", "predicted"} {
		panel := filepath.Join(t.TempDir(), name+".csv")
		must(t, os.Rename(csv(t, plain), panel))
		draftWith(t, Options{Data: csv(t, plain), Panels: []string{panel}}).holds("panels: "+strings.ToLower(name)+"_panel:", true)
	}
}

func TestCellsFitThePeopleWhoAnswered(t *testing.T) {
	const few = "|Yes|||||No||||"
	r := draftOf(t, csv(t, plain, "a"+few, "b"+few, "c"+few))
	r.equal("people with enough answers", r.data.Len(), 80)
	r.holds("cells: minHumans: 40\n", true)
	r.equal("files", len(r.Files), 3)
}

func TestQualtricsHeaderMayHaveItsQuotesDoubled(t *testing.T) {
	file := filepath.Join(t.TempDir(), "export.csv")
	must(t, os.WriteFile(file, []byte(`Q1,Q2
Do you cycle?,Do you walk?
"{""""ImportId"""":""""QID1""""}","{""""ImportId"""":""""QID2""""}"
`+strings.Repeat("Yes,No\nNo,Yes\n", 5)), 0o600))
	r := draftOf(t, file)
	r.equal("people and text", []any{r.People, r.question("Q2").Text}, []any{10, "Do you walk?"})
}
