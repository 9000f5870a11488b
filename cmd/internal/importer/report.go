package importer

import (
	"fmt"
	"strings"

	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// source is an input file.
type source struct {
	name string
	// gave counts the objects of each kind that were kept from it.
	gave map[kind]int
}

func newSource(name string) *source { return &source{name: name, gave: map[kind]int{}} }

// Report says what an import took from each file, and what it could not prove.
type Report struct {
	sources  []*source
	notes    *notes
	snapshot *schema.Snapshot
}

var reportOrder = []kind{
	kindPull, kindReview, kindComment, kindThread, kindInline, kindCheckRun, kindStatus, kindCheckLine, kindAnnotation,
	kindWorkflowRun, kindProtection, kindRule, kindReviewRequest, kindCommit, kindFile, kindEvent, kindReaction,
	kindActivity, kindPermission,
}

// String gives the report as lines of text. They may hold untrusted text.
func (r Report) String() string {
	pull := r.snapshot.PullRequest
	lines := []string{"imported " + render.PullRequestAt(pull.Repo, pull.Number, pull.HeadSHA)}
	for _, file := range r.sources {
		lines = append(lines, fmt.Sprintf("  %s: %s", file.name, file.summary()))
	}
	byRead := map[schema.Read][]string{}
	var gaps []string
	for _, surface := range schema.Surfaces() {
		read := r.snapshot.ReadOf(surface)
		byRead[read] = append(byRead[read], string(surface))
		if read != schema.ReadComplete && read != schema.ReadNotRead {
			gaps = append(gaps, fmt.Sprintf("%s: %s, because %s", read, surface, r.snapshot.ReadErrors[surface]))
		}
	}
	if complete := byRead[schema.ReadComplete]; len(complete) > 0 {
		lines = append(lines, "complete: "+strings.Join(complete, ", "))
	}
	lines = append(lines, gaps...)
	if absent := byRead[schema.ReadNotRead]; len(absent) > 0 {
		lines = append(lines, "not read: "+strings.Join(absent, ", "))
	}
	for _, note := range r.notes.lines() {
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
			parts = append(parts, render.Count(n, string(k)))
		}
	}
	if len(parts) == 0 {
		return "nothing"
	}
	return strings.Join(parts, ", ")
}
