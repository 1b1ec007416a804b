package host

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/go-plugin/runner"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/emptypb"

	"example.com/canvass/plugins/sdk/wire"
)

// How long a plugin has for its handshake, for opening a model, and for one fit of a baseline.
const startLimit, baselineLimit = time.Minute, 30 * time.Minute

// limit lets a slow machine have longer, and an impatient user shorter.
func limit(usual time.Duration) time.Duration {
	if set, err := time.ParseDuration(os.Getenv("CANVASS_PLUGIN_TIMEOUT")); err == nil && set > 0 {
		return set
	}
	return usual
}

// A process is a running plugin.
type process struct {
	name    string
	bundled bool
	child   *child
	client  *plugin.Client
	conn    *grpc.ClientConn
	secrets []string
	killed  atomic.Pointer[string] // why the host killed it
	failed  atomic.Pointer[error]  // how a baseline first failed
}

// connection is the go-plugin "plugin" whose client is the bare gRPC connection.
type connection struct{ plugin.NetRPCUnsupportedPlugin }

func (connection) GRPCServer(*plugin.GRPCBroker, *grpc.Server) error {
	return errors.New("a host is not a plugin")
}

func (connection) GRPCClient(_ context.Context, _ *plugin.GRPCBroker, conn *grpc.ClientConn) (any, error) {
	return conn, nil
}

// secretIn returns a variable's value, unless it is so short that other text could hold it by chance.
func secretIn(variable string) string {
	if value := strings.TrimSpace(os.Getenv(variable)); len(value) >= 8 {
		return value
	}
	return ""
}

// start runs a plugin that may also see the named variables.
func (h *Host) start(ctx context.Context, name string, variables []string) (*process, error) {
	command, err := h.Command(name)
	if err != nil {
		return nil, err
	}
	p := &process{name: name, bundled: h.Bundle(name) != nil, child: &child{cmd: exec.Command(command[0], command[1:]...), output: &tail{}}}
	for _, variable := range variables {
		if value := secretIn(variable); value != "" {
			p.secrets = append(p.secrets, value, "$"+variable)
		}
	}
	stopWatching := func() bool { return false }
	p.client = plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  wire.Handshake,
		Plugins:          plugin.PluginSet{"canvass": connection{}},
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		SkipHostEnv:      true,
		StartTimeout:     limit(startLimit),
		Logger:           hclog.NewNullLogger(),
		SyncStdout:       p.child.output,
		SyncStderr:       p.child.output,
		UnixSocketConfig: &plugin.UnixSocketConfig{TempDir: socketFolder()},
		RunnerFunc: func(_ hclog.Logger, template *exec.Cmd, _ string) (runner.Runner, error) {
			p.child.cmd.Env = append(environment(variables), template.Env...)
			p.child.started = func() { stopWatching = context.AfterFunc(ctx, p.kill) }
			return p.child, nil
		},
	})
	slow := time.AfterFunc(10*time.Second, func() { h.noteOnce(name+" slow", p.blame("is slow to start")) })
	began := time.Now()
	protocol, err := p.client.Client()
	took := time.Since(began)
	slow.Stop()
	stopWatching()
	if err != nil {
		p.client.Kill()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, p.blame("did not start: %s", p.startFailure(err, took))
	}
	p.conn = protocol.(*plugin.GRPCClient).Conn
	if p.child.stray.Load() {
		h.noteOnce(name+" stray", p.blame("printed before its handshake, which canvass has skipped"))
	}
	go p.watch()
	return p, nil
}

func (p *process) startFailure(err error, took time.Duration) string {
	switch version := p.child.version.Load(); {
	case version == nil && took >= limit(startLimit):
		return fmt.Sprintf("it gave no handshake within %v; if it only needs longer, set CANVASS_PLUGIN_TIMEOUT", limit(startLimit))
	case version == nil && p.child.cmd.ProcessState != nil:
		return "it ended without a handshake (" + p.child.cmd.ProcessState.String() + ")"
	case version != nil && *version != fmt.Sprint(wire.Handshake.ProtocolVersion):
		return fmt.Sprintf("it speaks another protocol version (%s), and this canvass speaks %d; rebuild it with this version's SDK", *version, wire.Handshake.ProtocolVersion)
	}
	return err.Error()
}

// watch kills a plugin that stops answering health checks, which fails every call that waits on it.
// It takes two in a row, because one can also run out while the host itself is suspended.
func (p *process) watch() {
	const interval, patience = 2 * time.Second, 10 * time.Second
	health := grpc_health_v1.NewHealthClient(p.conn)
	for missed := 0; missed < 2; {
		select {
		case <-p.child.exited:
			return
		case <-time.After(interval):
		}
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		_, err := health.Check(ctx, &grpc_health_v1.HealthCheckRequest{Service: plugin.GRPCServiceName})
		cancel()
		missed++
		if status.Code(err) != codes.DeadlineExceeded {
			missed = 0
		}
	}
	p.killFor("froze")
}

func (p *process) killFor(reason string) {
	p.killed.Store(&reason)
	p.kill()
}

func (p *process) kill() { _ = p.child.Kill(context.Background()) }

// Close asks the plugin to stop, and kills it and its children if it does not.
func (p *process) Close() {
	deadline := time.AfterFunc(time.Second, p.kill)
	defer deadline.Stop()
	p.client.Kill()
}

// Abandon does to the plugin what the end of the host would, and reports whether it then ended in time.
func (p *process) Abandon(patience time.Duration) bool {
	p.child.stdin.Close()
	return p.endsWithin(patience)
}

// Dismiss asks the plugin to stop, and reports whether it did so in time.
func (p *process) Dismiss(patience time.Duration) bool {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	// A plugin may well be gone before it has answered.
	_ = p.conn.Invoke(ctx, "/plugin.GRPCController/Shutdown", &emptypb.Empty{}, &emptypb.Empty{})
	return p.endsWithin(patience)
}

func (p *process) endsWithin(patience time.Duration) bool {
	select {
	case <-p.child.exited:
		return true
	case <-time.After(patience):
		return false
	}
}

// redact hides the values of the variables that the plugin was given.
func (p *process) redact(text string) string { return strings.NewReplacer(p.secrets...).Replace(text) }

// blame returns an error that names the plugin and shows its last output.
func (p *process) blame(format string, args ...any) error {
	message := p.redact("plugin " + p.name + " " + fmt.Sprintf(format, args...))
	if output := p.redact(p.child.output.String()); output != "" {
		lines := strings.Split(strings.ToValidUTF8(output, "?"), "\n")
		message += "\n    Its last output:"
		for _, line := range excerpt(lines) {
			message += fmt.Sprintf("\n    | %.200s", line)
		}
	}
	return errors.New(message)
}

// excerpt returns the last lines, or those that start a Go panic, whose cause comes before its long trace.
func excerpt(lines []string) []string {
	const most = 12
	for i, line := range lines {
		if strings.HasPrefix(line, "panic: ") {
			return lines[i:min(i+most, len(lines))]
		}
	}
	return lines[max(len(lines)-most, 0):]
}

// broke explains a call that failed for the plugin's own reasons.
func (p *process) broke(err error) error {
	// A crash shows here before its last words have been read.
	if !p.endsWithin(500 * time.Millisecond) {
		return p.blame("failed: %s", status.Convert(err).Message())
	}
	if reason := p.killed.Load(); reason != nil {
		return p.blame("%s", *reason)
	}
	return p.blame("crashed (%s)", p.child.cmd.ProcessState)
}
