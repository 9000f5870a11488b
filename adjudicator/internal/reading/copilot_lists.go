package reading

import (
	"cmp"
	"regexp"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

var (
	copilotOpenTitle = regexp.MustCompile(`^(?:open(?: \(|: )\d+\)?|\d+ open (?:finding|issue)s?(?: \(.*\))?)[^a-z]*$`)
	copilotResolved  = regexp.MustCompile(`^(?:\d+ )?(?:(?:finding|issue)s? )?resolved since (?:the )?last review`)
	anyNumber        = regexp.MustCompile(`(\d+)`)
)

// copilotList knows the titles of the overview's two lists of threads.
func copilotList(part markup.Part) (isList, isOpen bool) {
	if !isTitle(part) {
		return false, false
	}
	words := part.Words()
	isOpen = strings.Contains(words, "open") && copilotOpenTitle.MatchString(words)
	return isOpen || strings.Contains(words, "resolved") && copilotResolved.MatchString(words), isOpen
}

// readCopilotLists reads the overview's lists of threads. They hold the severity that the threads lack.
func readCopilotLists(r *Reading, review *timeline.Post) {
	parts := review.Parts()
	listed := 0
	for _, list := range parts.Entries(func(part markup.Part) bool { isList, _ := copilotList(part); return isList }) {
		_, isOpen := copilotList(list[0])
		links := 0
		for _, entry := range list.Under(0).Until(isCopilotSectionTitle) {
			if !isOpen {
				readCopilotResolved(r, review, entry)
			} else if entry.Visible() && linkedThread(entry.Text) != "" {
				readCopilotOpen(r, review, entry)
				links++
			}
		}
		if isOpen {
			declared, _ := numberIn(anyNumber, list[0].Words())
			r.check(count{review, "open findings", markup.Quote(list[0]), declared, links})
			listed += max(declared, links)
		}
	}
	if !parts.Hides("ccr-overview-v2") && !parts.First().Opens("copilot review overview") {
		return
	}
	for _, line := range parts.TopLevel() {
		if line.Opens("findings:") {
			r.check(count{review, "findings", markup.Quote(line), sumIn(anyNumber, line.Words()), listed})
			return
		}
	}
}

func copilotEntryTitle(entry markup.Part) string {
	text, isItem := entry.Item()
	if !isItem {
		text = entry.Text
	}
	return strings.TrimSuffix(markup.Plain(text), " · New")
}

func readCopilotOpen(r *Reading, review *timeline.Post, entry markup.Part) {
	key := linkedThread(entry.Text)
	f := r.byKey[key]
	if f == nil { // its thread was deleted, or not read
		title := copilotEntryTitle(entry)
		f = r.add(&Finding{Key: key, Post: review, Severity: schema.SeverityMajor, Title: title, Place: "Open", Text: title})
	}
	rateCopilotThread(f, review, entry)
	f.Settled = ""
	r.list(f, review) // the list holds every thread that is not resolved, so this is no new statement of it
}

func readCopilotResolved(r *Reading, review *timeline.Post, entry markup.Part) {
	if !entry.Visible() {
		return
	}
	f := r.byKey[cmp.Or(linkedThread(entry.Text), copilotTitleKey(copilotEntryTitle(entry)))]
	if f != nil {
		rateCopilotThread(f, review, entry)
		f.settle(schema.FindingFixed, review)
	}
}

// copilotTitleKey reaches a finding that has no thread to link to.
func copilotTitleKey(title string) string { return "title:" + titleKey("", title) }

// rateCopilotThread lets the first rating replace what the thread was taken for, and later ones only raise it.
func rateCopilotThread(f *Finding, review *timeline.Post, entry markup.Part) {
	switch severity := badge(entry.Text); {
	case severity == "":
	case f.rated || review.Foreign:
		f.Severity = graver(f.Severity, severity)
	default:
		f.Severity, f.rated = severity, true
	}
}
