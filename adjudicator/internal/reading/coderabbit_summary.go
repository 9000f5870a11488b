package reading

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// readRabbitSummary reads the comment that CodeRabbit edits in place. A clean run leaves nothing else.
func readRabbitSummary(r *Reading, post *timeline.Post) {
	own := withoutWalkthrough(post.Parts())
	notices, parts := cutRabbitNotices(own)
	for _, notice := range notices {
		notice.read(r, post)
	}
	isSummary := parts.Hides("This is an auto-generated comment: summarize") || parts.Hides("walkthrough_start")
	r.Present = r.Present || isSummary
	if part, ok := parts.Find("this repository does not receive automatic reviews"); ok {
		r.notice(schema.CauseSkipped, post, markup.Quote(part))
	} else if len(notices) == 0 && !isSummary {
		readRabbitReply(r, post)
	}

	commit := ""
	free, isFree := own.Find("summarized by coderabbit free")
	if !isFree {
		if commit = readRabbitMarkers(r, post, parts); commit == "" {
			free, isFree = rabbitFreePlan(parts)
		}
	}
	if isFree {
		r.notice(schema.CauseSkipped, post, markup.Quote(free))
	}
	if _, end := rangeIn(parts); end != "" || commit != "" {
		readRabbitCoverage(r, post, parts, cmp.Or(end, commit))
	}
	readRabbitSummaryFindings(r, post, own, commit)
	if commit != "" {
		readRabbitRisk(r, post, parts, commit)
	}
}

func rabbitFreePlan(parts markup.Parts) (markup.Part, bool) {
	plan, ok := parts.Find("plan:")
	return plan, ok && plan.Words() == "plan: free"
}

// withoutWalkthrough drops the part that retells the diff, in words that the author can steer.
func withoutWalkthrough(parts markup.Parts) markup.Parts {
	start, end := parts.IndexHidden("walkthrough_start"), parts.IndexHidden("walkthrough_end")
	if start < 0 || end < start {
		return parts
	}
	return slices.Concat(parts[:start+1], parts[end:])
}

// readRabbitMarkers returns the commit that the summary speaks of.
func readRabbitMarkers(r *Reading, post *timeline.Post, parts markup.Parts) string {
	var coverage struct {
		Source  string `json:"sourceCommitId"`
		Covered string `json:"coveredCommitId"`
		Kind    string `json:"kind"`
	}
	const coverageMarker = "final_review_risk_coverage:"
	at := parts.IndexHidden(coverageMarker)
	if at >= 0 && json.Unmarshal([]byte(parts[at].Text[len(coverageMarker):]), &coverage) != nil {
		coverage.Kind = ""
	}
	carried := coverage.Kind == "target_branch_merge_carry_forward"

	commit := ""
	switch {
	case coverage.Kind == "reviewed":
		commit = cmp.Or(coverage.Covered, unreadableCommit)
		r.mark(post, parts[at], commit)
	case carried:
		r.addMarker(Marker{
			Post: post, Quote: markup.Quote(parts[at]), Proof: parts[at].Text, Commit: cmp.Or(coverage.Source, unreadableCommit),
			Stale: "it carried an earlier result over a merge of the base, and did not read the new commit",
		})
	}
	if clean, ok := ownLine(parts, "no actionable comments were generated"); ok {
		if line, end := rangeIn(parts); end != "" && (!carried || !sameCommit(end, coverage.Covered)) {
			commit = cmp.Or(commit, end)
			r.addMarker(Marker{Post: post, Quote: markup.Quote(clean, line), Proof: line.Text, Commit: end})
		}
	}
	if line, ok := ownLine(parts, "actionable comments posted:"); ok && parts.Hides("coderabbit-review-completion-marker") {
		if n, ok := numberIn(rabbitActionable, line.Words()); ok && n == 0 {
			r.mark(post, line, "")
		}
	}
	return commit
}

var rabbitHighRisk = regexp.MustCompile(`^merge risk[^a-z]*(?:high|critical)\b`)

func readRabbitRisk(r *Reading, post *timeline.Post, parts markup.Parts, commit string) {
	if label, ok := parts.Hidden("final_review_risk_label"); ok { // a copy, which keeps its form when the layout changes
		parts = slices.Concat(parts, markup.Parse(label))
	}
	i := slices.IndexFunc(parts, func(part markup.Part) bool {
		return part.Opens("merge risk") && rabbitHighRisk.MatchString(part.Words())
	})
	if i < 0 {
		return
	}
	block := parts[i:].Until(func(part markup.Part) bool { return part.Kind == markup.Close || part.Text == "final_review_risk_end" })
	qualm := Qualm{Notice: Notice{Cause: schema.CauseNegativeVerdict, Post: post, Quote: markup.Quote(block.Opening(2)...), Commit: commit}}
	for _, f := range r.Findings {
		if f.Post == post || sameCommit(f.Post.Commit, commit) || f.RepeatedIn != nil && sameCommit(f.RepeatedIn.Commit, commit) {
			qualm.Findings = append(qualm.Findings, f)
		}
	}
	r.Qualms = append(r.Qualms, qualm)
}
