// Package weekly sums up the rows of a ledger for one period, and writes that review in each format.
package weekly

import (
	"time"

	"adjudicate/cmd/internal/ledger"
	"adjudicate/schema"
)

// Review sums a ledger up for one period. It is the JSON output of adjudicate ledger.
type Review struct {
	SchemaVersion int             `json:"schema_version"`
	File          string          `json:"file"`
	Current       Span            `json:"current"`
	Previous      Span            `json:"previous"` // as long as Current, and just before it
	Weeks         []Span          `json:"weeks"`    // oldest first; the last one ends where Current does
	Causes        []Repeat        `json:"causes"`   // the most frequent first
	NotSeenAgain  []Repeat        `json:"not_seen_again"`
	Overrides     []Decision      `json:"overrides"`
	PullRequests  []PullRequest   `json:"pull_requests"` // merged ones first, then the newest
	Rows          RowCounts       `json:"rows"`
	Damaged       []ledger.Damage `json:"damaged"`
	Resolved      []Resolution    `json:"resolved"` // the period's rows that a person marked as dealt with
	// UnlistedCauses is how many causes were left out of Causes, because the periods hold too much text.
	UnlistedCauses int `json:"unlisted_causes,omitzero"`

	goneCount int // the causes that were not seen again, listed or not
}

// Span is a period with its pull requests.
type Span struct {
	ledger.Period
	Tally
	*Share // only where a folder of merges was given
}

// Share sets the logged merges beside all that a folder has.
type Share struct {
	Merges int `json:"merges"`
	Logged int `json:"logged_merges"` // of those, merged or overridden in the ledger
	// Elsewhere are merged or overridden in the ledger, and no merge of this period in the folder.
	Elsewhere int `json:"logged_elsewhere"`
}

// Tally counts distinct pull requests. Each counts under one outcome, the one that went furthest.
type Tally struct {
	PullRequests int `json:"pull_requests"`
	Merged       int `json:"merged"`
	Overridden   int `json:"override"`
	AutoMerge    int `json:"auto_merge"`
	Stopped      int `json:"stopped"`
}

// Ref names a pull request.
type Ref struct {
	Repo   string `json:"repo"`
	Number int    `json:"number"`
	URL    string `json:"url,omitzero"`
}

// Repeat is one cause from one reviewer or hold.
type Repeat struct {
	Subject string       `json:"subject"`
	Cause   schema.Cause `json:"cause"`
	Tally
	Previous int    `json:"previous"`         // pull requests in the period before
	Meaning  string `json:"meaning,omitzero"` // empty, as SetUp is, for a cause that this release does not know
	SetUp    string `json:"set_up,omitzero"`
	Detail   string `json:"detail,omitzero"` // of the newest row
	Where    []Ref  `json:"where"`           // newest first
}

// Resolution is the rows of one cause that a person marked as dealt with, in the same words.
type Resolution struct {
	Subject    string       `json:"subject"`
	Cause      schema.Cause `json:"cause"`
	Resolution string       `json:"resolution"`
	Where      []Ref        `json:"where"` // newest first
}

// PullRequest is what the rows of a period say about one pull request.
type PullRequest struct {
	Ref
	OccurredAt time.Time      `json:"occurred_at"`
	Outcome    ledger.Outcome `json:"outcome"`
	Author     string         `json:"author,omitzero"`
	MergedBy   string         `json:"merged_by,omitzero"`
	Against    []Obstacle     `json:"against"` // what stood against it when it had that outcome
}

// Decision is one override.
type Decision struct {
	Ref
	OccurredAt time.Time  `json:"occurred_at"`
	By         string     `json:"by"`
	Reason     string     `json:"reason"`
	Against    []Obstacle `json:"against"`
}

// Obstacle is a reviewer or a hold that stood against a merge.
type Obstacle struct {
	Subject string       `json:"subject"`
	Cause   schema.Cause `json:"cause"`
	Detail  string       `json:"detail,omitzero"`
}

// RowCounts says where the ledger's rows lie.
type RowCounts struct {
	Earlier  int `json:"earlier"`
	InPeriod int `json:"in_period"`
	Later    int `json:"later"`
	Damaged  int `json:"damaged"`
	// Of those in the period, Resolved have a resolution, and Unlisted count in the figures and are in no list.
	Resolved int `json:"resolved"`
	Unlisted int `json:"unlisted,omitzero"`
	// NewestOutside is the time of the newest earlier row, or with none that of the newest later one.
	NewestOutside time.Time `json:"newest_outside,omitzero"`
}
