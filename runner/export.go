package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/canvass/runner/jobs"
	"example.com/canvass/runner/resultdir"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/runner/graph"
	"example.com/canvass/spec"
	"example.com/canvass/spec/survey"
	"example.com/canvass/spec/table"
)

// Exported is one file of generated respondents.
type Exported struct {
	Path       string `json:"path"`
	Experiment string `json:"experiment"`
	Survey     string `json:"survey"`
	Generator  string `json:"generator"`
	Arm        string `json:"arm"`
	Rows       int    `json:"rows"`
	Pilot      int    `json:"pilot,omitempty"`     // cells of each survey
	Twins      bool   `json:"twins,omitempty"`     // a row for each of some people, and not for cells
	Unchecked  bool   `json:"unchecked,omitempty"` // its survey has no data
}

var exportFormats = map[string]func(io.Writer, []table.Field) table.Writer{"csv": table.NewCSVWriter, "parquet": table.NewParquetWriter}

// Export writes each model's and baseline's respondents to options.Out, or else each model's and panel's after
// calibration. It calls no model: an arm whose replies are not all stored is left out, and the error says so.
func Export(ctx context.Context, options Options, format string, calibrated bool) ([]Exported, error) {
	if exportFormats[format] == nil {
		return nil, mistake.New("--format must be csv or parquet, not %q", format)
	}
	r, err := open(options)
	if err != nil {
		return nil, err
	}
	defer r.close()
	if err := r.load(ctx); err != nil {
		return nil, err
	}
	files, taken := []Exported{}, map[string]bool{}
	var written [][]*graph.Node
	var short []string
	for _, e := range r.chosen {
		for _, arm := range e.Arms {
			exports, err := e.Exports(ctx, arm, calibrated)
			if err != nil {
				return nil, err
			}
			for _, x := range exports {
				// An arm that only scores differently has the respondents of another.
				if x.Jobs() == nil || e.Name != spec.Main && slices.ContainsFunc(written, containing(x.Jobs())) {
					continue
				}
				written = append(written, x.Jobs())
				file := Exported{"", e.Name, arm.Survey.Name, arm.Generator, arm.Name, 0, r.Pilot, x.People.Node != nil, arm.Survey.Unchecked()}
				file.Path = filepath.Join(options.Out, e.Name, file.name(x.Label, taken)+"."+format)
				switch err := r.export(ctx, arm, x, &file, format); {
				case errors.Is(err, jobs.ErrRepliesMissing):
					short = append(short, fmt.Sprintf("%s (%s, %s)", arm.Generator, e.Name, arm.Name))
				case err != nil:
					return files, err
				default:
					files = append(files, file)
				}
			}
		}
	}
	if calibrated && len(files) == 0 && short == nil {
		return nil, mistake.New("there is no model or panel to calibrate; baselines are exported without --calibrated")
	}
	if others := otherExports(files); others != nil {
		r.Events.Note("Not written by this export, so perhaps out of date: " + mistake.List(others, 5))
	}
	if short != nil {
		return files, Stopped{fmt.Errorf("not exported, since replies are missing: %s; `canvass run` buys them", mistake.List(slices.Compact(short), 5))}
	}
	return files, nil
}

// otherExports returns the tables that lie beside the files. They are not deleted: a study may use one as a panel.
func otherExports(files []Exported) (others []string) {
	seen := map[string]bool{}
	for _, file := range files {
		seen[file.Path] = true
	}
	for _, file := range files {
		entries, _ := os.ReadDir(filepath.Dir(file.Path))
		for _, entry := range entries {
			if path := filepath.Join(filepath.Dir(file.Path), entry.Name()); !seen[path] && filepath.Ext(path) == filepath.Ext(file.Path) {
				seen[path], others = true, append(others, path)
			}
		}
	}
	return others
}

func containing(wanted []*graph.Node) func([]*graph.Node) bool {
	return func(others []*graph.Node) bool {
		return !slices.ContainsFunc(wanted, func(job *graph.Node) bool { return !slices.Contains(others, job) })
	}
}

var unsafeInName = regexp.MustCompile(`[^\pL\pN_.=-]+`)

// name returns a file name that no other export has, even where letter case does not count.
func (e Exported) name(label string, taken map[string]bool) string {
	parts := []string{e.Survey, e.Generator}
	if e.Arm != spec.Main {
		parts = append(parts, e.Arm)
	}
	if label != "" {
		parts = append(parts, label)
	}
	if e.Pilot > 0 {
		parts = append(parts, "PILOT")
	}
	name := strings.TrimLeft(unsafeInName.ReplaceAllString(strings.Join(parts, "-"), "_"), ".-")
	for taken[strings.ToLower(e.Experiment+"/"+name)] {
		name += "_"
	}
	taken[strings.ToLower(e.Experiment+"/"+name)] = true
	return name
}

func (r *runner) export(ctx context.Context, arm *jobs.Arm, x jobs.Export, out *Exported, format string) error {
	nodes := x.Jobs()
	r.compute(ctx, "generating "+arm.Generator, nodes)
	for _, job := range nodes {
		if job.Err() != nil {
			return job.Err()
		}
	}
	if out.Twins {
		if err := resultdir.KeepOutOfGit(out.Path); err != nil {
			return err
		}
	}
	exporter := arm.Survey.Data.Exporter(arm.Survey.Codebook, out.Twins, map[bool]string{true: survey.Unchecked}[out.Unchecked])
	return resultdir.CreateFile(out.Path, func(file io.Writer) error {
		w := exportFormats[format](file, exporter.Columns)
		write := func(row []string) error {
			out.Rows++
			return w.Write(row)
		}
		for _, cell := range x.ByCell {
			respondents, err := cell.Job.Value(ctx)
			if err != nil {
				return err
			}
			if err := exporter.Rows(cell.Cell.Cell, respondents.Sets[0], write); err != nil {
				return err
			}
		}
		if out.Twins {
			if err := r.exportPeople(ctx, arm, x.People, exporter, write); err != nil {
				return err
			}
		}
		return w.Close()
	})
}

func (r *runner) exportPeople(ctx context.Context, arm *jobs.Arm, file graph.Job[survey.Data], exporter *survey.Exporter, write func([]string) error) error {
	twins, err := file.Value(ctx)
	if err != nil {
		return err
	}
	ids, err := r.Data.IDs(arm.Survey.Survey, twins, arm.Survey.Panels[arm.Generator])
	if err != nil {
		return err
	}
	return exporter.Twins(twins, ids, write)
}
