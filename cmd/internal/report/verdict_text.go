package report

import (
	"fmt"
	"strconv"
	"strings"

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
	s := &screen{colour: colour}
	verdictInk := red
	if result.Verdict == schema.MergeOK {
		verdictInk = green
	}
	s.table("", [][]cell{{
		{text: string(result.Verdict), ink: verdictInk},
		{text: pullRequestAt(result.Repo, result.Number, result.HeadSHA) + prefixed(": ", result.Title)},
	}})
	s.paragraph("", cell{text: headline(result)})
	s.reviewers(result.Reviewers)
	s.steps(result)
	s.lateFindings(result.LateFindings)
	s.remarks(remarks(result))
	s.facts(v)
	if result.Verdict == schema.MergeOK && result.State == schema.StateOpen {
		s.heading("To merge this commit and no other")
		s.command("  ", "gh pr merge "+strconv.Itoa(result.Number), "-R "+ghRepo(result.Host, result.Repo), "--match-head-commit "+result.HeadSHA)
	}
	return s.bytes()
}

func pullRequestAt(repo string, number int, head string) string {
	return fmt.Sprintf("%s#%d at %s", repo, number, shortSHA(head))
}

// ghRepo is the value of gh's --repo flag.
func ghRepo(host, repo string) string {
	return shellQuote(strings.TrimPrefix(host+"/"+repo, "/"))
}

func (s *screen) reviewers(reviewers []schema.ReviewerResult) {
	if len(reviewers) == 0 {
		return
	}
	rows := [][]cell{header("REVIEWER", "VERDICT", "ROLE", "FINDINGS", "WHY")}
	for _, r := range reviewers {
		why, _ := grounds(r)
		rows = append(rows, []cell{
			{text: r.Name}, {text: r.Verdict.String(), ink: reviewerInk(r)}, {text: role(r)}, {text: findingCounts(r)}, {text: why},
		})
	}
	s.gap()
	s.table("  ", rows)
}

func reviewerInk(r schema.ReviewerResult) ink {
	switch {
	case earned(r):
		return green
	case !r.StopsMerge():
		return faint
	case r.Verdict == schema.Blocked:
		return red
	}
	return yellow
}

func (s *screen) steps(result schema.Result) {
	shown := firstOf(steps(result), textSteps)
	if len(shown.Items) == 0 {
		return
	}
	s.heading(tense(result, "What to do", "What stood against the merge"))
	for i, step := range shown.Items {
		if i > 0 {
			s.gap()
		}
		s.step(i+1, step)
	}
	if shown.More > 0 {
		s.gap()
		s.more("  ", shown.More, "--format json")
	}
}

const stepIndent = "     "

func (s *screen) step(number int, step step) {
	title := subjects(step) + " (" + string(step.Cause) + ")" + prefixed(": ", step.Detail)
	s.paragraph(fmt.Sprintf("%3d. ", number), cell{text: truncate(title, 2*quoteColumns), ink: bold})
	if step.Quotes() {
		if step.Quote != "" {
			s.paragraph(stepIndent, cell{text: quoted(truncate(step.Quote, quoteColumns))})
		}
		s.link(stepIndent, step.URL)
	}
	s.findings(stepIndent, step.Findings, false)
	s.labelled(stepIndent+"Next:   ", step.NextStep)
	s.labelled(stepIndent+"Ask:    ", step.Ask)
	s.labelled(stepIndent+"Set-up: ", step.SetUp)
	s.labelled(stepIndent+"Or in the policy: ", step.PolicyLine)
}

func subjects(s step) string {
	shown := firstOf(s.Subjects, 8)
	if shown.More > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(shown.Items, ", "), shown.More)
	}
	return strings.Join(shown.Items, ", ")
}

func (s *screen) labelled(label, text string) {
	if text != "" {
		s.paragraph(label, cell{text: text})
	}
}

func (s *screen) more(indent string, n int, where string) {
	if n > 0 {
		s.paragraph(indent, cell{text: fmt.Sprintf("… and %d more: see %s", n, where)})
	}
}

// findings lists the first few findings, each with its place, its link and, if named, its reviewer.
func (s *screen) findings(indent string, findings []schema.Finding, named bool) {
	shown := firstOf(findings, textFindings)
	for i, f := range shown.Items {
		if i > 0 && f.Why != "" && f.Why == shown.Items[i-1].Why {
			f.Why = "as above"
		}
		if !named {
			f.Reviewer = ""
		}
		s.finding(indent, f, "")
	}
	s.more(indent, shown.More, "adjudicate findings")
}

func (s *screen) finding(indent string, f schema.Finding, aside string) {
	s.paragraph(indent+f.ID+"  ", cell{text: truncate(f.Title, 150)})
	indent += strings.Repeat(" ", width(f.ID)+2)
	s.paragraph(indent, cell{text: string(f.Severity) + ", " + standing(f) + prefixed(", from ", f.Reviewer) + whereabouts(f) + prefixed(", ", aside)})
	s.link(indent, f.URL)
}

// standing is a finding's status, with the reason for it.
func standing(f schema.Finding) string {
	if f.Why == "" {
		return string(f.Status)
	}
	return string(f.Status) + " (" + truncate(f.Why, 150) + ")"
}

func whereabouts(f schema.Finding) string {
	text := prefixed(", at ", truncate(location(f), 200))
	if f.ThreadID == "" && f.Place != "" {
		text += ", in " + quoted(truncate(f.Place, 60))
	}
	return text
}

func (s *screen) lateFindings(late []schema.Finding) {
	if len(late) == 0 {
		return
	}
	open := urgent(late, unsettled)
	s.heading(fmt.Sprintf("Posted after the merge: %s, %d not settled", count(len(late), "finding"), len(open)))
	s.findings("  ", open, true)
}

func (s *screen) remarks(all []string) {
	if len(all) == 0 {
		return
	}
	s.heading("Caveats")
	shown := firstOf(all, textRemarks)
	for _, remark := range shown.Items {
		s.paragraph("  - ", cell{text: truncate(remark, 2*quoteColumns)})
	}
	s.more("  ", shown.More, "--format json")
}

func (s *screen) facts(v Verdict) {
	result := v.Result
	s.gap()
	if n := lesserFindings(result); n > 0 {
		s.labelled("Findings  ", fmt.Sprintf("%d not settled and not blocking: see adjudicate findings", n))
	}
	s.labelled("Checks    ", checkCounts(result.Checks))
	s.labelled("Policy    ", policyUsed(result.Policy))
	s.labelled("Fetched   ", minute(result.FetchedAt))
	if v.Override.By != "" {
		s.labelled("Override  ", "by "+v.Override.By+": "+v.Override.Reason)
	}
	if v.LedgerPath != "" {
		s.labelled("Ledger    ", v.LedgerSummary())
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
