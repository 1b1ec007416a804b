package table

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"

	"example.com/canvass/internal/mistake"
)

// Open opens a data file, whatever its name says that it is. Wanted are the columns that the caller will
// look for: they pick the header row, the sheet of a workbook and the entry of an archive. With none, those
// are picked by their shape. Rows that are no responses are left out, as [Notes] tells. Errors do not name the file.
func Open(path string, wanted []string) (Table, error) {
	// Opening a pipe could wait for ever, so look first.
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, unopenable(err)
	case !info.Mode().IsRegular():
		return nil, mistake.New("this is a folder or a device; name a data file")
	case info.Size() > MaxBytes:
		return nil, errBytes
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, unopenable(err)
	}
	o := opener{wanted: newWish(wanted)}
	t, err := o.open(file, info.Size(), 0, func() { file.Close() })
	if err != nil {
		return nil, err
	}
	return withoutTrials(t, o.wanted), nil
}

// Notes tell the user what a table from Open left out or took in unseen, once it is scanned. They do not name the file.
func Notes(t Table) []string {
	switch t := t.(type) {
	case *screened:
		return append(t.notes(), Notes(t.Table)...)
	case *bounded:
		return Notes(t.Table)
	case workbook:
		return Notes(t.Table)
	case *undeclared:
		return t.notes()
	case *grid:
		return t.notes
	}
	return nil
}

func unopenable(err error) error {
	if named, ok := errors.AsType[*fs.PathError](err); ok {
		err = named.Err
	}
	return mistake.New("cannot be opened: %w", err)
}

// An opener serves one call of Open.
type opener struct {
	wanted   wish
	unpacked uint64 // bytes so far
}

// open calls release when the table is closed, or cannot be opened. Depth counts the archives around the file.
func (o *opener) open(file *os.File, size int64, depth int, release func()) (Table, error) {
	t, err := o.read(file, size, depth)
	if err == nil && len(t.Columns()) > MaxColumns {
		t.Close()
		err = errColumns
	}
	if err != nil {
		release()
		return nil, err
	}
	return &bounded{t, release}, nil
}

func (o *opener) read(file *os.File, size int64, depth int) (Table, error) {
	kind, err := identify(io.NewSectionReader(file, 0, size))
	switch {
	case err != nil:
		return nil, err
	case kind == kindSPSS:
		return openSPSS(file)
	case kind == kindStata:
		return openStata(file)
	case kind == kindParquet:
		return openParquet(file, size, o.wanted)
	case kind == kindZip:
		return o.openZip(file, size, depth)
	case kind == kindGzip:
		return o.openGzip(file, size, depth)
	}
	return openCSV(file, size, o.wanted)
}

// A bounded table keeps to MaxRows, whatever its format, and releases its file.
type bounded struct {
	Table
	release func()
}

func (b *bounded) Scan(columns []int, row func(int, [][]byte) error) error {
	count := 0
	return b.Table.Scan(columns, func(number int, cells [][]byte) error {
		if count++; count > MaxRows {
			return errRows
		}
		return row(number, cells)
	})
}

func (b *bounded) Close() error {
	defer b.release()
	return b.Table.Close()
}

// corrupt reports an error from the library that reads a format.
func corrupt(what string, cause any) error {
	if err, ok := cause.(error); ok && mistake.Is(err) {
		return err
	}
	return mistake.New("the %s is damaged (%v); download or save it again", what, cause)
}

// survive is deferred around libraries that trust the sizes and positions which a file gives them.
func survive(what string, err *error) {
	if cause := recover(); cause != nil {
		*err = cmp.Or(*err, corrupt(what, cause))
	}
}
