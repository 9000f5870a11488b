package check

import (
	"fmt"
	"strconv"
	"strings"

	"adjudicate/cmd/internal/findings"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// The most that terminal text shows of each list. JSON has all of it.
const (
	textSteps    = 20
	textFindings = 5
)

func (r Report) text(colour bool) []byte {
	result := r.Result
	s := &render.Screen{Colour: colour}
	verdictInk := render.Red
	if result.Verdict == schema.MergeOK {
		verdictInk = render.Green
	}
	s.Table("", [][]render.Cell{{
		{Text: string(result.Verdict), Ink: verdictInk},
		{Text: render.PullRequestAt(result.Repo, result.Number, result.HeadSHA) + render.Prefixed(": ", result.Title)},
	}})
	s.Paragraph("", render.Cell{Text: headline(result)})
	writeReviewers(s, result.Reviewers)
	writeSteps(s, result)
	writeLateFindings(s, result.LateFindings)
	s.Caveats(caveats(result))
	writeFacts(s, r)
	if result.Verdict == schema.MergeOK && result.State == schema.StateOpen {
		s.Heading("To merge this commit and no other")
		s.Command("  ", "gh pr merge "+strconv.Itoa(result.Number), "-R "+render.GHRepo(result.Host, result.Repo), "--match-head-commit "+result.HeadSHA)
	}
	return s.Bytes()
}

func writeReviewers(s *render.Screen, reviewers []schema.ReviewerResult) {
	if len(reviewers) == 0 {
		return
	}
	rows := [][]render.Cell{render.Header("REVIEWER", "VERDICT", "ROLE", "FINDINGS", "WHY")}
	for _, r := range reviewers {
		why, _ := decidedBy(r)
		rows = append(rows, []render.Cell{
			{Text: r.Name}, {Text: r.Verdict.String(), Ink: reviewerInk(r)}, {Text: role(r)}, {Text: findingCounts(r)}, {Text: why},
		})
	}
	s.Gap()
	s.Table("  ", rows)
}

func reviewerInk(r schema.ReviewerResult) render.Ink {
	switch {
	case earned(r):
		return render.Green
	case !r.StopsMerge():
		return render.Faint
	case r.Verdict == schema.Blocked:
		return render.Red
	}
	return render.Yellow
}

func writeSteps(s *render.Screen, result schema.Result) {
	shown := render.FirstOf(steps(result), textSteps)
	if len(shown.Items) == 0 {
		return
	}
	s.Heading(tense(result, "What to do", "What stood against the merge"))
	for i, step := range shown.Items {
		if i > 0 {
			s.Gap()
		}
		writeStep(s, i+1, step)
	}
	if shown.More > 0 {
		s.Gap()
		s.More("  ", shown.More, "--format json")
	}
}

const stepIndent = "     "

func writeStep(s *render.Screen, number int, step step) {
	title := subjects(step) + " (" + string(step.Cause) + ")" + render.Prefixed(": ", step.Detail)
	s.Paragraph(fmt.Sprintf("%3d. ", number), render.Cell{Text: render.Truncate(title, 2*render.QuoteColumns), Ink: render.Bold})
	if step.Quotes() {
		if step.Quote != "" {
			s.Paragraph(stepIndent, render.Cell{Text: render.Quoted(render.Truncate(step.Quote, render.QuoteColumns))})
		}
		s.Link(stepIndent, step.URL)
	}
	writeFindings(s, stepIndent, step.Findings, false)
	s.Labelled(stepIndent+"Next:   ", step.NextStep)
	s.Labelled(stepIndent+"Ask:    ", step.Ask)
	s.Labelled(stepIndent+"Set-up: ", step.SetUp)
	s.Labelled(stepIndent+"Or in the policy: ", step.PolicyLine)
}

func subjects(s step) string {
	shown := render.FirstOf(s.Subjects, 8)
	if shown.More > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(shown.Items, ", "), shown.More)
	}
	return strings.Join(shown.Items, ", ")
}

// writeFindings lists the first few findings, each with its place, its link and, if named, its reviewer.
func writeFindings(s *render.Screen, indent string, all []schema.Finding, named bool) {
	shown := render.FirstOf(all, textFindings)
	for i, f := range shown.Items {
		if i > 0 && f.Why != "" && f.Why == shown.Items[i-1].Why {
			f.Why = "as above"
		}
		if !named {
			f.Reviewer = ""
		}
		findings.Write(s, indent, f, "")
	}
	s.More(indent, shown.More, "adjudicate findings")
}

func writeLateFindings(s *render.Screen, late []schema.Finding) {
	if len(late) == 0 {
		return
	}
	open := findings.Urgent(late, findings.Unsettled)
	s.Heading(fmt.Sprintf("Posted after the merge: %s, %d not settled", render.Count(len(late), "finding"), len(open)))
	writeFindings(s, "  ", open, true)
}

func writeFacts(s *render.Screen, r Report) {
	result := r.Result
	s.Gap()
	if n := lesserFindings(result); n > 0 {
		s.Labelled("Findings  ", fmt.Sprintf("%d not settled and not blocking: see adjudicate findings", n))
	}
	s.Labelled("Checks    ", checkCounts(result.Checks))
	s.Labelled("Policy    ", render.PolicyUsed(result.Policy))
	s.Labelled("Fetched   ", render.Minute(result.FetchedAt))
	if r.Override.By != "" {
		s.Labelled("Override  ", "by "+r.Override.By+": "+r.Override.Reason)
	}
	if r.Ledger.Path != "" {
		s.Labelled("Ledger    ", r.Ledger.Summary())
	}
}

// lesserFindings counts the findings that are not settled and do not block.
func lesserFindings(result schema.Result) int {
	return render.CountOf(findings.Entries(result), func(e findings.Entry) bool {
		return e.Kind != findings.KindLate && findings.Unsettled(e.Finding) && !e.Blocking
	})
}
