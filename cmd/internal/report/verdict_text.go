package report

import (
	"fmt"
	"strconv"
	"strings"

	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// The most that terminal text shows of each list. JSON has all of it.
const (
	textSteps    = 20
	textFindings = 5
	textRemarks  = 10
	quoteColumns = 280
)

// Text is the verdict for a terminal.
func (v Verdict) Text(colour bool) []byte {
	result := v.Result
	s := &render.Screen{Colour: colour}
	verdictInk := render.Red
	if result.Verdict == schema.MergeOK {
		verdictInk = render.Green
	}
	s.Table("", [][]render.Cell{{
		{Text: string(result.Verdict), Ink: verdictInk},
		{Text: pullRequestAt(result.Repo, result.Number, result.HeadSHA) + prefixed(": ", result.Title)},
	}})
	s.Paragraph("", render.Cell{Text: headline(result)})
	writeReviewers(s, result.Reviewers)
	writeSteps(s, result)
	writeLateFindings(s, result.LateFindings)
	writeRemarks(s, remarks(result))
	writeFacts(s, v)
	if result.Verdict == schema.MergeOK && result.State == schema.StateOpen {
		s.Heading("To merge this commit and no other")
		s.Command("  ", "gh pr merge "+strconv.Itoa(result.Number), "-R "+ghRepo(result.Host, result.Repo), "--match-head-commit "+result.HeadSHA)
	}
	return s.Bytes()
}

func pullRequestAt(repo string, number int, head string) string {
	return fmt.Sprintf("%s#%d at %s", repo, number, render.ShortSHA(head))
}

// ghRepo is the value of gh's --repo flag.
func ghRepo(host, repo string) string {
	return render.ShellQuote(strings.TrimPrefix(host+"/"+repo, "/"))
}

func writeReviewers(s *render.Screen, reviewers []schema.ReviewerResult) {
	if len(reviewers) == 0 {
		return
	}
	rows := [][]render.Cell{render.Header("REVIEWER", "VERDICT", "ROLE", "FINDINGS", "WHY")}
	for _, r := range reviewers {
		why, _ := grounds(r)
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
		writeMore(s, "  ", shown.More, "--format json")
	}
}

const stepIndent = "     "

func writeStep(s *render.Screen, number int, step step) {
	title := subjects(step) + " (" + string(step.Cause) + ")" + prefixed(": ", step.Detail)
	s.Paragraph(fmt.Sprintf("%3d. ", number), render.Cell{Text: render.Truncate(title, 2*quoteColumns), Ink: render.Bold})
	if step.Quotes() {
		if step.Quote != "" {
			s.Paragraph(stepIndent, render.Cell{Text: quoted(render.Truncate(step.Quote, quoteColumns))})
		}
		s.Link(stepIndent, step.URL)
	}
	writeFindings(s, stepIndent, step.Findings, false)
	writeLabelled(s, stepIndent+"Next:   ", step.NextStep)
	writeLabelled(s, stepIndent+"Ask:    ", step.Ask)
	writeLabelled(s, stepIndent+"Set-up: ", step.SetUp)
	writeLabelled(s, stepIndent+"Or in the policy: ", step.PolicyLine)
}

func subjects(s step) string {
	shown := render.FirstOf(s.Subjects, 8)
	if shown.More > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(shown.Items, ", "), shown.More)
	}
	return strings.Join(shown.Items, ", ")
}

func writeLabelled(s *render.Screen, label, text string) {
	if text != "" {
		s.Paragraph(label, render.Cell{Text: text})
	}
}

func writeMore(s *render.Screen, indent string, n int, where string) {
	if n > 0 {
		s.Paragraph(indent, render.Cell{Text: fmt.Sprintf("… and %d more: see %s", n, where)})
	}
}

// findings lists the first few findings, each with its place, its link and, if named, its reviewer.
func writeFindings(s *render.Screen, indent string, findings []schema.Finding, named bool) {
	shown := render.FirstOf(findings, textFindings)
	for i, f := range shown.Items {
		if i > 0 && f.Why != "" && f.Why == shown.Items[i-1].Why {
			f.Why = "as above"
		}
		if !named {
			f.Reviewer = ""
		}
		writeFinding(s, indent, f, "")
	}
	writeMore(s, indent, shown.More, "adjudicate findings")
}

func writeFinding(s *render.Screen, indent string, f schema.Finding, aside string) {
	s.Paragraph(indent+f.ID+"  ", render.Cell{Text: render.Truncate(f.Title, 150)})
	indent += strings.Repeat(" ", render.Width(f.ID)+2)
	s.Paragraph(indent, render.Cell{Text: string(f.Severity) + ", " + standing(f) + prefixed(", from ", f.Reviewer) + whereabouts(f) + prefixed(", ", aside)})
	s.Link(indent, f.URL)
}

// standing is a finding's status, with the reason for it.
func standing(f schema.Finding) string {
	if f.Why == "" {
		return string(f.Status)
	}
	return string(f.Status) + " (" + render.Truncate(f.Why, 150) + ")"
}

func whereabouts(f schema.Finding) string {
	text := prefixed(", at ", render.Truncate(location(f), 200))
	if f.ThreadID == "" && f.Place != "" {
		text += ", in " + quoted(render.Truncate(f.Place, 60))
	}
	return text
}

func writeLateFindings(s *render.Screen, late []schema.Finding) {
	if len(late) == 0 {
		return
	}
	open := urgent(late, unsettled)
	s.Heading(fmt.Sprintf("Posted after the merge: %s, %d not settled", render.Count(len(late), "finding"), len(open)))
	writeFindings(s, "  ", open, true)
}

func writeRemarks(s *render.Screen, all []string) {
	if len(all) == 0 {
		return
	}
	s.Heading("Caveats")
	shown := render.FirstOf(all, textRemarks)
	for _, remark := range shown.Items {
		s.Paragraph("  - ", render.Cell{Text: render.Truncate(remark, 2*quoteColumns)})
	}
	writeMore(s, "  ", shown.More, "--format json")
}

func writeFacts(s *render.Screen, v Verdict) {
	result := v.Result
	s.Gap()
	if n := lesserFindings(result); n > 0 {
		writeLabelled(s, "Findings  ", fmt.Sprintf("%d not settled and not blocking: see adjudicate findings", n))
	}
	writeLabelled(s, "Checks    ", checkCounts(result.Checks))
	writeLabelled(s, "Policy    ", policyUsed(result.Policy))
	writeLabelled(s, "Fetched   ", render.Minute(result.FetchedAt))
	if v.Override.By != "" {
		writeLabelled(s, "Override  ", "by "+v.Override.By+": "+v.Override.Reason)
	}
	if v.LedgerPath != "" {
		writeLabelled(s, "Ledger    ", v.LedgerSummary())
	}
}

// lesserFindings counts the findings that are not settled, do not block, and stand in no step.
func lesserFindings(result schema.Result) int {
	listed := map[string]bool{}
	for _, s := range steps(result) {
		for _, f := range s.Findings {
			listed[f.ID] = true
		}
	}
	return countOf(Concerns(result), func(c Concern) bool {
		return c.Kind != kindLate && unsettled(c.Finding) && !c.Blocking && !listed[c.ID]
	})
}
