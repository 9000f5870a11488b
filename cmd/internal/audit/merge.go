package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator"
	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/pull"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// PullRequest names a pull request.
type PullRequest struct {
	Host   string `json:"host,omitzero"` // absent for github.com
	Repo   string `json:"repo"`
	Number int    `json:"number"`
}

// Repository is owner/name, after the host where that is not github.com.
func (p PullRequest) Repository() string {
	if p.Host == "" {
		return p.Repo
	}
	return p.Host + "/" + p.Repo
}

func (p PullRequest) key() pull.Key { return pull.NewKey(p.Host, p.Repo, p.Number) }

// compare orders pull requests by their names as they are shown.
func (p PullRequest) compare(other PullRequest) int {
	return cmp.Or(cmp.Compare(p.Host, other.Host), cmp.Compare(p.Repo, other.Repo), cmp.Compare(p.Number, other.Number))
}

// Merge is what an audit keeps of the verdict on a merged pull request. Its text is untrusted.
type Merge struct {
	PullRequest
	Class       Class             `json:"class"`   // how the merge stood with its reviewers
	Summary     string            `json:"summary"` // the merge in one sentence
	Title       string            `json:"title"`
	URL         string            `json:"url"`
	Author      string            `json:"author"`
	MergedAt    time.Time         `json:"merged_at"`
	MergedBy    string            `json:"merged_by"`
	ApprovedBy  []string          `json:"approved_by"` // the people whose approval stood at the merge by GitHub's rule, on any commit
	HeadSHA     string            `json:"head_sha"`
	MergeCommit string            `json:"merge_commit"`
	Causes      []Obstacle        `json:"causes"` // what stood against it
	FetchedAt   time.Time         `json:"fetched_at"`
	Snapshot    schema.FileRef    `json:"snapshot"` // the file that was judged
	Policy      schema.PolicyUsed `json:"policy"`   // the policy that it was judged under
	BaseRef     string            `json:"base_ref"`
	Approved    schema.Approved   `json:"approved,omitzero"` // the best approval by a person: head, same_change, earlier or never; absent for an altered snapshot
	Override    *schema.Override  `json:"override,omitzero"` // who decided to merge anyway, and why

	sentence     string
	rows         []ledger.Row // only where the audit is logged
	evidence     *evidence    // only for the page
	proof        proof
	reviews      []review
	unrecognized []Unrecognized
	late         []LateFinding
	gravest      schema.Severity // of the findings that blocked it
	blockingOpen int
}

// Sentence tells the merge, to follow the name of the pull request.
func (m *Merge) Sentence() string { return m.sentence }

// Obstacle is a reviewer's deciding cause, or a hold, that stood against a merge.
type Obstacle struct {
	Cause   schema.Cause `json:"cause"`
	Subject string       `json:"subject"`
	URL     string       `json:"url,omitzero"` // the address of the evidence

	setUp  string
	person bool
	lost   bool // it may be no more than lost evidence
}

// LateFinding is a blocking finding that was posted after the merge, and is still open.
type LateFinding struct {
	PullRequest
	ID        string          `json:"id"`            // the finding's id
	Reviewer  string          `json:"reviewer"`      // who raised it
	Severity  schema.Severity `json:"severity"`      // its severity
	Title     string          `json:"title"`         // the finding's title
	Path      string          `json:"path,omitzero"` // the file that it is about
	Line      int             `json:"line,omitzero"` // the line in that file
	URL       string          `json:"url"`           // the finding's address
	MergedAt  time.Time       `json:"merged_at"`
	RaisedAt  time.Time       `json:"raised_at,omitzero"` // when it was posted
	FetchedAt time.Time       `json:"fetched_at"`         // when it was last seen open
}

