// Package interview decides what to ask a respondent next, given the replies so far. It does no I/O.
//
// Prompts find stored replies, so a study that ran before must always get the same ones. Their text comes
// from the frozen package v1, and golden tests pin them.
package interview

import (
	"slices"
	"strconv"

	"example.com/canvass/internal/chance"
	v1 "example.com/canvass/runner/interview/v1"
	"example.com/canvass/spec/survey"
)

// An Interview is one respondent's. A call has the number of its question, or of its page, from 0. Each try after
// the first adds [Script.Calls] to that.
type Interview struct {
	*Script
	*v1.Respondent
	Arms         []int16 // of each treatment
	Introduction string  // a twin's prefix, but for its profile

	questions []*v1.Question // as its arms word them
	prefix    []survey.TextID
	rules     map[int]survey.Rule
	answers   []int16 // by column, where there are rules
	number    int
	order     []int // the questions, as asked
	turns     []turn
	turnOf    []int32
	pages     []page
	tries     []int // beyond the first, by question or page; nil if there can be none
	ready     []int
	waiting   int
	buffer    []byte
}

// A reply up to this length is remembered, so that scoring need not read it again.
const longestRemembered = 1 << 10

// A turn is a question's place in the order, with its reply and the search for the answers that it shows.
type turn struct {
	reply           string
	answer          int
	heard, readable bool
	skipped         bool // it counts as heard, and not as readable

	shown   []int32    // earlier turns
	seen    int32      // how many earlier turns the search has passed
	floor   chance.Key // the hash below which it has passed them all
	waiters []int32    // later turns whose search stands at this one
}

// Start begins an interview. Respondents are numbered from 1.
func (c Cohort) Start(respondent int) *Interview {
	n := len(c.questions)
	iv := c.respondent(respondent)
	iv.turns, iv.turnOf, iv.waiting = make([]turn, n), make([]int32, n), c.Calls()
	if iv.order = c.Declared; iv.order == nil {
		iv.order = iv.Respondent.Order(c.ids)
	}
	if c.Logic != nil {
		iv.answers = slices.Repeat([]int16{survey.Missing}, c.Width())
		iv.order = iv.followUpsLater(iv.order)
	}
	if c.Retry.Times > 0 {
		iv.tries = make([]int, c.Calls())
	}
	for t, question := range iv.order {
		if iv.turnOf[question] = int32(t); c.PageSize == 0 {
			iv.search(int32(t))
		}
	}
	if c.PageSize > 0 {
		iv.pages = make([]page, c.Calls())
		iv.openPages()
	}
	return iv
}

// Next returns a call that can be made now, if there is one that it has not returned before.
func (iv *Interview) Next() (call int, ok bool) {
	if len(iv.ready) == 0 {
		return 0, false
	}
	call, iv.ready = iv.ready[0], iv.ready[1:]
	return call, true
}

// Order returns the calls in the order of the interview, without those that it has skipped, and with the tries
// that it has found to be needed.
func (iv *Interview) Order() (calls []int) {
	if iv.rules == nil && iv.tries == nil && iv.pages == nil {
		return iv.order
	}
	for place := range iv.Calls() {
		first := place
		if iv.pages == nil {
			first = iv.order[place]
		}
		if iv.pages == nil && iv.turns[place].skipped || iv.pages != nil && iv.pages[place].skipped() {
			continue
		}
		for try := 0; try == 0 || iv.tries != nil && try <= iv.tries[first]; try++ {
			calls = append(calls, first+try*iv.Calls())
		}
	}
	return calls
}

// Unanswered returns how many calls have no reply yet, with those that may still be skipped.
func (iv *Interview) Unanswered() int { return iv.waiting }

// SharedBytes returns the length of what starts all of the interview's calls.
func (iv *Interview) SharedBytes() int {
	return Call{Prefix: iv.prefix, System: iv.Respondent.System, Prompt: iv.Opening}.Bytes()
}

// Call returns one that Next has returned. It is the same whenever it is asked for.
func (iv *Interview) Call(number int) Call {
	first, try := number%iv.Calls(), number/iv.Calls()
	call := Call{Respondent: iv.number, Prefix: iv.prefix, System: iv.System}
	if iv.buffer = append(iv.buffer[:0], iv.Opening...); iv.pages != nil {
		iv.askPage(&call, first)
	} else {
		iv.askQuestion(&call, first)
	}
	if call.Prompt = string(iv.buffer); try > 0 {
		call.Question, call.MaxTokens = call.Question+" (try "+strconv.Itoa(try+1)+")", iv.Retry.MaxTokens
	}
	return call
}

func (iv *Interview) show(t int32) {
	if iv.turns[t].readable {
		iv.buffer = iv.AppendAnswer(iv.buffer, iv.questions[iv.order[t]], iv.turns[t].answer)
	}
}

func (iv *Interview) askQuestion(call *Call, question int) {
	t, q := iv.turnOf[question], iv.questions[question]
	for earlier := int32(0); iv.showsAll(t) && earlier < t; earlier++ {
		iv.show(earlier)
	}
	for _, earlier := range iv.turns[t].shown {
		iv.show(earlier)
	}
	elicitation, howToReply := iv.elicitationOf(q)
	iv.buffer = iv.AppendQuestion(iv.buffer, q, howToReply)
	if call.Question, call.Allowed = iv.Questions[question].Name, elicitation.allowed(q); elicitation == (logprobs{}) {
		call.Choices = q.Numbers
	}
}

// A Part is what a reply says to one question. A page's reply may say nothing to it, or several things.
type Part struct {
	Question int
	Texts    []string
}

// Hear takes the reply to a call, and returns its parts if it is to a page. One that was refused is to be given as empty.
func (iv *Interview) Hear(call int, reply string, cutOff bool) []Part {
	if call %= iv.Calls(); iv.pages != nil {
		return iv.hearPage(call, reply, cutOff)
	} else if cutOff {
		reply = ""
	}
	own := &iv.turns[iv.turnOf[call]]
	own.answer, own.readable = iv.Read(call, reply)
	if own.reply = ""; len(reply) <= longestRemembered {
		own.reply = reply
	}
	if own.readable || !iv.askAgain(call) {
		iv.settle(call)
	}
	return nil
}

// askAgain reports whether a question or a page has a try left, and makes that ready.
func (iv *Interview) askAgain(first int) bool {
	if iv.tries == nil || iv.tries[first] == iv.Retry.Times {
		return false
	}
	iv.tries[first]++
	iv.ready = append(iv.ready, first+iv.tries[first]*iv.Calls())
	return true
}

func (iv *Interview) settle(question int) {
	own := &iv.turns[iv.turnOf[question]]
	iv.note(question)
	own.heard = true
	iv.waiting--
	for _, t := range own.waiters {
		iv.search(t)
	}
	own.waiters = nil
}

// note keeps an answer for the conditions of later questions.
func (iv *Interview) note(question int) {
	if own := &iv.turns[iv.turnOf[question]]; iv.answers != nil && own.readable {
		copy(iv.answers[iv.starts[question]:], iv.AppendColumns(nil, question, own.answer))
	}
}

// Read returns what the frozen reader makes of a text, as a reply to a question. "Don't know" is survey.Missing.
func (iv *Interview) Read(question int, text string) (answer int, ok bool) {
	if own := &iv.turns[iv.turnOf[question]]; own.heard && text != "" && own.reply == text && iv.pages == nil {
		return own.answer, own.readable
	}
	elicitation, _ := iv.elicitationOf(iv.questions[question])
	return elicitation.read(iv.Respondent, iv.questions[question], text)
}
