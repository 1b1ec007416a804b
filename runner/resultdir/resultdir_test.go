package resultdir

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"
	"testing"
)

func write(t *testing.T, d Dir, key string, pilot int, names ...string) {
	files := map[string][]byte{}
	for _, name := range names {
		files[name] = []byte(key)
	}
	if _, err := d.Write(Stamp{Canvass: "v1", Experiment: "main", Inputs: key, Pilot: pilot}, map[string]int{"seed": 1}, files); err != nil {
		t.Fatal(err)
	}
}

func holds(t *testing.T, d Dir, want string) {
	t.Helper()
	var got []string
	_ = fs.WalkDir(os.DirFS(string(d)), ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() && entry.Name() != manifestName {
			got = append(got, name)
		}
		return nil
	})
	if strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestOnlyOurFilesAreMovedOrRemoved(t *testing.T) {
	d := Dir(t.TempDir())
	write(t, d, "first", 0, "a.csv", "b.csv")
	if err := errors.Join(os.CopyFS(d.path("copy"), os.DirFS(d.path("main"))), os.WriteFile(d.path("main", "mine.txt"), nil, 0o666)); err != nil {
		t.Fatal(err)
	}
	write(t, d, "second", 0, "a.csv")
	holds(t, d, "copy/a.csv copy/b.csv main/a.csv main/mine.txt")
	for _, step := range []struct{ current, want string }{
		{"third", "copy/a.csv copy/b.csv main/mine.txt outdated/main/a.csv"},
		{"second", "copy/a.csv copy/b.csv main/a.csv main/mine.txt"},
	} {
		if _, err := d.Sort(func(s Stamp) (bool, error) { return s.Inputs == step.current, nil }); err != nil {
			t.Fatal(err)
		}
		holds(t, d, step.want)
	}
}

func TestFullResultsSupersedeAPilotsButNotTheReverse(t *testing.T) {
	d := Dir(t.TempDir())
	write(t, d, "full", 0, "a.csv")
	write(t, d, "pilot", 2, "a.csv")
	holds(t, d, "_pilot/main/PILOT.txt _pilot/main/a.csv main/a.csv")
	write(t, d, "full", 0, "a.csv")
	holds(t, d, "main/a.csv")
}

func TestResultsStayWhereItIsNotKnownWhetherTheyAreCurrent(t *testing.T) {
	d := Dir(t.TempDir())
	write(t, d, "full", 0, "a.csv")
	if _, err := d.Sort(func(Stamp) (bool, error) { return false, context.Canceled }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	holds(t, d, "main/a.csv")
}
