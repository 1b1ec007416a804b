package madeup_test

import (
	"bytes"
	"encoding/csv"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"example.com/canvass/internal/madeup"
	"example.com/canvass/spec/survey"
	"example.com/canvass/spec/table"
)

func variable(name string, choices ...string) survey.Variable {
	return survey.Variable{Name: name, Column: name, Choices: choices}
}

// codebook has each way to store a value, and refuses any value that it does not list.
func codebook() survey.Codebook {
	book := survey.Codebook{
		Where: map[string]survey.Codes{"wave": {"7", "8"}}, Missing: survey.Codes{"-1"}, Unlisted: "error",
		Attributes: []survey.Attribute{
			{Variable: variable("age", "Young", "Middle", "Old"), Bins: []float64{18, 35, 65}},
			{Variable: survey.Variable{Name: "mood", Column: "r1", Choices: []string{"Low", "High"}}, Bins: []float64{0, 5}},
		},
		Questions: []survey.Question{
			{Kind: survey.Nominal, Variable: survey.Variable{Name: "coded", Column: "coded", Codes: []survey.Codes{{"a", "b"}, {"5"}}, Missing: survey.Codes{"99"}}},
			{Kind: survey.Ordinal, Variable: variable("labelled", "No", "Maybe", "Yes")},
		},
	}
	for _, name := range []string{"r1", "r2", "r3", "r4", "r5", "r6"} {
		book.Questions = append(book.Questions, survey.Question{Kind: survey.Rating, Variable: variable(name), Max: 10})
	}
	return book
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func records(t *testing.T, p madeup.Population, book survey.Codebook) [][]string {
	var text bytes.Buffer
	must(t, p.WriteCSV(&text, book))
	rows, err := csv.NewReader(&text).ReadAll()
	must(t, err)
	return rows
}

func open(t *testing.T, columns []string, write func(io.Writer) error) table.Table {
	var text bytes.Buffer
	must(t, write(&text))
	path := filepath.Join(t.TempDir(), "made-up.csv")
	must(t, os.WriteFile(path, text.Bytes(), 0o666))
	file, err := table.Open(path, columns)
	must(t, err)
	t.Cleanup(func() { _ = file.Close() })
	return file
}

var population = madeup.Population{Seed: 1, People: 4000, Outsiders: 500, Skew: 2}

func read(t *testing.T) *survey.Data {
	book := codebook()
	data, err := survey.Read(open(t, book.Columns(), func(w io.Writer) error { return population.WriteCSV(w, book) }), "made-up.csv", book)
	must(t, err)
	return data
}

func TestPeopleAreReadBackWithoutTheOutsiders(t *testing.T) {
	rows := records(t, population, codebook())
	if people := read(t).Len(); people != 4000 || len(rows) != 1+4500 {
		t.Errorf("read %d people from %d rows", people, len(rows)-1)
	}
	var spellings []string
	for _, row := range rows[1:] {
		spellings = append(spellings, row[slices.Index(rows[0], "coded")])
	}
	slices.Sort(spellings)
	if got, want := slices.Compact(spellings), []string{"", "-1", "5", "99", "a", "b"}; !slices.Equal(got, want) {
		t.Errorf("the column holds %q, want %q", got, want)
	}
}

func TestSharesFollowTheSkew(t *testing.T) {
	data, counts := read(t), make([]float64, 3)
	for row := range data.Traits.Len() {
		if age := data.Traits.Row(row)[0]; age != survey.Missing {
			counts[age]++
		}
	}
	slices.Sort(counts)
	for i, want := range []float64{4.0 / 49, 9.0 / 49, 36.0 / 49} { // 1/9, 1/4 and 1, scaled
		if got := counts[i] / (counts[0] + counts[1] + counts[2]); math.Abs(got-want) > 0.02 {
			t.Errorf("a share is %.3f, want %.3f", got, want)
		}
	}
}

func TestAnswersCorrelateWithEachOtherAndWithAttributes(t *testing.T) {
	data := read(t)
	// Age, then the ratings, of the people with no gap.
	series := make([][]float64, 7)
	for row := range data.Len() {
		if values := slices.Concat(data.Traits.Row(row)[:1], data.Row(row)[2:]); !slices.Contains(values, survey.Missing) {
			for i, value := range values {
				series[i] = append(series[i], float64(value))
			}
		}
	}
	if complete := len(series[0]); complete < 3400 || complete > 3900 {
		t.Errorf("%d of 4000 people have no gap, want most but not all", complete)
	}
	for i, what := range []string{"age", "the first rating"} {
		strongest := 0.0
		for _, other := range series[i+1:] {
			strongest = max(strongest, math.Abs(stat.Correlation(series[i], other, nil)))
		}
		// By chance alone it would stay below 0.05. The traits explain 0.4 of the variance.
		if strongest < 0.15 || strongest > 0.45 {
			t.Errorf("the strongest correlation of %s is %.2f", what, strongest)
		}
	}
}

func TestAValueDependsOnlyOnSeedPersonAndColumn(t *testing.T) {
	lastRating := func(p madeup.Population, book survey.Codebook) (values []string) {
		rows := records(t, p, book)
		for _, row := range rows[1:51] {
			values = append(values, row[slices.Index(rows[0], "r6")])
		}
		return values
	}
	smaller := codebook()
	smaller.Questions = smaller.Questions[7:]
	whole := lastRating(population, codebook())
	if !slices.Equal(whole, lastRating(madeup.Population{Seed: 1, People: 50}, smaller)) {
		t.Error("fewer people and questions changed a column")
	}
	if slices.Equal(whole, lastRating(madeup.Population{Seed: 2, People: 50}, smaller)) {
		t.Error("another seed changed nothing")
	}
}

func TestWordingCompletesTheCodebook(t *testing.T) {
	book := codebook()
	labels, err := survey.ReadWording(open(t, survey.WordingColumns, func(w io.Writer) error { return madeup.WriteWording(w, book, 1) }), "wording.csv", book)
	must(t, err)
	for _, q := range book.With(labels).Questions {
		if !strings.HasPrefix(q.Text, q.Name+": ") || q.Scale().Size < 2 || q.Kind == survey.Rating && (q.Low == "" || q.High == "") {
			t.Errorf("question %+v is not fully worded", q)
		}
	}
}

func TestAQuestionOfUnknownSizeIsRefused(t *testing.T) {
	book := survey.Codebook{Questions: []survey.Question{{Kind: survey.Nominal, Variable: variable("bare")}}}
	for _, err := range []error{population.WriteCSV(io.Discard, book), madeup.WriteWording(io.Discard, book, 1)} {
		if err == nil || !strings.Contains(err.Error(), "bare") {
			t.Errorf("got %v, want an error that names the question", err)
		}
	}
}
