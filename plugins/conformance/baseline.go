package conformance

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/canvass/internal/chance"
	"example.com/canvass/plugins/host"
	"example.com/canvass/plugins/sdk/wire"
)

type baseline struct {
	host.Baseline
	params string
}

func (s Subject) openBaseline(ctx context.Context) (baseline, error) {
	b, err := s.Host.OpenBaseline(ctx, s.Name, s.Env)
	return baseline{b, s.Config.ParamsJson}, err
}

var baselineChecks = []check[baseline]{
	{"within-scale", "it draws as many respondents as asked, with each answer on its scale or missing", baseline.withinScale},
	{"gaps", "it copes with missing answers, a constant question, and one that nobody answered", baseline.gaps},
	{"large-task", "it takes and gives more than one message of answers", baseline.largeTask},
	{"seeds", "the same task gives the same respondents, also when calls overlap, and the seed varies them", baseline.seeds},
	{"weights", "if it says that it heeds weights, it does", baseline.weights},
	{"cancellation", "after a call is cancelled, it serves another", baseline.cancellation},
}

var scales = []*wire.Scale{
	{Question: "yes or no", Kind: "nominal", Size: 2}, {Question: "party", Kind: "nominal", Size: 6},
	{Question: "agree", Kind: "ordinal", Size: 4}, {Question: "满意度", Kind: "ordinal", Size: 5},
	{Question: "left to right", Kind: "rating", Size: 11}, {Question: "thermometer", Kind: "rating", Size: 101},
}

func madeUpPeople(n int) []int16 {
	people := make([]int16, n*len(scales))
	for i := range people {
		people[i] = int16(chance.New(1, "conformance").Number(i).Below(int(scales[i%len(scales)].Size)))
	}
	return people
}

// draw relies on the host to check the respondents.
func (b baseline) draw(ctx context.Context, people []int16, count, seed uint32) ([]int16, error) {
	sample, err := b.Generate(ctx, &wire.BaselineTask{Scales: scales, ParamsJson: b.params, Count: count, Seed: seed}, host.People{Answers: people})
	return sample.Answers, err
}

func (b baseline) withinScale(ctx context.Context) error {
	_, err := b.draw(ctx, madeUpPeople(120), 257, 1)
	return err
}

func (b baseline) gaps(ctx context.Context) error {
	people := madeUpPeople(100)
	for i := range people {
		switch question := i % len(scales); {
		case question == 1:
			people[i] = 3
		case question == 2 || i%7 == 0:
			people[i] = -1
		}
	}
	_, err := b.draw(ctx, people, 100, 1)
	return err
}

func (b baseline) largeTask(ctx context.Context) error {
	size := 1000 + wire.AnswersPerMessage/len(scales)
	_, err := b.draw(ctx, madeUpPeople(size), uint32(size), 1)
	return err
}

func (b baseline) seeds(ctx context.Context) error {
	people, drawn := madeUpPeople(120), make([][]int16, 6)
	var drawing errgroup.Group
	for i := range drawn {
		drawing.Go(func() (err error) {
			drawn[i], err = b.draw(ctx, people, 500, uint32(i%2))
			return err
		})
	}
	if err := drawing.Wait(); err != nil {
		return err
	}
	for i := range drawn {
		if !slices.Equal(drawn[i], drawn[i%2]) {
			return fmt.Errorf("seed %d gave different respondents in two calls", i%2)
		}
	}
	if slices.Equal(drawn[0], drawn[1]) {
		return errors.New("two seeds gave the same respondents")
	}
	return nil
}

// weights has half of the people give one answer to the first question, and weigh 50 times as much as the rest.
func (b baseline) weights(ctx context.Context) error {
	const count = 500
	people := host.People{Answers: madeUpPeople(200)}
	for i := range 200 {
		people.Answers[i*len(scales)], people.Weights = int16(i%2), append(people.Weights, float64(1+49*(i%2)))
	}
	sample, err := b.Generate(ctx, &wire.BaselineTask{Scales: scales, ParamsJson: b.params, Count: count, Seed: 1}, people)
	if err != nil || !sample.Weighted {
		return err
	}
	light := 0
	for respondent := range slices.Chunk(sample.Answers, len(scales)) {
		if respondent[0] == 0 {
			light++
		}
	}
	if light > count/4 {
		return fmt.Errorf("%d of %d respondents gave the answer of people who have 2%% of the weight", light, count)
	}
	return nil
}

func (b baseline) cancellation(ctx context.Context) error {
	cancelled, cancel := context.WithCancel(ctx)
	defer time.AfterFunc(5*time.Millisecond, cancel).Stop()
	defer cancel()
	_, _ = b.draw(cancelled, madeUpPeople(5000), 50_000, 1)
	return b.withinScale(ctx)
}
