// Command logprobs compares the probabilities that a plugin gives for a reply's first token with how often it
// samples each choice at temperature 1. It prints the table of docs/validation.md.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/canvass/plugins/host"
	"example.com/canvass/plugins/openai"
	"example.com/canvass/plugins/sdk"
	"example.com/canvass/plugins/sdk/wire"
)

// These are worded as `canvass prompts` shows them. With SmolLM2 each is one token longer than the blocks that
// the transformers plugin keeps, so a sample costs one token.
var questions = []struct{ name, choices, prompt string }{
	{"4 choices", "1234", "You are a respondent in a survey. Answer its questions.\n\nInterviewer: What is your gender?\nMe: female\n\n" +
		"Question: How often do you cycle to work?\n1. Never\n2. Sometimes\n3. Often\n4. Every day\n\nReply with only the number of your answer."},
	{"0 to 10", "ABCDEFGHJKLM", "You are a respondent in a survey. Answer its questions.\n\nInterviewer: What is your gender?\nMe: female\n\n" +
		"Question: How far do you trust the members of your council?\nA. 0\nB. 1\nC. 2\nD. 3\nE. 4\nF. 5\nG. 6\nH. 7\nJ. 8\nK. 9\nL. 10\nM. Don't know\n\n" +
		"Reply with only the letter of your answer."},
}

func main() {
	if len(os.Args) > 1 && os.Args[1] == host.ServeArgument {
		sdk.ServeModel(openai.Open)
		return
	}
	config := &wire.ModelConfig{Concurrency: 64, TimeoutSeconds: 3600, Service: "standard"}
	plugin := flag.String("plugin", "transformers", "openai, or a plugin that is installed")
	samples := flag.Int("samples", 2000, "of each question")
	flag.StringVar(&config.Model, "model", "HuggingFaceTB/SmolLM2-135M-Instruct", "the model's name")
	flag.StringVar(&config.Url, "url", "", "its address")
	flag.StringVar(&config.ParamsJson, "params", "", "params, as a JSON object")
	flag.StringVar(&config.OptionsJson, "options", "", "access.options, as a JSON object")
	flag.Parse()
	if err := run(context.Background(), *plugin, config, *samples); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, plugin string, config *wire.ModelConfig, samples int) error {
	model, err := (&host.Host{Bundled: []host.Bundled{{Name: "openai"}}}).OpenModel(ctx, plugin, config, nil)
	if err != nil {
		return err
	}
	defer model.Close()
	stream, err := model.Ask(ctx)
	if err != nil {
		return err
	}
	for _, q := range questions {
		scored := &wire.Request{Prompt: q.prompt, MaxTokens: 1, ParamsJson: config.ParamsJson, Choices: strings.Split(q.choices, "")}
		stream.Send(scored)
		for i := range samples {
			stream.Send(&wire.Request{Id: uint64(i + 1), Seed: uint32(i + 1), Prompt: q.prompt, MaxTokens: 1, ParamsJson: config.ParamsJson,
				Temperature: new(1.0), TopP: new(1.0), TopK: new(uint32(0))})
		}
		probabilities, counts, err := tally(stream, scored, samples)
		if err != nil {
			return err
		}
		fmt.Printf("%s\n  probabilities %.4f\n  counts        %.0f\n  %s\n", q.name, probabilities, counts, compare(probabilities, counts, float64(samples)))
	}
	return nil
}

// tally matches a sampled token to a choice by the rule for listed ones.
func tally(stream *host.Stream, scored *wire.Request, samples int) (probabilities, counts []float64, err error) {
	sampled := &wire.Reply{}
	for probabilities == nil || len(sampled.FirstTokens) < samples {
		results, err := stream.Receive()
		if err != nil {
			return nil, nil, err
		}
		for _, result := range results {
			switch reply := result.GetReply(); {
			case reply == nil:
				return nil, nil, fmt.Errorf("a call failed: %s", result.GetFailure().Message)
			case result.Id == scored.Id:
				probabilities = scored.Probabilities(reply)
			default:
				sampled.FirstTokens = append(sampled.FirstTokens, &wire.Token{Text: reply.Text, Probability: 1})
			}
		}
	}
	return probabilities, scored.Probabilities(sampled), nil
}

// compare is Pearson's test. A choice that is expected under 5 times is pooled with the tokens that start none.
func compare(probabilities, counts []float64, samples float64) string {
	var chi2, freedom, gap, onChoice float64
	restExpected, restSeen := samples, samples
	for i, p := range probabilities {
		gap, onChoice = max(gap, math.Abs(p-counts[i]/samples)), onChoice+p
		if expected := p * samples; expected >= 5 {
			chi2 += (counts[i] - expected) * (counts[i] - expected) / expected
			freedom, restExpected, restSeen = freedom+1, restExpected-expected, restSeen-counts[i]
		}
	}
	chi2 += (restSeen - restExpected) * (restSeen - restExpected) / restExpected
	return fmt.Sprintf("on a choice %.3f, largest gap %.4f, chi-square %.1f with %.0f degrees of freedom, p = %.2f",
		onChoice, gap, chi2, freedom, distuv.ChiSquared{K: freedom}.Survival(chi2))
}
