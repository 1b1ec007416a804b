package jobs

import (
	"context"
	"encoding/hex"
	"strings"

	"example.com/canvass/runner/graph"
)

// Key identifies the experiment's results without computing them. It hashes the definitions of its jobs,
// which hold the study, the data and the version, and then what the stored replies and any outside baselines give.
func (e *Experiment) Key(ctx context.Context) (string, error) {
	definition, observers := e.definition()
	e.Graph.Run(ctx, nil, observers...)
	for _, job := range observers {
		if job.Err() != nil {
			return "", job.Err()
		}
	}
	content := graph.Content(observers)
	return hex.EncodeToString(definition[:16]) + hex.EncodeToString(content[:16]), nil
}

// Has reports whether the experiment would now give the results that have this key.
func (e *Experiment) Has(ctx context.Context, key string) (bool, error) {
	// Replies are not read if the definition already differs.
	if definition, _ := e.definition(); !strings.HasPrefix(key, hex.EncodeToString(definition[:16])) {
		return false, nil
	}
	own, err := e.Key(ctx)
	return own == key, err
}
