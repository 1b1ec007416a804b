package resultdir

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// CreateFile streams to a file that gets its name only when it is whole. It can be made again, so it is not synced.
func CreateFile(path string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.Create(path + ".partial")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	buffered := bufio.NewWriterSize(file, 1<<16)
	if err := errors.Join(write(buffered), buffered.Flush(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// KeepOutOfGit names a file in the .gitignore beside it. That folder, and that .gitignore, may be the user's own.
func KeepOutOfGit(path string) error {
	list, line := filepath.Join(filepath.Dir(path), ".gitignore"), "/"+filepath.Base(path)
	old, err := os.ReadFile(list)
	if err = unlessGone(err); err != nil || slices.Contains(strings.Fields(string(old)), line) {
		return err
	}
	if len(old) > 0 && !bytes.HasSuffix(old, []byte("\n")) {
		old = append(old, '\n')
	}
	return writeFile(list, append(old, line+"\n"...))
}

// writeFile leaves a file alone that is right already.
func writeFile(path string, data []byte) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, data) {
		return nil
	}
	return CreateFile(path, func(file io.Writer) error {
		_, err := file.Write(data)
		return err
	})
}

// unlessGone forgives an error that another run has caused by doing the same.
func unlessGone(err error) error {
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	return err
}
