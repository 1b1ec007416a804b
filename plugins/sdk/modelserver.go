package sdk

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"example.com/canvass/plugins/sdk/wire"
)

// ServeModel serves the model that open returns, until the host is done. Open checks the
// configuration and must call no model, since `canvass plan` runs it too.
func ServeModel(open func(Config) (Model, error)) {
	serve(func(server *grpc.Server) {
		model := &modelServer{open: open}
		wire.RegisterModelServer(server, model)
		wire.RegisterBatchServer(server, &batchServer{model: &model.model})
	})
}

type modelServer struct {
	wire.UnimplementedModelServer
	open    func(Config) (Model, error)
	model   Model
	timeout time.Duration
}

func (s *modelServer) Open(_ context.Context, config *wire.ModelConfig) (*wire.ModelInfo, error) {
	var samples []Request
	for _, sample := range config.Samples {
		samples = append(samples, requestFromWire(sample))
	}
	model, err := s.open(Config{
		Model:       config.Model,
		Revision:    config.Revision,
		URL:         config.Url,
		Key:         strings.TrimSpace(os.Getenv(config.KeyEnv)),
		Options:     rawJSON(config.OptionsJson),
		Params:      rawJSON(config.ParamsJson),
		Service:     config.Service,
		Samples:     samples,
		Concurrency: int(config.Concurrency),
	})
	if err != nil {
		return nil, status.Error(codes.InvalidArgument, validText(err.Error()))
	}
	s.model, s.timeout = model, time.Duration(config.TimeoutSeconds*float64(time.Second))
	info := &wire.ModelInfo{
		Options: model.Options, Local: model.Local, Destination: model.Destination, LacksKey: model.LacksKey, CountsMaxTokens: model.CountsMaxTokens,
		CacheMinTokens: uint32(max(model.CacheMinTokens, 0)), CacheWriteFee: model.CacheWriteFee,
	}
	for _, setting := range model.Honours {
		info.Settings = append(info.Settings, string(setting))
	}
	if batch := model.Batch; batch != nil {
		info.Settings = append(info.Settings, wire.Batch)
		info.BatchRequests, info.BatchBytes = uint32(batch.MaxRequests), uint64(batch.MaxBytes)
	}
	return info, nil
}

func (s *modelServer) Ask(stream wire.Model_AskServer) error {
	if s.model.Ask == nil {
		return status.Error(codes.FailedPrecondition, "the model is not open, or has no Ask function")
	}
	results := make(chan *wire.Result, 1024)
	go s.answerAll(stream, results)

	// One message carries whatever is ready, which spares a system call for each reply.
	for first := range results {
		runtime.Gosched() // so that calls which are about to end go with it
		message := &wire.Results{Results: []*wire.Result{first}}
		for size := 0; len(results) > 0 && size < 1<<20; {
			next := <-results
			message.Results = append(message.Results, next)
			size += len(next.GetReply().GetText())
		}
		// A failed send ends the stream's context, and with it every call.
		_ = stream.Send(message)
	}
	return stream.Context().Err()
}

// answerAll keeps its workers, because a new goroutine would grow its stack again for each call.
func (s *modelServer) answerAll(stream wire.Model_AskServer, results chan<- *wire.Result) {
	var workers sync.WaitGroup
	idle := make(chan *wire.Request)
	defer close(results)
	defer workers.Wait()
	defer close(idle)
	for {
		message, err := stream.Recv()
		if err != nil {
			if !errors.Is(err, io.EOF) && stream.Context().Err() == nil {
				fmt.Fprintln(os.Stderr, "cannot read requests:", err)
			}
			return
		}
		for _, request := range message.Requests {
			select {
			case idle <- request:
			default:
				workers.Go(func() {
					for next := request; next != nil; next = <-idle {
						results <- s.answer(stream.Context(), next)
					}
				})
			}
		}
	}
}

func (s *modelServer) answer(ctx context.Context, request *wire.Request) *wire.Result {
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	reply, err := s.model.Ask(ctx, requestFromWire(request))
	if err != nil && ctx.Err() != nil {
		err = &Retry{Err: fmt.Errorf("no reply within %v", s.timeout), MaybeBilled: true}
	}
	return resultToWire(request.Id, reply, err)
}
