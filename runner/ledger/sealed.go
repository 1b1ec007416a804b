package ledger

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"hash"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/renameio/v2/maybe"
	"github.com/klauspost/compress/zstd"
)

var (
	encoders = sync.Pool{New: func() any {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<20))
		return encoder
	}}
	decoders = sync.Pool{New: func() any {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1))
		return decoder
	}}
)

// hashName spells the hash of a file's bytes as its name does.
func hashName(content hash.Hash) string { return hex.EncodeToString(content.Sum(nil)[:16]) }

// writeSealed compresses the lines that fill writes into a file that is named by its bytes, and that appears whole or
// not at all. Without lines it writes none.
func writeSealed(dir, suffix string, fill func(write func(line []byte)) error) (name string, err error) {
	var file *os.File
	encoder, content := encoders.Get().(*zstd.Encoder), sha256.New()
	defer encoders.Put(encoder)
	unfilled := fill(func(line []byte) {
		if file == nil && err == nil {
			file, err = createHidden(dir)
			encoder.Reset(io.MultiWriter(file, content))
		}
		if err == nil {
			_, err = encoder.Write(line)
		}
	})
	if file != nil {
		defer os.Remove(file.Name())
		err = cmp.Or(err, encoder.Close(), file.Sync(), file.Close())
		if name = hashName(content) + suffix; cmp.Or(err, unfilled) == nil {
			err = os.Rename(file.Name(), filepath.Join(dir, name))
			syncFolder(dir)
		}
	}
	if err = cmp.Or(unfilled, err); err != nil {
		return "", cannotStore(err)
	}
	return name, nil
}

func createHidden(dir string) (*os.File, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	return os.OpenFile(filepath.Join(dir, "."+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// writeDurably makes a file appear whole or not at all.
func writeDurably(path string, data []byte) error {
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = maybe.WriteFile(path, data, 0o666)
	}
	if err != nil {
		return cannotStore(err)
	}
	syncFolder(filepath.Dir(path))
	return nil
}

// syncFolder makes a new name outlast a power cut, as it must before anything is deleted. Not every system can do so.
func syncFolder(path string) {
	if dir, err := os.Open(path); err == nil {
		_ = dir.Sync()
		dir.Close()
	}
}

// Records calls each for some records in turn. A record is valid during that call only.
type Records func(each func(*Record)) error

// seal writes the records that are wanted.
func (b *Block) seal(at time.Time, suffix string, records Records, wanted func(*Record) bool) (name string, err error) {
	return writeSealed(b.Dir, suffix, func(write func([]byte)) error {
		line := append(appendJSON(nil, header{b.ledger.format(), b.ID, at}), '\n')
		return records(func(record *Record) {
			if wanted(record) {
				line = append(appendJSON(line, record), '\n')
				write(line)
				line = line[:0]
			}
		})
	})
}

// Add seals replies that were bought elsewhere than in this block's journal. It needs no lock, since the
// same replies and time make the same file, whoever adds them and however often.
func (b *Block) Add(at time.Time, records []*Record) (name string, err error) {
	if err := b.ledger.create(); err != nil {
		return "", cannotStore(err)
	}
	slices.SortStableFunc(records, func(a, b *Record) int { return cmp.Compare(a.Respondent, b.Respondent) })
	all := func(each func(*Record)) error {
		for _, record := range records {
			each(record)
		}
		return nil
	}
	return b.seal(at, sealedSuffix, all, func(*Record) bool { return true })
}

// A lineReader returns the next line, or nil and no error after the last.
type lineReader func() ([]byte, error)

// readSealed checks a file against its name before any of it is believed.
func readSealed(path string, read func(lineReader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	content, buffer := sha256.New(), make([]byte, 16<<10)
	size, err := io.CopyBuffer(content, io.LimitReader(file, math.MaxInt64), buffer)
	if err != nil {
		return err
	}
	// A file manager may have added " (1)" or " copy" to the name.
	if !strings.HasPrefix(filepath.Base(path), hashName(content)) {
		return &Damaged{path, errors.New("its bytes do not match the hash in its name")}
	}
	decoder := decoders.Get().(*zstd.Decoder)
	defer decoders.Put(decoder)
	if err := decoder.Reset(io.NewSectionReader(file, 0, size)); err != nil {
		return &Damaged{path, err}
	}
	lines := bufio.NewScanner(decoder)
	lines.Buffer(buffer, math.MaxInt32)
	return read(func() ([]byte, error) {
		if lines.Scan() {
			return lines.Bytes(), nil
		}
		return nil, lines.Err()
	})
}
