package reading

import (
	"regexp"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

var gemini = &Bot{
	Name: "gemini", Title: "Gemini",
	Logins: []string{"gemini-code-assist"}, UserID: 176961590,
	Finishes: "A review headed `Code Review`.",
	Ask:      "/gemini review",
	Commands: []string{"/gemini"},
	Remedies: []Remedy{
		{schema.CauseRefused, "sunset", "Move to the enterprise version of Gemini Code Assist, or remove the app and its place in the policy.", "This version is shut down. Have another reviewer read the head, and ignore this one in the policy."},
		{schema.CauseRefused, "", "Pair it with a second reviewer under any_of in the policy: its quota is daily.", "Wait for the next day's quota, then ask it to review again."},
		{schema.CauseSkipped, "file types", exemptTheFiles, personReviews},
		{schema.CauseSkipped, "", "Set code_review.pull_request_opened.code_review: true in .gemini/config.yaml.", "Its review follows the summary by a few minutes. If none comes, ask for one."},
		{schema.CauseStale, "", "Gemini reviews only when a pull request opens: ask after the last push, and make adjudicate a required check.", ""},
	},
	read: readGemini,
}

var (
	geminiNotices = []phrase{
		{"you have reached your daily quota limit", schema.CauseRefused},
		{"has been sunset", schema.CauseRefused},
		{"due to the file types involved", schema.CauseSkipped},
	}
	geminiPlace = regexp.MustCompile(`^#+ +(?:(.+) \(L?(\d+)(?: ?[-–] ?L?\d+)?\)|(\S*[./]\S*[^\s.:]))$`)
)

func readGemini(r *Reading, e *Evidence) {
	for _, thread := range e.Threads {
		r.addThread(thread, geminiBadge(thread.Parts()), "")
	}
	findings := newRegister(r)
	var summary *timeline.Post
	for _, post := range e.Messages() {
		readGeminiFolded(findings, post)
		// A callout about the shutdown can stand above the heading.
		heading := firstBelowCallouts(post)
		switch {
		case heading.IsHeading() && heading.Words() == "code review":
			if post.Kind == timeline.Review {
				r.mark(post, heading, "")
			}
		case heading.Opens("summary of changes"):
			r.know(post)
			if summary = post; post.Parts().First().Quoted {
				r.noticeIn(post, 1, geminiNotices)
			}
		case r.noticeIn(post, 2, geminiNotices):
		case says(post.Parts().First().Words(), "is being sunset") && heading.Text == "":
			r.know(post)
		}
	}
	if summary != nil && r.IsEmpty() {
		r.notice(schema.CauseSkipped, summary, summary.Quote())
	}
}

// geminiBadge is the gravest of the badges before a finding's text.
func geminiBadge(parts markup.Parts) schema.Severity {
	var severity schema.Severity
	for _, part := range parts {
		if severity = graver(severity, badge(part.Text)); part.Plain() != "" {
			break
		}
	}
	return severity
}

// readGeminiFolded reads the findings that it could not post inline.
func readGeminiFolded(findings *register, post *timeline.Post) {
	parts := post.Parts()
	at := parts.Index("i am having trouble creating individual review comments")
	if at < 0 {
		return
	}
	findings.startList()
	for _, entry := range parts[at+1:].Entries(func(part markup.Part) bool { return part.IsHeading() && geminiPlace.MatchString(part.Text) }) {
		match := geminiPlace.FindStringSubmatch(entry[0].Text)
		f := &Finding{
			Post: post, Severity: geminiBadge(entry[1:]), Title: entry[1:].First().Plain(),
			Path: strings.Trim(match[1]+match[3], "`"), Place: "comments that it could not post", Text: entry.Source(),
		}
		f.Line, _ = leadingNumber(match[2])
		findings.addEntry(f, titleKey(f.Path, f.Title))
	}
}
