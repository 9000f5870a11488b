package adjudicator

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/schema"
)

// finding is a reviewer's finding with its id and its status.
type finding struct {
	schema.Finding
	source   *dialect.Finding
	reviewer *reviewer
	essence  string
	// statedAt remembers firstStatedAt.
	statedAt time.Time
	// original is the id of the finding that this one is called a duplicate of.
	original      string
	onAuthorsWord bool
	byResolving   bool
	// isGraveAndOpen is true where it blocks by its own severity, and not only under a negative verdict.
	isGraveAndOpen bool
}

const idLength = 8

// settleFindings gives every finding and shortfall its id and status, and says which ones block.
func (h *hearing) settleFindings() {
	byID := map[string]*finding{}
	var all []*finding
	for _, r := range slices.Concat(h.reviewers, h.bystanders) {
		h.collectFindings(r, byID)
		all = append(append(all, r.findings...), r.shortfalls...)
	}
	if len(all) == 0 {
		return
	}
	t := h.newTriage()
	for _, f := range all {
		t.settle(f)
	}
	followDuplicates(all, byID)
	for _, r := range h.reviewers {
		h.markBlocking(r)
	}
}

func (h *hearing) collectFindings(r *reviewer, byID map[string]*finding) {
	sources := slices.Clone(r.reading.Findings)
	for _, q := range r.qualms {
		if q.verdict != nil {
			sources = append(sources, q.verdict)
		}
	}
	slices.SortStableFunc(sources, func(a, b *dialect.Finding) int { return a.Post.PostedAt.Compare(b.Post.PostedAt) })
	for _, source := range sources {
		r.findings = append(r.findings, h.identify(r, source, byID))
	}
	if len(r.qualms) > 0 {
		r.bySource = map[*dialect.Finding]*finding{}
		for _, f := range r.findings {
			r.bySource[f.source] = f
		}
	}
	for _, source := range r.reading.Shortfalls {
		// With threads missing, a count says nothing about the reviewer.
		if h.isComplete(schema.SurfaceThreads) && source.Post.Doubt != dialect.Lost {
			r.shortfalls = append(r.shortfalls, h.identify(r, source, byID))
		}
	}
}

func (h *hearing) markBlocking(r *reviewer) {
	threshold, canBlock := cmp.Or(r.entry.BlockAt, h.rules.BlockAt, schema.SeverityMajor), h.accessOf(r) != accessLacking
	for _, f := range r.findings {
		f.isGraveAndOpen = canBlock && !f.Status.Settled() && f.Severity.AtLeast(threshold)
		f.Blocking = f.isGraveAndOpen
	}
	for _, q := range r.qualms {
		if q.Cause == schema.CauseNegativeVerdict {
			for _, f := range r.unsettled(q) {
				f.Blocking = true
			}
		}
	}
	for _, f := range r.shortfalls {
		f.Blocking = !f.Status.Settled()
	}
}

func (h *hearing) identify(r *reviewer, source *dialect.Finding, byID map[string]*finding) *finding {
	post := source.Post
	review := cmp.Or(post.Review, post)
	f := &finding{source: source, reviewer: r, essence: dialect.Essence(source.Text)}
	f.Finding = schema.Finding{
		Revision: digest(f.essence, string(review.State)), Reviewer: r.name,
		Severity: source.Severity, Title: markup.Clip(source.Title, 160), Path: source.Path, Line: source.Line,
		URL: post.URL, Place: source.Place, Status: schema.FindingOpen, Commit: post.Commit,
		RaisedAt: post.PostedAt.UTC(), SourceID: post.ID, Text: source.Text,
	}
	if f.Commit == "" && isCommit(source.Commit) {
		f.Commit = cmp.Or(h.commits.resolve(source.Commit), strings.ToLower(source.Commit))
	}
	scope := ""
	if post.Kind == dialect.Thread {
		f.ThreadID = post.Thread.ID
	} else if scope = dialect.BareLogin(r.name); r.bot != nil {
		scope = r.bot.Name
	}
	hash := digest(scope, "\x00", source.Key)
	if byID[hash[:idLength]] != nil {
		hash = digest(hash, post.ID, f.ThreadID, strconv.Itoa(len(byID)))
	}
	f.ID = hash[:idLength]
	byID[f.ID] = f
	return f
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// firstStatedAt looks for the revision that first holds the finding, since a comment may be edited in place.
func (f *finding) firstStatedAt() time.Time {
	post := f.source.Post
	if post.Kind != dialect.Comment && post.Kind != dialect.Description {
		return f.RaisedAt
	}
	if f.statedAt.IsZero() {
		f.statedAt = age(dialect.Marker{Post: post, Proof: firstLine(f.Text)})
	}
	return f.statedAt
}

// changedAt is when the text of a thread's finding last changed. Without its history, any edit may have changed it.
func (f *finding) changedAt() time.Time {
	post := f.source.Post
	if len(post.Revisions) == 0 {
		return post.WrittenAt
	}
	at := post.WrittenAt
	for _, revision := range slices.Backward(post.Revisions) {
		if revision.Body == nil || dialect.Essence(*revision.Body) != f.essence {
			break
		}
		at = revision.At
	}
	return at
}

// followDuplicates leaves each duplicate as open as its original, and a cycle of them open.
func followDuplicates(all []*finding, byID map[string]*finding) {
	for _, start := range all {
		var chain []*finding
		f := start
		for f != nil && f.original != "" {
			next := byID[f.original]
			f.original, f.Status = "", schema.FindingOpen
			chain, f = append(chain, f), next
		}
		for _, duplicate := range chain {
			switch {
			case f == nil:
				duplicate.Why += ", which is no finding here"
			case f.Status.Settled():
				duplicate.Status = schema.FindingDuplicate
			default:
				duplicate.Status, duplicate.Why = f.Status, duplicate.Why+", which is not settled"
			}
		}
	}
}

// blocking lists the findings that give open_findings.
func (r *reviewer) blocking() []*finding {
	var open []*finding
	for _, f := range r.findings {
		if f.isGraveAndOpen {
			open = append(open, f)
		}
	}
	return open
}

// unsettled lists which of the findings of a qualm are not settled.
func (r *reviewer) unsettled(q qualm) []*finding {
	var open []*finding
	for _, source := range q.Findings {
		if f := r.bySource[source]; f != nil && !f.Status.Settled() {
			open = append(open, f)
		}
	}
	return open
}

func published(findings []*finding) []schema.Finding {
	list := make([]schema.Finding, len(findings))
	for i, f := range findings {
		list[i] = f.Finding
	}
	return list
}
