package table

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// A script that saves the file again may double the quotes.
var importID = regexp.MustCompile(`^\{["']+ImportId["']+(?:\s*:\s*["']+([^"']*)(?:.*"choiceId"\s*:\s*"?([^",}]*))?)?`)

// describeQualtrics adds what Qualtrics' own rows below the header say of the columns, and returns how many
// there are. Its CSV files have a row of text and one of ImportIds; its workbooks have only the first.
func describeQualtrics(columns []Column, head []headRow) (count int) {
	var labels, ids []string
	switch {
	case len(head) > 1 && slices.ContainsFunc(head[1].cells, importID.MatchString):
		count, ids = 1, head[1].cells
	case len(head) > 2 && slices.ContainsFunc(head[2].cells, importID.MatchString):
		count, labels, ids = 2, head[1].cells, head[2].cells
	case len(head) > 1:
		for i, name := range head[0].cells {
			if label, ok := qualtricsLabels[name]; ok && label == cellAt(head[1].cells, i) {
				count, labels = 1, head[1].cells
			}
		}
		// An account in another language has its own words for "Start Date".
		if at := slices.Index(head[0].cells, "StartDate"); at >= 0 && cellAt(head[0].cells, at+1) == "EndDate" && len(head) > 2 &&
			onlyWords.MatchString(cellAt(head[1].cells, at)) && onlyWords.MatchString(cellAt(head[1].cells, at+1)) &&
			head[1].cells[at] != head[1].cells[at+1] && strings.ContainsAny(cellAt(head[2].cells, at), "0123456789") {
			count, labels = 1, head[1].cells
		}
		if holdsQuestions(head) {
			count, labels = 1, head[1].cells
		}
	}
	for i := range columns {
		columns[i].Label = cmp.Or(cellAt(labels, i), columns[i].Label)
		if match := importID.FindStringSubmatch(cellAt(ids, i)); match != nil {
			columns[i].ImportID, columns[i].ChoiceID = match[1], match[2]
		}
		columns[i].IsClosed = multipleChoice.MatchString(columns[i].ImportID) || columns[i].ChoiceID != "" && !strings.HasSuffix(columns[i].ImportID, "TEXT") ||
			strings.HasSuffix(columns[i].Label, " - Selected Choice")
	}
	return count
}

var questionName = regexp.MustCompile(`^[Qq]\d[\w.#]*$`)

// holdsQuestions finds the row of text in an export whose own columns were deleted. It is filled under each of the
// questions' names, with a question or an item of one under most of them, and no later row is so.
func holdsQuestions(head []headRow) bool {
	isText := func(row headRow) bool {
		names, questions := 0, 0
		for i, name := range head[0].cells {
			if cell := cellAt(row.cells, i); questionName.MatchString(name) {
				if names++; cell == "" {
					return false
				} else if strings.Contains(cell, "?") || strings.Contains(cell, " - ") && len(strings.Fields(cell)) > 5 {
					questions++
				}
			}
		}
		return questions > 2 && 2*questions > names
	}
	return len(head) > 2 && isText(head[1]) && !slices.ContainsFunc(head[2:], isText)
}

// A text entry is QID5_TEXT, and QID5_1 may be a field of a form. A number before it counts the rounds of a loop.
var multipleChoice = regexp.MustCompile(`^(\d+_)?QID\d+$`)

var onlyWords = regexp.MustCompile(`^\pL\D{2,}$`)

var qualtricsLabels = map[string]string{
	"StartDate": "Start Date", "EndDate": "End Date", "RecordedDate": "Recorded Date", "ResponseId": "Response ID", "V1": "ResponseID",
	"Duration (in seconds)": "Duration (in seconds)",
}

func cellAt(cells []string, i int) string {
	if i < len(cells) {
		return cells[i]
	}
	return ""
}
