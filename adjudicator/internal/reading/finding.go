package reading

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Finding is one concern, or the shortfall of a declared count.
type Finding struct {
	// Key is the same wherever and whenever the reviewer states this concern.
	Key      string
	Post     *timeline.Post
	Severity schema.Severity
	// Unlabelled is true for a thread whose severity is only the default.
	Unlabelled bool
	// OwnID is the id that the bot itself gives the concern, where it posts one again in a new thread.
	OwnID  string
	Title  string
	Path   string
	Line   int
	Place  string
	Text   string
	Commit string // that it was raised on, where its post does not say

	// OwnText is set where Text may run on into the next section. Text cannot be cut, since the revision rests on it.
	OwnText string

	// IDScope is the name of another built-in reviewer, where a release gave the finding its id as that one's.
	IDScope string

	// Settled is the status that the reviewer itself gave it, in the post SettledIn.
	Settled   schema.FindingStatus
	SettledIn *timeline.Post
	// RepeatedIn is the last review that raised it again.
	RepeatedIn *timeline.Post
}

// LongestTitle is the length to which a finding's title is clipped.
const LongestTitle = 120

// Finding gives the finding with a key, or nil.
func (r *Reader) Finding(key string) *Finding { return r.byKey[key] }

// FindingAt gives the last finding at a place, or nil.
func (r *Reader) FindingAt(at Place) *Finding { return r.byPlace[at] }

// Add records a finding, or folds it into the one with the same key, which it then returns.
func (r *Reader) Add(f *Finding) *Finding {
	r.States(f.Post, cmp.Or(f.OwnText, f.Text))
	f.Title = markup.Clip(cmp.Or(f.Title, "(no text)"), LongestTitle)
	f.Key = cmp.Or(f.Key, TitleKey(f.Path, f.Title))
	f.Severity = cmp.Or(f.Severity, schema.SeverityMinor)
	if earlier := r.byKey[f.Key]; earlier != nil && f.Post.Kind != timeline.Thread {
		r.Repeat(earlier, f.Post, f.Severity)
		return earlier
	}
	r.Findings = append(r.Findings, f)
	r.byKey[f.Key] = f
	r.byPost[f.Post] = append(r.byPost[f.Post], f)
	if f.Path != "" {
		r.byPlace[Place{Path: f.Path, Line: f.Line}] = f
	}
	return f
}

// Repeat records that a post states a known finding again.
func (r *Reader) Repeat(f *Finding, post *timeline.Post, severity schema.Severity) {
	f.Unlabelled = f.Unlabelled && f.Severity.AtLeast(severity)
	f.Severity = Graver(f.Severity, severity)
	r.List(f, post)
	if post.Kind == timeline.Review && post != f.Post.Review && post.PostedAt.After(f.Post.PostedAt) {
		f.RepeatedIn = post
	}
}

// List records that a post counts a known finding among its own.
func (r *Reader) List(f *Finding, post *timeline.Post) {
	if post != f.Post {
		r.byPost[post] = append(r.byPost[post], f)
	}
}

// EntryKeys tells apart the entries of one list that have the same path and title, on other lines.
// It numbers them, because a key that held the line would change when the code moves.
type EntryKeys struct {
	numbers map[Place]int // by title key and line
	counts  map[string]int
}

// Key gives the key of the next entry.
func (n *EntryKeys) Key(f *Finding) string {
	if n.numbers == nil {
		n.numbers, n.counts = map[Place]int{}, map[string]int{}
	}
	key := TitleKey(f.Path, f.Title)
	at := Place{Path: key, Line: f.Line}
	if n.numbers[at] == 0 {
		n.counts[key]++
		n.numbers[at] = n.counts[key]
	}
	if number := n.numbers[at]; number > 1 {
		return key + "\x00" + strconv.Itoa(number)
	}
	return key
}

// Alias lets later statements of a finding reach it under another key.
func (r *Reader) Alias(key string, f *Finding) {
	if r.byKey[key] == nil {
		r.byKey[key] = f
	}
}

// TitleKey is the key of a finding that has no id of its own.
func TitleKey(path, title string) string {
	return path + "\x00" + strings.ToLower(strings.TrimRight(markup.Clip(title, LongestTitle), ". "))
}

// ThreadKey prefers the number in the address, which overviews link to and every source shares.
func ThreadKey(thread *timeline.Post) string {
	return cmp.Or(LinkedThread(thread.URL), "thread:"+thread.ID)
}

// LinkedThread is the key of the thread that a text links to, if any.
func LinkedThread(text string) string {
	i := strings.LastIndex(text, "#discussion_r")
	if i < 0 {
		return ""
	}
	return "thread:" + LeadingDigits(text[i+len("#discussion_r"):])
}

// Settle records the reviewer's own word that a finding is dealt with.
func (f *Finding) Settle(status schema.FindingStatus, in *timeline.Post) {
	if in.IsOwnWord() && in.Doubt != timeline.Untrusted {
		f.Settled, f.SettledIn = status, in
	}
}

// FindingsOf lists the findings that a post states, in itself and in the threads that it opened.
func (r *Reader) FindingsOf(post *timeline.Post) []*Finding {
	findings := slices.Clone(r.byPost[post])
	for _, thread := range post.Threads {
		findings = append(findings, r.byPost[thread]...)
	}
	return findings
}
