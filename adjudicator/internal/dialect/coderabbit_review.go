package dialect

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/schema"
)

var (
	rabbitActionable = regexp.MustCompile(`^actionable comments posted: (\d+)`)
	rabbitBatch      = regexp.MustCompile(`publication=(\S+).* batch=(\d+)/(\d+)`)
)

// rabbitRun is one run that CodeRabbit may have spread over several reviews.
type rabbitRun struct {
	count   count
	batches map[string]bool
	parts   int
}

func readRabbitReviews(r *Reading, e *Evidence) {
	var runs []*rabbitRun
	published := map[string]*rabbitRun{}
	for _, review := range e.Reviews {
		parts := review.Parts()
		trailer, _ := parts.Hidden("coderabbit-review-publication")
		batch := rabbitBatch.FindStringSubmatch(trailer)
		continued := parts.First().Opens("review continued from previous batch")

		var run *rabbitRun
		if batch != nil {
			run = published[batch[1]]
		}
		if run == nil && continued && len(runs) > 0 {
			run = runs[len(runs)-1]
		}
		if run == nil {
			run = &rabbitRun{count: count{post: review, what: "actionable comments"}, batches: map[string]bool{}}
			runs = append(runs, run)
		} else {
			run.count.found += review.joinedThreads()
		}
		if batch != nil {
			published[batch[1]], run.batches[batch[2]] = run, true
			run.parts, _ = leadingNumber(batch[3])
		}
		readRabbitReview(r, review, run, continued)
	}
	var counts []count
	for _, run := range runs {
		if run.count.declared > 0 {
			counts = append(counts, run.count)
		}
		r.check(count{run.count.post, "parts of the review", "The review was published in several parts.", run.parts, len(run.batches)})
	}
	r.checkThreads(e, counts)
}

func readRabbitReview(r *Reading, review *Post, run *rabbitRun, continued bool) {
	parts := review.Parts()
	sections := rabbitSections(parts)
	for _, section := range sections {
		found := section.read(r, review)
		if strings.Contains(section.name, "failed to post") {
			run.count.found += found
		}
	}
	_, commit := rangeIn(parts)
	readRabbitCoverage(r, review, parts, commit)

	trailer := parts.IndexHidden("This is an auto-generated comment by CodeRabbit for review status")
	actionable, declares := parts.Find("actionable comments posted:")
	switch {
	case continued:
		r.know(review)
	case declares:
		n, _ := numberIn(rabbitActionable, actionable.Words())
		run.count.declared, run.count.quote = max(run.count.declared, n), quote(actionable)
		r.mark(review, actionable, commit)
	case len(sections) > 0:
		r.mark(review, sections[0].title, commit)
	case rabbitDeclines(r, review):
	case trailer >= 0:
		r.mark(review, parts[trailer], commit)
	case len(review.Threads) > 0:
		r.markThreads(review, commit)
	}
}

func rabbitDeclines(r *Reading, review *Post) bool {
	before := len(r.Notices)
	notices, _ := cutRabbitNotices(review.Parts())
	for _, notice := range notices {
		notice.read(r, review)
	}
	return len(r.Notices) > before
}

// rabbitSection is a titled list of findings in a review's body.
type rabbitSection struct {
	title    markup.Part
	name     string // in lower case, without the count
	declared int
	parts    markup.Parts
}

// rabbitSections finds the sections. One with an unknown name counts too, so that findings
// cannot slip past under a new title.
func rabbitSections(parts markup.Parts) []rabbitSection {
	var sections []rabbitSection
	depth := 0
	for i := 0; i < len(parts); i++ {
		part := parts[i]
		if part.Kind == markup.Open {
			depth++
		} else if part.Kind == markup.Close {
			depth--
		}
		name, declared, ok := rabbitTitle(part)
		switch {
		case part.Kind == markup.Summary && part.Opens("additional context used"):
			i += len(parts.Under(i).Until(isKnownRabbitTitle))
			depth--
		case ok && (isKnownRabbitTitle(part) || part.Kind == markup.Summary && isNovelRabbitSection(name, depth)):
			content := parts[i+1:].Until(func(next markup.Part) bool {
				return isKnownRabbitTitle(next) || part.Kind == markup.Prose && part.Quoted && !next.Quoted
			})
			if part.Kind == markup.Summary {
				content = content[:min(len(content), len(parts.Under(i)))]
				depth--
			}
			sections = append(sections, rabbitSection{part, name, declared, content})
			i += len(content)
		}
	}
	return sections
}

