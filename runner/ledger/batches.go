package ledger

import (
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/segmentio/encoding/json"

	"example.com/canvass/spec"
)

const batchesFolder = "batches"

// Batches is the folder of those that are out for one model.
type Batches struct {
	Dir    string
	ledger *Ledger
	lock   *flock.Flock
}

// Batches returns a model's folder, which all its sampling settings share.
func (l *Ledger) Batches(source spec.Source) *Batches {
	source.Sampling = spec.Sampling{}
	hash := ID{Source: source}.hash()
	return &Batches{Dir: filepath.Join(l.Dir, batchesFolder, hex.EncodeToString(hash[:16])), ledger: l}
}

// TryLock keeps any other run from submitting, collecting or calling the model.
func (b *Batches) TryLock() (locked bool, err error) {
	b.lock, err = b.ledger.tryLock(b.Dir)
	return b.lock != nil, err
}

// Unlock lets other runs in.
func (b *Batches) Unlock() { unlock(b.lock) }

// TryShare keeps any run from submitting for the model, while this one and others call it directly.
func (b *Batches) TryShare() (locked bool, err error) {
	b.lock, err = b.ledger.acquire(b.Dir, (*flock.Flock).TryRLock)
	return b.lock != nil, err
}

// Unshare undoes TryShare. The last to leave deletes the lock's file.
func (b *Batches) Unshare() {
	_ = b.lock.Unlock()
	if last, _ := b.TryLock(); last {
		b.Unlock()
	}
}

// An Intent is a batch that is about to be submitted, or has been. It holds the prompts, so the replies
// can be stored even if the study has changed by the time they come.
type Intent struct {
	Format int       `json:"format"`
	Time   time.Time `json:"time"`
	Groups []Group   `json:"blocks"`
}

// A Group is the requests of one block in a batch. Its records have no replies.
type Group struct {
	ID      ID       `json:"id"`
	Records []Record `json:"requests"`
}

func (b *Batches) path(tag string) string   { return filepath.Join(b.Dir, tag+sealedSuffix) }
func (b *Batches) idPath(tag string) string { return filepath.Join(b.Dir, tag+".id") }

// Tags names the batches that are out.
func (b *Batches) Tags() ([]string, error) {
	listing, err := List(b.Dir)
	for i, name := range listing.Sealed {
		listing.Sealed[i] = strings.TrimSuffix(name, sealedSuffix)
	}
	return listing.Sealed, err
}

// Record puts an intent on disk, and returns its tag.
func (b *Batches) Record(groups []Group) (tag string, err error) {
	line := append(appendJSON(nil, Intent{b.ledger.format(), time.Now().UTC(), groups}), '\n')
	name, err := writeSealed(b.Dir, sealedSuffix, func(write func([]byte)) error {
		write(line)
		return nil
	})
	return strings.TrimSuffix(name, sealedSuffix), err
}

// Intent reads what Record wrote.
func (b *Batches) Intent(tag string) (*Intent, error) { return b.ledger.readIntent(b.path(tag)) }

func (l *Ledger) readIntent(path string) (*Intent, error) {
	var intent Intent
	err := readSealed(path, func(next lineReader) error {
		line, err := next()
		if err == nil {
			err = json.Unmarshal(line, &intent)
		}
		if intent.Format > l.format() {
			return l.newerFormat(path, intent.Format)
		} else if err != nil {
			return &Damaged{path, err}
		}
		return nil
	})
	return &intent, err
}

// Attempted records the latest time at which a submission can have been sent, as the time of the intent's
// file. Copying the file makes that later, which only makes a run wait longer for the batch.
func (b *Batches) Attempted(tag string, until time.Time) error {
	if err := os.Chtimes(b.path(tag), until, until); err != nil {
		return cannotStore(err)
	}
	return nil
}

// LastAttempt returns what Attempted recorded, or the zero time if the intent has been deleted.
func (b *Batches) LastAttempt(tag string) (time.Time, error) {
	info, err := os.Stat(b.path(tag))
	if errors.Is(err, os.ErrNotExist) {
		return time.Time{}, nil
	} else if err != nil {
		return time.Time{}, err
	}
	return info.ModTime(), nil
}

// Submitted records the provider's name for a batch.
func (b *Batches) Submitted(tag, id string) error {
	return writeDurably(b.idPath(tag), []byte(id+"\n"))
}

// ID returns the provider's name for a batch, if that was recorded.
func (b *Batches) ID(tag string) string {
	id, _ := os.ReadFile(b.idPath(tag))
	// If it is lost or damaged, the tag still finds the batch.
	return strings.ToValidUTF8(strings.TrimSpace(string(id)), "?")
}

// Answered says which of a group's requests have a reply already.
func (l *Ledger) Answered(group Group) []bool {
	block, answered := l.Block(group.ID), make([]bool, len(group.Records))
	// What cannot be read does not count, and is reported by whoever replays it.
	listing, _ := List(block.Dir)
	files, _ := block.Read(listing.Sealed)
	for i, r := range group.Records {
		key := block.Key(r.Call)
		answered[i] = slices.ContainsFunc(files, func(f *File) bool { return f.Replies[key] != nil && f.Replies[key].Finish != Failed })
	}
	return answered
}

// Awaits reports whether an intent has a request without a reply. One has none if a run was killed
// between storing a batch and forgetting it.
func (l *Ledger) Awaits(intent *Intent) bool {
	return slices.ContainsFunc(intent.Groups, func(group Group) bool { return slices.Contains(l.Answered(group), false) })
}

// Forget deletes the intent of a batch that is collected, or was never submitted.
func (b *Batches) Forget(tag string) error {
	if err := os.Remove(b.path(tag)); err != nil && !errors.Is(err, os.ErrNotExist) {
		return cannotStore(err)
	}
	_ = os.Remove(b.idPath(tag))
	return nil
}

// BatchesOut returns the intents of all models, except those that await nothing.
func (l *Ledger) BatchesOut() (paths []string) {
	models, _ := os.ReadDir(filepath.Join(l.Dir, batchesFolder))
	for _, model := range models {
		dir := filepath.Join(l.Dir, batchesFolder, model.Name())
		listing, _ := List(dir)
		for _, name := range listing.Sealed {
			path := filepath.Join(dir, name)
			if intent, err := l.readIntent(path); err != nil || l.Awaits(intent) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// AllBatchesOut counts those of this ledger and of its personal one.
func (l *Ledger) AllBatchesOut() int { return len(l.BatchesOut()) + len(l.Personal.BatchesOut()) }
