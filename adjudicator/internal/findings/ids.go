package findings

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/head"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

const (
	idLength     = 8
	longestTitle = 160
)

// ids holds the findings by their id. Ids and revisions are released: comments that were posted rest on them.
type ids map[string]*Finding

func (known ids) identify(then *timeline.Timeline, finder *head.Reviewer, source *reading.Finding) *Finding {
	post := source.Post
	f := &Finding{Source: source, finder: finder, essence: reading.Essence(source.Text)}
	f.Finding = schema.Finding{
		Revision: f.revisionOf(f.essence), Reviewer: finder.Name,
		Severity: source.Severity, Title: markup.Clip(source.Title, longestTitle), Path: source.Path, Line: source.Line,
		URL: post.URL, Place: source.Place, Status: schema.FindingOpen, Commit: post.Commit,
		RaisedAt: post.PostedAt.UTC(), SourceID: post.ID, Text: source.Text,
	}
	if f.Commit == "" && timeline.IsCommit(source.Commit) {
		f.Commit = cmp.Or(then.Commits.Resolve(source.Commit), strings.ToLower(source.Commit))
	}
	scope := account.BareLogin(finder.Name)
	switch {
	case post.Kind == timeline.Thread:
		scope, f.ThreadID, f.Thread = "", post.Thread.ID, stateOf(post.Thread)
	case finder.Bot != nil:
		scope = cmp.Or(source.IDScope, finder.Bot.Name)
	}
	hash := hashOf(scope, "\x00", source.Key)
	if known[hash[:idLength]] != nil {
		hash = hashOf(hash, post.ID, f.ThreadID, strconv.Itoa(len(known)))
	}
	f.ID = hash[:idLength]
	known[f.ID] = f
	return f
}

func (f *Finding) revisionOf(essence string) string {
	post := f.Source.Post
	return hashOf(essence, string(cmp.Or(post.Review, post).State))
}

// hasRevision also knows the revision that the finding had before its reviewer stamped it.
func (f *Finding) hasRevision(revision string) bool {
	return revision == f.Revision || revision == f.revisionOf(reading.WithoutLaterStamps(f.essence))
}

func stateOf(thread *schema.Thread) schema.ThreadState {
	switch {
	case thread.Resolved == nil:
		return schema.ThreadUnknown
	case *thread.Resolved:
		return schema.ThreadResolved
	}
	return schema.ThreadUnresolved
}

// hashOf is the SHA-256 of some texts in a row, in hex.
func hashOf(texts ...string) string {
	joined := make([]byte, 0, 4096) // most findings fit, and then nothing is allocated
	for _, text := range texts {
		joined = append(joined, text...)
	}
	sum := sha256.Sum256(joined)
	return hex.EncodeToString(sum[:])
}

// firstStatedAt looks for the revision that first holds the finding, since a comment may be edited in place.
func (f *Finding) firstStatedAt() time.Time {
	post := f.Source.Post
	if post.Kind != timeline.Comment && post.Kind != timeline.Description {
		return f.RaisedAt
	}
	if f.statedAt.IsZero() {
		f.statedAt = post.FirstHeld(firstLine(f.Text))
	}
	return f.statedAt
}

// changedAt is when the text of a thread's finding last changed. Without its history, any edit may have changed it.
func (f *Finding) changedAt() time.Time {
	post := f.Source.Post
	at, essence := post.WrittenAt, reading.WithoutLaterStamps(f.essence)
	for _, revision := range slices.Backward(post.Revisions) {
		if revision.Body == nil || reading.WithoutLaterStamps(reading.Essence(*revision.Body)) != essence {
			break
		}
		at = revision.At
	}
	return at
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
