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
	review := cmp.Or(post.Review, post)
	f := &Finding{Source: source, finder: finder, essence: reading.Essence(source.Text)}
	f.Finding = schema.Finding{
		Revision: hashOf(f.essence, string(review.State)), Reviewer: finder.Name,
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
		scope, f.ThreadID = "", post.Thread.ID
	case finder.Bot != nil:
		scope = finder.Bot.Name
	}
	hash := hashOf(scope, "\x00", source.Key)
	if known[hash[:idLength]] != nil {
		hash = hashOf(hash, post.ID, f.ThreadID, strconv.Itoa(len(known)))
	}
	f.ID = hash[:idLength]
	known[f.ID] = f
	return f
}

// hashOf is the SHA-256 of some texts in a row, in hex.
func hashOf(texts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(texts, "")))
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
	at := post.WrittenAt
	for _, revision := range slices.Backward(post.Revisions) {
		if revision.Body == nil || reading.Essence(*revision.Body) != f.essence {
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
