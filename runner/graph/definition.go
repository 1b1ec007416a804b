package graph

import (
	"bytes"
	"crypto/sha256"
	"slices"
)

// Definition hashes what a job is to do, and so on through all that it needs, without running any of
// it. Observers are the jobs that read something outside the graph, or run code outside it. With their results, the definition
// decides the job's result in any cache.
func (n *Node) Definition() (definition [sha256.Size]byte, observers []*Node) {
	var text []byte
	for _, job := range reach([]*Node{n}) {
		if job.kind != observed && job.definition == (digest{}) {
			text = job.appendParams(text[:0])
			for _, in := range job.inputs {
				text = append(in.appendLabel(text), in.definition[:]...)
			}
			job.definition = sha256.Sum256(text)
		}
		if job.Always || slices.ContainsFunc(job.inputs, func(in input) bool { return in.kind == observed }) {
			observers = append(observers, job)
		}
	}
	// The order in which jobs were added depends on the command.
	slices.SortFunc(observers, func(a, b *Node) int { return bytes.Compare(a.definition[:], b.definition[:]) })
	return n.definition, observers
}

// Content hashes the results of jobs that are done.
func Content(jobs []*Node) [sha256.Size]byte {
	var all []byte
	for _, job := range jobs {
		all = append(all, job.content[:]...)
	}
	return sha256.Sum256(all)
}
