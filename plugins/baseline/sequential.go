package baseline

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"example.com/canvass/internal/chance"
	"example.com/canvass/plugins/sdk"
)

// mostReplayed is how many people a softmax is fitted to. It has few coefficients, and gains little from more.
const mostReplayed = 2000

// Sequential draws one question at a time, from a softmax regression on a few clues in the answers so
// far: what a ridge regression on them predicts, the answers to the most related questions, and the
// respondent's style. In the fit, a person's clues are worked out without that person's own answer, so
// remembering people earns a clue nothing.
//
// It is fitted to everyone, and a gap is one more answer, so respondents have gaps as people do. A
// question that nobody answered stays missing.
//
// params.sharpen (default 0.6) steepens the softmax where people are few for the questions. That covers
// people better, and overstates correlations.
func Sequential(ctx context.Context, task sdk.Task) (sdk.Sample, error) {
	params, err := readParams("sequential", task.Params, sharpenParam)
	if err != nil {
		return sdk.Sample{}, err
	}
	columns, err := readColumns(task)
	if err != nil {
		return sdk.Sample{}, err
	}
	answer := func(chance.Key, []int32) {}
	if len(columns) > 0 {
		c, err := fitChain(ctx, columns, params[sharpenParam], chance.New(int64(task.Seed), "sequential people"))
		if err != nil {
			return sdk.Sample{}, err
		}
		answer = c.answer
	}
	respondents := draw(task, "sequential", answer)
	return sdk.Sample{Draw: respondents, Fitted: len(task.People), Weighted: true}, nil
}

// A chain is the questions in the order in which they are drawn.
type chain struct {
	steps     []*step
	positions int // how many places on scales there are
	ridge     ridge
	clues     clueTable // scratch space
	chances   []float64 // likewise
}

func fitChain(ctx context.Context, columns []column, sharpen float64, key chance.Key) (*chain, error) {
	weights := columns[0].weights
	items, positions := newItems(columns)
	steps, err := arrange(ctx, items, weights)
	if err != nil {
		return nil, err
	}
	c := &chain{steps: steps, positions: positions}
	if c.ridge, err = fitRidge(ctx, steps, weights); err != nil {
		return nil, err
	}
	r := newReplay(c, somePeople(columns, key), weights)
	for done, s := range steps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		r.fitStep(s, done, sharpen)
	}
	return c, nil
}

// somePeople returns at most mostReplayed people, chosen by their answers so that their order does not matter.
func somePeople(columns []column, key chance.Key) []int {
	ids, seen := make([]chance.Key, len(columns[0].answers)), map[chance.Key]int{}
	for _, c := range columns {
		for i, answer := range c.answers {
			ids[i] = ids[i].Number(int(answer))
		}
	}
	for i, id := range ids {
		ids[i] = id.Number(seen[id])
		seen[id]++
	}
	return key.Choose(mostReplayed, ids)
}

func (c *chain) answer(who chance.Key, answers []int32) {
	h := c.newHistory()
	for _, s := range c.steps {
		c.ridge.predict(s, h)
		c.clues.resize(len(s.shares))
		s.writeClues(h, &c.clues, 0)
		for j, correction := range s.corrections {
			s.tilt(c.clues[predictedClue], j, floats.Dot(correction, h.solved))
		}
		c.chances = append(c.chances[:0], s.intercepts...)
		c.clues.addTo(c.chances, s.slopes)
		exponentiate(c.chances)
		key := who.With(s.id)
		level := key.Weighted(c.chances)
		answers[s.position] = s.within[level].quantile(key.Number(1).Float())
		c.record(s, h, level)
	}
}
