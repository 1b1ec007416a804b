// Package resultdir keeps results/: it writes an experiment's files, and moves those that are no longer
// current out of the way. It touches only the files that its manifests name.
package resultdir

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"example.com/canvass/results/report"
)

const (
	manifestName   = "manifest.json"
	outdatedFolder = "outdated"
	pilotFolder    = "_pilot" // no ablation's name starts so
)

// A Dir is a results folder, which need not exist.
type Dir string

func (d Dir) pilots() Dir { return Dir(d.path(pilotFolder)) }

func (d Dir) path(names ...string) string { return filepath.Join(string(d), filepath.Join(names...)) }

// A Stamp is the part of a manifest that says which results a folder holds.
type Stamp struct {
	Canvass    string   `json:"canvass"` // the version
	Experiment string   `json:"experiment"`
	Inputs     string   `json:"inputs"` // the key of the jobs that made them
	Files      []string `json:"files"`
	Pilot      int      `json:"pilot,omitempty"`
}

// readStamp returns no files for a folder that canvass did not write.
func readStamp(dir string) (s Stamp) {
	text, err := os.ReadFile(filepath.Join(dir, manifestName))
	if err != nil || json.Unmarshal(text, &s) != nil || s.Canvass == "" {
		return Stamp{}
	}
	s.Files = append(slices.DeleteFunc(s.Files, func(name string) bool { return name != filepath.Base(name) }), manifestName)
	return s
}

// Lock keeps other runs out of the folder, if that exists and its file system has locks. It fails only if ctx
// ends while another run is in it.
func (d Dir) Lock(ctx context.Context) (unlock func(), err error) {
	lock := flock.New(d.path(".lock"), flock.SetPermissions(0o666), flock.SetFlag(os.O_CREATE|os.O_RDWR))
	for {
		if locked, err := lock.TryLock(); locked || err != nil {
			return func() { _ = lock.Close() }, nil //nolint:nilerr // there is no folder, or it has no locks
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// Write stores an experiment's files with their manifest, which is the stamp and the fields of details, and
// returns their folder. They supersede its outdated results, and its pilot's.
func (d Dir) Write(stamp Stamp, details any, files map[string][]byte) (dir string, err error) {
	files = maps.Clone(files)
	if stamp.Pilot > 0 {
		d = d.pilots()
		files["PILOT.txt"] = fmt.Appendf(nil, "These results are from a pilot run (--cells %d). Run without --cells for the study's own.\n", stamp.Pilot)
	}
	dir, stamp.Files = d.path(stamp.Experiment), slices.Sorted(maps.Keys(files))
	head, _ := json.MarshalIndent(stamp, "", "  ")
	rest, err := json.MarshalIndent(details, "", "  ")
	if err != nil {
		return "", err
	}
	files[manifestName] = slices.Concat(bytes.TrimSuffix(head, []byte("\n}")), []byte(","), rest[1:], []byte("\n"))

	if readStamp(dir).Inputs != stamp.Inputs {
		// Until all are written, a manifest without a key tells a later run that the files are ours, and not current.
		unfinished := stamp
		unfinished.Inputs = ""
		text, _ := json.Marshal(unfinished)
		err = cmp.Or(removeFolder(dir), writeFile(filepath.Join(dir, manifestName), text))
	}
	for _, name := range append(slices.Clip(stamp.Files), manifestName) {
		if err == nil {
			err = writeFile(filepath.Join(dir, name), files[name])
		}
	}
	if err != nil {
		return "", err
	}
	name := stamp.Experiment
	return dir, errors.Join(removeFolder(d.path(outdatedFolder, name)), removeFolder(d.pilots().path(outdatedFolder, name)), removeFolder(d.pilots().path(name)))
}

func removeFolder(dir string) error {
	for _, name := range readStamp(dir).Files {
		if err := unlessGone(os.Remove(filepath.Join(dir, name))); err != nil {
			return err
		}
	}
	_ = os.Remove(dir) // unless the user has put something there
	return nil
}

// moveFolder moves our files, in place of ours that are there.
func moveFolder(from, to string) error {
	names := readStamp(from).Files
	if names == nil {
		return nil
	}
	if err := errors.Join(removeFolder(to), os.MkdirAll(to, 0o777)); err != nil {
		return err
	}
	for _, name := range names {
		if err := unlessGone(os.Rename(filepath.Join(from, name), filepath.Join(to, name))); err != nil {
			return err
		}
	}
	_ = os.Remove(from)
	return nil
}

// stamps yields the folders of results directly inside a folder. A copy that the user has made under
// another name is theirs to keep.
func stamps(parent string) iter.Seq2[string, Stamp] {
	return func(yield func(string, Stamp) bool) {
		entries, _ := os.ReadDir(parent)
		for _, entry := range entries {
			dir := filepath.Join(parent, entry.Name())
			if stamp := readStamp(dir); stamp.Experiment == entry.Name() && !yield(dir, stamp) {
				return
			}
		}
	}
}

// Sort moves results into the outdated folder unless they are current, and back out if they are again.
// It returns the experiments whose results it has moved in.
func (d Dir) Sort(current func(Stamp) (bool, error)) (setAside []string, err error) {
	if _, err := d.pilots().sort(current); err != nil {
		return nil, err
	}
	return d.sort(current)
}

func (d Dir) sort(current func(Stamp) (bool, error)) (setAside []string, err error) {
	for _, parent := range []string{d.path(), d.path(outdatedFolder)} {
		for dir, stamp := range stamps(parent) {
			isCurrent, err := current(stamp)
			switch inPlace := parent == d.path(); {
			case err != nil || isCurrent == inPlace:
			case inPlace:
				setAside, err = append(setAside, stamp.Experiment), errors.Join(d.removePage(), moveFolder(dir, d.path(outdatedFolder, stamp.Experiment)))
			default:
				err = moveFolder(dir, d.path(stamp.Experiment))
			}
			if err != nil {
				return setAside, err
			}
		}
	}
	return setAside, nil
}

// Files returns the paths of all that a run would write, move or remove.
func (d Dir) Files() (paths []string) {
	for _, own := range []Dir{d, d.pilots()} {
		paths = append(paths, own.path(report.PageName))
		for _, parent := range []string{own.path(), own.path(outdatedFolder)} {
			for dir, stamp := range stamps(parent) {
				for _, name := range stamp.Files {
					paths = append(paths, filepath.Join(dir, name))
				}
			}
		}
	}
	return paths
}
