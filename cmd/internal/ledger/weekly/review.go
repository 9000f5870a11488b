// Package weekly sums up the rows of a ledger for one period, and writes that review in each format.
package weekly

import (
	"time"

	"adjudicate/cmd/internal/ledger"
	"adjudicate/schema"
)

// Review sums a ledger up for one period. It is the JSON output of adjudicate ledger.
type Review struct {
	SchemaVersion  int             `json:"schema_version"`
	File           string          `json:"file"`                     // the ledger's path, as it was given
	Current        Span            `json:"current"`                  // the period
	Previous       Span            `json:"previous"`                 // the equally long period just before it
	Weeks          []Span          `json:"weeks"`                    // the trend, oldest first; the last week ends where the period does
	Causes         []Repeat        `json:"causes"`                   // each cause of each reviewer or hold, the most frequent first
	NotSeenAgain   []Repeat        `json:"not_seen_again"`           // the causes of the previous period alone
	Overrides      []Decision      `json:"overrides"`                // the period's overrides
	PullRequests   []PullRequest   `json:"pull_requests"`            // the period's pull requests: merged ones first, then the newest
	Rows           RowCounts       `json:"rows"`                     // where the ledger's rows lie
	Damaged        []ledger.Damage `json:"damaged"`                  // the lines that hold something, and are no row
	Resolved       []Resolution    `json:"resolved"`                 // the period's rows that a person marked as dealt with
	UnlistedCauses int             `json:"unlisted_causes,omitzero"` // how many causes were left out, because the periods hold too much text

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
	Merges    int `json:"merges"`           // with --merges: all merges that the folder has
	Logged    int `json:"logged_merges"`    // with --merges: of those, the ones merged or overridden in the ledger
	Elsewhere int `json:"logged_elsewhere"` // with --merges: merged or overridden in the ledger, and no merge of this period in the folder
}

// Tally counts distinct pull requests. Each counts under one outcome, the one that went furthest.
type Tally struct {
	PullRequests int `json:"pull_requests"` // distinct pull requests: the sum of the next four
	Merged       int `json:"merged"`        // those that were merged with no override
	Overridden   int `json:"override"`      // those that had an override
	AutoMerge    int `json:"auto_merge"`    // those that were set to auto-merge
	Stopped      int `json:"stopped"`       // all others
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
	Previous int    `json:"previous"`         // its pull requests in the period before
	Meaning  string `json:"meaning,omitzero"` // what the cause means; absent for one that this release does not know
	SetUp    string `json:"set_up,omitzero"`  // the change that prevents it
	Detail   string `json:"detail,omitzero"`  // what happened, from the newest row
	Where    []Ref  `json:"where"`            // its pull requests, newest first
}

// Resolution is the rows of one cause that a person marked as dealt with, in the same words.
type Resolution struct {
	Subject    string       `json:"subject"`
	Cause      schema.Cause `json:"cause"`
	Resolution string       `json:"resolution"` // what the person wrote
	Where      []Ref        `json:"where"`      // its pull requests, newest first
}

// PullRequest is what the rows of a period say about one pull request.
type PullRequest struct {
	Ref
	OccurredAt time.Time      `json:"occurred_at"` // when it had its outcome
	Outcome    ledger.Outcome `json:"outcome"`     // the outcome that went furthest
	Author     string         `json:"author,omitzero"`
	MergedBy   string         `json:"merged_by,omitzero"`
	Against    []Obstacle     `json:"against"` // what stood against it when it had that outcome
}

// Decision is one override.
type Decision struct {
	Ref
	OccurredAt time.Time  `json:"occurred_at"` // the time of its row
	By         string     `json:"by"`          // who decided to merge anyway
	Reason     string     `json:"reason"`      // why they did
	Against    []Obstacle `json:"against"`     // what they overrode
}

// Obstacle is a reviewer or a hold that stood against a merge.
type Obstacle struct {
	Subject string       `json:"subject"`
	Cause   schema.Cause `json:"cause"`
	Detail  string       `json:"detail,omitzero"` // what happened
}

// RowCounts says where the ledger's rows lie.
type RowCounts struct {
	Earlier       int       `json:"earlier"`                 // rows before the period
	InPeriod      int       `json:"in_period"`               // rows in the period
	Later         int       `json:"later"`                   // rows after the period
	Damaged       int       `json:"damaged"`                 // damaged rows, listed or not
	Resolved      int       `json:"resolved"`                // rows in the period that have a resolution
	Unlisted      int       `json:"unlisted,omitzero"`       // rows in the period that count in the figures and are in no list
	NewestOutside time.Time `json:"newest_outside,omitzero"` // the time of the newest earlier row, or with none that of the newest later one
}
