package ledger

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

var blockFolder = regexp.MustCompile(`^[0-9a-f]{2}$`)

// folders returns the folder of every block, sorted.
func (l *Ledger) folders() (dirs []string, err error) {
	outer, err := os.ReadDir(l.Dir)
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	for _, first := range outer {
		if !blockFolder.MatchString(first.Name()) {
			continue
		}
		inner, err := os.ReadDir(filepath.Join(l.Dir, first.Name()))
		if err != nil {
			return nil, err
		}
		for _, rest := range inner {
			if !rest.Type().IsRegular() {
				dirs = append(dirs, filepath.Join(l.Dir, first.Name(), rest.Name()))
			}
		}
	}
	return dirs, err
}

// eachFolder hands work the sealed files and journals of each block, on all cores, and returns its faults in order.
func (l *Ledger) eachFolder(ctx context.Context, work func(paths []string) []error) ([]error, error) {
	dirs, err := l.folders()
	if err != nil {
		return nil, err
	}
	faults := make([][]error, len(dirs))
	var working errgroup.Group
	working.SetLimit(runtime.GOMAXPROCS(0))
	for i, dir := range dirs {
		working.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			listing, err := List(dir)
			var paths []string
			for _, name := range listing.Files() {
				paths = append(paths, filepath.Join(dir, name))
			}
			faults[i] = work(paths)
			return err
		})
	}
	err = working.Wait()
	return slices.Concat(faults...), err
}
