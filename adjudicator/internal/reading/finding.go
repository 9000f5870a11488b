package reading

import (
	"cmp"
	"path"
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
	Title    string
	Path     string
	Line     int
	Place    string
	Text     string
	Commit   string // that it was raised on, where its post does not say

	// Settled is the status that the reviewer itself gave it, in the post SettledIn.
	Settled   schema.FindingStatus
	SettledIn *timeline.Post
	// RepeatedIn is the last review that raised it again.
	RepeatedIn *timeline.Post

	rated  bool // a list elsewhere has given its thread a severity
	hashed bool // the reviewer has given it an id of its own
}

const longestTitle = 120

type place struct {
	path string
	line int
}

// add records a finding, or folds it into the one with the same key, which it then returns.
func (r *Reading) add(f *Finding) *Finding {
	if r.byKey == nil {
		r.byKey, r.byPost, r.byPlace = map[string]*Finding{}, map[*timeline.Post][]*Finding{}, map[place]*Finding{}
	}
	f.Title = markup.Clip(cmp.Or(f.Title, "(no text)"), longestTitle)
	f.Key = cmp.Or(f.Key, titleKey(f.Path, f.Title))
	f.Severity = cmp.Or(f.Severity, schema.SeverityMinor)
	if earlier := r.byKey[f.Key]; earlier != nil && f.Post.Kind != timeline.Thread {
		r.repeat(earlier, f.Post, f.Severity)
		return earlier
	}
	r.Findings = append(r.Findings, f)
	r.byKey[f.Key] = f
	r.byPost[f.Post] = append(r.byPost[f.Post], f)
	if f.Path != "" {
		r.byPlace[place{f.Path, f.Line}] = f
	}
	return f
}

// repeat records that a post states a known finding again.
func (r *Reading) repeat(f *Finding, post *timeline.Post, severity schema.Severity) {
	f.Severity = graver(f.Severity, severity)
	r.list(f, post)
	if post.Kind == timeline.Review && post != f.Post.Review && post.PostedAt.After(f.Post.PostedAt) {
		f.RepeatedIn = post
	}
}

// list records that a post counts a known finding among its own.
func (r *Reading) list(f *Finding, post *timeline.Post) {
	if post != f.Post {
		r.byPost[post] = append(r.byPost[post], f)
	}
}

// namesakes tells apart the entries of one list that have the same path and title, on other lines.
// It numbers them, because a key that held the line would change when the code moves.
type namesakes struct {
	numbers map[place]int // by title key and line
	counts  map[string]int
}

func (n *namesakes) key(f *Finding) string {
	if n.numbers == nil {
		n.numbers, n.counts = map[place]int{}, map[string]int{}
	}
	key := titleKey(f.Path, f.Title)
	at := place{key, f.Line}
	if n.numbers[at] == 0 {
		n.counts[key]++
		n.numbers[at] = n.counts[key]
	}
	if number := n.numbers[at]; number > 1 {
		return key + "\x00" + strconv.Itoa(number)
	}
	return key
}

// alias lets later statements of a finding reach it under another key.
func (r *Reading) alias(key string, f *Finding) {
	if r.byKey[key] == nil {
		r.byKey[key] = f
	}
}

func titleKey(path, title string) string {
	return path + "\x00" + strings.ToLower(strings.TrimRight(markup.Clip(title, longestTitle), ". "))
}

// addThread records a thread as a finding. With no severity it is major.
func (r *Reading) addThread(thread *timeline.Post, severity schema.Severity, title string) *Finding {
	if thread.Foreign { // whoever edited it may have lowered the label
		severity = graver(severity, schema.SeverityMajor)
	}
	if title == "" {
		title = thread.Parts().First().Plain()
	}
	return r.add(&Finding{
		Key: threadKey(thread), Post: thread, Severity: cmp.Or(severity, schema.SeverityMajor), Title: title,
		Path: thread.Thread.Path, Line: thread.Thread.Line, Place: "thread", Text: thread.Body,
	})
}

// threadKey prefers the number in the address, which overviews link to and every source shares.
func threadKey(thread *timeline.Post) string {
	return cmp.Or(linkedThread(thread.URL), "thread:"+thread.ID)
}

// linkedThread is the key of the thread that a text links to, if any.
func linkedThread(text string) string {
	i := strings.LastIndex(text, "#discussion_r")
	if i < 0 {
		return ""
	}
	number := text[i+len("#discussion_r"):]
	return "thread:" + number[:len(number)-len(strings.TrimLeft(number, "0123456789"))]
}

// settle records the reviewer's own word that a finding is dealt with.
func (f *Finding) settle(status schema.FindingStatus, in *timeline.Post) {
	if !in.Foreign && in.Doubt != timeline.Lost && in.Doubt != timeline.Untrusted {
		f.Settled, f.SettledIn = status, in
	}
}

// findingsOf lists the findings that a post states, in itself and in the threads that it opened.
func (r *Reading) findingsOf(post *timeline.Post) []*Finding {
	findings := slices.Clone(r.byPost[post])
	for _, thread := range post.Threads {
		findings = append(findings, r.byPost[thread]...)
	}
	return findings
}

// splitPlace reads "path:12" or "path:12-15".
func splitPlace(text string) (file string, line int) {
	text = strings.ReplaceAll(strings.Trim(text, "` "), "\u200b", "") // Copilot lets a path break after each slash
	i := strings.LastIndexByte(text, ':')
	if i < 0 {
		return text, 0
	}
	if line, ok := leadingNumber(strings.TrimPrefix(text[i+1:], "L")); ok {
		return text[:i], line
	}
	return text, 0
}

// placeIn finds the first place that a line gives as inline code.
func placeIn(text string) (file string, line int) {
	pieces := strings.SplitN(text, "`", 40)
	for i := 1; i < len(pieces); i += 2 {
		if file, line = splitPlace(pieces[i]); line > 0 && (path.Ext(file) != "" || !strings.Contains(file, " ")) {
			return file, line
		}
	}
	return "", 0
}

// bodyPlace names the place of a finding that stands in no titled section.
func bodyPlace(post *timeline.Post) string {
	if post.Kind == timeline.Review {
		return "review body"
	}
	return "comment"
}
