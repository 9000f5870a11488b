package importer

import (
	"cmp"
	"fmt"
	"slices"

	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// gap is a reason why a surface is not complete.
type gap struct {
	read schema.Read
	why  string
	// lost means that the files hold evidence which the snapshot lacks, so nobody can vouch for it.
	lost bool
}

func truncated(format string, args ...any) *gap {
	return &gap{read: schema.ReadTruncated, why: fmt.Sprintf(format, args...)}
}

// addGap records the first thing that a surface's items lack.
func (b *builder) addGap(surface schema.Surface, format string, args ...any) {
	if b.gaps[surface] == nil {
		b.gaps[surface] = truncated(format, args...)
	}
}

// addLoss records that something of a surface could not be put in the snapshot.
func (b *builder) addLoss(surface schema.Surface, format string, args ...any) {
	b.notes.note(format, args...)
	b.gaps[surface] = truncated(format, args...)
	b.gaps[surface].lost = true
}

var surfaceKinds = map[schema.Surface][]kind{
	schema.SurfaceReviews:        {kindReview},
	schema.SurfaceComments:       {kindComment},
	schema.SurfaceThreads:        {kindThread, kindInline},
	schema.SurfaceCheckRuns:      {kindCheckRun, kindCheckLine},
	schema.SurfaceStatuses:       {kindStatus, kindCheckLine},
	schema.SurfaceWorkflowRuns:   {kindWorkflowRun},
	schema.SurfaceRequiredChecks: {kindProtection, kindRule},
	schema.SurfaceReviewRequests: {kindReviewRequest},
	schema.SurfaceCommits:        {kindCommit},
	schema.SurfaceFiles:          {kindFile},
	schema.SurfaceEvents:         {kindEvent},
}

// setReads decides how far each surface was read. It comes last, when all gaps are known.
func (b *builder) setReads(snapshot *schema.Snapshot, vouched []schema.Surface) {
	snapshot.Reads, snapshot.ReadErrors = map[schema.Surface]schema.Read{}, map[schema.Surface]string{}
	for _, surface := range schema.Surfaces() {
		d := b.gapIn(surface)
		if d != nil && slices.Contains(vouched, surface) {
			if d.lost {
				b.notes.note("--complete %s is not followed: %s", surface, d.why)
			} else {
				b.notes.note("%s is complete on your word alone: %s", surface, d.why)
				d = nil
			}
		}
		snapshot.Reads[surface] = schema.ReadComplete
		if d != nil {
			snapshot.Reads[surface], snapshot.ReadErrors[surface] = d.read, d.why
		}
	}
}

func (b *builder) gapIn(surface schema.Surface) *gap {
	var lists []*savedList
	for _, k := range surfaceKinds[surface] {
		lists = append(lists, b.lists[k]...)
	}
	for _, l := range lists {
		if l.unread > 0 {
			d := truncated("%s has %s that could not be read", l.at, render.Count(l.unread, "entry"))
			d.lost = true
			return d
		}
	}
	own := b.gaps[surface]
	switch {
	case own != nil && own.lost:
		return own
	case !slices.ContainsFunc(lists, func(l *savedList) bool { return !l.countOnly || l.failure != nil }):
		return &gap{read: schema.ReadNotRead, why: "not in the imported files"}
	}
	return cmp.Or(b.gapInLists(surface), own)
}

func (b *builder) gapInLists(surface schema.Surface) *gap {
	kinds := surfaceKinds[surface]
	switch surface {
	case schema.SurfaceRequiredChecks:
		if len(b.lists[kindProtection]) == 0 || len(b.lists[kindRule]) == 0 {
			return truncated("the files lack either the branch's protection or its rules")
		}
		return b.coverage(kindRule)
	case schema.SurfaceThreads:
		return b.gapInThreads()
	default:
		if len(b.lists[kinds[0]]) == 0 {
			return truncated("gh pr checks shows too little of each check")
		}
		return b.coverage(kinds[0])
	}
}

// gapInThreads accepts either all inline comments, or all threads with all their comments.
func (b *builder) gapInThreads() *gap {
	if d := b.belowTotal(kindThread); d != nil {
		return d
	}
	ofInline := b.coverage(kindInline)
	if ofInline == nil || len(b.lists[kindThread]) == 0 {
		return ofInline
	}
	return cmp.Or(b.coverage(kindThread), b.belowTotal(kindInline), b.cutThread)
}

// belowTotal compares what was found with the counts that GitHub gave.
func (b *builder) belowTotal(k kind) *gap {
	for _, l := range b.lists[k] {
		if found := b.found[k]; found < l.total {
			return truncated("%s counts %s, and the files hold %d", l.at, render.Count(l.total, string(k)), found)
		}
	}
	return nil
}

// coverage gives nil where the lists of a kind prove that none is missing: they reach GitHub's
// count, or one list has an end and, with the pages before it, holds all that any file shows.
func (b *builder) coverage(k kind) *gap {
	lists, found := b.lists[k], b.found[k]
	if d := cmp.Or(failureAmong(lists), b.belowTotal(k)); d != nil {
		return d
	}
	whole := slices.DeleteFunc(slices.Clone(lists), func(l *savedList) bool { return l.countOnly || l.partial != "" })
	if len(whole) > 0 && slices.ContainsFunc(lists, func(l *savedList) bool { return l.total == found && found > 0 }) {
		return nil
	}
	inPages, hasFirstPage := map[bool]int{}, false // by API, for each is paged on its own
	for _, l := range whole {
		if l.mayGoOn != "" {
			inPages[l.rest] += l.records
			hasFirstPage = hasFirstPage || !l.continued
		}
	}
	for _, l := range whole {
		if l.mayGoOn == "" && (l.records == found && !l.continued || l.records+inPages[l.rest] == found && hasFirstPage) {
			return nil
		}
	}
	return whyNotCovered(k, lists, whole, found)
}

// failureAmong gives the failure of a read, unless another file has that list.
func failureAmong(lists []*savedList) *gap {
	failed := map[*source]bool{}
	var failure *gap
	for _, l := range lists {
		if l.failure != nil {
			failed[l.at.file], failure = true, l.failure
		}
	}
	if slices.ContainsFunc(lists, func(l *savedList) bool {
		return !failed[l.at.file] && !l.countOnly && l.partial == "" && l.mayGoOn == "" && !l.continued
	}) {
		return nil
	}
	return failure
}

func whyNotCovered(k kind, lists, whole []*savedList, found int) *gap {
	if len(whole) == 0 {
		for _, l := range lists {
			if l.partial != "" {
				return truncated("%s %s", l.at, l.partial)
			}
		}
		return truncated("the files hold no list of them")
	}
	switch last := whole[len(whole)-1]; {
	case last.mayGoOn != "":
		return truncated("%s %s", last.at, last.mayGoOn)
	case last.continued:
		return truncated("%s is a later page, and pages before it are missing", last.at)
	default:
		return truncated("%s has %d of the %s in the files, so it is older or filtered", last.at, last.records, render.Count(found, string(k)))
	}
}
