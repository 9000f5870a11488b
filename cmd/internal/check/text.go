package check

import (
	"fmt"
	"slices"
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
	r.writeOverrides(s)
	writeReviewers(s, result.Reviewers)
	all := steps(result)
	writeSteps(s, result, all)
	writePolicyLines(s, policyLines(all))
	if acceptance := Acceptance(result); acceptance != "" {
		s.Heading(acceptance)
		writeFindings(s, "  ", accepted(result), true)
	}
	writeLateFindings(s, result.LateFindings)
	s.Caveats(caveats(result))
	writeFacts(s, r)
	if result.Verdict == schema.MergeOK && result.State == schema.StateOpen {
		s.Heading("To merge this commit and no other")
		s.Command("  ", "gh pr merge "+strconv.Itoa(result.Number), "-R "+render.GHRepo(result.Host, result.Repo), "--match-head-commit "+result.HeadSHA)
	}
	return s.Bytes()
}

func (r Report) writeOverrides(s *render.Screen) {
	for _, override := range r.overrides() {
		s.Paragraph("", render.Cell{Text: "Overridden " + render.Truncate(override.Text, 2*render.QuoteColumns), Ink: render.Yellow})
		s.Link("", override.URL)
	}
	if r.OverrideAccepted {
		s.Paragraph("", render.Cell{Text: "The override is accepted, so the exit status is 0."})
	}
}

func writeReviewers(s *render.Screen, reviewers []schema.ReviewerResult) {
	if len(reviewers) == 0 {
		return
	}
	rows := [][]render.Cell{render.Header("REVIEWER", "VERDICT", "ROLE", "FINDINGS", "WHY")}
	for _, r := range reviewers {
		var reasons []string
		for _, reason := range why(r) {
			reasons = append(reasons, reason.Text)
		}
		rows = append(rows, []render.Cell{
			{Text: r.Name}, {Text: r.Verdict.String(), Ink: reviewerInk(r)}, {Text: role(r)}, {Text: findingCounts(r)},
			{Text: strings.Join(reasons, "; ")},
		})
	}
	s.Gap()
	s.WrappedTable("  ", rows)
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

func writeSteps(s *render.Screen, result schema.Result, all []step) {
	groups, more := turns(result, all, textSteps)
	number, advised := 0, map[string]bool{}
	for _, group := range groups {
		s.Heading(group.Heading)
		for _, step := range group.Steps {
			number++
			writeStep(s, number, step)
			setUps := slices.DeleteFunc(step.SetUps(), func(setUp string) bool { return advised[setUp] })
			writeAdvice(s, "Set-up: ", setUps)
			for _, setUp := range setUps {
				advised[setUp] = true
			}
			s.Gap()
		}
	}
	s.More("  ", more, "--format json")
}

const stepIndent = "     "

func writeStep(s *render.Screen, number int, step step) {
	prefix, subject := fmt.Sprintf("%3d. ", number), subjects(step.Subjects)
	for _, p := range step.Points {
		title := subject + " (" + string(p.Cause) + ")" + render.Prefixed(": ", p.Detail)
		s.Paragraph(prefix, render.Cell{Text: render.Truncate(title, 2*render.QuoteColumns), Ink: render.Bold})
		prefix, subject = stepIndent, "Also"
		if p.Quotes() {
			if p.Quote != "" {
				s.Paragraph(stepIndent, render.Cell{Text: render.Quoted(render.Truncate(p.Quote, render.QuoteColumns))})
			}
			s.Link(stepIndent, p.URL)
		}
		writeFindings(s, stepIndent, p.Findings, false)
	}
	writeAdvice(s, "Next:   ", step.Next())
	writeAdvice(s, "Ask:    ", step.asks())
}

func writeAdvice(s *render.Screen, label string, lines []string) {
	for _, line := range lines {
		s.Labelled(stepIndent+label, line)
		label = strings.Repeat(" ", len(label))
	}
}

func writePolicyLines(s *render.Screen, lines []policyLine) {
	if len(lines) == 0 {
		return
	}
	s.Heading("Lines of policy, if the team wants another rule")
	shown := render.FirstOf(lines, textSteps)
	var rows [][]render.Cell
	for _, line := range shown.Items {
		rows = append(rows, []render.Cell{{Text: render.Truncate(subjects(line.Subjects), 30), Ink: render.Faint}, {Text: line.Line}})
	}
	s.WrappedTable("  ", rows)
	s.More("  ", shown.More, "--format json")
}

// writeFindings lists the first few findings, each with its place, its link and, if named, its reviewer.
func writeFindings(s *render.Screen, indent string, all []schema.Finding, named bool) {
	shown := firstFindings(all, textFindings)
	for _, f := range shown.Items {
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
