package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/runner/graph"
	"example.com/canvass/runner/jobs"
	"example.com/canvass/runner/resultdir"
	"example.com/canvass/spec"
)

var errChanged = errors.New("the study, its data or its replies changed during this run, so results that no longer match are not written; run again")

func (o Options) resultsFolder() (resultdir.Dir, error) {
	dir, err := spec.Folder(o.Path)
	return resultdir.Dir(cmp.Or(o.Out, filepath.Join(dir, "results"))), err
}

// source is the one rule for results: they are current if the study as it stands would give them the same
// key. It returns the experiment that would, or nil.
func (r *runner) source(ctx context.Context, stamp resultdir.Stamp) (*jobs.Experiment, error) {
	i := slices.IndexFunc(r.Study.Experiments, func(e *spec.Experiment) bool { return e.Name == stamp.Experiment })
	if i < 0 {
		return nil, nil
	}
	e, err := r.Experiment(ctx, r.Study.Experiments[i], stamp.Pilot)
	current := false
	if err == nil {
		current, err = e.Has(ctx, stamp.Inputs)
	}
	switch {
	case errors.Is(err, graph.ErrCannotCache):
		// That says nothing of the results.
		return nil, err
	case err != nil || !current:
		// An experiment's own errors are reported when it is run.
		return nil, ctx.Err()
	}
	return e, nil
}

// setAsideAll is for a study that cannot be read, of whose results nothing can be known to be current.
func setAsideAll(out resultdir.Dir) error {
	_, err := out.Sort(func(resultdir.Stamp) (bool, error) { return false, nil })
	return cannotWrite(err)
}

// inResults keeps other runs out of the results folder while it changes that.
func (o Options) inResults(ctx context.Context, change func(resultdir.Dir) error) error {
	out, err := o.resultsFolder()
	// Without a study there are no results. A shard with replies of its own cannot judge those of the study's.
	if err != nil || o.Shard.Of > 0 && o.Replies != "" {
		return nil //nolint:nilerr // the caller reports that there is no study
	}
	unlock, err := out.Lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	return change(out)
}

// setAsideOutdated comes before any work, so that a run which is killed leaves no old table or page looking current.
func (r *runner) setAsideOutdated(ctx context.Context) error {
	return r.inResults(ctx, func(out resultdir.Dir) error { return r.update(ctx, out, nil, &Result{}) })
}

// publish writes the results of each chosen experiment that is complete.
func (r *runner) publish(ctx context.Context, result *Result) error {
	var finished []output
	for _, e := range r.chosen {
		if !e.Report.Done() {
			continue
		}
		key, err := e.Key(ctx)
		results, unread := e.Report.Value(ctx)
		if err != nil || unread != nil {
			return cmp.Or(err, unread)
		}
		finished = append(finished, output{resultdir.Stamp{Canvass: e.Version, Experiment: e.Name, Inputs: key, Pilot: e.Pilot}, results})
	}
	out, _ := r.resultsFolder()
	if finished != nil {
		// So that there is a folder to lock. Writing reports any error.
		_ = os.MkdirAll(string(out), 0o777)
	}
	return r.inResults(ctx, func(out resultdir.Dir) error {
		err := r.update(ctx, out, finished, result)
		result.Complete = err == nil && len(finished) == len(r.chosen)
		if result.Complete {
			r.remember(ctx, out, *result)
		}
		return err
	})
}

// An output is the results of one experiment, with the key that they had when they were computed.
type output struct {
	resultdir.Stamp
	*jobs.Reported
}

// update brings the results folder, which must be locked, in line with the study as it now stands on disk.
// That may not be the study that this run began with.
func (r *runner) update(ctx context.Context, out resultdir.Dir, outputs []output, result *Result) (err error) {
	now := r
	if r.Study.Changed() || r.Data.Changed() {
		if now, err = open(r.Options); err != nil {
			return errors.Join(errChanged, err, setAsideAll(out))
		}
		defer now.close()
	}
	now.Graph.Refresh()
	setAside, err := out.Sort(func(stamp resultdir.Stamp) (bool, error) {
		e, err := now.source(ctx, stamp)
		return e != nil, err
	})
	if err != nil {
		return cannotWrite(err)
	}
	r.noteSetAside(setAside)

	var errs []error
	for _, o := range outputs {
		errs = append(errs, now.write(ctx, out, o, result))
	}
	var names []string
	for _, e := range now.Study.Experiments {
		names = append(names, e.Name)
	}
	result.Page, err = out.WritePages(r.Options.Version, names, r.Pilot)
	return cmp.Or(append(errs, cannotWrite(err))...)
}

func (r *runner) write(ctx context.Context, out resultdir.Dir, o output, result *Result) error {
	e, err := r.source(ctx, o.Stamp)
	if e == nil {
		return cmp.Or(err, errChanged)
	}
	manifest, err := e.Manifest(ctx, o.Reported)
	if err != nil {
		return err
	}
	// The tables are printed even if they cannot be written.
	result.Experiments = append(result.Experiments, &o.Reported.Experiment)
	dir, err := out.Write(o.Stamp, manifest, o.Reported.Files)
	if err == nil {
		result.Written = append(result.Written, dir)
	}
	return cannotWrite(err)
}

// noteSetAside tells of results that this run will not make again.
func (r *runner) noteSetAside(names []string) {
	names = slices.DeleteFunc(names, func(name string) bool {
		return slices.ContainsFunc(r.Study.Experiments, func(e *spec.Experiment) bool { return e.Chosen && r.Pilot == 0 && e.Name == name })
	})
	if len(names) > 0 {
		r.Events.Note("These results no longer match the study or its replies, and are now in the folder outdated: " + mistake.List(names, 8) + ".")
	}
}

func cannotWrite(err error) error {
	if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, graph.ErrCannotCache) {
		return err
	}
	return fmt.Errorf("cannot write results: %w; nothing is lost, so run again with --out and a folder that can be written", err)
}
