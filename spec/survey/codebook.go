// Package survey holds questions, answers and cells, and reads them from a table.
package survey

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/spec/table"
)

// MaxScale is the most answers that a question or an attribute may offer.
const MaxScale = 1001

// A Codebook says how a table holds a survey. Attributes, questions and treatments are sorted by name.
type Codebook struct {
	ID         string           `json:"id,omitempty"` // the column that names a person
	Weight     string           `json:"weight,omitempty"`
	Where      map[string]Codes `json:"where,omitempty"`
	Missing    Codes            `json:"missing,omitempty"`
	Unlisted   string           `json:"unlisted"`
	MinAnswers int              `json:"minAnswers"`
	Attributes []Attribute      `json:"attributes"`
	Questions  []Question       `json:"questions"`       // those that are asked and scored
	Given      []Question       `json:"given,omitempty"` // those whose answers twins are told
	Treatments []Treatment      `json:"treatments,omitempty"`
	Profile    string           `json:"profile,omitempty"` // a column of free text
}

// A Variable is what attributes and questions have in common.
type Variable struct {
	Name    string   `json:"name"`
	Column  string   `json:"column"`
	Text    string   `json:"text,omitempty"`
	Choices []string `json:"choices,omitempty"`
	Codes   []Codes  `json:"codes,omitempty"` // for each choice; none: 1, 2, ...
	Missing Codes    `json:"missing,omitempty"`

	Unlisted string `json:"unlisted,omitempty"` // empty: as the survey's
}

// An Attribute is something that the people of a cell share.
type Attribute struct {
	Variable
	Columns      []string  `json:"columns,omitempty"` // of which a person fills one
	Bins         []float64 `json:"bins,omitempty"`
	Ask          string    `json:"ask,omitempty"`
	FirstPerson  []string  `json:"firstPerson,omitempty"`
	SecondPerson []string  `json:"secondPerson,omitempty"`
	Paraphrase   bool      `json:"paraphrase,omitempty"` // its sentences tell nothing that the choice does not
	Shares       []float64 `json:"shares,omitempty"`     // of a population that is drawn
}

// A Question is one item of the questionnaire.
type Question struct {
	Variable
	Kind Kind   `json:"kind"`
	Min  int    `json:"min,omitempty"`
	Max  int    `json:"max,omitempty"`
	Low  string `json:"low,omitempty"`
	High string `json:"high,omitempty"`

	Columns   []string `json:"columns,omitempty"`
	Ticked    Codes    `json:"ticked,omitempty"`
	Separator string   `json:"separator,omitempty"`
	Box       *TickBox `json:"box,omitempty"`

	AskIf Conditions `json:"askIf,omitempty"`
	Last  []string   `json:"last,omitempty"` // choices that a model always sees at the end

	By       Factors    `json:"by,omitempty"`       // the treatments by which it varies
	Versions []Variable `json:"versions,omitempty"` // for each combination of their arms, and named by those

	siblings []Variable // of a version: all its question's
}

// A Scale is all that the statistics know of a question.
type Scale struct {
	Question string
	Kind     Kind
	Size     int // answers run from 0 to Size-1

	Box, Boxes int // for a choice of a multiple question: which, from 0, and of how many
}

// CodesOf returns how a choice is stored in the data.
func (v Variable) CodesOf(choice int) Codes {
	if v.Codes == nil {
		return Codes{strconv.Itoa(choice + 1)}
	}
	return v.Codes[choice]
}

// Offers reports whether a value is the code or the label of a choice. Where codes are listed, a number
// is a code, whatever the labels look like.
func (v Variable) Offers(value string) bool {
	for i := range v.Choices {
		if v.CodesOf(i).Has(value) {
			return true
		}
	}
	return Codes(v.Choices).Has(value) && (v.Codes == nil || !isNumber(value))
}

// MissingIsAnswer is the problem of a code in the survey's missing that is one of the variable's answers.
func (v Variable) MissingIsAnswer(code string) Problem {
	return Problem{Message: code + " is an answer to " + v.Name + ", but the survey's missing lists it too; move it to the missing of the questions where it means no answer"}
}

// Codes are values as a table holds them.
type Codes []string

// UnmarshalJSON accepts a number, a text, or a list of those.
func (c *Codes) UnmarshalJSON(data []byte) error {
	items := []json.RawMessage{data}
	if data[0] == '[' {
		items = nil
		if err := json.Unmarshal(data, &items); err != nil {
			return err
		}
	}
	*c = make(Codes, len(items))
	for i, item := range items {
		if json.Unmarshal(item, &(*c)[i]) != nil {
			(*c)[i] = string(item)
		}
	}
	return nil
}

// Has reports whether value is one of the codes, however either is spelled.
func (c Codes) Has(value string) bool {
	value = Canonical(value)
	for _, code := range c {
		if Canonical(code) == value {
			return true
		}
	}
	return false
}

// Canonical returns the form in which two spellings of a value are equal: "3.0" and "3", "Male " and "male".
func Canonical(value string) string {
	value = table.Fold(value)
	if number, ok := parseNumber(value); ok {
		return strconv.FormatFloat(number+0, 'f', -1, 64)
	}
	return value
}

func isNumber(value string) bool {
	_, ok := parseNumber(table.Fold(value))
	return ok
}

// grouped matches numbers whose first mark can only separate thousands: 12,000.5, 12.000,5, 1,200,000, 12 000.
var grouped = regexp.MustCompile(`^-?\d{1,3}((,\d{3})+\.\d+|(\.\d{3})+,\d+|(,\d{3}){2,}|(\.\d{3}){2,}|([ ']\d{3})+([.,]\d+)?)$`)

// parseNumber reads a folded value. A comma is a decimal mark unless it could separate thousands.
func parseNumber(value string) (float64, bool) {
	if len(value) > 4 && grouped.MatchString(value) {
		separator := value[strings.IndexAny(value, ",. '"):][:1]
		value = strings.Replace(strings.ReplaceAll(value, separator, ""), ",", ".", 1)
	}
	if whole, fraction, found := strings.Cut(value, ","); found && (len(fraction) != 3 || whole == "0") {
		value = whole + "." + fraction
	}
	number, err := strconv.ParseFloat(value, 64)
	return number, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0) && !strings.ContainsAny(value, "x_")
}

// LastChoices returns the positions of the choices that Last names.
func (q Question) LastChoices() (choices []int, err error) {
	for _, label := range q.Last {
		choice := slices.IndexFunc(q.Choices, Codes{label}.Has)
		if choice < 0 {
			return nil, fmt.Errorf("last names %q, but the choices of %s are %s", label, q.Name, mistake.List(q.Choices, 12))
		}
		choices = append(choices, choice)
	}
	return choices, nil
}
