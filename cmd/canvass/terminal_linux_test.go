package main

import (
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"example.com/canvass/internal/mockchat"
)

// A terminal is a program on a pseudo-terminal, as a user at a keyboard has it.
type terminal struct {
	*invocation
	keyboard *os.File
	mu       sync.Mutex
	reading  sync.WaitGroup
}

const controlC = "\x03"

func (s *study) atTerminal(program string, args ...string) *terminal {
	s.t.Helper()
	term := &terminal{invocation: &invocation{t: s.t, cmd: exec.Command(program, args...)}}
	term.cmd.Dir, term.cmd.Env = s.dir, append(os.Environ(), s.env...)
	var err error
	term.keyboard, err = pty.StartWithSize(term.cmd, &pty.Winsize{Rows: 40, Cols: 100})
	must(s.t, err)
	s.t.Cleanup(func() {
		_ = term.cmd.Process.Kill()
		term.keyboard.Close()
	})
	term.reading.Go(func() { _, _ = term.keyboard.WriteTo(term) }) // it fails when the program ends
	return term
}

func (term *terminal) Write(text []byte) (int, error) {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.stdout.Write(text)
}

// shows waits for a pattern, and returns its groups.
func (term *terminal) shows(pattern string) (found []string) {
	term.t.Helper()
	soon(term.t, "the terminal shows "+pattern, func() bool {
		term.mu.Lock()
		defer term.mu.Unlock()
		found = regexp.MustCompile(pattern).FindStringSubmatch(term.stdout.String())
		return found != nil
	})
	return found
}

func (term *terminal) press(keys string) {
	_, err := term.keyboard.WriteString(keys)
	must(term.t, err)
}

func (term *terminal) ends(status int) *invocation {
	term.t.Helper()
	term.reading.Wait()
	return term.wait(status)
}

func TestTheQuestionAtATerminal(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 3)
	server := s.withModel(bySeed, pricedModel)
	ask := func() (*terminal, float64) {
		term := s.atTerminal("canvass", "run", ".")
		usd, err := strconv.ParseFloat(term.shows(`(?s)300 calls to buy.*no key -> 127\.0\.0\.1.*spend at most \$([\d.]+)\? \[y/N\]`)[1], 64)
		must(t, err)
		return term, usd
	}
	for _, keys := range []string{"n\n", "\n", "yes and no\n", controlC, "\x04"} {
		term, _ := ask()
		term.press(keys)
		term.ends(3).says("nothing was called")
		equal(t, "calls", server.Calls(), 0)
	}
	term, ceiling := ask()
	term.press("Y\n")
	term.ends(0).says("Bought 300 replies")
	inRange(t, "the bill", billOf(server.Requests(), bySeed), 0.1, ceiling)
}

func TestControlCDrains(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 6)
	g := s.behindGate(100, bySeed, pricedModel)
	term := s.atTerminal("canvass", "run", ".", "--budget", "9")
	g.fills()
	term.shows(`\r *16% \|█+ +\| +buying replies: 100 of 600, about \d+s left`)
	term.press(controlC)
	term.shows(`Waiting for the calls in flight \(8\)`)
	g.open()
	term.ends(3).says(`Bought 108 replies for \$0\.\d+`, `Left in main: m, up to 492 calls to buy, about \$0\.\d+`, "--budget", "interrupted")
	equal(t, "results", len(s.files("results", ".csv")), 0)
	equal(t, "calls", s.run("--budget", "9").Calls, struct{ New, Reused int }{492, 108})
	equal(t, "calls at the server", g.Calls(), 600)
	equal(t, "tables", s.tables(), s.undisturbed())
}

func TestASecondControlCAbandonsTheCallsInFlight(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 6)
	s.mark()
	g := s.behindGate(100, bySeed, "")
	term := s.atTerminal("canvass", "run", ".")
	g.fills()
	term.press(controlC)
	term.shows("Interrupt again")
	term.press(controlC)
	term.ends(3)
	s.leavesNoProcess()
	equal(t, "calls left", s.plan().Calls.New, 500)
}