func rabbitTitle(part markup.Part) (name string, declared int, ok bool) {
	bold := part.Kind == markup.Prose && strings.HasPrefix(part.Text, "**") && strings.HasSuffix(part.Text, "**")
	if part.Kind != markup.Summary && !bold || !strings.Contains(part.Text, " (") && !strings.Contains(part.Text, ": ") {
		return "", 0, false
	}
	return splitCount(part.Words())
}

func isKnownRabbitTitle(part markup.Part) bool {
	if !strings.Contains(part.Text, "omments") {
		return false
	}
	name, _, ok := rabbitTitle(part)
	return ok && slices.ContainsFunc([]string{
		"outside diff range", "comments failed to post", "critical comments", "major comments", "minor comments",
		"other comments", "duplicate comments", "nitpick comments", "additional comments",
	}, func(known string) bool { return strings.HasPrefix(name, known) })
}

func isNovelRabbitSection(name string, depth int) bool {
	routine := strings.HasPrefix(name, "files ") || strings.HasPrefix(name, "context from") || strings.HasPrefix(name, "commits")
	return !routine && (depth <= 1 || strings.HasSuffix(name, " comments") || strings.HasSuffix(name, " findings"))
}

// read adds the section's findings, checks its counts, and returns the number of its entries.
func (s rabbitSection) read(r *Reading, review *Post) int {
	entries, groups := rabbitEntries(s.parts)
	mostlyPraise := strings.HasPrefix(s.name, "additional comments")
	place, _, _ := splitCount(s.title.Plain())
	place = place[max(strings.IndexFunc(place, func(r rune) bool { return 'A' <= r && r <= 'z' }), 0):]
	for _, entry := range entries {
		f := entry.finding(review, place)
		if mostlyPraise && f.Severity == "" {
			continue
		}
		word, _, _ := strings.Cut(s.name, " ")
		if strings.Contains(s.name, "nitpick") {
			word = "nit"
		}
		f.Severity = cmp.Or(f.Severity, severityOf(word))
		addRabbitEntry(r, f, entry.parts)
	}
	if !mostlyPraise {
		r.check(count{review, place, quote(s.title), max(s.declared, groups), len(entries)})
	}
	return len(entries)
}

// addRabbitEntry joins an entry to the finding that it repeats: by its hash, or else by path and title.
func addRabbitEntry(r *Reading, f *Finding, parts markup.Parts) {
	hash, hashed := parts.Hidden("cr-comment:")
	byTitle := titleKey(f.Path, f.Title)
	if hashed {
		f.Key = "hash:" + hash
		// Two entries with different hashes are two findings, unless the bot itself calls one a duplicate.
		if earlier := r.byKey[byTitle]; r.byKey[f.Key] == nil && earlier != nil &&
			(strings.HasPrefix(f.Place, "Duplicate") || !strings.Contains(earlier.Text, "cr-comment:")) {
			r.alias(f.Key, earlier)
		}
	}
	if earlier := r.byKey[cmp.Or(f.Key, byTitle)]; earlier != nil && f.Severity == "" {
		f.Severity = earlier.Severity
	}
	r.alias(byTitle, r.add(f))
}

func readRabbitThread(r *Reading, thread *Post) {
	severity, title := rabbitHeader(thread.Parts())
	f := r.addThread(thread, severity, title)
	r.alias(titleKey(f.Path, f.Title), f)
	if hash, ok := thread.Parts().Hidden("cr-comment:"); ok {
		r.alias("hash:"+hash, f)
	}
	if isStamped(thread) {
		f.settle(schema.FindingFixed, thread)
	}
	for _, reply := range thread.OwnReplies {
		if reply.Parts().Hides("<review_comment_withdrawn>") {
			f.settle(schema.FindingResolved, reply)
		} else if reply.Parts().Hides("<review_comment_addressed>") || isStamped(reply) {
			f.settle(schema.FindingFixed, reply)
		}
	}
}
