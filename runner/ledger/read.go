package ledger

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A File is a sealed file or a journal.
type File struct {
	Path   string
	Block  *Block
	Time   time.Time
	header []byte

	// Set by [Block.Read].
	Replies map[Key]*Held
	counts  map[int]int
}

// Holds returns how many of a respondent's replies the file holds.
func (f *File) Holds(respondent int) int { return f.counts[respondent] }

// Read returns the replies in some of the block's files, the oldest file first, but those with failed calls
// last, so that a reply always wins. Prompts are not kept.
func (b *Block) Read(names []string) ([]*File, error) {
	var files []*File
	var holder Holder
	for _, name := range names {
		replies, counts := map[Key]*Held{}, map[int]int{}
		file, err := b.ledger.Scan(filepath.Join(b.Dir, name), func(_ *Block, r *Record) {
			// The record's strings would keep its whole line in memory.
			reply := r.Reply
			for _, text := range []*string{&reply.Text, &reply.Finish, &reply.Served, &reply.Tier} {
				*text = strings.Clone(*text)
			}
			counts[r.Respondent]++
			replies[b.Key(r.Call)] = holder.Hold(reply)
		})
		if err != nil {
			return nil, err
		}
		if file != nil {
			file.Replies, file.counts = replies, counts
			files = append(files, file)
		}
	}
	rank := func(f *File) int { return strings.Count(filepath.Base(f.Path), failedSuffix) }
	slices.SortFunc(files, func(a, b *File) int {
		return cmp.Or(rank(a)-rank(b), a.Time.Compare(b.Time), cmp.Compare(a.Path, b.Path))
	})
	return files, nil
}

// Scan checks a file and calls each for every record. The file is nil for a journal that holds
// nothing, or that has been sealed since it was listed.
func (l *Ledger) Scan(path string, each func(*Block, *Record)) (*File, error) {
	scan := l.scanSealed
	if strings.HasSuffix(path, journalSuffix) {
		scan = l.scanJournal
	}
	file, err := scan(path, each)
	if file != nil && file.Block.Dir != filepath.Dir(path) {
		return nil, fmt.Errorf("%s is in the wrong folder; move it to %s", path, file.Block.Dir)
	}
	return file, err
}

func (l *Ledger) scanSealed(path string, each func(*Block, *Record)) (file *File, err error) {
	err = readSealed(path, func(next lineReader) error {
		file, err = l.parse(path, next, each)
		return err
	})
	return file, err
}
