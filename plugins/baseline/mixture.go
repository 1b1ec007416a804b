package baseline

import (
	"context"
	"math"
	"slices"

	"example.com/canvass/internal/chance"
)

const (
	// On survey data, this gets about as high as the best of ten full runs.
	starts     = 16
	trialSteps = 5    // for each start
	finalSteps = 1000 // for the best of them

	// More people than this are fitted through a sample, and then get as many steps as cost the same.
	mostSearched = 6000

	tolerance        = 1e-8  // the gain in log-likelihood for each person at which EM stops
	leastProbability = 1e-15 // keeps logarithms finite, as in StepMix
)

// outcomes numbers the (question, answer) pairs that occur, question by question, so that the cost
// of a fit does not grow with the size of a scale.
type outcomes struct {
	answers [][]int32    // by question, ascending
	count   int          // of all questions together
	people  [][]int32    // each person's outcome for each question
	weights []float64    // averaging 1
	ids     []chance.Key // a person is identified by their answers
}

func newOutcomes(columns []column) *outcomes {
	people := len(columns[0].answers)
	o := &outcomes{weights: columns[0].weights, ids: make([]chance.Key, people)}
	o.people = slices.Collect(slices.Chunk(make([]int32, people*len(columns)), len(columns)))
	for q, c := range columns {
		answers, _ := c.tally()
		o.answers = append(o.answers, answers)
		number := make([]int32, c.Size)
		for _, answer := range answers {
			number[answer] = int32(o.count)
			o.count++
		}
		for i, answer := range c.answers {
			o.people[i][q] = number[answer]
			o.ids[i] = o.ids[i].Number(int(answer))
		}
	}
	return o
}

// A mixture is a latent class model, held as expected counts.
type mixture struct {
	*outcomes
	classes       []class
	logLikelihood float64 // of the model before the last step, which can only have raised it
}

type class struct {
	size     float64   // people
	counts   []float64 // people with each outcome
	logShare float64
	logProbs []float64
}

// fitMixture seeks the class shares π and the answer probabilities θ that maximise
//
//	Σᵢ wᵢ log Σₖ πₖ Π_q θ(k, q, answer of person i to q)
//
// by EM (Goodman, 1974). There must be at least one column, and no gaps. EM finds only a local
// maximum, so several random starts get a few steps each and the best is run to convergence
// (Biernacki, Celeux and Govaert, 2003).
func fitMixture(ctx context.Context, columns []column, classes int, key chance.Key) (*mixture, error) {
	everyone := newOutcomes(columns)
	searched := everyone.sample(mostSearched)
	var best *mixture
	for start := range starts {
		m := randomMixture(searched, classes, key.Number(start))
		if err := m.climb(ctx, trialSteps); err != nil {
			return nil, err
		}
		if best == nil || m.logLikelihood > best.logLikelihood {
			best = m
		}
	}
	if err := best.climb(ctx, finalSteps); err != nil || searched == everyone {
		return best, err
	}
	best.outcomes, best.logLikelihood = everyone, math.Inf(-1)
	return best, best.climb(ctx, max(trialSteps, finalSteps*mostSearched/len(everyone.people)))
}

// sample returns at most so many of the people, evenly spaced.
func (o *outcomes) sample(size int) *outcomes {
	if len(o.people) <= size {
		return o
	}
	some := &outcomes{answers: o.answers, count: o.count}
	for i := range size {
		person := i * len(o.people) / size
		some.people, some.weights, some.ids = append(some.people, o.people[person]), append(some.weights, o.weights[person]), append(some.ids, o.ids[person])
	}
	// Each step reads them in order, which is twice as fast if they lie together.
	some.people = slices.Collect(slices.Chunk(slices.Concat(some.people...), len(o.answers)))
	return some
}

// randomMixture divides each person among the classes at random.
func randomMixture(o *outcomes, classes int, key chance.Key) *mixture {
	m := &mixture{outcomes: o, classes: make([]class, classes), logLikelihood: math.Inf(-1)}
	for k := range m.classes {
		m.classes[k] = class{counts: make([]float64, o.count), logProbs: make([]float64, o.count)}
	}
	weights := make([]float64, classes)
	for i, person := range o.people {
		total := 0.0
		for k := range weights {
			weights[k] = key.With(o.ids[i]).Number(k).Float()
			total += weights[k]
		}
		m.add(person, o.weights[i], weights, total)
	}
	return m
}

