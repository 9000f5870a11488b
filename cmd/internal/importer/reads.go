package importer

import (
	"fmt"
	"slices"

	"adjudicate/schema"
)

// doubt is a reason why a surface is not complete.
type doubt struct {
	read schema.Read
	why  string
	// lost means that the files hold evidence which the snapshot lacks, so nobody can vouch for it.
	lost bool
}

func truncated(format string, args ...any) *doubt {
	return &doubt{read: schema.ReadTruncated, why: fmt.Sprintf(format, args...)}
}

// doubt records the first thing that a surface's items leave open.
func (b *builder) doubt(surface schema.Surface, format string, args ...any) {
	if b.doubts[surface] == nil {
		b.doubts[surface] = truncated(format, args...)
	}
}

// lose records that something of a surface could not be put in the snapshot.
func (b *builder) lose(surface schema.Surface, format string, args ...any) {
	b.log.note(format, args...)
	b.doubts[surface] = truncated(format, args...)
	b.doubts[surface].lost = true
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

// settleReads decides how far each surface was read. It comes last, when all doubts are known.
func (b *builder) settleReads(snapshot *schema.Snapshot, vouched []schema.Surface) {
	snapshot.Reads, snapshot.ReadErrors = map[schema.Surface]schema.Read{}, map[schema.Surface]string{}
	for _, surface := range schema.Surfaces() {
		d := b.doubtOn(surface)
		if d != nil && slices.Contains(vouched, surface) {
			if d.lost {
				b.log.note("--complete %s is not followed: %s", surface, d.why)
			} else {
				b.log.note("%s is complete on your word alone: %s", surface, d.why)
				d = nil
			}
		}
		snapshot.Reads[surface] = schema.ReadComplete
		if d != nil {
			snapshot.Reads[surface], snapshot.ReadErrors[surface] = d.read, d.why
		}
	}
}

func (b *builder) doubtOn(surface schema.Surface) *doubt {
	listings := b.listingsOf(surfaceKinds[surface]...)
	for _, l := range listings {
		if l.unread > 0 {
			d := truncated("%s has %s that could not be read", l.at, count(l.unread, "entry"))
			d.lost = true
			return d
		}
	}
	own := b.doubts[surface]
	switch {
	case own != nil && own.lost:
		return own
	case !slices.ContainsFunc(listings, func(l *listing) bool { return !l.countOnly || l.failure != nil }):
		return &doubt{read: schema.ReadNotRead, why: "not in the imported files"}
	}
	if d := b.doubtOnLists(surface); d != nil {
		return d
	}
	return own
}

func (b *builder) doubtOnLists(surface schema.Surface) *doubt {
	kinds := surfaceKinds[surface]
	switch surface {
	case schema.SurfaceRequiredChecks:
		if len(b.listingsOf(kindProtection)) == 0 || len(b.listingsOf(kindRule)) == 0 {
			return truncated("the files lack either the branch's protection or its rules")
		}
		return b.coverage(kindRule)
	case schema.SurfaceThreads:
		return b.doubtOnThreads()
	default:
		if len(b.listingsOf(kinds[0])) == 0 {
			return truncated("gh pr checks shows too little of each check")
		}
		return b.coverage(kinds[0])
	}
}

// doubtOnThreads accepts either all inline comments, or all threads with all their comments.
func (b *builder) doubtOnThreads() *doubt {
	if d := b.shortfall(kindThread); d != nil {
		return d
	}
	ofInline := b.coverage(kindInline)
	if ofInline == nil || len(b.listingsOf(kindThread)) == 0 {
		return ofInline
	}
	for _, d := range []*doubt{b.coverage(kindThread), b.shortfall(kindInline), b.cutThread} {
		if d != nil {
			return d
		}
	}
	return nil
}

func (b *builder) listingsOf(kinds ...kind) []*listing {
	var found []*listing
	for _, k := range kinds {
		found = append(found, b.listings[k]...)
	}
	return found
}

// shortfall compares what was found with the counts that GitHub gave.
func (b *builder) shortfall(k kind) *doubt {
	for _, l := range b.listings[k] {
		if found := b.found[k]; found < l.total {
			return truncated("%s counts %s, and the files hold %d", l.at, count(l.total, string(k)), found)
		}
	}
	return nil
}

// coverage gives nil where the lists of a kind prove that none is missing: they reach GitHub's
// count, or one list has an end and, with the pages before it, holds all that any file shows.
func (b *builder) coverage(k kind) *doubt {
	listings, found := b.listings[k], b.found[k]
	if d := failureAmong(listings); d != nil {
		return d
	}
	if d := b.shortfall(k); d != nil {
		return d
	}
	whole := slices.DeleteFunc(slices.Clone(listings), func(l *listing) bool { return l.countOnly || l.partial != "" })
	if len(whole) > 0 && slices.ContainsFunc(listings, func(l *listing) bool { return l.total == found && found > 0 }) {
		return nil
	}
	inPages, hasFirstPage := map[bool]int{}, false // by API, for each is paged on its own
	for _, l := range whole {
		if l.open != "" {
			inPages[l.rest] += l.records
			hasFirstPage = hasFirstPage || !l.continued
		}
	}
	for _, l := range whole {
		if l.open == "" && (l.records == found && !l.continued || l.records+inPages[l.rest] == found && hasFirstPage) {
			return nil
		}
	}
	return whyNotCovered(k, listings, whole, found)
}

// failureAmong gives the failure of a read, unless another file has that list.
func failureAmong(listings []*listing) *doubt {
	failed := map[*source]bool{}
	var failure *doubt
	for _, l := range listings {
		if l.failure != nil {
			failed[l.at.file], failure = true, l.failure
		}
	}
	if slices.ContainsFunc(listings, func(l *listing) bool {
		return !failed[l.at.file] && !l.countOnly && l.partial == "" && l.open == "" && !l.continued
	}) {
		return nil
	}
	return failure
}

func whyNotCovered(k kind, listings, whole []*listing, found int) *doubt {
	if len(whole) == 0 {
		for _, l := range listings {
			if l.partial != "" {
				return truncated("%s %s", l.at, l.partial)
			}
		}
		return truncated("the files hold no list of them")
	}
	switch last := whole[len(whole)-1]; {
	case last.open != "":
		return truncated("%s %s", last.at, last.open)
	case last.continued:
		return truncated("%s is a later page, and pages before it are missing", last.at)
	default:
		return truncated("%s has %d of the %s in the files, so it is older or filtered", last.at, last.records, count(found, string(k)))
	}
}
