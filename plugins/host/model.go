package host

import (
	"context"
	"errors"
	"iter"
	"sync"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/plugins/sdk/wire"
)

// A Model is a plugin process that serves one model at one address.
type Model struct {
	*process
	Info *wire.ModelInfo

	client      wire.ModelClient
	keyEnv, key string
}

// OpenModel starts a plugin and has it check the configuration. The plugin sees the key's variable and
// the others that are named, and no other model's.
func (h *Host) OpenModel(ctx context.Context, plugin string, config *wire.ModelConfig, variables []string) (*Model, error) {
	p, err := h.start(ctx, plugin, append([]string{config.KeyEnv}, variables...))
	if err != nil {
		return nil, err
	}
	m := &Model{process: p, client: wire.NewModelClient(p.conn), keyEnv: config.KeyEnv, key: secretIn(config.KeyEnv)}
	limited, cancel := context.WithTimeout(ctx, limit(startLimit))
	defer cancel()
	if m.Info, err = m.client.Open(limited, config); err != nil {
		defer p.Close()
		return nil, p.refusal(ctx, err, "model")
	}
	return m, nil
}

// refusal tells a plugin that rejects what the study gave it from one that has broken.
func (p *process) refusal(ctx context.Context, err error, service string) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case status.Code(err) == codes.InvalidArgument:
		return p.refuses(p.name, err)
	case status.Code(err) == codes.Unimplemented:
		return mistake.New("plugin %s %w %s", p.name, ErrWrongKind, service)
	case status.Code(err) == codes.DeadlineExceeded:
		return p.blame("hung: it gave no answer in time; if it only needs longer, set CANVASS_PLUGIN_TIMEOUT")
	}
	return p.broke(err)
}

func (p *process) refuses(plugin string, err error) error {
	return mistake.New("plugin %s: %s", plugin, p.redact(status.Convert(err).Message()))
}

// ErrWrongKind is in the error for a baseline that is used as a model, or a model as a baseline.
var ErrWrongKind = errors.New("is not a")

// A Stream carries requests to a model and results back, and holds the plugin to the protocol.
type Stream struct {
	ctx    context.Context
	model  *Model
	stream wire.Model_AskClient
	queued chan struct{}

	mu      sync.Mutex
	queue   []*wire.Request
	pending map[uint64]*wire.Request
}

// Ask opens a stream, which ends with the context.
func (m *Model) Ask(ctx context.Context) (*Stream, error) {
	stream, err := m.client.Ask(ctx)
	if err != nil {
		return nil, m.broke(err)
	}
	s := &Stream{ctx: ctx, model: m, stream: stream, queued: make(chan struct{}, 1), pending: map[uint64]*wire.Request{}}
	go s.sendQueued()
	return s, nil
}

// Send queues requests. It never waits, even for a frozen plugin.
func (s *Stream) Send(requests ...*wire.Request) {
	s.mu.Lock()
	s.queue = append(s.queue, requests...)
	for _, request := range requests {
		s.pending[request.Id] = request
	}
	s.mu.Unlock()
	select {
	case s.queued <- struct{}{}:
	default:
	}
}

func (s *Stream) sendQueued() {
	for {
		select {
		case <-s.stream.Context().Done():
			return
		case <-s.queued:
		}
		s.mu.Lock()
		queue := s.queue
		s.queue = nil
		s.mu.Unlock()
		for requests := range inMessages(queue) {
			// Receive reports why a stream has failed.
			if s.stream.Send(&wire.Requests{Requests: requests}) != nil {
				return
			}
		}
	}
}

// inMessages splits requests into runs of about a megabyte.
func inMessages(requests []*wire.Request) iter.Seq[[]*wire.Request] {
	return func(yield func([]*wire.Request) bool) {
		for len(requests) > 0 {
			count := 0
			for size := 0; count < len(requests) && size < 1<<20; count++ {
				size += requests[count].Bytes()
			}
			if !yield(requests[:count]) {
				return
			}
			requests = requests[count:]
		}
	}
}

// Receive waits for results. It can return sound ones together with an error, after which the stream is over.
func (s *Stream) Receive() (sound []*wire.Result, err error) {
	message, err := s.stream.Recv()
	if s.ctx.Err() != nil {
		return nil, s.ctx.Err()
	} else if err != nil {
		return nil, s.model.broke(err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, result := range message.Results {
		if fault := s.model.check(s.pending[result.Id], result); fault != nil {
			err = fault
			continue
		}
		delete(s.pending, result.Id)
		sound = append(sound, result)
	}
	return sound, err
}

// KillHung ends a plugin that has let a call pass its time limit. Its stream then fails.
func (m *Model) KillHung() { m.killFor("hung: a call passed its time limit with no result") }