// newMerge keeps a small record of a result, with no more than the format prints. It copies each
// text that may be part of a comment, so that the comment can be freed.
func newMerge(result schema.Result, s standing, options Options) *Merge {
	m := &Merge{
		PullRequest: PullRequest{result.Host, result.Repo, result.Number}, Class: s.class, URL: result.URL,
		MergedAt: result.AsOf.UTC(), FetchedAt: result.FetchedAt.UTC(), BaseRef: result.BaseRef, Approved: result.Approved,
		Override: options.Overrides.of(result), Causes: obstacles(s.known), Policy: result.Policy,
		late: lateFindings(result), reviews: reviewsOf(result, s.known), unrecognized: unrecognizedIn(result),
	}
	m.setSentence(summarize(s))
	if s.doubt != "" {
		m.Causes = obstacles(result)
	}
	if result.Snapshot != nil {
		m.Snapshot = *result.Snapshot
	}
	if options.Format != render.FormatText && options.Format != render.FormatMarkdown {
		m.Title, m.Author, m.MergedBy, m.ApprovedBy = render.Clip(result.Title, 256), result.Author, result.MergedBy, result.ApprovedBy
		m.HeadSHA, m.MergeCommit = result.HeadSHA, result.MergeCommit
	}
	if options.Format == render.FormatHTML {
		m.evidence = evidenceOf(result)
	}
	for _, reviewer := range s.known.Reviewers {
		m.blockingOpen += reviewer.BlockingOpen
		if finding, ok := gravestFinding(reviewer); ok && finding.Severity.AtLeast(m.gravest) {
			m.gravest = finding.Severity
		}
	}
	return m
}

func (m *Merge) setSentence(sentence string) {
	m.Summary = fmt.Sprintf("#%d %s", m.Number, sentence)
	m.sentence = m.Summary[len(m.Summary)-len(sentence):] // a large audit holds the text once
}

func obstacles(result schema.Result) []Obstacle {
	var found []Obstacle
	for _, reviewer := range stoppingReviewers(result) {
		reason := decidingReason(reviewer)
		setUp := generalSetUp(reason.Cause)
		switch {
		case reason.SetUp != "" && reason.Cause == schema.CauseOpenFindings: // a rule of the branch, whoever found them
			setUp = reason.SetUp
		case reason.SetUp != "":
			setUp = displayName(reviewer.Name) + ": " + reason.SetUp
		}
		found = append(found, Obstacle{reason.Cause, reviewer.Name, strings.Clone(reason.URL), setUp, reviewer.Kind == schema.KindPerson, !knownNotToEarn(reviewer)})
	}
	for _, hold := range result.Holds {
		found = append(found, Obstacle{hold.Cause, hold.Subject, hold.URL, generalSetUp(hold.Cause), false, inDoubt(hold, result)})
	}
	return found
}

// decidingReason is the first reason, but not one that lost evidence puts in doubt: a reviewer
// whose comments were not read is not known to be silent.
func decidingReason(reviewer schema.ReviewerResult) schema.Reason {
	for _, reason := range reviewer.Reasons {
		if knownNotToEarn(reviewer) || slices.Contains(lacksEvidence, reason.Cause) {
			return reason
		}
	}
	return schema.Reason{Cause: schema.CauseSilent}
}

func generalSetUp(cause schema.Cause) string {
	info, _ := adjudicator.Explain(cause)
	return info.SetUp
}

func gravestFinding(reviewer schema.ReviewerResult) (gravest schema.Finding, found bool) {
	for _, finding := range reviewer.Findings {
		if finding.Blocking && !gravest.Severity.AtLeast(finding.Severity) {
			gravest, found = finding, true
		}
	}
	return gravest, found
}

func lateFindings(result schema.Result) []LateFinding {
	var late []LateFinding
	for _, f := range result.LateFindings {
		if !f.Blocking {
			continue
		}
		late = append(late, LateFinding{
			PullRequest: PullRequest{result.Host, result.Repo, result.Number},
			ID:          strings.Clone(f.ID), Reviewer: f.Reviewer, Severity: f.Severity,
			Title: render.Clip(f.Title, 160), Path: strings.Clone(f.Path), Line: f.Line, URL: strings.Clone(cmp.Or(f.URL, result.URL)),
			MergedAt: result.AsOf.UTC(), RaisedAt: f.RaisedAt.UTC(), FetchedAt: result.FetchedAt.UTC(),
		})
	}
	return late
}
