package dispatch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/plugins/host"
	"example.com/canvass/plugins/sdk/wire"
)

// A BatchService calls a model's plugin about batches, with the same retries and patience as other calls.
type BatchService struct {
	connect Connect
	model   *host.Model // nil: not started, or broken
	health
}

// NewBatchService uses the first address only, because a batch is known only where it was submitted.
func NewBatchService(config Config) *BatchService {
	return &BatchService{connect: config.Replicas[0], health: health{access: config.Access, note: config.Note}}
}

// Start returns what the plugin says of itself.
func (s *BatchService) Start(ctx context.Context) (_ *wire.ModelInfo, err error) {
	if s.model == nil {
		if s.model, err = s.connect(ctx); err != nil {
			return nil, err
		}
	}
	return s.model.Info, nil
}

// Close stops the plugin. A later call starts it again.
func (s *BatchService) Close() {
	if s.model != nil {
		s.model.Close()
		s.model = nil
	}
}

// timeLimit is the study's, and enough more to move the requests over a slow line.
func (s *BatchService) timeLimit(requests []*wire.Request) time.Duration {
	const bytesPerSecond, aroundEach = 50_000, 1000
	bytes := 0
	for _, request := range requests {
		bytes += request.Bytes() + aroundEach
	}
	return s.access.TimeLimit() + time.Duration(bytes/bytesPerSecond)*time.Second
}

// try repeats an attempt until it succeeds, and starts the plugin again if that is what failed.
func (s *BatchService) try(ctx context.Context, limit time.Duration, attempt func(context.Context) error) error {
	for waits := NewBackoff(); ctx.Err() == nil; {
		if _, err := s.Start(ctx); err != nil {
			return err
		}
		limited, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("the batch service gave no answer within %v", limit))
		err := attempt(limited)
		if err != nil {
			err = cmp.Or(context.Cause(limited), err)
		}
		cancel()
		if err == nil {
			s.noteSuccess()
		}
		if err == nil || Final(err) || ctx.Err() != nil {
			return err
		}
		failed, reported := errors.AsType[host.Failed](err)
		if !reported {
			s.Close()
		}
		now := time.Now()
		s.reached = s.reached || failed.GetKind() == wire.Failure_RATE_LIMITED
		s.noteFailure(err.Error(), now)
		if s.givingUp != nil {
			return s.givingUp
		}
		s.noteIfFailing(now)
		_ = Pause(ctx, max(s.nextAttempt(waits, now).Sub(now), RetryAfter(failed.Failure)))
	}
	return context.Cause(ctx)
}

// Find looks a batch up.
func (s *BatchService) Find(ctx context.Context, query *wire.BatchQuery) (status host.BatchStatus, err error) {
	err = s.try(ctx, s.timeLimit(nil), func(ctx context.Context) error {
		status, err = s.model.Find(ctx, query)
		return err
	})
	return status, err
}

// Submit tries again only after an attempt that is known to have made no batch. After any other, the status
// has neither an ID nor a refusal, and the caller must look for the batch. Around each attempt, attempted
// is told the latest time at which it can end.
func (s *BatchService) Submit(ctx context.Context, tag string, requests []*wire.Request, attempted func(time.Time) error) (status host.BatchStatus, err error) {
	limit := s.timeLimit(requests)
	var unrecorded error
	err = s.try(ctx, limit, func(ctx context.Context) error {
		// Ctrl-C does not cut it short, which would leave its outcome unknown.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), limit)
		defer cancel()
		if unrecorded = attempted(time.Now().Add(limit)); unrecorded != nil {
			return nil
		}
		status, err = s.model.Submit(ctx, tag, requests)
		_ = attempted(time.Now()) // the later time is safe too
		failed, reported := errors.AsType[host.Failed](err)
		switch {
		case err == nil || status.ID != "":
			return nil
		case reported && !failed.MaybeBilled || mistake.Is(err):
			return err
		}
		s.note("a batch may or may not have been submitted: %v", err)
		s.Close()
		return nil
	})
	return status, cmp.Or(unrecorded, err)
}

// Collect returns a result or nil for each request. With an error it returns those that came in any attempt.
func (s *BatchService) Collect(ctx context.Context, query *wire.BatchQuery, requests []*wire.Request) ([]*wire.Result, error) {
	results := make([]*wire.Result, len(requests))
	return results, s.try(ctx, s.timeLimit(requests), func(ctx context.Context) error {
		came, err := s.model.Collect(ctx, query, requests)
		for i, result := range came {
			results[i] = cmp.Or(result, results[i])
		}
		return err
	})
}

// Pause waits, unless ctx ends first.
func Pause(ctx context.Context, length time.Duration) error {
	select {
	case <-time.After(length):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
