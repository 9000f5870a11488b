package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"adjudicate/cmd/internal/pull"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// mostNamed is how many reviewers, or checks of one kind, a sentence names.
const mostNamed = 3

// displayName is a reviewer's name as its vendor writes it.
func displayName(name string) string { return cmp.Or(pull.BuiltInNamed(name).Title, name) }

// summarize tells a merge in one sentence, which follows the number of the pull request.
// Of an unearned merge it tells only what is known.
func summarize(s standing) string {
	if s.doubt != "" {
		return "merged " + s.doubt
	}
	result := s.known
	var phrases []string
	switch s.class {
	case Exempt:
		return "merged with no review needed: " + render.Clip(result.Exempt.Detail, 160)
	case Earned:
		return "merged on the earned pass of " + enumerate(earners(result))
	case Unknown:
		phrases = append(lossPhrases(result), holdPhrases(result)...)
	default:
		phrases = faultPhrases(result)
	}
	if last := len(phrases) - 1; last > 0 {
		phrases[last] = "and " + phrases[last]
	}
	return "merged " + strings.Join(phrases, ", ")
}

func faultPhrases(result schema.Result) []string {
	known := slices.DeleteFunc(stoppingReviewers(result), func(r schema.ReviewerResult) bool { return !knownNotToEarn(r) })
	holds := holdPhrases(result)
	var phrases []string
	for _, reviewer := range known[:min(len(known), mostNamed)] {
		phrase := reviewerPhrase(reviewer, result.AsOf)
		if last := lastReview(reviewer, result.HeadSHA); last != "" && len(known)+len(holds) == 1 {
			phrase += "; " + last
		} else if last != "" {
			phrase += " (" + last + ")"
		}
		phrases = append(phrases, phrase)
	}
	if more := len(known) - mostNamed; more > 0 {
		phrases = append(phrases, "without the pass of "+render.Count(more, "more reviewer"))
	}
	return append(phrases, holds...)
}

func lossPhrases(result schema.Result) []string {
	names := map[schema.Cause][]string{}
	for _, reviewer := range stoppingReviewers(result) {
		cause := decidingReason(reviewer).Cause
		names[cause] = append(names[cause], displayName(reviewer.Name))
	}
	var phrases []string
	if lost := names[schema.CauseEvidenceLost]; lost != nil {
		phrases = append(phrases, "with evidence from "+enumerate(lost)+" that has since been overwritten or has expired")
	}
	if unread := names[schema.CauseIncomplete]; unread != nil {
		phrases = append(phrases, "with a snapshot too incomplete to show the verdict of "+enumerate(unread))
	}
	if phrases == nil {
		return []string{"with a snapshot too incomplete to judge"}
	}
	return phrases
}

func earners(result schema.Result) []string {
	var names []string
	for _, reviewer := range result.Reviewers {
		if reviewer.Verdict == schema.EarnedPass {
			names = append(names, displayName(reviewer.Name))
		}
	}
	return names
}

// reviewerPhrases have the reviewer's name for %s.
var reviewerPhrases = map[schema.Cause]string{
	schema.CauseChangesRequested: "over a request for changes from %s",
	schema.CauseCheckFailed:      "over the failed check of %s",
	schema.CauseNoAccess:         "although the review of %s came from the author or from an account without write access",
	schema.CauseOwnCode:          "although %s approved their own code",
	schema.CauseRunning:          "while %s was still reviewing the head",
	schema.CauseTimedOut:         "while %s was still reviewing the head",
	schema.CausePartial:          "although %s had left files out of its review",
	schema.CauseCountMismatch:    "although %s had declared more findings than can be found",
	schema.CauseEditedByOther:    "although another account had edited the result of %s",
	schema.CauseDismissed:        "although the review of %s had been dismissed",
	schema.CauseStale:            "with no review of the head by %s",
	schema.CauseUnrecognized:     "on a review by %s whose wording is not known",
	schema.CauseCommentOnly:      "although %s had only commented",
	schema.CauseGreenOnly:        "on a green light from %s with no review of the head behind it",
	schema.CauseRequested:        "while %s was still asked for a review",
	schema.CauseSilent:           "with no word from %s on the head",
}

// eventPhrases tell of something that the reviewer did at a moment, so the time since can stand before them.
var eventPhrases = map[schema.Cause]string{
	schema.CauseNegativeVerdict: "after %s advised against merging",
	schema.CauseInconclusive:    "after %s declined to give a verdict",
	schema.CauseRefused:         "after %s refused the head",
	schema.CauseErrored:         "after %s failed to review the head",
	schema.CauseSkipped:         "after %s skipped the head",
}

func reviewerPhrase(reviewer schema.ReviewerResult, mergedAt time.Time) string {
	name, reason := displayName(reviewer.Name), decidingReason(reviewer)
	if finding, ok := gravestFinding(reviewer); ok && reason.Cause == schema.CauseOpenFindings {
		title := strings.TrimSuffix(render.Clip(finding.Title, 80), ".")
		if reviewer.BlockingOpen > 1 {
			return fmt.Sprintf(`over %d open findings from %s, among them the %s finding “%s”`, reviewer.BlockingOpen, name, finding.Severity, title)
		}
		return fmt.Sprintf(`over an open %s finding from %s, “%s”`, finding.Severity, name, title)
	}
	event := eventPhrases[reason.Cause]
	switch {
	case reason.Cause == schema.CauseOpenFindings: // attested, and so only counted
		return "over " + render.Count(reviewer.BlockingOpen, "open finding") + " from " + name
	case event != "" && !reason.At.IsZero() && reason.At.Before(mergedAt):
		return span(mergedAt.Sub(reason.At)) + " " + fmt.Sprintf(event, name)
	}
	return fmt.Sprintf(cmp.Or(event, reviewerPhrases[reason.Cause], "without the pass of %s"), name)
}

// lastReview says which commit a reviewer read in place of the head.
func lastReview(reviewer schema.ReviewerResult, head string) string {
	last := reviewer.LastReviewed
	if last == nil || reviewer.Verdict == schema.Blocked || strings.HasPrefix(strings.ToLower(head), strings.ToLower(last.Commit)) {
		return ""
	}
	whose := "its"
	if reviewer.Kind == schema.KindPerson {
		whose = "their"
	}
	return fmt.Sprintf("%s last review was of %.7s", whose, last.Commit)
}

// enumerate writes "a, b and c", or "a, b, c and 2 more".
func enumerate(names []string) string {
	if more := len(names) - mostNamed; more > 0 {
		names = append(slices.Clone(names[:mostNamed]), fmt.Sprintf("%d more", more))
	}
	return english.WordSeries(names, "and")
}

// span writes a length of time in the largest unit of which it holds two.
func span(length time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case length >= 2*day:
		return render.Count(int(length/day), "day")
	case length >= 2*time.Hour:
		return render.Count(int(length/time.Hour), "hour")
	case length >= 2*time.Minute:
		return render.Count(int(length/time.Minute), "minute")
	}
	return render.Count(max(1, int(length/time.Second)), "second")
}
