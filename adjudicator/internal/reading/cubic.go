package reading

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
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
	cubicExisting = regexp.MustCompile(`(\d+) existing issue`)
	cubicNotices  = []phrase{
		{"ai review line limit reached", schema.CauseRefused},
		{"allowed lines of code", schema.CauseRefused},
		{"technical review maximum", schema.CauseRefused},
		{"full reviewed-line capacity", schema.CauseRefused},
		{"public fair-use", schema.CauseRefused},
		{"ai review skipped", schema.CauseSkipped},
	}
	cubicAsides = []phrase{{words: "requires human review"}, {words: "of the monthly reviewed-line limit"}}
)

func readCubic(r *Reading, e *Evidence) {
	findings := newRegister(r)
	for _, thread := range e.Threads {
		at, title := thread.Thread, thread.Parts().First().Plain()
		f := findings.addThread(thread, openingLabel(thread), title, cubicNames(reviewID(thread), at.Path, at.Line, title)...)
		if isStamped(thread) {
			f.settle(schema.FindingFixed, thread)
		}
	}
	var counts []count
	ended := lastEnded(e.Checks)
	for _, post := range slices.Concat(e.Messages(), e.Checks) {
		parts := post.Parts()
		opening := parts[max(parts.IndexHidden("cubic:review-summary:start"), 0):].Opening(3)
		result := slices.IndexFunc(opening, func(part markup.Part) bool { return cubicResult.MatchString(part.Words()) })
		_, started, isStart := classify(opening, []phrase{{words: "i have started the ai code review"}})
		_, _, isAside := classify(parts.Opening(1), cubicAsides)
		switch {
		case result >= 0 && post.Kind == timeline.Review:
			counts = append(counts, readCubicReview(findings, e, post, opening[result]))
		case result >= 0:
		case isStart && !ended.After(post.WrittenAt):
			r.notice(schema.CauseRunning, post, markup.Quote(started))
		case isAside:
			r.know(post)
		default:
			r.noticeIn(post, 3, cubicNotices)
		}
	}
	r.checkThreads(e, counts)
}

// cubicNames put the words before the place, since a thread's line moves with later pushes.
func cubicNames(review, path string, line int, title string) []string {
	at, words := placeName(path, line), nameOf("title", path, gist(title))
	return []string{nameOf(review, at, words), nameOf(review, words), words, nameOf(review, at), at}
}

func readCubicReview(findings *register, e *Evidence, review *timeline.Post, result markup.Part) count {
	r, commit := findings.reading, ""
	if id, ok := lastHidden(review.Parts(), "cubic:review-post:"); ok {
		if fields := strings.Split(id, ":"); len(fields) > 1 {
			commit = commitOrNone(fields[1])
		}
	}
	r.mark(review, result, commit)
	if line, ok := review.Parts().Find("not reviewed"); ok {
		r.caveat(review, markup.Quote(line))
	}

	existing, _ := numberIn(cubicExisting, result.Words())
	threadless := len(r.Findings) - len(e.Threads)
	r.check(count{review, "existing issues", markup.Quote(result), existing, threadsBefore(e, review) + threadless})
	fresh, repeated := readCubicViolations(findings, review)
	if result.Opens("all reported issues were addressed") {
		for _, f := range r.findingsOf(review) {
			f.settle(schema.FindingFixed, review)
		}
	}
	// An entry for an issue that it counts as existing cannot stand for a new one too.
	declared, _ := numberIn(cubicNew, result.Words())
	return count{review, "issues", markup.Quote(result), declared, fresh + max(repeated-existing, 0)}
}

// threadsBefore counts the threads of earlier rounds. A review's own may be a little older than it is.
func threadsBefore(e *Evidence, review *timeline.Post) int {
	before := func(threads []*timeline.Post) int {
		n, _ := slices.BinarySearchFunc(threads, review.PostedAt, func(thread *timeline.Post, at time.Time) int { return thread.PostedAt.Compare(at) })
		return n
	}
	return before(e.Threads) - before(review.Threads)
}

// readCubicViolations reads the prompt block, which is fenced. Of the entries that are no thread
// of this review, it counts the new ones and those that repeat an earlier round.
func readCubicViolations(findings *register, review *timeline.Post) (fresh, repeated int) {
	findings.startList()
	for _, violation := range strings.Split(review.Body, "<violation ")[1:] {
		_, rest, _ := strings.Cut(violation, `location="`)
		location, rest, _ := strings.Cut(rest, `"`)
		_, text, ok := strings.Cut(rest, ">")
		if !ok {
			continue
		}
		text, _, _ = strings.Cut(text, "</violation>")
		text = strings.TrimSpace(text)
		opening, _, _ := strings.Cut(text, "\n")
		entry := &Finding{Post: review, Severity: label(opening), Title: markup.Plain(opening), Place: "Prompt for AI agents", Text: text}
		entry.Path, entry.Line = splitPlace(location)
		if f := findings.addEntry(entry, cubicNames(review.ID, entry.Path, entry.Line, entry.Title)...); f == entry {
			fresh++
		} else if f.Post.Review != review {
			repeated++
		}
	}
	return fresh, repeated
}
