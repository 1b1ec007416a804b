package jobs

import (
	"context"
	"encoding/hex"
	"strings"

	"example.com/canvass/runner/graph"
)

// Key identifies the experiment's results without computing them. It hashes the definitions of its jobs,
// which hold the study, the data and the version, and then what the stored replies say.
func (e *Experiment) Key(ctx context.Context) (string, error) {
	definition, replays := e.definition()
	e.Graph.Run(ctx, nil, replays...)
	for _, job := range replays {
		if job.Err() != nil {
			return "", job.Err()
		}
	}
	content := graph.Content(replays)
	return hex.EncodeToString(definition[:16]) + hex.EncodeToString(content[:16]), nil
}

// Has reports whether the experiment would now give the results that have this key.
func (e *Experiment) Has(ctx context.Context, key string) bool {
	// Replies are not read if the definition already differs.
	if definition, _ := e.definition(); !strings.HasPrefix(key, hex.EncodeToString(definition[:16])) {
		return false
	}
	own, err := e.Key(ctx)
	return err == nil && own == key
}
