package host

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/plugins/sdk/wire"
)

func TestEveryResultIsCheckedAndHasItsKeyHidden(t *testing.T) {
	const key = "sk-made-up-0123"
	m := &Model{process: &process{name: "p", child: &child{output: &tail{}}, secrets: []string{key, "$KEY"}}, keyEnv: "KEY", key: key}
	reply := func(r *wire.Reply) *wire.Result { return &wire.Result{Outcome: &wire.Result_Reply{Reply: r}} }
	free, limited := &wire.Request{}, &wire.Request{Allowed: []string{"1"}}
	for name, test := range map[string]struct {
		request *wire.Request
		result  *wire.Result
		sound   bool
	}{
		"an echo":               {free, reply(&wire.Reply{Text: key, ServedModel: key, ServiceTier: key}), true},
		"a failure":             {free, &wire.Result{Outcome: &wire.Result_Failure{Failure: &wire.Failure{Message: key}}}, true},
		"a refusal":             {limited, reply(&wire.Reply{Text: key, Finish: wire.Finish_FINISH_REFUSAL}), true},
		"a reply not allowed":   {limited, reply(&wire.Reply{Text: key}), false},
		"a reply not asked for": {nil, reply(&wire.Reply{}), false},
		"an unknown finish":     {free, reply(&wire.Reply{Finish: 9}), false},
		"nothing":               {free, &wire.Result{}, false},
	} {
		err := m.check(test.request, test.result)
		passedOn := fmt.Sprint(err)
		if err == nil {
			passedOn = test.result.String()
		}
		if _, violated := errors.AsType[Violation](err); violated == test.sound || strings.Contains(passedOn, key) {
			t.Errorf("%s: %s", name, passedOn)
		}
	}
}

func TestAPluginSeesOnlyTheVariablesNamed(t *testing.T) {
	t.Setenv("MINE", "a")
	t.Setenv("OPENAI_API_KEY", "b")
	if env := environment([]string{"MINE"}); !slices.Contains(env, "MINE=a") || slices.Contains(env, "OPENAI_API_KEY=b") {
		t.Errorf("got %v", env)
	}
}

func TestARelativeFolderOnPathHoldsNoPlugin(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, Prefix+"theirs"), nil, 0o777); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	for path, found := range map[string]bool{".": false, dir: true} {
		t.Setenv("PATH", path)
		if _, err := (&Host{}).Command("theirs"); mistake.Is(err) == found {
			t.Errorf("with PATH=%s: %v", path, err)
		}
	}
}
