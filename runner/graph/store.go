package graph

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/klauspost/compress/s2"
)

// A key hashes what a job is given, and a digest what it yields.
type (
	key    [sha256.Size]byte
	digest [sha256.Size]byte
)

// A store keeps jobs' results and the text of their keys. Each process appends to a pack and an index
// of its own, so runs need no lock, and a study of 100,000 jobs is found in one read. Whatever fails
// its checksum is absent.
type store struct {
	root, dir string
	rebuilt   bool // another executable has used root

	mu      sync.Mutex
	entries map[key]*entry
	named   map[uint64]*entry // from earlier runs: the latest entry of each name
	pack    *pack             // this process's
	index   *os.File
	size    int64
	packs   []*pack
}

type pack struct {
	open func() (*os.File, error)
}

type entry struct {
	pack                 *pack
	key                  key
	content              digest
	offset               int64
	textSize, resultSize uint32
	fresh                bool // written by this process
}

const entrySize = 2*sha256.Size + 8 + 8 + 4 + 4 + 4

var buildFolder = regexp.MustCompile(`^build-[0-9a-f]{32}$`)

// openStore reads the part of root that belongs to one executable.
func openStore(root string, executable []byte) *store {
	s := &store{root: root, dir: filepath.Join(root, "build-"+hex.EncodeToString(executable))}
	s.entries, s.named, s.rebuilt = map[key]*entry{}, map[uint64]*entry{}, len(s.otherBuilds()) > 0
	files, _ := os.ReadDir(s.dir)
	for _, file := range files {
		if stem, ok := strings.CutSuffix(filepath.Join(s.dir, file.Name()), ".index"); ok {
			index, _ := os.ReadFile(stem + ".index")
			s.load(index, &pack{sync.OnceValues(func() (*os.File, error) { return os.Open(stem + ".pack") })})
		}
	}
	return s
}

func (s *store) load(index []byte, from *pack) {
	s.packs = append(s.packs, from)
	order := binary.LittleEndian
	for record := range slices.Chunk(index, entrySize) {
		if len(record) < entrySize || crc32.ChecksumIEEE(record[:entrySize-4]) != order.Uint32(record[entrySize-4:]) {
			continue
		}
		e := &entry{from, key(record), digest(record[32:]), int64(order.Uint64(record[72:])), order.Uint32(record[80:]), order.Uint32(record[84:]), false}
		if e.textSize > 0 {
			s.entries[e.key] = e
		}
		s.named[order.Uint64(record[64:])] = s.entries[e.key]
	}
}

func (s *store) otherBuilds() []string {
	var others []string
	folders, _ := os.ReadDir(s.root)
	for _, folder := range folders {
		if path := filepath.Join(s.root, folder.Name()); buildFolder.MatchString(folder.Name()) && path != s.dir {
			others = append(others, path)
		}
	}
	return others
}

func nameHash(name string) uint64 {
	sum := sha256.Sum256([]byte(name))
	return binary.LittleEndian.Uint64(sum[:])
}

func (s *store) find(k key) *entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.entries[k]
}

func (e *entry) read(offset, size uint32) []byte {
	file, err := e.pack.open()
	if err != nil {
		return nil
	}
	packed := make([]byte, size)
	if _, err := file.ReadAt(packed, e.offset+int64(offset)); err != nil {
		return nil
	}
	// Checked before unpacking, because a damaged length could ask for gigabytes.
	if size < 4 || crc32.ChecksumIEEE(packed[4:]) != binary.LittleEndian.Uint32(packed) {
		return nil
	}
	data, _ := s2.Decode(nil, packed[4:])
	return data
}

func compress(data []byte) []byte {
	stored := make([]byte, 4+s2.MaxEncodedLen(len(data)))
	packed := s2.Encode(stored[4:], data)
	binary.LittleEndian.PutUint32(stored, crc32.ChecksumIEEE(packed))
	return stored[:4+len(packed)]
}

// text returns the text of the entry's key, or nil if it is damaged.
func (e *entry) text() []byte { return e.read(0, e.textSize) }

