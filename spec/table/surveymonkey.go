package table

import (
	"regexp"
	"slices"
	"strings"
)

// SurveyMonkey's first row has a question above the first of its columns. The second has the items of a grid,
// the boxes to tick or, for a question of one column, one of these words.
func isResponseMark(cell string) bool { return cell == "Response" || cell == "Open-Ended Response" }

var (
	isRespondentID = regexp.MustCompile(`(?i)^respondent[ _]?id$`).MatchString
	lineBreak      = regexp.MustCompile(`(?i)<br\s*/?>`)
)

// surveyMonkeyHeader finds such rows, starting no lower than last, and returns a column for each cell.
func surveyMonkeyHeader(head []headRow, last int, wanted wish) (top int, columns []Column) {
	for top := range min(last+1, len(head)-1) {
		if questions := withoutPlaceholders(head[top]); isSurveyMonkey(questions, head[top+1], head[top+2:]) {
			return top, numbered(joinHeaders(questions, head[top+1], wanted))
		}
	}
	return 0, nil
}

// withoutPlaceholders empties again the cells that pandas named on saving the file.
func withoutPlaceholders(row headRow) headRow {
	row.cells = slices.Clone(row.cells)
	for i, cell := range row.cells {
		if strings.HasPrefix(cell, "Unnamed: ") {
			row.cells[i] = ""
		}
	}
	return row
}

// isSurveyMonkey must not take a first respondent for the second row, even one who answered "Response".
func isSurveyMonkey(top, second headRow, rest []headRow) bool {
	marks, others, items, bare := 0, 0, 0, 0
	for i, cell := range second.cells {
		switch {
		case cell == "" && cellAt(top.cells, i) != "":
			bare++
		case cell == "":
		case cellAt(top.cells, i) == "":
			items++
		case isResponseMark(cell):
			if slices.ContainsFunc(rest, func(r headRow) bool { return cellAt(r.cells, i) == cell }) {
				return false
			}
			marks++
		case cellAt(top.cells, i+1) != "" || cellAt(second.cells, i+1) == "": // not the first of several
			others++
		}
	}
	hasID := isRespondentID(top.cells[0]) && second.cells[0] == ""
	// Other tools leave the second row empty under a question of one column.
	interlock := second.cells[0] == "" && min(bare, items) > max(2, 10*others)
	return marks > others || hasID && marks+items > others || interlock
}

// joinHeaders names a question of one column by its text, and an item by its question's text and its own.
func joinHeaders(top, second headRow, wanted wish) []Column {
	columns := top.columns(wanted)
	columns = append(columns, make([]Column, max(0, len(second.cells)-len(columns)))...)
	question := ""
	for i := range columns {
		c, item := &columns[i], cellAt(second.cells, i)
		if c.Name != "" {
			question = top.cells[i]
		}
		c.IsClosed = item == "Response"
		if item != "" && !isResponseMark(item) {
			name := strings.TrimPrefix(question+" - "+item, " - ")
			// A study may know the first item by the cell above it, and by any label in that cell.
			if !wanted[Fold(c.Name)] {
				c.Label = ""
			}
			c.Name, c.heading = name, c.Name
		}
		if c.Label == "" {
			c.Label = strings.Join(strings.Fields(lineBreak.ReplaceAllString(c.Name, " ")), " ")
		}
	}
	return columns
}
