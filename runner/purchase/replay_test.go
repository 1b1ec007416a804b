package purchase

import (
	"reflect"
	"testing"
	"time"

	"example.com/canvass/runner/internal/tinystudy"
	"example.com/canvass/runner/interview"
	"example.com/canvass/runner/ledger"
	"example.com/canvass/runner/reading"
)

// tinyPart is three respondents of two calls each, of which the second shows the first one's answer.
func tinyPart(t *testing.T) Part {
	study := tinystudy.Load(t, `models: m: model: "any"`)
	arm := &study.Experiments[0].Arms[0]
	design, err := interview.NewDesign(study, study.Surveys[0], arm)
	if err != nil {
		t.Fatal(err)
	}
	order := &Order{Model: arm.Model, Script: interview.New(*design), Seed: 1, Replicate: 1, Respondents: 3}
	return order.Parts(&ledger.Ledger{Dir: t.TempDir()})[0]
}

// answerRound stores a file with one reply to each call that can be made now.
func answerRound(t *testing.T, part Part, text string) {
	s, w, err := lockSession(part)
	if err != nil {
		t.Fatal(err)
	}
	defer w.Unlock()
	var records []*ledger.Record
	for _, c := range s.missing {
		records = append(records, &ledger.Record{Call: c.Call, Reply: ledger.Reply{Text: text, Finish: ledger.Stop}})
	}
	if _, err := part.Block.Add(time.Now(), records); err != nil {
		t.Fatal(err)
	}
}

func TestReplayCountsWhatIsMissingAndWhatIsUnsealed(t *testing.T) {
	part := tinyPart(t)
	expect := func(when string, missing, needs int) *Replayed {
		t.Helper()
		part.Listing, _ = ledger.List(part.Block.Dir)
		got, err := Replay(t.Context(), []Part{part})
		if err != nil || got.Missing != missing || len(got.Needs) != needs {
			t.Fatalf("%s: got %+v and %v, want %d calls missing and %d needs", when, got, err, missing, needs)
		}
		return got
	}
	expect("at first", 6, 1)
	answerRound(t, part, "<ans>1</ans>")
	expect("after one round", 3, 1)
	answerRound(t, part, "Hmm.")
	pieces := expect("in two files", 0, 1)
	Seal(part)
	whole := expect("sealed together", 0, 0)
	if !reflect.DeepEqual(whole.Respondents, pieces.Respondents) || whole.Respondents.Len() != 3 || whole.Respondents.Valid(0) != 1 {
		t.Errorf("sealing made %v of %v", whole.Respondents, pieces.Respondents)
	}
	if got := whole.Usage.Outcomes; got[reading.Answered] != 3 || got[reading.Unreadable] != 3 {
		t.Errorf("got the outcomes %v", got)
	}
}
