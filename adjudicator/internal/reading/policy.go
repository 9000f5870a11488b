package reading

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// readPolicy adds what the policy says of a reviewer's words. It runs once the findings and the refusals are read.
func (r *Reader) readPolicy(e *Evidence) {
	r.readRows(e)
	r.readMarkers(e)
	r.readRejections(e)
	r.CheckCountsOfReviews()
	for _, count := range r.ofPullRequest {
		r.compare(count, len(r.Findings))
	}
	r.rateThreads(e)
}

// readRejections tries the policy's reject on each line.
func (r *Reader) readRejections(e *Evidence) {
	if e.Reject == nil {
		return
	}
	for _, post := range e.MessagesAndChecks() {
		if line, commit, ok := markerLine(e.Reject, e.Head, r.CurrentParts(post)); ok {
			r.Know(post)
			r.Reserve(schema.CauseNegativeVerdict, post, quoteLine(line), commit)
		}
	}
}

// isOneBlock holds for a notice in a bot's standing comment, which can have a finished review in another block.
func (r *Reader) isOneBlock(notice Notice) bool {
	return r.Hooks.Current != nil && notice.Post.Kind == timeline.Comment
}

// readRefusals tries the policy's refusal on each line. A post that refuses gives no marker.
func (r *Reader) readRefusals(e *Evidence) {
	if e.Refusal == nil {
		return
	}
	refusing := map[*timeline.Post]bool{}
	for _, post := range e.MessagesAndChecks() {
		if line, _, ok := MatchLine(e.Refusal, post.Parts()); ok {
			r.AddNotice(Notice{Cause: schema.CauseRefused, Post: post, Quote: quoteLine(line), Advice: r.Advice(schema.CauseRefused, line)})
			refusing[post] = true
		}
	}
	r.Markers = slices.DeleteFunc(r.Markers, func(marker Marker) bool { return refusing[marker.Post] })
}

// readMarkers tries the policy's marker on each line. Unless the bot can cut its notices out, a post that holds a notice has no such line.
func (r *Reader) readMarkers(e *Evidence) {
	if e.Marker == nil {
		return
	}
	noticed := map[*timeline.Post]bool{}
	for _, notice := range r.Notices {
		if notice.Cause == schema.CauseStale || notice.Declines() && !r.isOneBlock(notice) {
			noticed[notice.Post] = true
		}
	}
	for _, post := range e.MessagesAndChecks() {
		if noticed[post] || Matches(e.Refusal, post) {
			continue
		}
		if line, commit, ok := markerLine(e.Marker, e.Head, r.CurrentParts(post)); ok {
			r.AddMarker(Marker{Post: post, Quote: quoteLine(line), Hidden: markup.Plain(line) == "" && strings.HasPrefix(line, "<!--"), Proof: line, Commit: commit})
		}
	}
}

// markerLine finds the first line with a pattern of the policy that names the head, and else the last with it.
func markerLine(pattern *regexp.Regexp, head string, parts markup.Parts) (line, commit string, found bool) {
	for next := range parts.Lines() {
		if named, ok := matchOutsideCode(pattern, next); ok {
			line, commit, found = next, named, true
			if SameCommit(commit, head) {
				break
			}
		}
	}
	return line, commit, found
}

// Matches reports whether a pattern from the policy, which may be nil, fits a line of a post.
func Matches(pattern *regexp.Regexp, post *timeline.Post) bool {
	if pattern == nil { // the post need not be parsed
		return false
	}
	_, _, ok := MatchLine(pattern, post.Parts())
	return ok
}

// MatchLine finds the first line that a pattern from the policy fits, and the commit that it names.
func MatchLine(pattern *regexp.Regexp, parts markup.Parts) (line, commit string, ok bool) {
	if pattern == nil {
		return "", "", false
	}
	for line := range parts.Lines() {
		if commit, ok := matchOutsideCode(pattern, line); ok {
			return line, commit, true
		}
	}
	return "", "", false
}

// matchOutsideCode returns the commit in the pattern's sha group, if it has one.
func matchOutsideCode(pattern *regexp.Regexp, line string) (commit string, ok bool) {
	at := pattern.FindStringSubmatchIndex(line)
	if at == nil || at[0] < len(line) && markup.InCode(line, at[0]) {
		return "", false
	}
	if group := pattern.SubexpIndex("sha"); group >= 0 && at[2*group] >= 0 {
		return cmp.Or(strings.ToLower(line[at[2*group]:at[2*group+1]]), UnreadableCommit), true
	}
	return "", true
}

func quoteLine(line string) string {
	return markup.Clip(cmp.Or(markup.Plain(line), line), markup.LongestQuote)
}
