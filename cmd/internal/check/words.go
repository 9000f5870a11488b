package check

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// headline is the verdict in a sentence.
func headline(result schema.Result) string {
	var sentence string
	switch {
	case result.Verdict != schema.MergeOK:
		sentence = strings.Join(obstacles(result), ", ") + "."
	case result.Exempt == nil:
		passes := render.CountOf(result.Reviewers, earned)
		sentence = render.Count(passes, "reviewer") + " earned a pass, and nothing " + tense(result, "stands", "stood") + " against the merge."
	default:
		sentence = "Nothing " + tense(result, "stands", "stood") + " against the merge."
	}
	if result.Exempt != nil {
		sentence += fmt.Sprintf(" Exempt from review by the policy's exempt.%s: %s.", result.Exempt.Rule, strings.TrimSuffix(result.Exempt.Detail, "."))
	}
	if result.State == schema.StateMerged {
		sentence += " Merged" + render.Prefixed(" by ", result.MergedBy) + " on " + render.Minute(result.AsOf) + ", and judged as it stood then."
	} else if result.AutoMerge && result.Verdict != schema.MergeOK {
		sentence += " Auto-merge is armed, so GitHub may merge it all the same."
	}
	return sentence
}

func obstacles(result schema.Result) []string {
	var parts []string
	for _, verdict := range []schema.ReviewerVerdict{schema.Blocked, schema.Unearned} {
		if n := render.CountOf(result.Reviewers, func(r schema.ReviewerResult) bool { return r.StopsMerge() && r.Verdict == verdict }); n > 0 {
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

// decidedBy is what decided a reviewer's verdict, and where that stands.
func decidedBy(r schema.ReviewerResult) (text, address string) {
	switch {
	case len(r.Reasons) > 0:
		return string(r.Reasons[0].Cause) + render.Prefixed(": ", r.Reasons[0].Detail), r.Reasons[0].URL
	case r.Marker != nil:
		return render.Quoted(r.Marker.Quote), r.Marker.URL
	}
	return "", ""
}

// caveats are what a reader should know beside the verdicts and their reasons.
func caveats(result schema.Result) []string {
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

// checkCounts gives "3 passed, 1 failed".
func checkCounts(checks []schema.Check) string {
	var parts []string
	for _, state := range []schema.CheckState{
		schema.CheckPassed, schema.CheckFailed, schema.CheckRunning, schema.CheckMissing,
		schema.CheckUnavailable, schema.CheckUnverifiable, schema.CheckIgnored,
	} {
		if n := render.CountOf(checks, func(c schema.Check) bool { return c.State == state }); n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, state))
		}
	}
	return strings.Join(parts, ", ")
}
