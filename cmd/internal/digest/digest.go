// Package digest sums up open pull requests for a coordinator: the state of each, who must act,
// the idle notices that are due, and what has changed.
//
// It has no clock. The present is, for each pull request, the time at which its snapshot was fetched.
package digest

import (
	"cmp"
	"slices"
	"time"

	"adjudicate/cmd/internal/pull"
	"adjudicate/schema"
)

// Options are the coordinator's choices.
type Options struct {
	Coordinator  string   // the login that acts where nobody else is named
	ExemptLabels []string // a pull request with one of them gets no notice
	Limit        int      // the most notices to offer
	Since        string   // the folder of an earlier run's snapshots, or empty
}

// Ref names a pull request.
type Ref struct {
	Host   string `json:"host,omitzero"` // absent for github.com
	Repo   string `json:"repo"`
	Number int    `json:"number"`
	URL    string `json:"url"`
}

func (r Ref) key() pull.Key { return pull.NewKey(r.Host, r.Repo, r.Number) }

func (r Ref) compare(other Ref) int { return r.key().Compare(other.key()) }

// Entry is what the digest says of one pull request.
type Entry struct {
	Ref
	Title     string         `json:"title"`
	Author    string         `json:"author"`
	HeadSHA   string         `json:"head_sha"`
	FetchedAt time.Time      `json:"fetched_at"`
	Verdict   schema.Verdict `json:"verdict"`           // MERGE_OK or DO_NOT_MERGE
	State     State          `json:"state"`             // the first state that fits; absent, merged and closed occur only in a change
	Why       []string       `json:"why"`               // what stands in the way, in phrases
	Disputed  int            `json:"disputed_findings"` // how many findings are disputed
	MustAct   People         `json:"must_act"`          // who must act
	Idle      *Idle          `json:"idle"`              // how long no person has acted; null where the evidence does not tell
}

// NewEntry derives the entry of a pull request from its snapshot, and the verdict on that.
func NewEntry(snapshot *schema.Snapshot, result schema.Result, options Options) Entry {
	entry := Entry{
		Ref:   Ref{Host: result.Host, Repo: result.Repo, Number: result.Number, URL: result.URL},
		Title: result.Title, Author: result.Author, HeadSHA: result.HeadSHA, FetchedAt: result.FetchedAt, Verdict: result.Verdict,
	}
	if result.State != schema.StateOpen {
		entry.State = State(result.State)
		return entry
	}
	entry.State, entry.Why = stateOf(result, snapshot.PullRequest.MergeState)
	entry.Why = append(decisions(result), entry.Why...)
	entry.Disputed = disputedFindings(result)
	entry.MustAct = mustAct(entry.State, snapshot, result, options.Coordinator)
	entry.Idle = idleOf(snapshot, options)
	return entry
}

// Digest is the whole page.
type Digest struct {
	SchemaVersion  int       `json:"schema_version"`
	OldestSnapshot time.Time `json:"oldest_snapshot,omitzero"` // the earliest fetch of an open pull request; absent with none
	NewestSnapshot time.Time `json:"newest_snapshot,omitzero"` // the latest fetch of an open pull request; absent with none
	PullRequests   []Entry   `json:"pull_requests"`            // the open pull requests
	Notices        []Notice  `json:"notices"`                  // the idle notices to post, the longest idle first
	OverLimit      int       `json:"notices_over_limit"`       // how many more notices are due than --limit allows
	Compared       bool      `json:"compared"`                 // whether there was an earlier run to compare with
	Changes        []Change  `json:"changes"`                  // with --since: the changes of state
	LeftOut        LeftOut   `json:"left_out"`                 // how many snapshots have no line
}

// LeftOut counts the snapshots that have no line.
type LeftOut struct {
	Merged     int `json:"merged"`     // of merged pull requests
	Closed     int `json:"closed"`     // of closed pull requests
	Superseded int `json:"superseded"` // those with a newer snapshot of the same pull request
	Unreadable int `json:"unreadable"` // those that could not be read
}

// New makes the digest of entries, each of another pull request. older holds those of an earlier
// run, and is empty on the first.
func New(entries, older []Entry, options Options) Digest {
	d := Digest{SchemaVersion: schema.Version, PullRequests: []Entry{}, Compared: len(older) > 0, Changes: changes(entries, older)}
	for _, entry := range entries {
		switch entry.State {
		case merged:
			d.LeftOut.Merged++
		case closed:
			d.LeftOut.Closed++
		default:
			d.PullRequests = append(d.PullRequests, entry)
		}
	}
	if len(d.PullRequests) > 0 {
		byAge := func(a, b Entry) int { return a.FetchedAt.Compare(b.FetchedAt) }
		d.OldestSnapshot, d.NewestSnapshot = slices.MinFunc(d.PullRequests, byAge).FetchedAt, slices.MaxFunc(d.PullRequests, byAge).FetchedAt
	}
	slices.SortFunc(d.PullRequests, longestIdleFirst)
	due := noticesDue(d.PullRequests)
	d.Notices = due[:min(len(due), options.Limit)]
	d.OverLimit = len(due) - len(d.Notices)
	slices.SortStableFunc(d.PullRequests, func(a, b Entry) int {
		return cmp.Compare(slices.Index(pageOrder, a.State), slices.Index(pageOrder, b.State))
	})
	return d
}

func longestIdleFirst(a, b Entry) int {
	length := func(e Entry) time.Duration {
		if e.Idle == nil {
			return -1
		}
		return e.FetchedAt.Sub(e.Idle.Since)
	}
	return cmp.Or(cmp.Compare(length(b), length(a)), a.compare(b.Ref))
}
