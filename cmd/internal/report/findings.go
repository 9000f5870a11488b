package report

import (
	"fmt"
	"slices"
	"time"

	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// Findings is every concern raised on a pull request. It is also the JSON of adjudicate findings.
type Findings struct {
	SchemaVersion int          `json:"schema_version"`
	Repo          string       `json:"repo"`
	Number        int          `json:"number"`
	HeadSHA       string       `json:"head_sha"`
	State         schema.State `json:"state"`
	AsOf          time.Time    `json:"as_of"`
	FetchedAt     time.Time    `json:"fetched_at"`
	Since         *baseline    `json:"since,omitzero"`
	Findings      []Concern    `json:"findings"`
	Messages      []Message    `json:"messages,omitzero"` // nil unless asked for
	Caveats       []string     `json:"caveats"`

	onlyBlocking bool
}

// baseline is the older snapshot that a list is compared with.
type baseline struct {
	HeadSHA   string    `json:"head_sha"`
	FetchedAt time.Time `json:"fetched_at"`
	HeadMoved bool      `json:"head_moved"`
}

// Concern is a finding, with the list of the result that it comes from.
type Concern struct {
	schema.Finding
	Kind           concernKind          `json:"kind"`
	Change         change               `json:"change,omitzero"`
	PreviousStatus schema.FindingStatus `json:"previous_status,omitzero"`

	blockedBefore bool
}

type concernKind string

const (
	kindFinding   concernKind = "finding"
	kindShortfall concernKind = "shortfall"
	kindOther     concernKind = "other"
	kindLate      concernKind = "late"
)

// change is what became of a finding between two snapshots.
type change string

const (
	changeNew      change = "new"
	changeEdited   change = "edited"
	changeReopened change = "reopened"
	changeUpdated  change = "updated"
	changeSettled  change = "settled"
	changeGone     change = "gone"
)

// Concerns lists the findings of a result from all its lists, the most urgent first.
func Concerns(result schema.Result) []Concern {
	var all []Concern
	add := func(kind concernKind, findings []schema.Finding) {
		for _, finding := range findings {
			all = append(all, Concern{Finding: finding, Kind: kind})
		}
	}
	for _, reviewer := range result.Reviewers {
		add(kindFinding, reviewer.Findings)
		add(kindShortfall, reviewer.Shortfalls)
	}
	add(kindOther, result.OtherFindings)
	add(kindLate, result.LateFindings)
	slices.SortStableFunc(all, func(a, b Concern) int { return byUrgency(a.Finding, b.Finding) })
	return all
}

// ListFindings lists the concerns of the result on a snapshot. With messages it adds everything
// else that was posted.
func ListFindings(result schema.Result, snapshot *schema.Snapshot, messages bool) Findings {
	list := Findings{
		SchemaVersion: 1, Repo: result.Repo, Number: result.Number, HeadSHA: result.HeadSHA, State: result.State,
		AsOf: result.AsOf, FetchedAt: result.FetchedAt, Findings: Concerns(result), Caveats: unlisted(result, snapshot),
	}
	if messages {
		list.Messages = otherMessages(snapshot, list.Findings)
	}
	return list
}

// unlisted tells of the concerns that the list cannot show, so that an empty one is not taken for a pass.
func unlisted(result schema.Result, snapshot *schema.Snapshot) []string {
	var caveats []string
	for _, surface := range []schema.Surface{schema.SurfaceReviews, schema.SurfaceComments, schema.SurfaceThreads, schema.SurfaceCheckRuns} {
		if read := snapshot.ReadOf(surface); read != schema.ReadComplete {
			caveats = append(caveats, fmt.Sprintf("The read of %s is %s, so findings may be missing.", surface, read))
		}
	}
	for _, r := range result.Reviewers {
		if r.AttestedBy != "" && r.FindingsTotal > len(r.Findings) {
			caveats = append(caveats, fmt.Sprintf("%s has %s that only an attestation counts.", r.Name, render.Count(r.FindingsTotal, "finding")))
		}
		for _, reason := range r.Reasons {
			if reason.Cause == schema.CauseChangesRequested {
				caveats = append(caveats, r.Name+" requests changes, which no disposition settles.")
			}
		}
	}
	if result.State == schema.StateMerged {
		caveats = append(caveats, "It is merged: each status is that at the merge, except for findings posted after it.")
	}
	return caveats
}

// otherMessages leaves out the comments that open a finding's thread, which are listed already.
func otherMessages(snapshot *schema.Snapshot, concerns []Concern) []Message {
	unopened := map[string]bool{}
	for _, concern := range concerns {
		unopened[concern.ThreadID] = true
	}
	others := []Message{}
	for _, message := range messagesIn(snapshot) {
		if message.Kind == messageThreadComment && unopened[message.ThreadID] {
			delete(unopened, message.ThreadID)
			continue
		}
		others = append(others, message)
	}
	return others
}

// KeepChanges narrows the list to what differs from an older one of the same pull request.
func (f *Findings) KeepChanges(older Findings) {
	f.Since = &baseline{HeadSHA: older.HeadSHA, FetchedAt: older.FetchedAt, HeadMoved: older.HeadSHA != f.HeadSHA}
	before := map[string]Concern{}
	for _, concern := range older.Findings {
		before[concern.ID] = concern
	}
	var changed []Concern
	for _, concern := range f.Findings {
		old, known := before[concern.ID]
		delete(before, concern.ID)
		concern.Change, concern.PreviousStatus, concern.blockedBefore = changeNew, old.Status, old.Blocking
		if known {
			concern.Change = changeBetween(old.Finding, concern.Finding)
		}
		if concern.Change != "" {
			changed = append(changed, concern)
		}
	}
	for _, old := range older.Findings {
		if _, gone := before[old.ID]; gone {
			old.Change, old.PreviousStatus, old.blockedBefore, old.Blocking = changeGone, old.Status, old.Blocking, false
			changed = append(changed, old)
		}
	}
	f.Findings = changed
	f.Messages = without(f.Messages, older.Messages)
}

func without(messages, older []Message) []Message {
	type identity struct {
		kind         MessageKind
		state        schema.ReviewState
		id, by, text string
	}
	seen := map[identity]bool{}
	for _, m := range older {
		seen[identity{m.Kind, m.State, m.ID, m.By, m.Text}] = true
	}
	return slices.DeleteFunc(messages, func(m Message) bool { return seen[identity{m.Kind, m.State, m.ID, m.By, m.Text}] })
}

func changeBetween(old, now schema.Finding) change {
	switch {
	case now.Status.Settled() && !old.Status.Settled():
		return changeSettled
	case now.Revision != old.Revision && !now.Status.Settled():
		return changeEdited
	case old.Status.Settled() && !now.Status.Settled():
		return changeReopened
	case now.Status != old.Status, now.Revision != old.Revision, now.Blocking != old.Blocking, responseText(now) != responseText(old):
		return changeUpdated
	}
	return ""
}

func responseText(f schema.Finding) string {
	if f.Response == nil {
		return ""
	}
	return f.Response.Text
}

// KeepBlocking narrows the list to what blocks, or blocked in the older snapshot.
func (f *Findings) KeepBlocking() {
	f.onlyBlocking = true
	f.Findings = slices.DeleteFunc(f.Findings, func(c Concern) bool { return !c.Blocking && !c.blockedBefore })
}
