package ledger

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/canvass/runner/interview"
	"example.com/canvass/spec"
)

var plain = ID{Source: spec.Source{Plugin: "openai", Model: "gpt-5.4-nano", Sampling: spec.Sampling{MaxTokens: 4096}}, Seed: 1, Cell: "all", Replicate: 1}

// The expected values were computed with Python's hashlib, by the rules in docs/replies.md. If one of
// them changes, every user buys their replies again.
func TestPathsKeysAndSeedsNeverChange(t *testing.T) {
	full := ID{
		Source: spec.Source{
			Plugin: "gemini", Model: "模型", Revision: "q4", Params: json.RawMessage(`{"a":{"b":[1,"é"]}}`),
			Sampling: spec.Sampling{Temperature: new(0.0), TopP: new(1e-7), TopK: new(uint32(0)), Reasoning: "low", MaxTokens: 50},
		},
		Seed: -7, Cell: "age=35 to 49;país=Perú", Replicate: 2, Block: 3,
	}
	for _, test := range []struct {
		id               ID
		respondent       int
		question, prompt string
		allowed          []string
		path, key        string
		seed             uint32
	}{
		{plain, 1, "q1", "Hello?", nil, "3e/1fff43643a3b64f867a164f89d0a60", "52de06722dedcee16bbf44259eb56c73", 695141177},
		{plain, 2, "q1", "Hello?", nil, "3e/1fff43643a3b64f867a164f89d0a60", "a2d0c32c20b160da3ea3f8b06b83aa8a", 1365795222},
		{full, 301, "año", "¿Sí?\n1. Sí", []string{"1", "2"}, "b7/a9cb3260c7b2c83d37be380dec697d", "8b9881d80bf5d8e0ba5eb509c7a840a1", 1171013868},
	} {
		block := (&Ledger{}).Block(test.id)
		key := block.Key(interview.Call{Respondent: test.respondent, Question: test.question, Prompt: test.prompt, Allowed: test.allowed})
		if path := filepath.ToSlash(block.Dir); path != test.path || hex.EncodeToString(key[:]) != test.key || key.Seed() != test.seed {
			t.Errorf("got %s, %x and %d; want %s, %s and %d", path, key, key.Seed(), test.path, test.key, test.seed)
		}
	}
}

func must(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// journal leaves records in an orphaned journal, and returns its path.
func journal(t rapid.TB, block *Block, records []Record) string {
	w, err := block.TryLock()
	must(t, err)
	defer w.Unlock()
	must(t, w.Begin())
	must(t, w.Append(records))
	return w.journal.Name()
}

func scan(l *Ledger, path string) (records []Record, err error) {
	_, err = l.Scan(path, func(_ *Block, r *Record) { records = append(records, Record{Call: r.Call, Reply: r.Reply}) })
	return records, err
}

// Keys are recomputed from what is stored, so one character that came back changed would be bought again in every run.
func TestAnyTextComesBackAsItWent(t *testing.T) {
	dir := t.TempDir()
	text := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.SampledFrom([]rune("\x00\n\r\"\\<&\x7f\u2028\ufffd\U0001F600u"))))
	rapid.Check(t, func(t *rapid.T) {
		id := plain
		id.Model, id.Cell, id.Seed = text.Draw(t, "model"), text.Draw(t, "cell"), rapid.Int64().Draw(t, "seed")
		id.Temperature = new(rapid.Float64Min(0).Draw(t, "temperature"))
		id.Params, _ = json.Marshal(map[string]string{"a": text.Draw(t, "params")})
		want := []Record{{Call: interview.Call{Respondent: 1, Question: text.Draw(t, "question"), Prompt: text.Draw(t, "prompt")}, Reply: Reply{Text: text.Draw(t, "reply")}}}
		block := (&Ledger{Dir: dir}).Block(id)
		defer os.RemoveAll(block.Dir)

		got, err := scan(block.ledger, journal(t, block, want))
		must(t, err)
		w, err := block.TryLock()
		must(t, err)
		w.Unlock()
		listing, err := List(block.Dir)
		must(t, err)
		sealed, err := scan(block.ledger, filepath.Join(block.Dir, listing.Sealed[0]))
		must(t, err)
		if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(sealed, want) {
			t.Fatalf("the journal gave %+v and the sealed file %+v, want %+v", got, sealed, want)
		}
	})
}

func TestAJournalCutOrChangedAtAnyByte(t *testing.T) {
	block := (&Ledger{Dir: t.TempDir()}).Block(plain)
	want := []Record{{Call: interview.Call{Respondent: 1, Prompt: "One?"}, Reply: Reply{Text: "1"}}, {Call: interview.Call{Respondent: 2, Prompt: "Two?"}, Reply: Reply{Text: "2"}}}
	path := journal(t, block, want)
	whole, err := os.ReadFile(path)
	must(t, err)
	written := -1 // the header is no record
	for i := range whole {
		if whole[i] == '\n' {
			written++
		}
		must(t, os.WriteFile(path, whole[:i], 0o666))
		if got, err := scan(block.ledger, path); err != nil || len(got) != max(written, 0) {
			t.Errorf("cut at byte %d: %d records, want %d: %v", i, len(got), written, err)
		}

		changed := slices.Clone(whole)
		changed[i] ^= 1
		must(t, os.WriteFile(path, changed, 0o666))
		got, err := scan(block.ledger, path)
		if _, damaged := errors.AsType[*Damaged](err); !damaged && !reflect.DeepEqual(got, want) {
			t.Errorf("changed at byte %d: %+v passed as sound: %v", i, got, err)
		}
	}
}

func TestALaterFieldChangesOnlyTheKeysThatSetIt(t *testing.T) {
	old := keyText{}.with("prompt", "Hello?").with("allowed", "1")
	if got := old.with("system", ""); string(got) != string(old) {
		t.Errorf("an unset field made %q of %q", got, old)
	}
	if got, want := string(old.with("system", "2")), "6:Hello?1:1system=1:2"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSealingKeepsFieldsThatItDoesNotKnow(t *testing.T) {
	block := (&Ledger{Dir: t.TempDir()}).Block(plain)
	path := journal(t, block, nil)
	whole, err := os.ReadFile(path)
	must(t, err)
	const line = `{"respondent":1,"prompt":"One?","reply":"1","logprobs":[-0.5]}`
	must(t, os.WriteFile(path, appendLine(whole, json.RawMessage(line)), 0o666))
	w, err := block.TryLock()
	must(t, err)
	w.Unlock()
	listing, err := List(block.Dir)
	must(t, err)
	var sealed string
	_, err = block.ledger.Scan(filepath.Join(block.Dir, listing.Sealed[0]), func(_ *Block, r *Record) { sealed += string(r.line) })
	if err != nil || sealed != line || listing.Journals != nil {
		t.Errorf("sealed %s, and left %v: %v", sealed, listing.Journals, err)
	}
}
