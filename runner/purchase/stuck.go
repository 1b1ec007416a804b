package purchase

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"example.com/canvass/runner/dispatch"
	"example.com/canvass/runner/ledger"
)

// stuck is the calls that keep failing while others are answered.
type stuck struct {
	names       map[ledger.Key]string
	lastFailure string
}

// setAside names a call that is sent no more. If the user has chosen so, its interview goes on without a reply.
func (p *purchase) setAside(s *session, c call, failure string) error {
	if p.stuck.names == nil {
		p.stuck.names = map[ledger.Key]string{}
	}
	p.stuck.names[c.key] = fmt.Sprintf("question %s of respondent %d %s", c.Question, c.Respondent, s.where())
	p.stuck.lastFailure = failure
	if !p.SkipFailing {
		return nil
	}
	// It is not journaled: nothing was paid, and a run that is killed only has to try it again.
	settled, err := s.hearNew(c, &ledger.Reply{Finish: ledger.Failed, Time: time.Now().Unix()})
	p.Progress(settled)
	return err
}

// withStuck adds the stuck calls to why a model has stopped, or tells of them if they were skipped.
func (p *purchase) withStuck(err error) error {
	if p.stuck.names == nil {
		return err
	}
	const most = 20
	names := slices.Sorted(maps.Values(p.stuck.names))
	if len(names) > most {
		names = append(names[:most], fmt.Sprintf("and %d more", len(names)-most))
	}
	list := fmt.Sprintf("these calls keep failing (%d):\n      %s\n    The last failure: %s\n    ", len(p.stuck.names), strings.Join(names, "\n      "), p.stuck.lastFailure)
	if p.SkipFailing {
		p.note("%sTheir answers are missing, and count as unusable. To ask again, delete the files *.failed.zst among the replies.", list)
		return err
	}
	return errors.Join(err, errors.New(list+"Run again to try them once more, or with --skip-failing to finish with their answers missing and counted"))
}

// A failing call is one that has come back from batches without a reply.
type failing struct {
	rounds  int
	failure string
	stuck   bool
}

// markStuck is for when rounds bring nothing any more. It reports whether that is down to a few calls.
func (r *rounds) markStuck() (found bool) {
	if !dispatch.Few(len(r.failing), r.config.Stored+r.replies) {
		return false
	}
	for key, f := range r.failing {
		if !f.stuck && f.rounds >= maxEmptyRounds {
			f.stuck, found = true, true
			r.failing[key] = f
		}
	}
	return found
}

// setAsideStuck takes the stuck calls from a session.
func (r *rounds) setAsideStuck(s *session) (err error) {
	missing := s.missing
	s.missing = nil
	for _, c := range missing {
		if f := r.failing[c.key]; f.stuck {
			err = cmp.Or(err, r.setAside(s, c, f.failure))
		} else {
			s.missing = append(s.missing, c)
		}
	}
	return err
}
