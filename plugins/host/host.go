// Package host finds, starts, checks and stops plugin processes.
package host

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/canvass/internal/mistake"
)

// Prefix starts the name of each plugin's program.
const Prefix = "canvass-plugin-"

// ServeArgument makes the canvass executable serve the bundled plugin that is named after it.
const ServeArgument = "__serve"

// A Bundled plugin is served by the canvass executable, started again.
type Bundled struct {
	Name  string
	Serve func()

	// Baseline says that its process can serve every bundled baseline, by the name that [CalledAs] gives.
	// Starting three would be a third of a small study's run.
	Baseline bool

	// Key is the variable whose key goes to the provider's own host, and to no other, unless a study says so.
	Key, KeyHost string

	// Login, if set, names what a model with these access.options signs in with in place of Key, or returns "".
	Login func(options []byte) string
}

// A Host starts plugins. Close it to stop the baselines that it has started.
type Host struct {
	Bundled []Bundled
	Note    func(string) // tells of a plugin that misbehaves without failing; may be nil

	noted     sync.Map
	mu        sync.Mutex
	baselines map[string]func() (*process, error)
}

func (h *Host) noteOnce(topic string, what error) {
	if _, noted := h.noted.LoadOrStore(topic, true); !noted && h.Note != nil {
		h.Note(what.Error())
	}
}

// Bundle returns the bundled plugin of a name, or nil.
func (h *Host) Bundle(name string) *Bundled {
	if i := slices.IndexFunc(h.Bundled, func(b Bundled) bool { return b.Name == name }); i >= 0 {
		return &h.Bundled[i]
	}
	return nil
}

// folders returns where plugins are looked for, in order. A relative folder on PATH is left out, or
// else running inside someone's study could run their code.
func folders() []string {
	var dirs []string
	for _, dir := range filepath.SplitList(os.Getenv("CANVASS_PLUGIN_PATH")) {
		if absolute, err := filepath.Abs(dir); err == nil && dir != "" {
			dirs = append(dirs, absolute)
		}
	}
	if executable, err := os.Executable(); err == nil {
		dirs = append(dirs, filepath.Dir(executable))
	}
	return append(dirs, slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool { return !filepath.IsAbs(dir) })...)
}

// Command returns the program and arguments that serve a plugin.
func (h *Host) Command(name string) ([]string, error) {
	if h.Bundle(name) != nil {
		executable, err := os.Executable()
		return []string{executable, ServeArgument, name}, err
	}
	for _, dir := range folders() {
		if path, err := exec.LookPath(filepath.Join(dir, Prefix+name)); err == nil {
			return []string{path}, nil
		}
	}
	hint := ""
	if closest, ok := mistake.Closest(name, h.Names()); ok {
		hint = fmt.Sprintf(" Did you mean %q?", closest)
	}
	return nil, mistake.New("plugin %s is not installed: there is no program %s in CANVASS_PLUGIN_PATH, beside canvass or on PATH.%s",
		name, Prefix+name, hint)
}

// Names returns the bundled plugins, and then those that are installed.
func (h *Host) Names() []string {
	var names []string
	for _, b := range h.Bundled {
		names = append(names, b.Name)
	}
	for _, dir := range folders() {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			name, ok := strings.CutPrefix(strings.TrimSuffix(entry.Name(), ".exe"), Prefix)
			if !ok || slices.Contains(names, name) {
				continue
			}
			if _, err := exec.LookPath(filepath.Join(dir, entry.Name())); err == nil {
				names = append(names, name)
			}
		}
	}
	return names
}

// passedOn is all that a plugin sees of the environment, besides the variables that its model names:
// enough to find programs, libraries, devices, certificates and a proxy.
var passedOn = strings.Fields(`
	PATH HOME USER LANG LC_ALL TZ TMPDIR XDG_CACHE_HOME
	SYSTEMROOT USERPROFILE APPDATA LOCALAPPDATA TEMP TMP PATHEXT
	HTTP_PROXY HTTPS_PROXY NO_PROXY http_proxy https_proxy no_proxy SSL_CERT_FILE SSL_CERT_DIR REQUESTS_CA_BUNDLE
	LD_LIBRARY_PATH PYTHONPATH VIRTUAL_ENV CONDA_PREFIX GOMAXPROCS OMP_NUM_THREADS CUDA_VISIBLE_DEVICES
	HF_HOME HF_ENDPOINT HF_HUB_CACHE HF_HUB_OFFLINE HF_HUB_DISABLE_XET HF_HUB_DOWNLOAD_TIMEOUT HF_HUB_ETAG_TIMEOUT`)

func environment(named []string) []string {
	var env []string
	for _, name := range slices.Concat(passedOn, named) {
		if value, set := os.LookupEnv(name); set {
			env = append(env, name+"="+value)
		}
	}
	return env
}
