package ledger

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// A Writer holds a block's lock.
type Writer struct {
	*Block
	lock    *flock.Flock
	journal *os.File
	buffer  []byte
	failed  error
}

// TryLock returns nil if the block is held. Otherwise it first seals any journal that a stopped run left.
func (b *Block) TryLock() (*Writer, error) {
	if _, held := b.ledger.held.LoadOrStore(b.Dir, true); held {
		return nil, nil
	}
	lock, err := b.ledger.tryLock(b.Dir)
	if lock == nil {
		b.ledger.held.Delete(b.Dir)
		if err == nil && b.ledger.Contended != nil {
			b.ledger.Contended()
		}
		return nil, err
	}
	w := &Writer{Block: b, lock: lock}
	if err := w.adopt(); err != nil {
		w.Unlock()
		return nil, err
	}
	return w, nil
}

func (l *Ledger) tryLock(dir string) (*flock.Flock, error) {
	return l.acquire(dir, (*flock.Flock).TryLock)
}

func (l *Ledger) acquire(dir string, try func(*flock.Flock) (bool, error)) (*flock.Flock, error) {
	if err := errors.Join(l.create(), os.MkdirAll(dir, 0o777)); err != nil {
		return nil, cannotStore(err)
	}
	lock := flock.New(filepath.Join(dir, lockName), flock.SetPermissions(0o666), flock.SetFlag(os.O_CREATE|os.O_RDWR))
	if locked, err := try(lock); err != nil {
		return nil, cannotStore(err)
	} else if !locked {
		return nil, nil
	}
	// A holder deletes the file as it leaves, so this one may have locked a file that is gone.
	locked, _ := lock.Stat()
	if named, _ := os.Stat(lock.Path()); !os.SameFile(locked, named) {
		return nil, lock.Unlock()
	}
	return lock, nil
}

func unlock(lock *flock.Flock) {
	_ = os.Remove(lock.Path())
	_ = lock.Unlock()
}

// Unlock gives the block up. A journal that is not sealed stays, for the next holder to adopt.
func (w *Writer) Unlock() {
	w.journal.Close()
	unlock(w.lock)
	w.ledger.held.Delete(w.Dir)
}

func (w *Writer) adopt() error {
	listing, err := List(w.Dir)
	if err != nil {
		return err
	}
	for _, name := range listing.Journals {
		path := filepath.Join(w.Dir, name)
		if _, err := w.ledger.sealJournal(path, w.ledger); err != nil {
			return err
		}
		if err := os.Remove(path); err != nil {
			return cannotStore(err)
		}
	}
	return nil
}

// Seal writes records, which must include all that were appended, as an immutable file. Only when that
// is on disk does it delete the journal.
//
// A failed call is no reply, and is kept out of that file. Its respondent's records are copied to a second one,
// which earlier releases pass over, and which can be deleted to have the call made again.
func (w *Writer) Seal(records Records) error {
	now, failed := time.Now().UTC(), map[int]bool{}
	_, err := w.seal(now, sealedSuffix, records, func(r *Record) bool {
		if r.Finish == Failed {
			failed[r.Respondent] = true
		}
		return r.Finish != Failed
	})
	if err == nil && len(failed) > 0 {
		_, err = w.seal(now, failedSuffix, records, func(r *Record) bool { return failed[r.Respondent] })
	}
	if err != nil || w.journal == nil {
		return err
	}
	w.journal.Close()
	if err := os.Remove(w.journal.Name()); err != nil {
		return cannotStore(err)
	}
	return nil
}
