package survey

import (
	"errors"
	"fmt"
	"slices"

	"example.com/canvass/internal/mistake"
)

// A stray is a value that is neither an answer, a missing code nor blank.
type stray struct {
	value
	field  *field
	alsoIn []string // other columns, where there are many
}

// most is how many values of one column, or columns with one value, get a message each.
const most = 3

// refuse describes the strays, which stand column by column.
func refuse(strays []stray, file string) error {
	strays = foldCommon(strays)
	count := map[*field]int{}
	for _, s := range strays {
		count[s.field]++
	}
	var mistakes []error
	shown := map[*field]int{}
	for _, s := range strays {
		if shown[s.field]++; shown[s.field] > most {
			continue
		}
		remedy := s.remedy()
		if more := count[s.field] - most; shown[s.field] == most && more > 0 {
			remedy += fmt.Sprintf("\n    The column has %d more such values.%s", more, s.manyValues())
		}
		mistakes = append(mistakes, mistake.New("%s: row %d, column %s: %s is not an answer to %s (%s); %s.\n    %s",
			file, s.firstRow, s.field.Column, show(s.text), s.field.Name, s.field.offered, s.rows(), remedy))
	}
	return errors.Join(mistakes...)
}

func (v value) rows() string {
	if v.count == 1 {
		return "1 row has it"
	}
	return fmt.Sprintf("%d rows have it", v.count)
}

// foldCommon keeps only the first of a value that strays in many columns. A missing code that is
// forgotten throughout a survey of 100 questions is one mistake.
func foldCommon(strays []stray) (folded []stray) {
	columns := map[string][]string{}
	for _, s := range strays {
		if text := Canonical(s.text); !slices.Contains(columns[text], s.field.Column) {
			columns[text] = append(columns[text], s.field.Column)
		}
	}
	for _, s := range strays {
		if all := columns[Canonical(s.text)]; len(all) <= most {
			folded = append(folded, s)
		} else if all[0] == s.field.Column {
			s.alsoIn = all[1:]
			folded = append(folded, s)
		}
	}
	return folded
}

func (s stray) remedy() (remedy string) {
	if label, ok := mistake.Closest(s.text, s.field.Choices); ok && !isNumber(s.text) {
		remedy = fmt.Sprintf("Did you mean %q? ", label)
	}
	if s.field.ends != nil && !isNumber(s.text) {
		remedy += "If it is an end of the scale, give it as the question's low or high.\n    "
	}
	owner := "that " + s.field.role
	if s.alsoIn != nil {
		owner, remedy = "the survey", remedy+"Nor is it an answer in the columns "+mistake.List(s.alsoIn, most)+".\n    "
	}
	remedy += fmt.Sprintf(`If it means "no answer", add it to %s's missing; if not, correct the value or the %s`, owner, s.field.role)
	if !s.field.coded && isNumber(s.text) {
		return remedy + ", whose codes can say how each choice is stored."
	}
	return remedy + "."
}

func (s stray) manyValues() string {
	if s.field.role == "attribute" && !s.field.coded && isNumber(s.text) {
		return " If they are amounts, such as years of age, give the attribute bins."
	}
	return ""
}
