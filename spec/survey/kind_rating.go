package survey

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/canvass/spec/table"
)

// Rating questions are answered with a whole number from Min to Max.
const Rating Kind = "rating"

type rating struct{}

func (rating) fields() (required, optional []string) {
	return []string{"min", "max"}, []string{"low", "high", "columns"}
}
func (rating) size(q Question) int { return q.Max - q.Min + 1 }
func (rating) ordered() bool       { return true }

func (r rating) check(q Question, missing Codes) (problems []Problem) {
	if q.Max <= q.Min || q.Max-q.Min >= MaxScale {
		return []Problem{{"max", fmt.Sprintf("max must be 1 to %d above min (%d), not %d", MaxScale-1, q.Min, q.Max)}}
	}
	for _, code := range missing {
		if _, isAnswer := r.decoder(q).byCode(Canonical(code)); isAnswer && !q.Missing.Has(code) {
			problems = append(problems, q.MissingIsAnswer(code))
		}
	}
	return problems
}

func (rating) label(q Question, answer int) string {
	number := strconv.Itoa(q.Min + answer)
	if words := map[int]string{0: q.Low, q.Max - q.Min: q.High}[answer]; words != "" {
		return number + " (" + words + ")"
	}
	return number
}

func (rating) labelsFrom(q Question, column table.Column, _ Codes) Labels {
	return Labels{Low: EndLabel(column, q.Min), High: EndLabel(column, q.Max)}
}

// EndLabel returns a column's words for one end of a rating, without the number that may start them.
func EndLabel(column table.Column, end int) string {
	if label := LabelOf(column, strconv.Itoa(end)); Canonical(label) != strconv.Itoa(end) {
		if words, numbered := strings.CutPrefix(label, strconv.Itoa(end)+" "); numbered {
			return strings.TrimPrefix(words, "- ")
		}
		return label
	}
	return ""
}

func (rating) wordingFrom(q Question, row map[string]string, _ Codes) (Labels, error) {
	if row["choices"] != "" {
		return Labels{}, fmt.Errorf("a rating has no choices, only the numbers %d to %d; "+
			`empty that cell and label the ends in the columns low and high, or make the question's kind "ordinal"`, q.Min, q.Max)
	}
	return Labels{Low: row["low"], High: row["high"]}, nil
}

func (rating) decoder(q Question) decoder {
	return decoder{
		offered: fmt.Sprintf("%d to %d", q.Min, q.Max), coded: true, ends: []int16{0, int16(q.Max - q.Min)},
		byLabel: lookUp(map[string]int{Canonical(q.Low): 0, Canonical(q.High): q.Max - q.Min}),
		byCode: func(value string) (int, bool) {
			number, ok := parseNumber(value)
			return int(number) - q.Min, ok && number == math.Trunc(number) && number >= float64(q.Min) && number <= float64(q.Max)
		},
	}
}

func (rating) spellings(q Question, _ bool) (numbers []string) {
	for number := q.Min; number <= q.Max; number++ {
		numbers = append(numbers, strconv.Itoa(number))
	}
	return numbers
}
