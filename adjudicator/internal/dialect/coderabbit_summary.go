package dialect

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/schema"
)

// readRabbitSummary reads the comment that CodeRabbit edits in place. A clean run leaves nothing else.
func readRabbitSummary(r *Reading, post *Post) {
	notices, parts := cutRabbitNotices(post.Parts())
	for _, notice := range notices {
		notice.read(r, post)
	}
	isSummary := parts.Hides("This is an auto-generated comment: summarize") || parts.Hides("walkthrough_start")
	r.Present = r.Present || isSummary
	if part, ok := parts.Find("this repository does not receive automatic reviews"); ok {
		r.notice(schema.CauseSkipped, post, quote(part))
	} else if len(notices) == 0 && !isSummary {
		readRabbitReply(r, post)
	}

	commit := ""
	if free, ok := parts.Find("summarized by coderabbit free"); ok {
		r.notice(schema.CauseSkipped, post, quote(free))
	} else if commit = readRabbitMarkers(r, post, withoutWalkthrough(parts)); commit == "" {
		if free, ok := parts.Find("plan: free"); ok {
			r.notice(schema.CauseSkipped, post, quote(free))
		}
	}
	if commit != "" {
		readRabbitRisk(r, post, parts, commit)
		readRabbitCoverage(r, post, parts, commit)
	}
	readRabbitPreMerge(r, post, commit)
	readRabbitConcerns(r, post, commit)
}

// withoutWalkthrough drops the prose of the part that retells the diff, in words that the author can steer.
func withoutWalkthrough(parts markup.Parts) markup.Parts {
	start, end := parts.IndexHidden("walkthrough_start"), parts.IndexHidden("walkthrough_end")
	if start < 0 || end < start {
		return parts
	}
	hidden := slices.DeleteFunc(slices.Clone(parts[start:end]), markup.Part.Visible)
	return slices.Concat(parts[:start], hidden, parts[end:])
}

// readRabbitMarkers returns the commit that the summary speaks of.
func readRabbitMarkers(r *Reading, post *Post, parts markup.Parts) string {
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
			Post: post, Quote: quote(parts[at]), Proof: parts[at].Text, Commit: cmp.Or(coverage.Source, unreadableCommit),
			Stale: "it carried an earlier result over a merge of the base, and did not read the new commit",
		})
	}
	if clean, ok := parts.Find("no actionable comments were generated"); ok {
		if line, end := rangeIn(parts); end != "" && (!carried || !sameCommit(end, coverage.Covered)) {
			commit = cmp.Or(commit, end)
			r.addMarker(Marker{Post: post, Quote: quote(clean, line), Proof: line.Text, Commit: end})
		}
	}
	if line, ok := parts.Find("actionable comments posted:"); ok && parts.Hides("coderabbit-review-completion-marker") {
		if n, ok := numberIn(rabbitActionable, line.Words()); ok && n == 0 {
			r.mark(post, line, "")
		}
	}
	return commit
}

var rabbitHighRisk = regexp.MustCompile(`^merge risk[^a-z]*(?:high|critical)\b`)

func readRabbitRisk(r *Reading, post *Post, parts markup.Parts, commit string) {
	i := slices.IndexFunc(parts, func(part markup.Part) bool {
		return part.Opens("merge risk") && rabbitHighRisk.MatchString(part.Words())
	})
	if i < 0 {
		return
	}
	qualm := Qualm{Notice: Notice{Cause: schema.CauseNegativeVerdict, Post: post, Quote: quote(parts[i:].Opening(2)...), Commit: commit}}
	for _, f := range r.Findings {
		if sameCommit(f.Post.Commit, commit) || f.RepeatedIn != nil && sameCommit(f.RepeatedIn.Commit, commit) {
			qualm.Findings = append(qualm.Findings, f)
		}
	}
	r.Qualms = append(r.Qualms, qualm)
}

var rabbitFailedChecks = regexp.MustCompile(`(\d+) (?:error|warning)`)

func readRabbitPreMerge(r *Reading, post *Post, commit string) {
	parts := post.Parts()
	at := parts.Index("failed checks")
	if at < 0 {
		if banner, ok := parts.Find("pre-merge checks failed"); ok {
			r.check(count{post: post, what: "failed pre-merge checks", quote: quote(banner), declared: 1})
		}
		return
	}
	found := 0
	for _, row := range parts[at+1:].Until(func(part markup.Part) bool {
		return part.Opens("passed checks") || part.Kind == markup.Hidden && strings.HasSuffix(part.Text, "_end")
	}) {
		if name, severity := failedPreMergeCheck(row.Cells()); severity != "" {
			found++
			r.add(&Finding{Post: post, Severity: severity, Title: name, Place: "Pre-merge checks", Text: row.Text, Commit: commit})
		}
	}
	r.check(count{post, "failed pre-merge checks", quote(parts[at]), sumIn(rabbitFailedChecks, parts[at].Words()), found})
}

// failedPreMergeCheck reads a row whose status, in words or as a picture, stands before or after its name.
func failedPreMergeCheck(cells []string) (name string, severity schema.Severity) {
	for i := 1; i >= 0 && len(cells) >= 2; i-- {
		switch cmp.Or(markup.Words(cells[i]), strings.ToLower(strings.Join(markup.Alts(cells[i]), ""))) {
		case "error":
			return markup.Plain(cells[1-i]), schema.SeverityMajor
		case "warning":
			return markup.Plain(cells[1-i]), schema.SeverityMinor
		}
	}
	return "", ""
}

func readRabbitConcerns(r *Reading, post *Post, commit string) {
	parts := post.Parts()
	at := parts.Index("retained concerns")
	if at < 0 {
		return
	}
	for _, item := range parts[at+1:].Items() {
		text, _ := item[0].Item()
		title := markup.Plain(text)
		if _, concern, ok := strings.Cut(title, ": "); ok {
			title = concern
		}
		r.add(&Finding{Post: post, Severity: label(text), Title: title, Place: "Retained concerns", Text: item.Source(), Commit: commit})
	}
}