func (m *mixture) climb(ctx context.Context, steps int) error {
	for range steps {
		if err := ctx.Err(); err != nil {
			return err
		}
		before := m.logLikelihood
		m.step()
		if m.logLikelihood-before < tolerance*float64(len(m.people)) {
			break
		}
	}
	return nil
}

// step turns the counts into probabilities (M), and recounts the people by their posteriors (E).
func (m *mixture) step() {
	for k := range m.classes {
		m.classes[k].estimate(len(m.people))
	}
	m.logLikelihood = 0
	joint := make([]float64, len(m.classes))
	for i, person := range m.people {
		for k := 0; k < len(joint); k += 2 {
			next := min(k+1, len(joint)-1)
			joint[k], joint[next] = logJoints(&m.classes[k], &m.classes[next], person)
		}
		// floats.LogSumExp would take each power, and not return it.
		top, total := slices.Max(joint), 0.0
		for k, own := range joint {
			if joint[k] = 1; own != top {
				joint[k] = math.Exp(own - top)
			}
			total += joint[k]
		}
		m.logLikelihood += m.weights[i] * (top + math.Log(total))
		m.add(person, m.weights[i], joint, total)
	}
}

// estimate sets the logarithms from the counts, and clears the counts. An empty class stays empty.
func (c *class) estimate(people int) {
	c.logShare = math.Log(c.size / float64(people))
	if c.size == 0 {
		return
	}
	for i, count := range c.counts {
		c.logProbs[i] = math.Log(max(count/c.size, leastProbability))
	}
	c.size = 0
	clear(c.counts)
}

// logJoints returns the log-probability of being in each of two classes and giving the person's answers. Most of a
// fit is spent here and in add, and two classes take little longer than one.
func logJoints(a, b *class, person []int32) (float64, float64) {
	// Sums that are apart need not wait for each other.
	ofA, ofB := a.logProbs, b.logProbs[:len(a.logProbs)]
	var a0, a1, b0, b1 float64
	for i := 1; i < len(person); i += 2 {
		even, odd := person[i-1], person[i]
		a0, a1, b0, b1 = a0+ofA[even], a1+ofA[odd], b0+ofB[even], b1+ofB[odd]
	}
	if last := person[len(person)-1]; len(person)%2 == 1 {
		a0, b0 = a0+ofA[last], b0+ofB[last]
	}
	return a.logShare + a0 + a1, b.logShare + b0 + b1
}

// add divides a person's weight among the classes, each of which has its part of a total.
func (m *mixture) add(person []int32, weight float64, parts []float64, total float64) {
	share := func(k int) float64 {
		if k == len(parts) || weight*parts[k]/total < leastProbability {
			return 0
		}
		return weight * parts[k] / total
	}
	for k := 0; k < len(parts); k += 2 {
		a, b, toA, toB := &m.classes[k], &m.classes[min(k+1, len(parts)-1)], share(k), share(k+1)
		if toA+toB == 0 {
			continue
		}
		a.size += toA
		b.size += toB
		ofA, ofB := a.counts, b.counts[:len(a.counts)]
		for _, outcome := range person {
			ofA[outcome] += toA
			ofB[outcome] += toB
		}
	}
}

// distributions returns that of the classes, and those of the answers by class and question.
func (m *mixture) distributions() (classes distribution, within [][]distribution) {
	numbers := make([]int32, len(m.classes))
	sizes := make([]float64, len(m.classes))
	within = make([][]distribution, len(m.classes))
	for k, c := range m.classes {
		numbers[k], sizes[k] = int32(k), c.size
		counts := c.counts
		for _, answers := range m.answers {
			within[k] = append(within[k], newDistribution(answers, counts[:len(answers)]))
			counts = counts[len(answers):]
		}
	}
	return newDistribution(numbers, sizes), within
}
