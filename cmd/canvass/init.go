package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/spec/draft"
	"example.com/canvass/spec/survey"
)

func (a *app) initCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "init DIR [--data FILE] [--questionnaire FILE]",
		Short: "Draft a study from a data file, a questionnaire or both",
		Long: `Draft a study from a CSV, Excel, Parquet, SPSS or Stata file, which stays where it is. Doubts are marked
CHECK. COLUMNS are names, patterns such as 'Q2_*', or ranges such as Q1..Q9, separated by commas.
A Qualtrics questionnaire with no data gives a survey that models answer as a placeholder population.`,
		Example: `  canvass init my-study --data survey.sav
  canvass init my-study --data wvs.zip --where B_COUNTRY=840 --attributes Q260,Q262 --questions Q1..Q199
  canvass init my-study --data export.csv --questionnaire survey.qsf
  canvass init my-study --questionnaire survey.qsf
  canvass init my-study --data humans.csv --panel generated.csv`,
		Args: cobra.ExactArgs(1),
	}
	options, flags := draft.Options{Where: map[string]survey.Codes{}}, command.Flags()
	flags.StringVar(&options.Data, "data", "", "the `FILE` of human answers")
	flags.StringVar(&options.Questionnaire, "questionnaire", "", "the Qualtrics .qsf `FILE` of the survey, for its wording, order, logic and treatments")
	flags.StringArrayVar(&options.Panels, "panel", nil, "a `FILE` of respondents generated elsewhere, to be scored; may be repeated")
	flags.StringSliceVar(&options.Attributes, "attributes", nil, "the `COLUMNS` that describe people (default: those that look like it)")
	flags.StringSliceVar(&options.Questions, "questions", nil, "the `COLUMNS` to ask (default: those that look like questions)")
	where := flags.StringArray("where", nil, "keep the rows with `COLUMN=VALUE`; repeat it for more values or columns")
	flags.BoolVar(&a.json, "json", false, "print one JSON object")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if options.Dir = args[0]; options.Data == "" && options.Questionnaire == "" {
			return mistake.New("name the file of human answers, with --data FILE, or a Qualtrics questionnaire, with --questionnaire FILE")
		} else if options.Data == "" && len(options.Panels)+len(*where) > 0 {
			return mistake.New("--panel and --where need the file of human answers; name it with --data FILE")
		}
		for _, condition := range *where {
			column, value, ok := strings.Cut(condition, "=")
			if !ok {
				return mistake.New("--where takes COLUMN=VALUE, not %q", condition)
			}
			options.Where[column] = append(options.Where[column], value)
		}
		d, err := draft.Write(options)
		if err != nil {
			return err
		}
		return a.print(d, func(w io.Writer) {
			source, next := counted(d.People, "row"), "canvass run "+options.Dir
			if d.Population > 0 {
				source, next = "the questionnaire alone", "add a model in "+filepath.Join(options.Dir, "models.cue")+", then canvass plan "+options.Dir
			}
			fmt.Fprintf(w, "Drafted %s from %s: %s, %s.\n", options.Dir, source, counted(len(d.Questions), "question"), counted(len(d.Attributes), "attribute"))
			if d.Attributes != nil {
				fmt.Fprintf(w, "  attributes: %s\n", strings.Join(d.Attributes, ", "))
			}
			if d.Population > 0 {
				fmt.Fprintf(w, "  population: %d, made up. CHECK: it is a placeholder, and not any real population\n", d.Population)
			}
			for _, t := range d.Treatments {
				fmt.Fprintf(w, "  treatment %s: %s\n", t.Name, mistake.List(t.Arms, 6))
			}
			if d.ID != "" {
				fmt.Fprintf(w, "  id: %s\n", d.ID)
			}
			if d.Weight != "" {
				fmt.Fprintf(w, "  weight: %s\n", d.Weight)
			}
			for _, note := range d.Notes {
				fmt.Fprintf(w, "  %s\n", note)
			}
			for _, out := range d.LeftOut {
				fmt.Fprintf(w, "  left out, as %s: %s\n", out.Reason, mistake.List(out.Columns, 6))
			}
			if d.Doubts != nil {
				fmt.Fprintln(w, "Doubts are marked CHECK in the files. The worst stand first:")
			}
			for _, doubt := range d.Doubts {
				fmt.Fprintf(w, "  %s: %s\n", doubt.About, mistake.List(doubt.Columns, 6))
			}
			fmt.Fprintln(w, "Entries without a mark can be wrong too, so read the draft before you use or share it.")
			fmt.Fprintf(w, "Next: %s\n", next)
		})
	}
	return command
}
