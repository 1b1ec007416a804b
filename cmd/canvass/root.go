package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/runner"
)

// The exit statuses.
const (
	exitComplete = 0
	exitFailed   = 1
	exitMistake  = 2
	exitStopped  = 3
)

// An app is one invocation.
type app struct {
	events  *progress
	json    bool
	printed bool // the JSON object is out
	started bool // the command line was accepted
}

func execute(args []string) int {
	paceCollections(0)
	if serveBundled(args) {
		return exitComplete
	}
	cobra.EnableCommandSorting = false
	a := &app{events: newProgress(os.Stderr)}
	root := a.rootCommand()
	root.SetArgs(args)

	command, err := root.ExecuteContextC(a.interruptible())
	if err == nil {
		return exitComplete
	}
	if !a.started {
		err = mistake.New("%w\nSee `%s --help`.", err, command.CommandPath())
	}
	if errors.Is(err, context.Canceled) {
		err = runner.ErrInterrupted
	}
	a.events.End()
	fmt.Fprintln(os.Stderr, printable(err.Error()))
	if a.json && !a.printed {
		_ = a.printJSON(map[string]string{"error": err.Error()})
	}
	return exitStatus(err)
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "canvass",
		Short: "Measure whether generated survey respondents cover the real ones",
		Long: `canvass has language models answer a survey as people with given demographics, and measures
whether the generated respondents cover the real ones.

Exit status: 0 complete; 1 failed; 2 a mistake in the command, study or data; 3 stopped with work left.`,
		Example:          "  canvass run experiments/quickstart",
		Version:          currentVersion(),
		SilenceUsage:     true,
		SilenceErrors:    true,
		PersistentPreRun: func(*cobra.Command, []string) { a.started = true },
	}
	root.AddCommand(a.initCommand(), a.planCommand(), a.runCommand(), a.promptsCommand(), a.exportCommand(),
		a.repliesCommand(), a.pluginCommand(), a.versionCommand())
	return root
}

func exitStatus(err error) int {
	_, stopped := errors.AsType[runner.Stopped](err)
	switch {
	case mistake.Is(err):
		return exitMistake
	case stopped || err == runner.ErrInterrupted: //nolint:errorlint // joined to a failure, it is a failure
		return exitStopped
	}
	return exitFailed
}

// interruptible returns a context that ends at the first signal. Ctrl-C after that ends the process.
func (a *app) interruptible() context.Context {
	ctx, interrupt := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		a.events.Note("Stopping once the calls in flight are stored. Interrupt again to abandon them.")
		interrupt(runner.ErrInterrupted)
		// A scheduler and its script may each send SIGTERM. Only a person insists.
		for next := range signals {
			if next == os.Interrupt {
				os.Exit(exitStopped)
			}
		}
	}()
	return ctx
}

// print shows an outcome as JSON or as text, which are two views of the same thing.
func (a *app) print(outcome any, asText func(io.Writer)) error {
	if a.json {
		return a.printJSON(outcome)
	}
	show(os.Stdout, asText)
	return nil
}

func (a *app) printJSON(value any) error {
	a.printed = true
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// group returns a command that only holds others.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	command := &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: func(c *cobra.Command, _ []string) error { return c.Help() }}
	command.AddCommand(commands...)
	for _, c := range commands {
		command.Example += strings.Split(c.Example, "\n")[0] + "\n"
	}
	command.Example = strings.TrimSuffix(command.Example, "\n")
	return command
}

// onePath accepts the study as a command's only argument.
func onePath(_ *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("give one PATH, which is a study's folder or a .cue file in it; there are %d", len(args))
	}
	return nil
}

// studyFlags adds the flags of every command that opens a study, and returns a function to complete the options.
func (a *app) studyFlags(command *cobra.Command, options *runner.Options) func(args []string) error {
	flags := command.Flags()
	flags.StringVar(&options.Replies, "replies", "", "keep replies in `DIR` (default: replies in the study)")
	flags.StringVar(&options.Cache, "cache", "", "keep the cache in `DIR` (default: .cache in the study)")
	flags.IntVar(&options.Pilot, "cells", 0, "a pilot on `N` cells of each survey, spread over the depths")
	flags.BoolVar(&a.json, "json", false, "print one JSON object")
	return func(args []string) error {
		if flags.Changed("cells") && options.Pilot < 1 {
			return mistake.New("--cells must be 1 or more, not %d", options.Pilot)
		}
		for _, dir := range []string{options.Replies, options.Cache, options.Out} {
			if found, err := os.Stat(dir); err == nil && !found.IsDir() {
				return mistake.New("%s is a file; name a folder, which is made if it is not there", dir)
			}
		}
		if _, err := os.Stat(options.Replies); options.Replies != "" && errors.Is(err, os.ErrNotExist) {
			a.events.Note("There is no folder " + options.Replies + " yet, so no reply counts as stored.")
		}
		options.Path, options.Version, options.Bundled, options.Events = args[0], currentVersion(), bundled, a.events
		options.Cautions = cautions
		return nil
	}
}
