package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"time"

	"example.com/canvass/plugins/sdk"
	"example.com/canvass/spec/survey"
)

// A generator draws respondents like each set of people, and says how long it took in all.
type generator func(scales []survey.Scale, fitted []survey.Respondents) (drawn [][]int16, seconds float64, err error)

func bundled(generate sdk.Baseline) generator {
	return func(scales []survey.Scale, fitted []survey.Respondents) (drawn [][]int16, seconds float64, err error) {
		for draw, people := range fitted {
			task := sdk.Task{Count: respondents, Seed: draw}
			for _, s := range scales {
				task.Scales = append(task.Scales, sdk.Scale{Question: s.Question, Kind: string(s.Kind), Size: s.Size})
			}
			for i := range people.Len() {
				task.People = append(task.People, appendAs[int32](nil, people.Row(i)))
			}
			start := time.Now()
			sample, err := generate(context.Background(), task)
			if err != nil {
				return nil, 0, err
			}
			drawn = append(drawn, nil)
			for answers := range sample.Chunks(task) {
				drawn[draw] = appendAs(drawn[draw], answers)
			}
			seconds += time.Since(start).Seconds()
		}
		return drawn, seconds, nil
	}
}

func appendAs[To, From int16 | int32](to []To, from []From) []To {
	for _, answer := range from {
		to = append(to, To(answer))
	}
	return to
}

func synthpop(scales []survey.Scale, fitted []survey.Respondents) (drawn [][]int16, seconds float64, err error) {
	var in, out bytes.Buffer
	fmt.Fprintln(&in, len(fitted), fitted[0].Len(), len(scales), respondents)
	for _, s := range scales {
		fmt.Fprintln(&in, map[bool]int{true: 1}[s.Kind == survey.Nominal])
	}
	for _, people := range fitted {
		for _, answer := range people.Values {
			fmt.Fprintln(&in, answer)
		}
	}
	r := exec.Command("Rscript", "--vanilla", "bench/peers/synthpop.R")
	r.Stdin, r.Stdout, r.Stderr = &in, &out, os.Stderr
	if err := r.Run(); err != nil {
		return nil, 0, fmt.Errorf("%w; install R and its package synthpop, or pass -synthpop=false", err)
	}
	_, err = fmt.Fscan(&out, &seconds)
	for range fitted {
		answers := make([]int16, respondents*len(scales))
		for i := 0; i < len(answers) && err == nil; i++ {
			_, err = fmt.Fscan(&out, &answers[i])
		}
		drawn = append(drawn, answers)
	}
	return drawn, seconds, err
}
