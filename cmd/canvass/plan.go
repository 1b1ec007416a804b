package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"example.com/canvass/runner"
	"example.com/canvass/runner/dataset"
	"example.com/canvass/runner/jobs"
)

func (a *app) planCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "plan PATH",
		Short: "Check a study, and show what a run would do and cost",
		Long: `Check a study and its data, and show what would run and why, with the calls and the dollars. No model is called.

` + pathHelp,
		Example: `  canvass plan my-study
  canvass plan my-study/temperature.cue
  canvass plan my-study --cells 5 --json`,
		Args: onePath,
	}
	var options runner.Options
	complete := a.studyFlags(command, &options)
	command.RunE = func(command *cobra.Command, args []string) error {
		if err := complete(args); err != nil {
			return err
		}
		plan, err := runner.MakePlan(command.Context(), options)
		if err != nil {
			return err
		}
		return a.print(plan, func(w io.Writer) { printPlan(w, plan) })
	}
	return command
}

const pathHelp = `PATH is a study's folder (everything), or one file in it (the ablations that it declares; the main
experiment if it declares none).`

func printPilot(w io.Writer, cells int) {
	if cells > 0 {
		fmt.Fprintf(w, "PILOT on at most %s of each survey\n\n", counted(cells, "cell"))
	}
}

func printPlan(w io.Writer, plan *runner.Plan) {
	printPilot(w, plan.Pilot)
	var all []*runner.Purchase
	for _, e := range plan.Experiments {
		fmt.Fprintf(w, "%s: %s, %s; %s%s\n", e.Name, counted(e.Models, "model"), counted(e.Cells, "cell"), counted(e.Calls.New, "call"), forDollars(e.USD, e.Purchases))
		table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
		for _, name := range []string{dataset.Load, dataset.Cells, jobs.Generate, jobs.Score} {
			printStage(table, name, e.Stages[name])
		}
		for _, p := range e.Purchases {
			fmt.Fprintf(table, "\t%s\t%s\t%-16s  %s\n", p.Model, callsToBuy(p), cost(p), strings.Join(p.Routes, "; "))
		}
		all = append(all, e.Purchases...)
		table.Flush()
		fmt.Fprintln(w)
	}
	if slices.ContainsFunc(all, func(p *runner.Purchase) bool { return p.AtMost }) {
		fmt.Fprint(w, "Up to ")
	}
	fmt.Fprintf(w, "%s to buy%s; %s already stored.\n", counted(plan.Calls.New, "call"), forDollars(plan.USD, all), counted(plan.Calls.Reused, "reply"))
	if slices.ContainsFunc(all, isLowerBound) {
		fmt.Fprintln(w, "That is a lower bound: reasoning is billed as output, and can cost many times the rest.")
	}
	if slices.ContainsFunc(all, func(p *runner.Purchase) bool { return p.Guessed && p.USD > 0 }) {
		fmt.Fprintln(w, "Token counts are guessed where no reply is stored yet. A pilot run (--cells N) measures them.")
	}
	for _, note := range plan.Notes {
		fmt.Fprintln(w, note)
	}
}

func isLowerBound(p *runner.Purchase) bool { return p.LowerBound && p.USD > 0 }

func forDollars(usd float64, purchases []*runner.Purchase) string {
	switch {
	case usd == 0:
		return ""
	case slices.ContainsFunc(purchases, isLowerBound):
		return ", for at least " + dollars(usd)
	}
	return ", for about " + dollars(usd)
}

func printStage(table io.Writer, name string, stage *runner.Stage) {
	counts := english.Sprintf("%d to run, %d cached", stage.Run, stage.Cached)
	if stage.Shared > 0 {
		counts += english.Sprintf(", %d above", stage.Shared)
	}
	if name == dataset.Load || name == dataset.Cells {
		// A plan has to do these itself.
		if counts = english.Sprintf("%d done", stage.Run); stage.Run == 0 {
			return
		}
	}
	fmt.Fprintf(table, "\t%s\t%s\t%s\n", name, counts, strings.Join(stage.Why, "; "))
}

func callsToBuy(p *runner.Purchase) string {
	if p.AtMost {
		return "up to " + counted(p.Calls, "call") + " to buy"
	}
	return counted(p.Calls, "call") + " to buy"
}

func cost(p *runner.Purchase) string {
	switch {
	case !p.Priced && p.Local:
		return "on this machine"
	case !p.Priced:
		return "no price"
	case p.USD == 0:
		return "free"
	case p.LowerBound:
		return "at least " + dollars(p.USD)
	}
	return "about " + dollars(p.USD)
}
