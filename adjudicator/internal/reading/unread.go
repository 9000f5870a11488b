package reading

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"adjudicate/adjudicator/internal/description"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
)

// understood is what the rows and the Go code of a bot have made of one post.
type understood struct {
	// quotes are the lines that a row fits or a count was read from, and entries the texts of the findings that it states.
	quotes  map[string]bool
	entries []string
	// holdsNone is true where a row says that the whole post is no review.
	holdsNone bool
}

func (r *Reader) understoodOf(post *timeline.Post) *understood {
	if r.understood[post] == nil {
		r.understood[post] = &understood{quotes: map[string]bool{}}
	}
	return r.understood[post]
}

// States records that a post states a finding in a text, which is a piece of its body. [Reader.Add] and [Reader.AddEntry] do so by themselves.
func (r *Reader) States(post *timeline.Post, text string) {
	if post.Kind != timeline.Thread {
		u := r.understoodOf(post)
		u.entries = append(u.entries, text)
	}
}

// findUnreadSections gives a shortfall for each section that shows findings, of which none was read.
// It runs last, so that a vendor cannot rename a section and have its findings pass unseen.
func (r *Reader) findUnreadSections(e *Evidence) {
	posts := e.MessagesAndChecks()
	if e.Description != nil {
		posts = append(posts, e.Description)
	}
	for _, post := range posts {
		if post.IsEmpty() || post.IsReplaced() || r.understoodOf(post).holdsNone || slices.Contains(r.FreeProse, places[post.Kind]) {
			continue
		}
		parts := r.CurrentParts(post)
		seen := map[string]int{}
		for _, s := range r.withoutFindings(post, parts, r.sectionsWithFindings(post, parts)) {
			name := "unread section"
			if s.name != "" {
				name = "section " + strconv.Quote(markup.Clip(s.name, LongestTitle))
			}
			if seen[name]++; seen[name] > 1 {
				name += " " + strconv.Itoa(seen[name])
			}
			r.compare(Count{Post: post, Name: name, Quote: markup.Quote(s.shownBy...), Declared: cmp.Or(s.declared, s.badges)}, 0)
		}
	}
}

// CurrentParts leaves out the earlier rounds that a message keeps, and the author's part of a description.
func (r *Reader) CurrentParts(post *timeline.Post) markup.Parts {
	parts := post.Parts()
	if r.Hooks.Current != nil {
		parts = r.Hooks.Current(r.Bot, post)
	}
	if post.Kind == timeline.Description {
		parts = parts[max(parts.IndexHidden(r.InDescription), 0):].Until(func(part markup.Part) bool {
			return part.Kind == markup.Hidden && part.Text == "/"+r.InDescription
		})
	}
	return parts
}

// withoutFindings keeps the outermost of the sections in which no line states a finding.
func (r *Reader) withoutFindings(post *timeline.Post, parts markup.Parts, sections []section) []section {
	if len(sections) == 0 {
		return nil
	}
	opensEntry, inEntry := r.linesOfEntries(post)
	stated := make([]int, len(parts)+1) // the lines that state a finding, before each index
	for i, part := range parts {
		stated[i+1] = stated[i]
		if part.Visible() && (opensEntry[bareText(part)] || r.namesFinding(part)) {
			stated[i+1]++
		}
	}
	slices.SortStableFunc(sections, func(a, b section) int { return cmp.Or(a.from-b.from, b.to-a.to) })
	var unread []section
	end := 0
	for _, s := range sections {
		if s.from >= end && stated[s.to] == stated[s.from] && !inEntry[bareText(s.shownBy[len(s.shownBy)-1])] {
			unread, end = append(unread, s), s.to
		}
	}
	return unread
}

func (r *Reader) linesOfEntries(post *timeline.Post) (opensEntry, inEntry map[string]bool) {
	opensEntry, inEntry = map[string]bool{}, map[string]bool{}
	for _, text := range r.understoodOf(post).entries {
		for i, part := range slices.DeleteFunc(markup.Parse(text), func(part markup.Part) bool { return !part.Visible() }) {
			line := bareText(part)
			inEntry[line], opensEntry[line] = true, opensEntry[line] || i == 0
		}
	}
	return opensEntry, inEntry
}

// bareText is the same for a line in its message and in the text of an entry, which has lost its number and its summary tag.
func bareText(part markup.Part) string { return markup.Part{Text: part.Text}.WithoutBullet() }

// namesFinding reports whether a line links to a finding's thread, or is its title.
func (r *Reader) namesFinding(part markup.Part) bool {
	if r.titles == nil {
		r.titles = map[string]bool{}
		for _, f := range r.Findings {
			if f.Post.Kind == timeline.Thread {
				r.titles[Gist(f.Title)] = true
			}
		}
		delete(r.titles, "")
	}
	return r.byKey[LinkedThread(part.Text)] != nil || r.titles[Gist(markup.Plain(bareText(part)))]
}

// fitsAny reports whether a line passes the tests of one of some rows, wherever it stands.
func (b *Bot) fitsAny(rows []description.Line, part markup.Part) bool {
	for i := range rows {
		isOtherComment := rows[i].Hidden != "" && (part.Kind != markup.Hidden || !strings.HasPrefix(part.Text, rows[i].Hidden))
		if !isOtherComment && b.passes(&rows[i], part, true) {
			return true
		}
	}
	return false
}
