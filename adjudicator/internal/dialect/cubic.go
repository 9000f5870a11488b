package dialect

import (
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/schema"
)

var cubic = &Bot{
	Name: "cubic", Title: "cubic",
	Logins: []string{"cubic-dev-ai"}, UserID: 191113872, AppID: 1082092,
	Check:    "cubic · AI code reviewer",
	Finishes: "A review with a result line, such as `No issues found` or `3 issues found`.",
	Ask:      "@cubic-dev-ai review",
	Remedies: []Remedy{
		{schema.CauseRefused, "maximum", keepThemSmall, splitIt},
		{schema.CauseRefused, "", "Raise the cubic plan's monthly line limit.", ""},
		{schema.CauseSkipped, "seat", "Assign the author a cubic seat.", ""},
	},
	read: readCubic,
}

var (
	cubicResult   = regexp.MustCompile(`^(?:(?:no|\d+) (?:new )?issues? found|\d+ existing issues? remain|all reported issues were addressed)`)
	cubicNew      = regexp.MustCompile(`(\d+) (?:new )?issues? found`)
	cubicExisting = regexp.MustCompile(`^(\d+) existing issue`)
	cubicNotices  = []phrase{
		{"ai review line limit reached", schema.CauseRefused},
		{"allowed lines of code", schema.CauseRefused},
		{"technical review maximum", schema.CauseRefused},
		{"full reviewed-line capacity", schema.CauseRefused},
		{"public fair-use", schema.CauseRefused},
		{"ai review skipped", schema.CauseSkipped},
		{"i have started the ai code review", schema.CauseRunning},
	}
)

func readCubic(r *Reading, e *Evidence) {
	for _, thread := range e.Threads {
		f := r.addThread(thread, openingLabel(thread), "")
		r.alias(titleKey(f.Path, f.Title), f)
	}
	var counts []count
	for _, post := range slices.Concat(e.Messages(), e.Checks) {
		parts := post.Parts()
		opening := parts[max(parts.IndexHidden("cubic:review-summary:start"), 0):].Opening(2)
		i := slices.IndexFunc(opening, func(part markup.Part) bool { return cubicResult.MatchString(part.Words()) })
		if i < 0 {
			r.noticeIn(post, 2, cubicNotices)
		} else if post.Kind == Review {
			counts = append(counts, readCubicReview(r, post, opening[i]))
		}
	}
	r.checkThreads(e, counts)
}

func readCubicReview(r *Reading, review *Post, result markup.Part) count {
	commit := ""
	if id, ok := review.Parts().Hidden("cubic:review-post:"); ok {
		if fields := strings.Split(id, ":"); len(fields) > 1 {
			commit = commitOrNone(fields[1])
		}
	}
	r.mark(review, result, commit)

	if existing, ok := numberIn(cubicExisting, result.Words()); ok {
		earlier := 0
		for _, f := range r.Findings {
			if f.Post.Review != review && f.Post.PostedAt.Before(review.PostedAt) {
				earlier++
			}
		}
		r.check(count{review, "existing issues", quote(result), existing, earlier})
	}
	beyondThreads := readCubicViolations(r, review)
	if result.Opens("all reported issues were addressed") {
		for _, f := range r.findingsOf(review) {
			f.settle(schema.FindingFixed, review)
		}
	}
	declared, _ := numberIn(cubicNew, result.Words())
	return count{review, "issues", quote(result), declared, beyondThreads}
}

// readCubicViolations reads the prompt block, which is fenced, and returns the number of its
// entries that are no thread of this review.
func readCubicViolations(r *Reading, review *Post) (beyondThreads int) {
	for _, entry := range strings.Split(review.Body, "<violation ")[1:] {
		attributes, text, _ := strings.Cut(entry, ">")
		text, _, _ = strings.Cut(text, "</violation>")
		text = strings.TrimSpace(text)
		_, location, _ := strings.Cut(attributes, `location="`)
		location, _, _ = strings.Cut(location, `"`)
		firstLine, _, _ := strings.Cut(text, "\n")
		f := &Finding{Post: review, Severity: label(firstLine), Title: markup.Plain(firstLine), Place: "Prompt for AI agents", Text: text}
		f.Path, f.Line = splitPlace(location)
		if thread := r.byPlace[place{f.Path, f.Line}]; thread != nil && thread.Post.Kind == Thread && r.byKey[titleKey(f.Path, f.Title)] == nil {
			f.Key = thread.Key
		}
		if r.add(f).Post.Review != review {
			beyondThreads++
		}
	}
	return beyondThreads
}
