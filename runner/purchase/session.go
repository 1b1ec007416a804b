package purchase

import (
	"slices"

	"example.com/canvass/runner/dispatch"
	"example.com/canvass/runner/interview"
	"example.com/canvass/runner/ledger"
	"example.com/canvass/runner/reading"
)

// A session is the interviews of one part, as far as the replies at hand take them.
type session struct {
	Part
	files       []*ledger.File
	respondents []*respondent
	missing     []call // can be made now, and are not stored
	texts       texts
	holder      ledger.Holder // of the replies that are bought
}

type respondent struct {
	*interview.Interview
	replies []reply  // by call
	answers []answer // by question
	whole   bool     // one file holds the whole interview

	// In this session: a call of its has been sent; they share a long start; the server has seen that.
	started, shares, cached bool
	home                    dispatch.Home
}

// An answer is what scoring takes a question to have got, from the last try that gave it a usable one.
type answer struct {
	value        int16
	outcome      reading.Outcome
	asked, again bool
}

// A reply is a stored one, with how it is scored.
type reply struct {
	*ledger.Held
	file        *ledger.File // nil: it was bought in this session
	promptBytes int32
	outcome     reading.Outcome // of most of its questions
}

// A call is one of a respondent's.
type call struct {
	interview.Call
	of     *respondent
	number int
	key    ledger.Key
}

// openSession replays each respondent from the oldest file that holds their whole interview. Only if
// none does will it go reply by reply, for two copies of a study hold different replies to the same
// prompts, and mixing those would splice histories into prompts that nobody bought.
func openSession(part Part) (*session, error) {
	files, err := part.Block.Read(part.Files())
	if err != nil {
		return nil, err
	}
	s, cohort := &session{Part: part, files: files}, part.cohort()
	start := func(number int) *respondent {
		return &respondent{Interview: cohort.Start(number), replies: make([]reply, cohort.MostCalls()), answers: make([]answer, len(cohort.Questions))}
	}
	for number := part.First; number <= part.Last; number++ {
		r := &respondent{}
		for i := 0; i < len(files) && !r.whole; i++ {
			if files[i].Holds(cohort.Number(number)) >= cohort.FewestCalls() {
				r = start(number)
				missing, err := s.advance(r, files[i:i+1], nil)
				if r.whole = missing == nil; err != nil {
					return nil, err
				}
			}
		}
		if !r.whole {
			r = start(number)
			if s.missing, err = s.advance(r, files, s.missing); err != nil {
				return nil, err
			}
		}
		s.respondents = append(s.respondents, r)
	}
	return s, nil
}

// advance takes an interview as far as the files allow, and appends the calls at which it stops.
func (s *session) advance(r *respondent, files []*ledger.File, missing []call) ([]call, error) {
	for number, ok := r.Next(); ok; number, ok = r.Next() {
		c := call{Call: r.Call(number), of: r, number: number}
		c.key = s.Block.Key(c.Call)
		i := slices.IndexFunc(files, func(f *ledger.File) bool { return f.Replies[c.key] != nil })
		if i < 0 {
			missing = append(missing, c)
			continue
		}
		held := files[i].Replies[c.key]
		stored, err := held.Whole()
		if err != nil {
			return missing, err
		}
		c.hear(stored, reply{Held: held, file: files[i]})
	}
	return missing, nil
}

// hearNew takes a reply that no file holds yet, and returns how many calls that has settled.
func (s *session) hearNew(c call, fresh *ledger.Reply) (settled int, err error) {
	before := c.of.Unanswered()
	c.hear(fresh, reply{Held: s.holder.Hold(*fresh)})
	s.missing, err = s.advance(c.of, s.files, s.missing)
	return before - c.of.Unanswered(), err
}

// hear gives a reply to the interview, which decides the later calls, and apart from that reads it for scoring.
func (c call) hear(stored *ledger.Reply, own reply) {
	r := c.of
	own.promptBytes = int32(c.Bytes())
	keep := func(question, value int, outcome reading.Outcome) {
		a := &r.answers[question]
		if !a.asked || outcome.Usable() || !a.outcome.Usable() {
			a.value, a.outcome = int16(value), outcome
		}
		a.asked, a.again = true, a.asked
	}
	text, cutOff := stored.Heard()
	parts, unusable := r.Hear(c.number, text, cutOff), 0
	if r.PageSize == 0 {
		value, outcome := reading.Read(r.Interview, c.number%r.Calls(), stored)
		keep(c.number%r.Calls(), value, outcome)
		own.outcome = outcome
	}
	for _, part := range parts {
		value, outcome := reading.ReadPart(r.Interview, part, stored)
		if keep(part.Question, value, outcome); !outcome.Usable() {
			if unusable++; 2*unusable > len(parts) {
				own.outcome = outcome
			}
		}
	}
	r.replies[c.number] = own
}

func (s *session) whole() bool {
	return !slices.ContainsFunc(s.respondents, func(r *respondent) bool { return !r.whole })
}

func (s *session) unanswered() (count int) {
	for _, r := range s.respondents {
		count += r.Unanswered()
	}
	return count
}

func (s *session) need() Need {
	need := Need{Part: s.Part, Calls: s.unanswered()}
	for _, r := range s.respondents {
		need.Each = append(need.Each, r.Unanswered())
	}
	return need
}

// toSeal gives every reply bought in this session and, of each interview that is now complete and was
// in no one file, the reused replies too. Prompts are rendered again, not kept.
func (s *session) toSeal(each func(*ledger.Record)) error {
	var record ledger.Record
	for _, r := range s.respondents {
		for _, number := range r.Order() {
			own := r.replies[number]
			if own.Held == nil || own.file != nil && (r.whole || r.Unanswered() > 0) {
				continue
			}
			whole, err := own.Whole()
			if err != nil {
				return err
			}
			record = ledger.Record{Call: r.Call(number), Reply: *whole, Reused: own.file != nil}
			each(&record)
		}
	}
	return nil
}
