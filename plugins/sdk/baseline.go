package sdk

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"slices"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"example.com/canvass/plugins/sdk/wire"
)

// Missing stands for no answer. Any other answer is a position on its question's scale, from 0.
const Missing = -1

// A Scale describes one question.
type Scale struct {
	Question string
	Kind     string // "rating", "ordinal" or "nominal"
	Size     int    // answers run from 0 to Size-1
}

// A Task asks for Count respondents like People.
type Task struct {
	Scales  []Scale
	People  [][]int32       // one answer for each scale
	Weights []float64       // one for each person, averaging 1; nil: all count equally
	Params  json.RawMessage // the study's params; nil: none
	Count   int
	Seed    int // 31 bits; the same task must give the same respondents
}

// A Sample is what a baseline drew.
type Sample struct {
	Respondents [][]int32

	// Draw may stand in for Respondents, so that a large sample is never held whole. It is called for respondent
	// 0, 1 and so on, and fills in their answers, which start as Missing.
	Draw func(respondent int, answers []int32)

	Fitted   int  // how many of the people were fitted; 0: all
	Filled   bool // their gaps were filled before fitting
	Weighted bool // the fit heeds Weights; without this, the baseline is asked again with people resampled by weight
}

// Chunks yields the answers of whole respondents, one after another. A chunk is valid until the next.
func (s Sample) Chunks(task Task) iter.Seq[[]int32] {
	width, count := len(task.Scales), len(s.Respondents)
	if s.Draw != nil {
		count = task.Count
	}
	return func(yield func([]int32) bool) {
		var chunk []int32
		for i, missing := 0, slices.Repeat([]int32{Missing}, width); i < count; i++ {
			if s.Draw == nil {
				chunk = append(chunk, s.Respondents[i]...)
			} else {
				chunk = append(chunk, missing...)
				s.Draw(i, chunk[len(chunk)-width:])
			}
			if len(chunk) > wire.AnswersPerMessage || i == count-1 {
				if !yield(chunk) {
					return
				}
				chunk = chunk[:0]
			}
		}
	}
}

// A Baseline is fitted to human answers and draws respondents. It is called from many goroutines.
type Baseline func(context.Context, Task) (Sample, error)

// ServeBaseline serves a baseline until the host is done.
func ServeBaseline(generate Baseline) {
	serve(func(server *grpc.Server) { wire.RegisterBaselineServer(server, &baselineServer{generate: generate}) })
}

type baselineServer struct {
	wire.UnimplementedBaselineServer
	generate Baseline
}

func (s *baselineServer) Generate(stream wire.Baseline_GenerateServer) error {
	task, err := receiveTask(stream)
	if err != nil {
		return err
	}
	sample, err := s.generate(stream.Context(), task)
	if err != nil {
		return status.Error(codes.InvalidArgument, validText(err.Error()))
	}
	for answers := range sample.Chunks(task) {
		message := &wire.BaselineOutput{
			Answers: answers, Fitted: uint32(sample.Fitted), Filled: sample.Filled, Weighted: sample.Weighted,
		}
		if err := stream.Send(message); err != nil {
			return err
		}
	}
	return nil
}

func receiveTask(stream wire.Baseline_GenerateServer) (Task, error) {
	var task Task
	for {
		message, err := stream.Recv()
		if errors.Is(err, io.EOF) && len(task.Scales) > 0 {
			return task, nil
		}
		if err != nil {
			return task, err
		}
		if t := message.Task; t != nil {
			task = Task{Params: rawJSON(t.ParamsJson), Count: int(t.Count), Seed: int(t.Seed)}
			for _, scale := range t.Scales {
				task.Scales = append(task.Scales, Scale{scale.Question, scale.Kind, int(scale.Size)})
			}
		}
		if len(task.Scales) == 0 {
			return task, status.Error(codes.InvalidArgument, "the first message holds no scales")
		}
		task.People = slices.AppendSeq(task.People, slices.Chunk(message.Answers, len(task.Scales)))
		task.Weights = append(task.Weights, message.Weights...)
	}
}
