package purchase

import (
	"cmp"
	"context"
	"slices"

	"example.com/canvass/runner/interview"
	"example.com/canvass/runner/reading"
	"example.com/canvass/spec/survey"
)

// Replayed is what the ledger holds of an order.
type Replayed struct {
	Respondents survey.Respondents // complete only if no calls are missing
	Usage       Usage
	Unusable    []float64   // for each respondent, the share of their answers
	Skipped     map[int]int // calls that skip logic has spared, less those asked again, by a part's first respondent
	Missing     int         // calls
	Needs       []Need
}

// Replay reads each part's files. It writes nothing and calls nobody.
func Replay(ctx context.Context, parts []Part) (*Replayed, error) {
	out := &Replayed{Skipped: map[int]int{}}
	for _, part := range parts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if part.Files() == nil {
			out.Missing, out.Needs = out.Missing+part.Size(), append(out.Needs, Need{Part: part, Calls: part.Size()})
			continue
		}
		s, err := openSession(part)
		if err != nil {
			return nil, err
		}
		if !s.whole() || part.Journals != nil {
			out.Missing, out.Needs = out.Missing+s.unanswered(), append(out.Needs, s.need())
		}
		out.Respondents.Width, out.Respondents.Arms.Width = part.Script.Width(), len(part.Script.Treatments)
		for _, r := range s.respondents {
			out.Respondents.Arms.Values = append(out.Respondents.Arms.Values, r.Arms...)
			out.Skipped[part.First] += r.Calls() - len(r.Order())
			for call, own := range r.replies {
				if own.Held == nil {
					continue
				}
				if out.Usage.count(own); part.Visit != nil {
					exchange, err := r.exchange(call)
					if err != nil {
						return nil, err
					}
					part.Visit(exchange)
				}
			}
			out.addAnswers(r)
		}
	}
	// A twin's logic follows from its person.
	if out.Missing == 0 && len(parts) > 0 && parts[0].Twins == nil {
		out.Respondents = out.Respondents.OfCell(parts[0].Cell, parts[0].Script.Logic, survey.ArmsOf(parts[0].Script.Treatments))
		out.Respondents.ApplyLogic() // scoring may read a condition otherwise than the interview did
	}
	return out, nil
}

func (out *Replayed) addAnswers(r *respondent) {
	unusable, asked := out.Usage.Unusable(), out.Usage.Answers()
	for question, own := range r.answers {
		if !own.asked {
			own.value = survey.Missing
		} else if out.Usage.Outcomes[own.outcome]++; own.again {
			out.Usage.Retried++
		}
		out.Respondents.Values = r.AppendColumns(out.Respondents.Values, question, int(own.value))
	}
	out.Unusable = append(out.Unusable, float64(out.Usage.Unusable()-unusable)/float64(out.Usage.Answers()-asked))
}

// An Exchange is a stored call and its reply.
type Exchange struct {
	interview.Call
	Text    string // of its question, unless it is a page
	Reply   string
	Outcome reading.Outcome
}

// Exchanges returns two of a part's that its results rest on: the first respondent's fifth, which shows
// some history, and the first unusable one, if there is any. The part's replies must all be stored.
func Exchanges(part Part) ([]Exchange, error) {
	s, err := openSession(part)
	if err != nil || s.missing != nil {
		return nil, err
	}
	first := s.respondents[0]
	fifth := first.Order()[min(4, len(first.Order())-1)]
	usual, err := first.exchange(fifth)
	for _, r := range s.respondents {
		if i := slices.IndexFunc(r.Order(), func(call int) bool { return !r.replies[call].outcome.Usable() }); i >= 0 {
			if r == first && r.Order()[i] == fifth {
				break
			}
			unusable, unread := r.exchange(r.Order()[i])
			return []Exchange{usual, unusable}, cmp.Or(err, unread)
		}
	}
	return []Exchange{usual}, err
}

func (r *respondent) exchange(call int) (Exchange, error) {
	whole, err := r.replies[call].Whole()
	if err != nil {
		return Exchange{}, err
	}
	e := Exchange{Call: r.Call(call), Reply: whole.Text, Outcome: r.replies[call].outcome}
	if r.PageSize == 0 {
		e.Text = r.Questions[call%r.Calls()].Version(0).Text
	}
	return e, nil
}
