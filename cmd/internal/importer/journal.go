package importer

import (
	"fmt"
	"slices"
	"strings"

	"adjudicate/schema"
)

// Limits that keep a hostile file from flooding a message.
const (
	longestName  = 40
	longestQuote = 160
	longestList  = 10
	mostNotes    = 200
)

// source is an input file.
type source struct {
	name string
	// gave counts the objects of each kind that were kept from it.
	gave map[kind]int
}

// journal keeps what the person who imports must be told.
type journal struct {
	notes []string
	noted map[string]bool
	// strays holds the first few of strayCount.
	strays     []stray
	strayCount int
}

// stray is a value that was not understood.
type stray struct {
	at    place
	value node
}

func (j *journal) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !j.noted[note] && len(j.notes) < mostNotes {
		j.noted[note], j.notes = true, append(j.notes, note)
	}
}

func (j *journal) stray(at place, value node) {
	if j.strayCount++; len(j.strays) < longestList {
		j.strays = append(j.strays, stray{at, value})
	}
}

// forgetStrays drops all but the first few, so that a value is reported once and not part by part.
func (j *journal) forgetStrays(keep int) {
	j.strayCount, j.strays = keep, j.strays[:min(keep, len(j.strays))]
}

// lines gives the notes, those on what was not understood first.
func (j *journal) lines() []string {
	var lines []string
	for _, s := range j.strays {
		lines = append(lines, fmt.Sprintf("%s was not understood: %s", s.at, describe(s.value)))
	}
	if more := j.strayCount - len(j.strays); more > 0 {
		lines = append(lines, "not understood either: "+count(more, "more value"))
	}
	if lines = append(lines, j.notes...); len(j.notes) == mostNotes {
		lines = append(lines, "further notes are left out")
	}
	return lines
}

func describe(n node) string {
	switch elements := n.elements(); {
	case len(elements) > 0:
		return fmt.Sprintf("a list of %d that begins with %s", len(elements), describe(elements[0]))
	case len(n.members()) > 0:
		var names []string
		for _, m := range n.members() {
			names = append(names, clip(m.name))
		}
		return "an object with " + listOf(names)
	case is[string](n):
		return fmt.Sprintf("the text %q", clip(n.text()))
	case n.isList(), n.isObject(), n.isNull():
		return "an empty value"
	}
	return fmt.Sprint("the value ", clip(fmt.Sprint(n.raw)))
}

// Report says what an import took from each file, and what it could not prove.
type Report struct {
	sources  []*source
	notes    []string
	snapshot *schema.Snapshot
}

var reportOrder = []kind{
	kindPull, kindReview, kindComment, kindThread, kindInline, kindCheckRun, kindStatus, kindCheckLine, kindAnnotation,
	kindWorkflowRun, kindProtection, kindRule, kindReviewRequest, kindCommit, kindFile, kindEvent, kindReaction,
}

// String gives the report as lines of text. They may hold untrusted text.
func (r Report) String() string {
	pull := r.snapshot.PullRequest
	lines := []string{fmt.Sprintf("imported %s#%d at %.7s", pull.Repo, pull.Number, pull.HeadSHA)}
	for _, file := range r.sources {
		lines = append(lines, fmt.Sprintf("  %s: %s", file.name, file.summary()))
	}
	byRead := map[schema.Read][]string{}
	var doubted []string
	for _, surface := range schema.Surfaces() {
		read := r.snapshot.ReadOf(surface)
		if byRead[read] = append(byRead[read], string(surface)); read != schema.ReadComplete && read != schema.ReadNotRead {
			doubted = append(doubted, fmt.Sprintf("%s: %s, because %s", read, surface, r.snapshot.ReadErrors[surface]))
		}
	}
	if complete := byRead[schema.ReadComplete]; len(complete) > 0 {
		lines = append(lines, "complete: "+strings.Join(complete, ", "))
	}
	lines = append(lines, doubted...)
	if absent := byRead[schema.ReadNotRead]; len(absent) > 0 {
		lines = append(lines, "not read: "+strings.Join(absent, ", "))
	}
	for _, note := range r.notes {
		lines = append(lines, "note: "+note)
	}
	return strings.Join(lines, "\n")
}

func (f *source) summary() string {
	var parts []string
	for _, k := range reportOrder {
		switch n, listed := f.gave[k]; {
		case listed && k == kindPull:
			parts = append(parts, "the pull request")
		case listed:
			parts = append(parts, count(n, string(k)))
		}
	}
	if len(parts) == 0 {
		return "nothing"
	}
	return strings.Join(parts, ", ")
}

func count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "s"):
		noun += "es"
	case strings.HasSuffix(noun, "y"):
		noun = strings.TrimSuffix(noun, "y") + "ies"
	default:
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func article(k kind) string {
	if slices.Contains([]kind{kindInline, kindEvent, kindAnnotation}, k) {
		return "an " + string(k)
	}
	return "a " + string(k)
}

func listOf[T string | pullRef](values []T) string {
	var names []string
	for _, value := range values[:min(len(values), longestList)] {
		names = append(names, fmt.Sprint(value))
	}
	if more := len(values) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(names, ", ")
}

func clip(text string) string { return clipTo(text, longestName) }

func clipTo(text string, length int) string {
	text = strings.ReplaceAll(text, "\n", " ")
	if len(text) > length {
		text = strings.ToValidUTF8(text[:length], "") + "..."
	}
	return text
}