func TestControlCHidesNoFailedWrite(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 6)
	g := s.behindGate(100, bySeed, "")
	term := s.atTerminal("canvass", "run", ".")
	g.fills()
	term.press(controlC)
	term.shows("Waiting for the calls in flight")
	// As if the disk had been unplugged: the journal is still open, but nothing can be sealed.
	must(t, os.Rename(s.path("replies"), s.path("elsewhere")))
	s.write("replies", "")
	g.open()
	term.ends(1).says("cannot store replies")
}

func TestAModelsFailureIsToldWhileOthersGoOn(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 6)
	broken := mockchat.New(t, func(mockchat.Request) mockchat.Response { return mockchat.Error(401, "", "Who are you?") })
	s.write("broken.cue", fmt.Sprintf(`models: broken: {model: "broken", access: url: %q}`, broken.URL))
	s.write("sound.cue", `ablations: sound: {models: ["m"], vary: masking: [true]}`)
	g := s.behindGate(10, bySeed, "")
	term := s.atTerminal("canvass", "run", ".")
	term.shows(`(?s)model broken: .*Who are you.*The other models go on`)
	g.open()
	term.ends(1).says("Bought 600 replies", "Left in main: broken, 600 calls")
	equal(t, "the experiment that needs both", s.exists("results/main/summary.csv"), false)
	equal(t, "the experiment that needs one", s.exists("results/sound/summary.csv"), true)
}

func TestLosingTheOutputLosesNoReply(t *testing.T) {
	t.Parallel()
	// Tests run under nohup would pass its deafness on to canvass. A signal that is caught is not inherited.
	caught := make(chan os.Signal, 1)
	signal.Notify(caught, syscall.SIGHUP)
	defer signal.Stop(caught)
	for name, stop := range map[string]func(*study, *gate){
		// As when Ctrl-C has ended the tee that the output is piped to.
		"a broken pipe": func(s *study, g *gate) {
			term := s.atTerminal("sh", "-c", "canvass run . 2>&1 | true")
			g.fills()
			term.press(controlC)
			term.shows(`\^C`)
		},
		"a hang-up": func(s *study, g *gate) {
			term := s.atTerminal("canvass", "run", ".")
			g.fills()
			must(t, term.cmd.Process.Signal(syscall.SIGHUP))
		},
	} {
		s := newStudy(t, 6)
		s.mark()
		g := s.behindGate(100, bySeed, "")
		stop(s, g)
		g.slow.Store(true)
		g.open()
		s.leavesNoProcess()
		inRange(t, name+": calls", g.Calls(), 108, 599)
		equal(t, name+": calls left", s.plan().Calls.New, 600-g.Calls())
	}
}

// Each of these would take minutes, so the test's patience is no measure of speed.
func TestControlCEndsLongComputations(t *testing.T) {
	t.Parallel()
	large := newStudy(t, 12)
	large.write("large.cue", "settings: {respondents: 200000, masking: true}")
	large.edit("study.cue", "draws: 3", "draws: 10000")

	// Everyone shares all of 22 attributes, which makes four million cells.
	deep := emptyStudy(t)
	names := strings.Split("abcdefghijklmnopqrstuv", "")
	deep.write("people.csv", "answer,"+strings.Join(names, ",")+"\n"+strings.Repeat("1"+strings.Repeat(",1", len(names))+"\n", 20_000))
	deep.write("study.cue", `cells: depths: [22]
surveys: poll: {data: "people.csv", minAnswers: 1, questions: answer: {kind: "rating", min: 1, max: 2}}
surveys: poll: attributes: {for name in ["`+strings.Join(names, `", "`)+`"] {(name): choices: ["x"]}}`)

	for s, underWay := range map[*study]func(*terminal){
		large: func(term *terminal) { term.shows(`scoring: [3-9] of`) },
		deep: func(*terminal) {
			soon(t, "the data is loaded", func() bool { return deep.files(".cache", ".pack") != nil })
		},
	} {
		term := s.atTerminal("canvass", "run", ".")
		underWay(term)
		time.Sleep(200 * time.Millisecond)
		term.press(controlC)
		defer time.AfterFunc(15*time.Second, func() { _ = term.cmd.Process.Kill() }).Stop()
		term.ends(3).says("interrupted")
	}
}
