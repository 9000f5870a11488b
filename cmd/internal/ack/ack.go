// Package ack writes the comments by which a person gives findings a disposition, and says where those
// comments will do less than they may think. It posts nothing.
package ack

import (
	"slices"
	"strings"

	"adjudicate/cmd/internal/judge"
	"adjudicate/cmd/internal/render"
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

var dispositions = []Disposition{Fixed, Wontfix, FalsePositive, Duplicate, Dispute}

// Ack is one decision about some findings.
type Ack struct {
	Disposition Disposition
	// Target is the commit of a fix or the id of a duplicate's original, and otherwise empty.
	Target   string
	Reason   string
	Findings []schema.Finding
}

// decision is what two acks share where one comment can stand for both.
type decision struct {
	disposition    Disposition
	target, reason string
}

func (a Ack) decision(snapshot *schema.Snapshot) decision {
	d := decision{a.Disposition, a.Target, render.Line(a.Reason)}
	if full := fullCommit(snapshot, a.Target); a.Disposition == Fixed && full != "" {
		d.target = full
	}
	return d
}

// Batch is the acks of one run, one for each distinct decision.
type Batch struct {
	Acks []Ack
	// LeftOut has the blocking findings that a request for all of them did not take.
	LeftOut  []schema.Finding
	Warnings []string

	snapshot *schema.Snapshot
}

// New makes the acks that valid requests ask for.
func New(requests []Request, file *store.File, j judge.Judge) (Batch, error) {
	run, err := newDryRun(j, file)
	if err != nil {
		return Batch{}, err
	}
	batch := Batch{snapshot: file.Snapshot}
	if len(requests) == 0 {
		batch.Warnings = []string{"the file holds no decision, so there is nothing to post"}
	}
	if err := batch.decide(requests, run); err != nil {
		return Batch{}, err
	}
	warnings, err := run.warnings(batch.Acks)
	batch.Warnings = append(batch.Warnings, warnings...)
	return batch, err
}

func ids(findings []schema.Finding) []string {
	all := make([]string, len(findings))
	for i, f := range findings {
		all[i] = f.ID
	}
	return all
}

func listed(findings []schema.Finding) string { return strings.Join(ids(findings), ", ") }

// split parts the findings that fit from the rest.
func split(findings []schema.Finding, fits func(schema.Finding) bool) (fitting, rest []schema.Finding) {
	return slices.DeleteFunc(slices.Clone(findings), func(f schema.Finding) bool { return !fits(f) }), slices.DeleteFunc(slices.Clone(findings), fits)
}
