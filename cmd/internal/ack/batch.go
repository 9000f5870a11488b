package ack

import (
	"errors"
	"fmt"
	"slices"

	"adjudicate/cmd/internal/findings"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// decide turns the requests into acks. It reports every request that is at fault, so that a file is mended in one go.
func (b *Batch) decide(requests []Request, run dryRun) error {
	var faults []error
	index, decided := map[decision]int{}, map[string]decision{}
	for _, request := range requests {
		ack, err := b.ackFor(request, run)
		if err != nil {
			faults = append(faults, request.located(err))
			continue
		}
		d := ack.decision(b.snapshot)
		for _, f := range ack.Findings {
			if earlier, seen := decided[f.ID]; seen {
				if earlier != d {
					faults = append(faults, request.located(fmt.Errorf("an earlier entry decides otherwise about %s; keep one of them", f.ID)))
				}
				continue
			}
			if _, seen := index[d]; !seen {
				index[d] = len(b.Acks)
				b.Acks = append(b.Acks, Ack{Disposition: ack.Disposition, Target: ack.Target, Reason: ack.Reason})
			}
			decided[f.ID] = d
			b.Acks[index[d]].Findings = append(b.Acks[index[d]].Findings, f)
		}
	}
	if len(faults) > 0 {
		return errors.Join(faults...)
	}
	return b.checkFixes(requests, run)
}

func (b *Batch) ackFor(request Request, run dryRun) (Ack, error) {
	ack, err := request.decide(b.snapshot, run.known)
	if err != nil || !request.All {
		return ack, err
	}
	entries, err := findings.Of(request.Reviewers, run.today)
	if err != nil {
		return ack, err
	}
	for _, entry := range entries {
		if entry.Blocking && entry.ID != ack.Target { // an original is no duplicate of itself
			ack.Findings = append(ack.Findings, entry.Finding)
		}
	}
	if len(ack.Findings) == 0 {
		b.Warnings = append(b.Warnings, "there is no blocking finding to take, so there is nothing to post")
	}
	if ack.Disposition != Fixed {
		return ack, nil
	}
	blockers, rest := split(ack.Findings, func(f schema.Finding) bool { return f.Severity == schema.SeverityBlocker })
	b.leaveOut(blockers, "a blocker is called fixed only by its id")
	ack.Findings = rest
	// Findings of the last round are often among the blocking ones. They do not spoil the comment for the others.
	unfixed, err := run.unfixed([]Ack{ack})
	if len(unfixed) < len(ack.Findings) {
		b.leaveOut(unfixed, "commit "+render.ShortSHA(ack.Target)+" cannot be the fix, since it "+notLater)
		ack.Findings = slices.DeleteFunc(ack.Findings, func(f schema.Finding) bool { return slices.Contains(unfixed, f) })
	}
	return ack, err
}

func (b *Batch) leaveOut(some []schema.Finding, why string) {
	if len(some) > 0 {
		b.LeftOut = append(b.LeftOut, some...)
		b.Warnings = append(b.Warnings, "--all leaves out "+listed(some)+": "+why)
	}
}

const notLater = "is not later than the finding or its last repeat, or changes nothing"

// checkFixes refuses a fix that can never count.
func (b *Batch) checkFixes(requests []Request, run dryRun) error {
	unfixed, err := run.unfixed(b.Acks)
	if err != nil {
		return err
	}
	var faults []error
	for _, request := range requests {
		named, _ := split(unfixed, request.takes)
		if len(named) > 0 {
			faults = append(faults, request.located(fmt.Errorf(
				"%s would not be settled: commit %.7s %s.\nPush the fix, then fetch a new snapshot or name the commit with %s",
				listed(named), request.fixingCommit(b.snapshot), notLater, request.name("commit"))))
		}
	}
	return errors.Join(faults...)
}
