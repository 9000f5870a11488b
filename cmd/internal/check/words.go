package check

import (
	"cmp"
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

// role says in one word how much a reviewer's verdict weighs.
func role(r schema.ReviewerResult) string {
	switch {
	case r.Excused:
		return "excused"
	case r.Required:
		return "required"
	case r.Advisory:
		return "advisory"
	}
	return "optional"
}

func findingCounts(r schema.ReviewerResult) string {
	if r.BlockingOpen == 0 {
		return strconv.Itoa(r.FindingsTotal)
	}
	return fmt.Sprintf("%d (%d blocking)", r.FindingsTotal, r.BlockingOpen)
}

// evidence is some words, and where they can be checked.
type evidence struct{ Text, URL string }

const markerColumns = 120

// why gives each of a reviewer's reasons whole, or else what it earned its pass by.
func why(r schema.ReviewerResult) []evidence {
	var all []evidence
	for _, reason := range r.Reasons {
		all = append(all, evidence{cmp.Or(reason.Detail, string(reason.Cause)), reason.URL})
	}
	if len(all) > 0 || r.Marker == nil {
		return all
	}
	all = append(all, evidence{render.Quoted(render.Truncate(r.Marker.Quote, markerColumns)), r.Marker.URL})
	if r.Marker.CarriedOver {
		all = append(all, evidence{Text: "carried over from " + render.ShortSHA(r.Marker.Commit)})
	}
	if r.Required && r.Advisory {
		all = append(all, evidence{Text: "its pass cannot carry the merge alone"})
	}
	return all
}

// firstFindings keeps a few findings, and gives a reason for their status once where several in a row share it.
func firstFindings(all []schema.Finding, limit int) render.Excerpt[schema.Finding] {
	shown := render.FirstOf(all, limit)
	shown.Items = slices.Clone(shown.Items)
	for i := 1; i < len(shown.Items); i++ {
		if all[i].Why != "" && all[i].Why == all[i-1].Why {
			shown.Items[i].Why = "as above"
		}
	}
	return shown
}

func subjects(names []string) string {
	shown := render.FirstOf(names, 8)
	if shown.More > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(shown.Items, ", "), shown.More)
	}
	return strings.Join(shown.Items, ", ")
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
		if line := dismissal(r); line != "" {
			all = append(all, line+".")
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
	var parts render.Counts
	for _, state := range []schema.CheckState{
		schema.CheckPassed, schema.CheckFailed, schema.CheckRunning, schema.CheckMissing,
		schema.CheckUnavailable, schema.CheckUnverifiable, schema.CheckIgnored,
	} {
		parts.Add(render.CountOf(checks, func(c schema.Check) bool { return c.State == state }), string(state))
	}
	return strings.Join(parts, ", ")
}
