package graph

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// A Change is one way in which a job differs from an earlier one. From and To are JSON, and are both
// empty where the change is too large to show.
type Change struct {
	What, From, To string
}

// The changes that are not of one input.
var (
	New     = Change{What: "new"}
	Rebuilt = Change{What: "another build"}
	Always  = Change{What: "always run"}
)

// Why says why a job is not cached. It is empty for one that only waits for its inputs.
func (n *Node) Why() []Change {
	store := n.graph.store
	if n.Always {
		return []Change{Always}
	}
	for _, name := range n.Names {
		if old := store.named[nameHash(n.qualify(name))]; old != nil {
			return n.differences(old.text())
		}
	}
	if store.rebuilt {
		return []Change{Rebuilt}
	}
	return []Change{New}
}

func (n *Node) differences(oldText []byte) []Change {
	old := strings.Split(string(oldText), "\n")
	if len(old) < 3 {
		return []Change{New}
	}
	changes := diff("", json.RawMessage(old[1]), n.params())
	add := func(more ...Change) {
		for _, change := range more {
			if !slices.Contains(changes, change) {
				changes = append(changes, change)
			}
		}
	}
	hashes := map[string]string{} // by label
	for _, line := range old[2 : len(old)-1] {
		end := strings.LastIndex(line, " ") + 1
		hashes[line[:end]] = line[end:]
	}
	for _, in := range n.inputs {
		var before key
		label := string(in.appendLabel(nil))
		if length, _ := hex.Decode(before[:], []byte(hashes[label])); length == 0 {
			add(Change{What: in.field})
		} else if in.done && before != key(in.content) {
			add(in.since(before)...)
		}
		delete(hashes, label)
	}
	for _, label := range slices.Sorted(maps.Keys(hashes)) {
		field, _, _ := strings.Cut(label, " ")
		add(Change{What: field})
	}
	return changes
}

func (n *Node) params() json.RawMessage { return n.appendParams(nil) }

func (n *Node) appendParams(text []byte) []byte {
	return append(text, n.head[strings.IndexByte(n.head, '\n')+1:len(n.head)-1]...)
}

// since says how an input has changed.
func (in input) since(before key) []Change {
	old := in.graph.store.find(before)
	if in.kind != constant || old == nil {
		return []Change{{What: in.field}}
	}
	pair := [2]key{before, key(in.content)}
	changes, ok := in.graph.diffs.Load(pair)
	if !ok {
		changes, _ = in.graph.diffs.LoadOrStore(pair, in.differences(old.text()))
	}
	return changes.([]Change)
}

// diff compares two JSON values, field by field. Lists of objects are matched by their "name".
func diff(path string, from, to json.RawMessage) []Change {
	if bytes.Equal(from, to) || onlyInputs(from) && onlyInputs(to) {
		return nil
	}
	before, after := members(from), members(to)
	if before == nil || after == nil {
		if max(len(from), len(to)) > 32 {
			return []Change{{What: path}}
		}
		return []Change{{path, string(from), string(to)}}
	}
	all := maps.Clone(before)
	maps.Copy(all, after)
	var changes []Change
	for _, name := range slices.Sorted(maps.Keys(all)) {
		changes = append(changes, diff(strings.TrimPrefix(path+"."+name, "."), before[name], after[name])...)
	}
	return changes
}

// onlyInputs reports whether a value is null or a list of nulls, as inputs are among the parameters.
func onlyInputs(value json.RawMessage) bool { return len(bytes.Trim(value, "[nul,]")) == 0 }

func members(value json.RawMessage) map[string]json.RawMessage {
	var object map[string]json.RawMessage
	if json.Unmarshal(value, &object) == nil {
		return object
	}
	var list []json.RawMessage
	if json.Unmarshal(value, &list) != nil {
		return nil
	}
	object = map[string]json.RawMessage{}
	for _, item := range list {
		var named struct{ Name string }
		if json.Unmarshal(item, &named) != nil || named.Name == "" {
			return nil
		}
		object[named.Name] = item
	}
	return object
}
