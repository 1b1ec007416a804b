package ledger

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// A journal's line starts with the CRC-32 of its JSON in hexadecimal, and a space.
const checksumWidth = 9

func checksum(text []byte) []byte {
	return append(hex.AppendEncode(nil, binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(text))), ' ')
}

func appendLine(lines []byte, value any) []byte {
	start := len(lines)
	lines = appendJSON(append(lines, make([]byte, checksumWidth)...), value)
	copy(lines[start:], checksum(lines[start+checksumWidth:]))
	return append(lines, '\n')
}

// unbroken drops a line's end, which git or an editor may have given a carriage return.
func unbroken(line []byte) []byte { return bytes.TrimRight(line, "\r\n") }

func intact(line []byte) bool {
	return len(line) > checksumWidth && string(line[:checksumWidth]) == string(checksum(line[checksumWidth:]))
}

func (l *Ledger) scanJournal(path string, each func(*Block, *Record)) (*File, error) {
	file, err := os.Open(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	lines := bufio.NewReader(file)
	return l.parse(path, func() ([]byte, error) {
		line, err := lines.ReadBytes('\n')
		text := unbroken(line)
		switch {
		case err != nil && !errors.Is(err, io.EOF):
			return nil, err
		case intact(text):
			return text[checksumWidth:], nil
		case err == nil:
			return nil, errors.New("wrong checksum")
		case len(line) > 0 && intact(line[:len(line)-1]):
			// Only the line break is wrong, and the reply is there to be kept.
			return line[checksumWidth : len(line)-1], nil
		}
		// A last line without its end was being written when the run stopped.
		return nil, nil
	}, each)
}

// sealJournal adds a journal's replies to a ledger, which may be another, and reports whether they were new
// there. Its lines are copied as they are, with any field that this version does not know.
func (l *Ledger) sealJournal(path string, into *Ledger) (added bool, err error) {
	type line struct {
		respondent int
		text       []byte
	}
	var lines []line
	file, err := l.Scan(path, func(_ *Block, r *Record) { lines = append(lines, line{r.Respondent, r.line}) })
	if len(lines) == 0 || err != nil {
		return false, err
	}
	if err := into.create(); err != nil {
		return false, cannotStore(err)
	}
	slices.SortStableFunc(lines, func(a, b line) int { return a.respondent - b.respondent })
	dir := into.Block(file.Block.ID).Dir
	before, _ := List(dir)
	name, err := writeSealed(dir, sealedSuffix, func(write func([]byte)) error {
		for _, line := range append([]line{{text: file.header}}, lines...) {
			write(append(line.text, '\n'))
		}
		return nil
	})
	return err == nil && !slices.Contains(before.Sealed, name), err
}

// Begin starts the journal. Call it before buying, so that a folder which cannot be written costs nothing.
func (w *Writer) Begin() error {
	path := filepath.Join(w.Dir, rand.Text()[:16]+journalSuffix)
	journal, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL|os.O_APPEND, 0o666)
	if err != nil {
		return cannotStore(err)
	}
	w.journal = journal
	return w.write(appendLine(nil, header{w.ledger.format(), w.ID, time.Now().UTC()}))
}

// Append hands replies to the system, which keeps them even if the process is killed.
func (w *Writer) Append(records []Record) error {
	w.buffer = w.buffer[:0]
	for i := range records {
		w.buffer = appendLine(w.buffer, &records[i])
	}
	return w.write(w.buffer)
}

func (w *Writer) write(lines []byte) error {
	// After a failure the last line may be torn, and another behind it would make that damage.
	if w.failed == nil {
		if _, err := w.journal.Write(lines); err != nil {
			w.failed = cannotStore(err)
		}
	}
	return w.failed
}

// ErrCannotStore is in the error of any write that failed. Nothing more should be bought after it.
var ErrCannotStore = errors.New("cannot store replies")

func cannotStore(err error) error { return fmt.Errorf("%w: %w", ErrCannotStore, err) }
