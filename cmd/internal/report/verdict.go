package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// Verdict is a result, with what the run that reached it wrote to the ledger.
type Verdict struct {
	Result   schema.Result
	Override ledger.Override
	// LedgerPath is empty where no ledger was given.
	LedgerPath string
	// Added are the rows that this run appended, out of RowsDue.
	Added   []ledger.Row
	RowsDue int
}

// LedgerSummary says what became of the ledger's rows.
func (v Verdict) LedgerSummary() string {
	if v.RowsDue == 0 {
		return "nothing to log in " + v.LedgerPath
	}
	summary := render.Count(len(v.Added), "row") + " added to " + v.LedgerPath
	if known := v.RowsDue - len(v.Added); known > 0 {
		summary += fmt.Sprintf(", which had %d already", known)
	}
	return summary
}

// headline is the verdict in a sentence.
func headline(result schema.Result) string {
	var sentence string
	switch {
	case result.Verdict != schema.MergeOK:
		sentence = strings.Join(obstacles(result), ", ") + "."
	case result.Exempt == nil:
		sentence = render.Count(countOf(result.Reviewers, earned), "reviewer") + " earned a pass, and nothing " + tense(result, "stands", "stood") + " against the merge."
	default:
		sentence = "Nothing " + tense(result, "stands", "stood") + " against the merge."
	}
	if result.Exempt != nil {
		sentence += fmt.Sprintf(" Exempt from review by the policy's exempt.%s: %s.", result.Exempt.Rule, strings.TrimSuffix(result.Exempt.Detail, "."))
	}
	if result.State == schema.StateMerged {
		sentence += " Merged" + prefixed(" by ", result.MergedBy) + " on " + render.Minute(result.AsOf) + ", and judged as it stood then."
	} else if result.AutoMerge && result.Verdict != schema.MergeOK {
		sentence += " Auto-merge is armed, so GitHub may merge it all the same."
	}
	return sentence
}

func obstacles(result schema.Result) []string {
	var parts []string
	for _, verdict := range []schema.ReviewerVerdict{schema.Blocked, schema.Unearned} {
		if n := countOf(result.Reviewers, func(r schema.ReviewerResult) bool { return r.StopsMerge() && r.Verdict == verdict }); n > 0 {
			parts = append(parts, render.Count(n, "reviewer")+" "+verdict.String())
		}
	}
	var causes []string
	for _, hold := range result.Holds {
		if !slices.Contains(causes, string(hold.Cause)) {
			causes = append(causes, string(hold.Cause))
		}
	}
	if len(causes) > 0 {
		parts = append(parts, render.Count(len(result.Holds), "hold")+" ("+strings.Join(causes, ", ")+")")
	}
	return parts
}

func tense(result schema.Result, present, past string) string {
	if result.State == schema.StateMerged {
		return past
	}
	return present
}

func earned(r schema.ReviewerResult) bool { return r.Verdict == schema.EarnedPass }

func countOf[T any](items []T, matches func(T) bool) int {
	n := 0
	for _, item := range items {
		if matches(item) {
			n++
		}
	}
	return n
}

func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

// role says how much a reviewer's verdict weighs.
func role(r schema.ReviewerResult) string {
	word := "optional"
	switch {
	case r.Excused:
		return "excused"
	case r.Required:
		word = "required"
	}
	if r.Advisory {
		word += ", advisory"
	}
	return word
}

func findingCounts(r schema.ReviewerResult) string {
	if r.BlockingOpen == 0 {
		return strconv.Itoa(r.FindingsTotal)
	}
	return fmt.Sprintf("%d (%d blocking)", r.FindingsTotal, r.BlockingOpen)
}

// grounds is what decided a reviewer's verdict, and where that stands.
func grounds(r schema.ReviewerResult) (text, address string) {
	switch {
	case len(r.Reasons) > 0:
		return string(r.Reasons[0].Cause) + prefixed(": ", r.Reasons[0].Detail), r.Reasons[0].URL
	case r.Marker != nil:
		return quoted(r.Marker.Quote), r.Marker.URL
	}
	return "", ""
}

func quoted(text string) string { return "“" + render.Line(text) + "”" }

// remarks are what a reader should know beside the verdicts and their reasons.
func remarks(result schema.Result) []string {
	all := slices.Clone(result.Caveats)
	for _, r := range result.Reviewers {
		if r.Excused {
			all = append(all, r.Name+" is excused: another reviewer of its any_of group earned a pass.")
		}
		if r.AttestedBy != "" {
			all = append(all, r.Name+" was read by hand, and attested by "+r.AttestedBy+".")
		}
		if r.FixedOnAuthorWord > 0 {
			all = append(all, r.Name+": "+render.Count(r.FixedOnAuthorWord, "finding")+" fixed on the author's word alone.")
		}
		for _, caveat := range r.Caveats {
			all = append(all, r.Name+": "+caveat)
		}
	}
	return all
}

func policyUsed(policy schema.PolicyUsed) string {
	source := "none, so the defaults"
	switch policy.Source {
	case schema.PolicyFromFile:
		source = policy.Path
	case schema.PolicyFromSnapshot:
		source = "the snapshot's own"
	case schema.PolicyNone:
	}
	return source + prefixed(", also expecting ", strings.Join(policy.Expect, ", "))
}

// checkCounts gives "3 passed, 1 failed".
func checkCounts(checks []schema.Check) string {
	var parts []string
	for _, state := range []schema.CheckState{
		schema.CheckPassed, schema.CheckFailed, schema.CheckRunning, schema.CheckMissing,
		schema.CheckUnavailable, schema.CheckUnverifiable, schema.CheckIgnored,
	} {
		if n := countOf(checks, func(c schema.Check) bool { return c.State == state }); n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, state))
		}
	}
	return strings.Join(parts, ", ")
}

// location is a finding's file and line, or empty.
func location(f schema.Finding) string {
	if f.Path == "" || f.Line == 0 {
		return f.Path
	}
	return f.Path + ":" + strconv.Itoa(f.Line)
}

// byUrgency orders findings: blocking before unsettled before settled, and the gravest first.
func byUrgency(a, b schema.Finding) int {
	return cmp.Or(
		trueFirst(a.Blocking, b.Blocking),
		trueFirst(!a.Status.Settled(), !b.Status.Settled()),
		trueFirst(a.Severity.AtLeast(b.Severity), b.Severity.AtLeast(a.Severity)),
	)
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// urgent picks findings, the most urgent first.
func urgent(findings []schema.Finding, keep func(schema.Finding) bool) []schema.Finding {
	kept := slices.DeleteFunc(slices.Clone(findings), func(f schema.Finding) bool { return !keep(f) })
	slices.SortStableFunc(kept, byUrgency)
	return kept
}

func unsettled(f schema.Finding) bool { return !f.Status.Settled() }
