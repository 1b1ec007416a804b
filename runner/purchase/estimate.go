package purchase

import (
	"encoding/json"
	"maps"
	"slices"

	"example.com/canvass/plugins/sdk/wire"
	"example.com/canvass/runner/dispatch"
	"example.com/canvass/runner/interview"
	"example.com/canvass/runner/reading"
	"example.com/canvass/spec"
	"example.com/canvass/spec/survey"
)

// An Estimator prices needs by the token counts of earlier replies, where there are any.
type Estimator struct {
	known   map[arm]*evidence
	usages  map[string]*Usage
	prompts map[cellPrompts]promptBytes
	caches  map[*spec.Model]cache
}

type promptBytes struct{ all, shared float64 }

// A cache is what a provider does with a start that is sent again.
type cache struct {
	leastTokens float64 // 0: nothing
	writeFee    bool
}

// LearnCache takes in what the plugin of an inspected client has said of its provider's cache.
func (e *Estimator) LearnCache(c *Client) {
	for _, need := range c.Needs {
		e.caches[need.Model] = c.cache
	}
}

// expected returns the tokens of a mean call that will be read from the cache and written to it. Batches get no
// marks, and a schema keeps a start from being shared.
func (c cache) expected(need Need, shared float64) (read, written float64) {
	calls, asked := float64(need.Calls)/float64(need.Last-need.First+1), need.Script.Sample()
	if c.leastTokens == 0 || shared < c.leastTokens || calls < 2 || need.Model.Access.Service == wire.Batch || asked.Allowed != nil || asked.Fields != nil {
		return 0, 0
	}
	if c.writeFee {
		written = shared / calls
	} else {
		shared -= 64 // with no mark, OpenAI keeps only whole blocks of 128 tokens
	}
	return shared * (calls - 1) / calls, written
}

// Evidence is the earlier replies that bear on an arm, the closest first.
type evidence struct {
	arm   *Usage // with the same settings and elicitation
	kin   *Usage // the same but for temperature, topP, topK and maxTokens, which change a reply's length little
	model *Usage // with the same tokenizer

	version *Usage // that the study takes to be one model's, whatever their sampling
}

type cellPrompts struct {
	script *interview.Script
	cell   string
	twins  *survey.Data
	first  int // of the twins
}

// NewEstimator returns one that knows no replies yet.
func NewEstimator() *Estimator {
	return &Estimator{map[arm]*evidence{}, map[string]*Usage{}, map[cellPrompts]promptBytes{}, map[*spec.Model]cache{}}
}

func (e *Estimator) evidence(o *Order) *evidence {
	known := entry(e.known, arm{o.Model, o.Script})
	if known.arm == nil {
		usage := func(alike ...any) *Usage {
			name, _ := json.Marshal(alike)
			return entry(e.usages, string(name))
		}
		m, way := o.Model, []any{o.Script.Elicitation, o.Script.PageSize, o.Twins != nil}
		*known = evidence{usage(m.Source, way), usage(m.Plugin, m.Model, m.Params, m.Reasoning, way), usage(m.Plugin, m.Model), usage(m.Plugin, m.Model, m.Revision, m.Params)}
	}
	return known
}

func entry[K comparable, V any](m map[K]*V, key K) *V {
	if m[key] == nil {
		m[key] = new(V)
	}
	return m[key]
}

// Wants reports whether more of an order's replies would make estimates better.
func (e *Estimator) Wants(o *Order) bool { return e.evidence(o).arm.Counted < 200_000 }

// Learn takes in the replies that an order already has.
func (e *Estimator) Learn(o *Order, usage Usage) {
	known := e.evidence(o)
	known.arm.Add(usage)
	known.kin.Add(usage)
	known.model.Add(usage)
	known.version.Add(usage)
}

// Stored returns how many replies of an order's model it has taken in, whatever their settings.
func (e *Estimator) Stored(o *Order) int { return e.evidence(o).model.Replies }

// Served returns the name that the provider gave most often in those of the order's revision, if it gave any.
func (e *Estimator) Served(o *Order) (commonest string) {
	counts, most := e.evidence(o).version.Served, 0
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		if name != "" && counts[name] > most {
			commonest, most = name, counts[name]
		}
	}
	return commonest
}

// An Estimate is what some calls will cost.
type Estimate struct {
	Calls      int     `json:"calls"`
	USD        float64 `json:"usd"`
	Guessed    bool    `json:"guessed"`    // some of it rests on no earlier reply with the same settings
	LowerBound bool    `json:"lowerBound"` // some of it leaves out reasoning, or rests on replies that were cut off
	WorstCall  float64 `json:"worstCall"`  // about what the dearest call reserves of the budget
}

// Add adds other calls to e.
func (e *Estimate) Add(o Estimate) {
	*e = Estimate{e.Calls + o.Calls, e.USD + o.USD, e.Guessed || o.Guessed, e.LowerBound || o.LowerBound, max(e.WorstCall, o.WorstCall)}
}

// reservedTier is the price at which a call in flight counts. A flex call may be served at the standard one.
func reservedTier(m *spec.Model) string {
	if m.Access.Service == wire.Batch {
		return wire.Batch
	}
	return ""
}

// Estimate prices a need.
func (e *Estimator) Estimate(need Need) Estimate {
	if need.Calls == 0 {
		return Estimate{}
	}
	cell := cellPrompts{script: need.Script, cell: need.Block.Cell, twins: need.Twins}
	if need.Twins != nil {
		cell.first = need.First
	}
	if e.prompts[cell].all == 0 {
		all, shared := need.cohort().MeanPromptBytes(need.First, need.Last)
		e.prompts[cell] = promptBytes{all, shared}
	}
	m, bytes := need.Model, e.prompts[cell].all
	known := e.evidence(need.Order)
	estimate, closest := Estimate{Calls: need.Calls, Guessed: known.arm.Counted == 0}, known.arm
	if estimate.Guessed {
		closest = known.kin
	}

	// English runs to about four bytes a token, and a chat template adds a few.
	input, cached, written, output := bytes/4+8, 0.0, 0.0, need.Script.MeanReplyTokens()
	if total := closest.Total(); closest.Counted > 0 {
		scale := bytes / float64(closest.PromptBytes)
		input, cached, output = scale*float64(total.Input), scale*float64(total.Cached), float64(total.Output)/float64(closest.Counted)
		written = scale * float64(total.CacheWrite)
		estimate.LowerBound = estimate.Guessed && 10*closest.Outcomes[reading.CutOff] > closest.Answers()
	} else {
		if known.model.Counted > 0 {
			input = bytes * float64(known.model.Total().Input) / float64(known.model.PromptBytes)
		}
		cached, written = e.caches[m].expected(need, input*e.prompts[cell].shared/bytes)
		estimate.LowerBound = m.Reasoning != "none" && (m.Reasoning != "" || known.model.Total().Reasoning > 0)
	}
	if estimate.Guessed {
		output = min(output, float64(m.MaxTokens))
	}
	estimate.USD = float64(need.Calls) * dispatch.Cost(m.Price, m.Access.Service, dispatch.Tokens{Input: input, Cached: cached, CacheWrite: written, Output: output})
	estimate.WorstCall = dispatch.Cost(m.Price, reservedTier(m), dispatch.Tokens{Input: bytes, Output: float64(max(m.MaxTokens, m.Retry.MaxTokens))})
	return estimate
}
