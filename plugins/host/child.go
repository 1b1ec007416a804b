package host

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// A child runs a plugin's program for go-plugin. go-plugin's own runner would share the terminal's
// Ctrl-C and standard input with it, leave it running after a killed host, and hang on a long line.
type child struct {
	cmd     *exec.Cmd
	output  *tail
	started func()

	handshake *io.PipeReader
	exited    chan struct{}
	exit      error
	stray     atomic.Bool            // it printed before its handshake
	version   atomic.Pointer[string] // of the protocol, as its handshake gives it
	stdin     io.Closer              // the plugin ends when its standard input closes
}

// The first five fields of go-plugin's handshake. A certificate after them would panic the host.
var handshakeLine = regexp.MustCompile(`(\d+\|(\d+)\|(?:unix|tcp)\|[^|]+\|\w+)(?:\|[^\n]*)?\s*$`)

func (c *child) Start(context.Context) (err error) {
	printed, stdout := io.Pipe()
	c.cmd.Stdout, c.cmd.Stderr = stdout, c.output
	// The plugin's own children may hold its output open after it has gone.
	c.cmd.WaitDelay = 200 * time.Millisecond
	isolate(c.cmd)
	if c.stdin, err = c.cmd.StdinPipe(); err != nil {
		return err
	}
	if err := c.cmd.Start(); err != nil {
		return err
	}
	var handshake *io.PipeWriter
	c.handshake, handshake = io.Pipe()
	c.exited = make(chan struct{})
	var reading sync.WaitGroup
	reading.Go(func() { c.sift(printed, handshake) })
	go func() {
		c.exit = c.cmd.Wait()
		killGroup(c.cmd.Process)
		stdout.Close()
		reading.Wait()
		close(c.exited)
		handshake.Close()
	}()
	c.started()
	return nil
}

// sift passes the handshake on, and keeps whatever else the plugin prints for messages.
func (c *child) sift(printed io.Reader, handshake io.Writer) {
	lines := bufio.NewReader(printed)
	for {
		line, err := lines.ReadSlice('\n')
		found := handshakeLine.FindSubmatchIndex(line)
		if found == nil || found[0] > 0 {
			c.stray.Store(true)
		}
		if found != nil {
			c.version.Store(new(string(line[found[4]:found[5]])))
			_, _ = c.output.Write(line[:found[0]])
			_, _ = io.WriteString(handshake, string(line[found[2]:found[3]])+"\n")
			_, _ = io.Copy(c.output, lines)
			return
		}
		if _, _ = c.output.Write(line); err == io.EOF {
			return
		}
	}
}

func (c *child) Wait(context.Context) error {
	<-c.exited
	return c.exit
}

func (c *child) Kill(context.Context) error {
	select {
	case <-c.exited:
	default:
		killGroup(c.cmd.Process)
	}
	return nil
}

func (c *child) ID() string {
	if c.cmd.Process == nil {
		return ""
	}
	return strconv.Itoa(c.cmd.Process.Pid)
}

func (c *child) Name() string                    { return c.cmd.Path }
func (c *child) Diagnose(context.Context) string { return "" }
func (c *child) Stdout() io.ReadCloser           { return c.handshake }
func (c *child) Stderr() io.ReadCloser           { return io.NopCloser(strings.NewReader("")) }

func (c *child) PluginToHost(network, address string) (string, string, error) {
	return network, address, nil
}

func (c *child) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}

// socketFolder returns a folder whose path leaves room for a socket's, which is at most about 100 bytes.
func socketFolder() string {
	if dir := os.TempDir(); len(dir) <= 55 || os.PathSeparator != '/' {
		return dir
	}
	return "/tmp"
}

// A tail keeps the end of what a plugin has printed.
type tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *tail) Write(data []byte) (int, error) {
	const keep = 16 << 10
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.text = append(t.text, data...); len(t.text) > 2*keep {
		t.text = append(t.text[:0], t.text[len(t.text)-keep:]...)
	}
	return len(data), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.TrimSpace(string(t.text))
}