// result returns the job's result, or nil if it is damaged.
func (e *entry) result() []byte {
	if data := e.read(e.textSize, e.resultSize); sha256.Sum256(data) == e.content {
		return data
	}
	return nil
}

func (s *store) put(k key, name string, text, result []byte) (*entry, error) {
	if old := s.find(k); old != nil && bytes.Equal(old.result(), result) {
		return old, nil
	}
	text, packed := compress(text), compress(result)
	e := &entry{key: k, content: sha256.Sum256(result), textSize: uint32(len(text)), resultSize: uint32(len(packed)), fresh: true}

	s.mu.Lock()
	defer s.mu.Unlock()
	file, err := s.writer()
	if err == nil {
		e.pack, e.offset = s.pack, s.size
		_, err = file.WriteAt(text, e.offset)
	}
	if err == nil {
		_, err = file.WriteAt(packed, e.offset+int64(len(text)))
	}
	if err == nil {
		err = s.record(nameHash(name), e)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w; free some space, or choose another folder with --cache", ErrCannotCache, err)
	}
	s.size += int64(e.textSize + e.resultSize)
	s.entries[k] = e
	return e, nil
}

func (s *store) record(name uint64, e *entry) error {
	order := binary.LittleEndian
	record := order.AppendUint64(slices.Concat(e.key[:], e.content[:]), name)
	record = order.AppendUint32(order.AppendUint32(order.AppendUint64(record, uint64(e.offset)), e.textSize), e.resultSize)
	_, err := s.index.Write(order.AppendUint32(record, crc32.ChecksumIEEE(record)))
	return err
}

// reuse makes an older entry the latest of its name again, as after an edit is undone, by a record with no
// text. Only explanations depend on that, so a cache that cannot be written is no error.
func (s *store) reuse(e *entry, name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	hash := nameHash(name)
	if latest := s.named[hash]; latest != nil && latest.key != e.key {
		if _, err := s.writer(); err == nil && s.record(hash, &entry{key: e.key}) == nil {
			s.named[hash] = e
		}
	}
}

// writer starts this process's pack on first use, and prunes what other executables left.
func (s *store) writer() (*os.File, error) {
	if s.pack == nil {
		s.pack = &pack{sync.OnceValues(s.create)}
		s.packs = append(s.packs, s.pack)
	}
	return s.pack.open()
}

// create falls back on temporary files, so that a study can be read where it cannot be written.
func (s *store) create() (*os.File, error) {
	file, err := s.createInCache()
	if !errors.Is(err, os.ErrPermission) && !errors.Is(err, syscall.EROFS) {
		return file, err
	}
	if file, err = os.CreateTemp("", "canvass-cache-"); err == nil {
		// It holds human answers, so it has no name that could outlast the process.
		_ = os.Remove(file.Name())
		s.index, err = os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	}
	return file, err
}

func (s *store) createInCache() (*os.File, error) {
	for _, other := range s.otherBuilds() {
		_ = os.RemoveAll(other)
	}
	_, err := os.Stat(s.root)
	ignored := s.dir
	if errors.Is(err, os.ErrNotExist) {
		// A folder that was there already may hold files that its owner wants in git.
		ignored = s.root
	}
	if err := os.MkdirAll(s.dir, 0o777); err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(ignored, ".gitignore"), []byte("# Derived from human answers.\n*\n"), 0o666); err != nil {
		return nil, err
	}
	stem := filepath.Join(s.dir, fmt.Sprintf("%020d-%s", time.Now().UnixNano(), rand.Text()[:8]))
	if s.index, err = os.Create(stem + ".index"); err != nil {
		return nil, err
	}
	return os.Create(stem + ".pack")
}

func (s *store) close() {
	for _, p := range s.packs {
		if file, err := p.open(); err == nil {
			file.Close()
		}
	}
	s.index.Close()
}

// ErrCannotCache is the error of a job that did its work, and could not store the result.
var ErrCannotCache = errors.New("cannot write the cache")
