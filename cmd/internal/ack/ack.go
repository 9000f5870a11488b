// Package ack writes the comment by which a person gives findings a disposition, and says where that
// comment will do less than they may think. It posts nothing.
package ack

import (
	"adjudicate/cmd/internal/judge"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// Disposition is what a person decides about a finding. It is the word after the comment's slash.
type Disposition string

// The values of [Disposition].
const (
	Fixed         Disposition = "fixed"
	Wontfix       Disposition = "wontfix"
	FalsePositive Disposition = "false-positive"
	Duplicate     Disposition = "duplicate"
	Dispute       Disposition = "dispute"
)

// Ack gives findings a disposition.
type Ack struct {
	Disposition Disposition
	// Target is the commit of a fix or the id of a duplicate's original, and otherwise empty.
	Target   string
	Reason   string
	Findings []schema.Finding

	snapshot *schema.Snapshot
}

// New makes the ack that a valid request asks for, with the warnings that go with it.
func New(request Request, file *store.File, j judge.Judge) (Ack, []string, error) {
	run := dryRun{j, file}
	known, err := run.findings()
	if err != nil {
		return Ack{}, nil, err
	}
	ack, err := request.decide(file.Snapshot, known)
	if err != nil {
		return Ack{}, nil, err
	}
	warnings, err := run.warnings(ack)
	return ack, warnings, err
}
