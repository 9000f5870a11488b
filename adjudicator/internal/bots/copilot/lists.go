package copilot

import (
	"cmp"
	"regexp"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

var (
	openTitle     = regexp.MustCompile(`^(?:open(?: \(|: )\d+\)?|\d+ open (?:finding|issue)s?(?: \(.*\))?)[^a-z]*$`)
	resolvedTitle = regexp.MustCompile(`^(?:\d+ )?(?:(?:finding|issue)s? )?resolved since (?:the )?last review`)
	anyNumber     = regexp.MustCompile(`(\d+)`)
)

// listTitle knows the titles of the overview's two lists of threads.
func listTitle(part markup.Part) (isList, isOpen bool) {
	if !part.IsTitle() {
		return false, false
	}
	words := part.Words()
	isOpen = strings.Contains(words, "open") && openTitle.MatchString(words)
	return isOpen || strings.Contains(words, "resolved") && resolvedTitle.MatchString(words), isOpen
}

// listReader reads the overview's lists of threads. They hold the severity that the threads lack.
type listReader struct {
	*reading.Reader
	rated map[*reading.Finding]bool // the threads that a list has given a severity
	// titles holds what a list calls each thread, which has no title of its own.
	titles map[*reading.Finding]string
}

func (r listReader) read(review *timeline.Post) {
	parts := review.Parts()
	listed := 0
	for _, list := range parts.Entries(func(part markup.Part) bool { isList, _ := listTitle(part); return isList }) {
		_, isOpen := listTitle(list[0])
		links := 0
		for _, entry := range list.Under(0).Until(isSectionTitle) {
			if !isOpen {
				r.readResolved(review, entry)
			} else if entry.Visible() && reading.LinkedThread(entry.Text) != "" {
				r.readOpen(review, entry)
				links++
			}
		}
		if isOpen {
			declared, _ := reading.NumberIn(anyNumber, list[0].Words())
			r.Declare(reading.Count{Post: review, Name: "open findings", Quote: markup.Quote(list[0]), Declared: declared, Found: links})
			listed += max(declared, links)
		}
	}
	if !parts.Hides("ccr-overview-v2") && !parts.First().Opens("copilot review overview") {
		return
	}
	for _, line := range parts.TopLevel() {
		if line.Opens("findings:") {
			r.Declare(reading.Count{Post: review, Name: "findings", Quote: markup.Quote(line), Declared: reading.SumIn(anyNumber, line.Words()), Found: listed})
			return
		}
	}
}

func entryTitle(entry markup.Part) string {
	text, isItem := entry.Item()
	if !isItem {
		text = entry.Text
	}
	return strings.TrimSuffix(markup.Plain(text), " · New")
}

func (r listReader) readOpen(review *timeline.Post, entry markup.Part) {
	key := reading.LinkedThread(entry.Text)
	f := r.Finding(key)
	if f == nil { // its thread was deleted, or not read
		title := entryTitle(entry)
		f = r.Add(&reading.Finding{Key: key, Post: review, Severity: schema.SeverityMajor, Title: title, Place: "Open", Text: title})
	}
	r.rateThread(f, review, entry)
	f.Settled, r.titles[f] = "", entryTitle(entry)
	r.List(f, review) // the list holds every thread that is not resolved, so this is no new statement of it
}

func (r listReader) readResolved(review *timeline.Post, entry markup.Part) {
	if !entry.Visible() {
		return
	}
	f := r.Finding(cmp.Or(reading.LinkedThread(entry.Text), keyOfTitle(entryTitle(entry))))
	if f != nil {
		r.rateThread(f, review, entry)
		f.Settle(schema.FindingFixed, review)
	}
}

// keyOfTitle reaches a finding that has no thread to link to.
func keyOfTitle(title string) string { return "title:" + reading.TitleKey("", title) }

// rateThread lets the first rating replace what the thread was taken for, and later ones only raise it.
func (r listReader) rateThread(f *reading.Finding, review *timeline.Post, entry markup.Part) {
	switch severity := reading.Badge(entry.Text); {
	case severity == "":
	case r.rated[f] || review.Foreign:
		f.Severity = reading.Graver(f.Severity, severity)
	default:
		f.Severity, r.rated[f] = severity, true
	}
}
