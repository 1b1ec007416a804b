// Package report writes results for people and their scripts.
package report

import (
	"bytes"
	"encoding/csv"
	"strconv"
	"strings"

	"example.com/canvass/internal/sheet"
	"example.com/canvass/results/summary"
	"example.com/canvass/spec/survey"
)

// CSV returns an experiment's tables by file name.
func CSV(e *summary.Experiment) map[string][]byte {
	var rows, depths, cells [][]string
	for _, a := range e.Arms {
		line := func(fields ...string) []string {
			return append([]string{sheet.Text(a.Survey), sheet.Text(a.Generator), sheet.Text(a.Name)}, fields...)
		}
		metric := func(r summary.Row) []string {
			return []string{r.Metric, sheet.Number(r.Value), sheet.Number(r.Low), sheet.Number(r.High), strconv.Itoa(r.Cells)}
		}
		for _, r := range a.Rows {
			rows = append(rows, line(metric(r)...))
		}
		for _, d := range a.Depths {
			for _, r := range d.Rows {
				depths = append(depths, append(line(strconv.Itoa(d.Depth)), metric(r)...))
			}
		}
		for _, c := range a.Cells {
			rcg := c.RCGAlone()
			cells = append(cells, line(sheet.Text(c.Name), strconv.Itoa(c.Depth), strconv.Itoa(c.People), sheet.Number(rcg.Value),
				sheet.Number(c.OSR.Value), sheet.Number(c.JSD.Value), sheet.Number(c.Missing.Value), sheet.Number(rcg.Low), sheet.Number(rcg.High)))
		}
	}
	return map[string][]byte{
		"summary.csv": writeCSV("survey,generator,arm,metric,value,low,high,cells", rows),
		"depths.csv":  writeCSV("survey,generator,arm,depth,metric,value,low,high,cells", depths),
		"cells.csv":   writeCSV("survey,generator,arm,cell,depth,people,rcg,osr,jsd,missing,rcg_low,rcg_high", cells),
	}
}

// answersCSV gives each answer's share of those who answered the question.
func (s *section) answersCSV() []byte {
	var rows [][]string
	for _, part := range s.surveys {
		answers := each(part.Questions, survey.Question.Answers)
		for _, a := range part.arms {
			for q, shares := range a.Shares {
				for answer, share := range shares {
					texts := each([]string{a.Survey, a.Generator, a.Name, part.Questions[q].Name, answers[q][answer]}, sheet.Text)
					rows = append(rows, append(texts, sheet.Number(share)))
				}
			}
		}
	}
	return writeCSV("survey,generator,arm,question,answer,share", rows)
}

func writeCSV(header string, rows [][]string) []byte {
	var text bytes.Buffer
	w := csv.NewWriter(&text)
	// Writing to memory cannot fail.
	_ = w.Write(strings.Split(header, ","))
	_ = w.WriteAll(rows)
	return text.Bytes()
}
