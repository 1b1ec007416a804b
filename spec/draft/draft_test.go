package draft

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/canvass/spec"
	"example.com/canvass/spec/survey"
	"example.com/canvass/spec/table"
)

// A result is a draft that loads, and by which its data can be read.
type result struct {
	*Draft
	t    *testing.T
	book survey.Codebook
	data *survey.Data
	cue  string
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func draftWith(t *testing.T, options Options) result {
	t.Helper()
	options.Dir = t.TempDir()
	d, err := Write(options)
	must(t, err)
	study, err := spec.Load(options.Dir)
	must(t, err)
	r := result{Draft: d, t: t, book: study.Surveys[0].Codebook}
	open := func(file string) table.Table {
		data, err := table.Open(study.Path(file), nil)
		must(t, err)
		t.Cleanup(func() { data.Close() })
		return data
	}
	if options.Data != "" {
		r.data, err = survey.Read(open(study.Surveys[0].Data), options.Data, r.book)
		must(t, err)
	}
	for _, panel := range options.Panels {
		_, err = survey.ReadPanel(open(panel), panel, r.book, r.data)
		must(t, err)
	}
	for _, file := range d.Files {
		text, err := os.ReadFile(file)
		must(t, err)
		r.cue += string(text)
	}
	return r
}

func draftOf(t *testing.T, file string) result {
	t.Helper()
	return draftWith(t, Options{Data: file})
}

// csv writes 400 rows. A column is its name and then the cells that it repeats, parted by "|". A "#" is the row's number.
func csv(t *testing.T, columns ...string) string {
	var text strings.Builder
	for row := range 401 {
		var cells []string
		for _, column := range columns {
			parts := strings.Split(column, "|")
			cell := parts[0]
			if row > 0 {
				cell = strings.ReplaceAll(parts[1+(row-1)%(len(parts)-1)], "#", fmt.Sprint(row))
			}
			cells = append(cells, `"`+cell+`"`)
		}
		text.WriteString(strings.Join(cells, ",") + "\n")
	}
	file := filepath.Join(t.TempDir(), "data.csv")
	must(t, os.WriteFile(file, []byte(text.String()), 0o666))
	return file
}

const readersCases = "../table/testdata/cases/"

const plain = "Do you cycle?|Yes|No"

func (r result) equal(what string, got, want any) {
	r.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		r.t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func (r result) holds(text string, want bool) {
	r.t.Helper()
	r.equal("the draft holds "+text, strings.Contains(r.cue, text), want)
}

func (r result) question(name string) survey.Question {
	r.t.Helper()
	at := slices.IndexFunc(r.book.Questions, func(q survey.Question) bool { return q.DeclaredName() == name })
	if at < 0 {
		r.t.Fatalf("%s is not among %q; left out: %v", name, r.Questions, r.LeftOut)
	}
	return r.book.Questions[at]
}

// scale describes a question: "ordinal Low|Middle|High", "rating 0 10 missing [99]".
func (r result) scale(name string) string {
	r.t.Helper()
	q := r.question(name)
	if q.Box != nil {
		q.Variable = q.Box.Of
	}
	text := fmt.Sprint(q.Kind, " ", strings.Join(q.Choices, "|"))
	if q.Kind == survey.Rating {
		text += fmt.Sprint(q.Min, q.Max)
	} else if q.Codes != nil {
		text = strings.TrimSpace(text) + fmt.Sprint(" ", slices.Concat(q.Codes...))
	}
	if q.Missing != nil {
		text += fmt.Sprint(" missing ", q.Missing)
	}
	if q.Unlisted != "" {
		text += " unlisted"
	}
	return text
}

const (
	agree    = "ordinal Strongly disagree|Disagree|Neither agree nor disagree|Agree|Strongly agree"
	somewhat = "ordinal Strongly disagree|Somewhat disagree|Neither agree nor disagree|Somewhat agree|Strongly agree"
)

func TestCases(t *testing.T) {
	type scales = map[string]string
	for file, want := range map[string]struct {
		attributes string
		questions  scales
		marked     int
		holds      []string
	}{
		"staff-details-as-questions.csv": {questions: scales{"WELL/The water is clean.": agree}, holds: []string{`text: "The water is clean."`}},
		"header-is-question.csv": {
			attributes: "age gender", holds: []string{`text: "Do you cycle to work?"`, `text: "How far do you agree? [Cycle lanes feel safe]"`},
			questions: scales{"Do you cycle to work?": "nominal No|Yes", "How far do you agree? [Cycle lanes feel safe]": agree},
		},
		"one-half-point.csv": {
			questions: scales{"sleep": "rating 0 10", "stress": "rating 0 10 missing [7.5]", "diet": agree},
			marked:    1, holds: []string{"CHECK: 7.5, first in row 19"},
		},
		"scales-as-nominal-csv.csv": {questions: scales{
			"swim":   "ordinal Never|Rarely|Sometimes|Very frequently",
			"forms":  "ordinal Very difficult|Difficult|Somewhat difficult|Somewhat easy|Easy|Very easy",
			"mayor":  "ordinal Very unfavorably|Somewhat unfavorably|Somewhat favorably|Very favorably",
			"walk":   "ordinal Never|Almost never|Sometimes|Fairly often|Very often|Always",
			"tenure": "ordinal 1 year or less|1 ~ 3 years|3 ~ 5 years|5 ~ 10 years|10 ~ 15 years",
		}},
		"slider-0-100.csv":            {questions: scales{"Q1_1": "rating 0 100", "Q2_1": "rating 0 100", "Q3_1": "rating 0 100"}, marked: 1},
		"unchosen-option-dropped.csv": {questions: scales{"Q1_1": somewhat, "Q1_2": somewhat, "Q1_3": somewhat}},
		"fieldwork-as-questions.sav":  {questions: scales{"Q5": agree}, holds: []string{`text: "The market is clean"`}},
		"numbered-label-attributes.sav": {
			attributes: "age gender education", questions: scales{"Q4": agree}, holds: []string{"bins: [18, 30, 45, 60]\n\t\tmissing: [999]"},
		},
		"off-scale-as-top.sav": {marked: 1, questions: scales{
			"B1": "ordinal Not at all fair|Not very fair|Somewhat fair|Completely fair missing [8]",
			"B2": "ordinal Very difficult|Difficult|Easy|Very easy missing [7]",
			"B3": "ordinal Strongly oppose|Somewhat oppose|Somewhat support|Strongly support missing [5]",
			"B4": "ordinal Agree strongly with A|Agree with A|Agree with neither|Agree with B|Agree strongly with B [1 2 5 3 4]",
			"B5": "ordinal Safer|No more or less safe|Less safe [1 3 2]",
		}},
		"tick-box-zero.sav": {questions: scales{"PLAY_A": "nominal No|Yes [0 1] missing [99]", "PLAY_B": "nominal No|Yes [0 1] missing [99]"}},
		readersCases + "duplicate-column-names.csv": {
			questions: scales{"Q1#1": agree, "Q1#2": agree, "Q2": agree}, holds: []string{"Buses are clean.", "Trams are clean."},
		},
		readersCases + "qualtrics-preview-rows.csv": {
			questions: scales{"Q1": agree, "Q2": agree}, holds: []string{"has 200 people", "left out (30 preview, 10 spam)"},
		},
		readersCases + "surveymonkey-two-headers.csv": {attributes: "gender age", holds: []string{"has 240 people", `id: "Respondent ID"`}, questions: scales{
			"Do you have a library card?": "nominal No|Yes", "The opening hours suit me.": agree,
			"I like these branches. - Hillside": agree, "I like these branches. - Harbour": agree,
		}},
		readersCases + "surveymonkey-refused.csv": {attributes: "gender", holds: []string{"has 240 people"}, questions: scales{
			"Do you have a library card?": "nominal No|Yes", "The opening hours suit me.": agree, "The staff are helpful.": agree,
			"Which branches do you use?": "multiple Hillside|Harbour|Old Town|Station",
		}},
		"multi-select.csv": {
			questions: scales{"Which do you use?": "multiple Bike|Bus|Tram", "Fares are fair.": agree},
		},
	} {
		t.Run(filepath.Base(file), func(t *testing.T) {
			if !strings.HasPrefix(file, readersCases) {
				file = "testdata/" + file
			}
			r := draftOf(t, file)
			r.equal("attributes", strings.Join(r.Attributes, " "), want.attributes)
			r.equal("questions", len(r.Questions), len(want.questions))
			r.equal("marked", r.Checks, want.marked)
			for name, scale := range want.questions {
				r.equal(name, r.scale(name), scale)
			}
			for _, text := range want.holds {
				r.holds(text, true)
			}
		})
	}
}

func TestColumnsThatAreNoQuestions(t *testing.T) {
	r := draftOf(t, csv(t, "FWBscore|1|2|3", "KH1correct|0|1", "Respondent did not select any item|0|1", "Do you cycle? - Display Order|1|2",
		"Number of calls|1|2", "q5_other|dusty|||||loud", "I pay attention to my weight|1|2|3", "What is your credit score?|1|2|3", "mother|Yes|No|||"))
	r.equal("questions", r.Questions, []string{"I pay attention to my weight", "What is your credit score?", "mother"})
	r.equal("weight", r.Weight, "")
}

func TestStockQuestionsAreAttributes(t *testing.T) {
	r := draftOf(t, csv(t, plain, "US Region|East|West", "What is your present religion, if any?|Hindu|Muslim",
		"How much total combined money did all members of your HOUSEHOLD earn last year?|$0 to $9,999|$10,000 and up"))
	r.equal("attributes", r.Attributes, []string{"region", "religion", "income"})
}

func TestDoubtsAreFewAndTheWorstStandFirst(t *testing.T) {
	r := draftOf(t, csv(t, plain, "Are you sure?|Yes|No|4. Refused", "Do you drive?|Yes|No||", "How spicy is it?|Very mild|Quite hot|Somewhat fiery",
		"How many are there?|1|2|3|4|99", "A1|1|2|3", "A2|1|2|3", "A3|1|2|3", "Health Insurance Plan|Yes|No"))
	r.equal("doubts", r.Doubts, []Doubt{
		{concerns[aboutMissing], []string{"How many are there?"}},
		{concerns[aboutOrder], []string{"How spicy is it?"}},
		{concerns[aboutCodes], []string{"How many are there?", "A1", "A2", "A3"}},
		{concerns[aboutSkips], []string{"Do you drive?", "How many are there?"}},
		{concerns[aboutText], []string{"A1", "A2", "A3", "Health Insurance Plan"}},
	})
	r.equal("marked", r.Checks, 2)
	r.holds("rest.\n//   "+concerns[aboutMissing], true)
	draftOf(t, csv(t, plain, "gender|Male|Female")).holds("CHECK", false)
}

func TestCopiesAndWriteInsAreLeftOut(t *testing.T) {
	r := draftOf(t, csv(t, "q1|1|1|2|3", "Rq1|3|3|2|1", "q1_grp2|1|1|1|2", "q2|1|1|1|2|3", "q2r|1|2|2|3|3", "Last page|1|2", "q1_DO_2|1|2|3",
		"How do you travel? [Other]|boat|||||ski", "Other|sledge|||||mule", "age|20|35|50|70", "agegp3|1|1|2|3"))
	r.equal("questions", r.Questions, []string{"q1", "q2", "q2r"})
}

func TestAttributesAreKnownByTheirQuestions(t *testing.T) {
	for header, want := range map[string]string{
		"Q4. Gender": "[gender]", "What gender do you identify as?": "[gender]", "Which age group do you belong to?": "[age]",
		"What is the highest level of education you have completed?": "[education]", "Does gender matter at work?": "[]",
	} {
		r := draftOf(t, csv(t, plain, header+"|A|B"))
		r.equal(header, r.Attributes, want)
	}
}

func TestAnAbbreviationGivesWayToItsQuestion(t *testing.T) {
	r := draftOf(t, csv(t, "Q1 Do you cycle?|Yes|No", "REG Are you registered to vote?|Yes|No", "INC What was your income last year?|Low|High"))
	r.equal("attributes", r.Attributes, []string{"income"})
}

func TestARunOfFollowUpsIsNotedOnce(t *testing.T) {
	r := draftOf(t, csv(t, plain, "Do you race?|Yes|No||", "Do you tour?|No|Yes||", "Do you win?|Yes|No||||||"))
	r.holds("Note: only 50% answered this and the next 1,", true)
	r.equal("noted", strings.Count(r.cue, "Note: "), 2)
	r.equal("marked", r.Checks, 0)
}

func TestYoungAgesGetBinsOfTheirOwn(t *testing.T) {
	r := draftOf(t, csv(t, plain, "Age"+strings.Repeat("|18|19|20|21|22|23|25|31", 2)+"|twenty"))
	r.holds(`choices: ["18 to 19", "20 to 21", "22 to 24", "25 or older"]`, true)
	r.holds(`missing: ["twenty"]`, true)
}

func TestAGridWithoutItsStemIsMarkedOnce(t *testing.T) {
	r := draftOf(t, csv(t, "A_1 I save for a rainy day|Never|Rarely|Often", "A_2 I pay my rent late|Never|Rarely|Often", "B_1 I like my bank|Agree|Disagree"))
	r.equal("doubts", r.Doubts, []Doubt{{concerns[aboutText], []string{"A_1", "A_2"}}})
	r.equal("marked", r.Checks, 1)
	r.holds("CHECK: the text of each item of A: the file lacks the question", true)
}

func TestPeopleWhoLeftEarlyAreNotedOfNoQuestion(t *testing.T) {
	r := draftOf(t, csv(t, "id|#", "Do you cycle?|Yes|No|Yes|", "Do you walk?|Yes|No|No|", "Do you race?|Yes|No||"))
	r.equal("doubts", r.Doubts, []Doubt{{concerns[aboutSkips], r.Questions}})
	r.equal("noted", strings.Count(r.cue, "Note: "), 1)
}
