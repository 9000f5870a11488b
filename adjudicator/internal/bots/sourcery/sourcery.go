// Package sourcery reads the lists in Sourcery's review and its assessment, and joins them to its threads.
package sourcery

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Hooks is the code that goes with bot.yaml.
var Hooks = reading.Hooks{Read: read}

// A thread opens with one of these, which is no part of its title.
var (
	kindLabel  = regexp.MustCompile(`^(?:issue|suggestion|question|nitpick|praise|security) ?(?:\([^)]*\))?:`)
	levelLabel = regexp.MustCompile(`(?i)^[^a-z0-9]*(?:critical|high|medium|low) [^\x00-\x7f]+ (.+)`)
)

func read(r *reading.Reader, e *reading.Evidence) {
	for _, thread := range e.Threads {
		at, review, title := thread.Thread, reading.ReviewID(thread), threadTitle(thread.Parts().First())
		names := securityNames(review, reading.DiffAnchor(at.Path), at.Line, title)
		r.ReadThread(thread, title, append(names, reading.NameOf("line", review, strconv.Itoa(at.Line)))...)
	}
	for _, post := range e.MessagesAndChecks() {
		m := r.Match(post)
		if m.Finished() {
			m.Count("issues").Found = readLists(r, post, m.Line)
		}
		if m.Finished() || m.Form == "assessment" {
			readAssessment(r, post)
		}
		r.Record(m)
	}
}

func threadTitle(first markup.Part) string {
	title := first.Plain()
	if kindLabel.MatchString(first.Words()) {
		_, title, _ = strings.Cut(title, ": ")
	} else if match := levelLabel.FindStringSubmatch(title); match != nil && strings.Contains(first.Text, "**") {
		title = match[1]
	}
	return title
}

// securityNames join a bullet to its thread, which is best looked for in the same review.
func securityNames(review, anchor string, line int, title string) []string {
	at, words := reading.PlaceName(anchor, line), reading.NameOf("title", reading.Gist(title))
	return []string{reading.NameOf(review, at), reading.NameOf(review, words), reading.NameOf(at, words), reading.NameOf(anchor, words)}
}

// readLists reads the entries of a review, and counts the security issues that are no thread of it.
func readLists(r *reading.Reader, review *timeline.Post, greeting markup.Part) (beyondThreads int) {
	r.StartList()
	isSecurity := func(part markup.Part) bool { return isListTitle(part, "security issues", "blocking issues") }
	hasFeedback := markup.Says(greeting.Words(), "feedback")
	for _, section := range review.Parts().OuterEntries(func(part markup.Part) bool {
		return isSecurity(part) || isListTitle(part, "general comments", "overall comments") || hasFeedback && part == greeting
	}) {
		for _, item := range section[1:].Items() {
			if !isSecurity(section[0]) {
				title := markup.Plain(item[0].WithoutBullet())
				r.AddEntry(&reading.Finding{Post: review, Title: title, Place: "General comments", Text: item.Source()}, reading.NameOf("general", reading.Gist(title)))
			} else if readSecurityBullet(r, review, item).Post.Review != review {
				beyondThreads++
			}
		}
	}
	return beyondThreads
}

func isListTitle(part markup.Part, titles ...string) bool {
	_, isItem := part.Item()
	return !isItem && slices.ContainsFunc(titles, part.Opens) && slices.Contains(titles, strings.TrimRight(part.Words(), ": "))
}

func readSecurityBullet(r *reading.Reader, review *timeline.Post, item markup.Parts) *reading.Finding {
	text := item[0].WithoutBullet()
	entry := &reading.Finding{Post: review, Title: strings.TrimSuffix(markup.Plain(text), " (link)"), Place: "Security issues", Text: item.Source()}
	anchor, from, to := reading.LinkedLines(text)
	entry.Path, entry.Line = reading.PlaceIn(text)
	if entry.Path != "" {
		anchor, from, to = reading.DiffAnchor(entry.Path), entry.Line, cmp.Or(to, entry.Line)
	}
	names := append(securityNames(review.ID, anchor, to, entry.Title), reading.NameOf(review.ID, reading.PlaceName(anchor, from)))
	if entry.Path == "" && to > 0 {
		names = append(names, reading.NameOf("line", review.ID, strconv.Itoa(to)), reading.NameOf("line", review.ID, strconv.Itoa(from)))
	}
	f := r.AddEntry(entry, append(names, reading.NameOf("bullet", cmp.Or(anchor, "-"), reading.Gist(entry.Title)))...)
	if f == entry {
		f.Severity = schema.SeverityMajor
	}
	return f
}

func readAssessment(r *reading.Reader, review *timeline.Post) {
	parts := review.Parts()
	at := slices.IndexFunc(parts, func(part markup.Part) bool { return part.Words() == "sourcery assessment" })
	if at < 0 {
		return
	}
	find := func(phrase string) (markup.Part, bool) {
		i := slices.IndexFunc(parts[at:], func(part markup.Part) bool {
			return part.Opens(strings.ToLower(phrase)) || part.Visible() && strings.Contains(part.Text, phrase)
		})
		return parts[at+max(i, 0)], i >= 0
	}
	if line, ok := find("Blocking findings:"); ok && !strings.HasSuffix(strings.TrimRight(line.Words(), "."), "findings: none") {
		// It may name a thread of an earlier round, which the verdict then rests on.
		for _, listed := range strings.Split(line.Text, "`") {
			path, n := reading.SplitPlace(listed)
			if f := r.FindingAt(reading.Place{Path: path, Line: n}); n > 0 && f != nil && len(review.Threads) == 0 {
				r.Repeat(f, review, f.Severity)
			}
		}
		r.Reserve(schema.CauseNegativeVerdict, review, markup.Quote(line), "")
	}
	if line, ok := find("Needs a human reviewer"); ok {
		r.Reserve(schema.CauseInconclusive, review, markup.Quote(line), "")
	}
}
