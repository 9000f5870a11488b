package reading

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"adjudicate/adjudicator/internal/description"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Count is a number of findings that a reviewer declares, beside the number found.
type Count struct {
	Post  *timeline.Post
	Name  string // tells the counts of one post apart
	Quote string
	// Found is the number that the caller has found, and Among says which others count as well.
	Declared, Found int
	Among           description.Among
	// Announced is true where it gives no number, and so declares at least one.
	Announced bool
}

// Declare records a shortfall where more is declared than found, as soon as that is known.
func (r *Reader) Declare(c Count) {
	if c.Declared > 0 {
		r.understoodOf(c.Post).quotes[c.Quote] = true
	}
	switch c.Among {
	case description.AmongNone:
		r.compare(c, c.Found)
	case description.AmongHead:
		r.compare(c, c.Found+r.threadsOnHead)
	case description.AmongReview:
		r.ofReviews = append(r.ofReviews, c)
	case description.AmongPullRequest:
		r.ofPullRequest = append(r.ofPullRequest, c)
	}
}

func (r *Reader) compare(c Count, found int) {
	if c.Declared <= found {
		return
	}
	title := fmt.Sprintf("%d declared, %d found: %s", c.Declared, found, c.Name)
	if c.Announced && found == 0 {
		title = "announced, and none found: " + c.Name
	}
	r.Shortfalls = append(r.Shortfalls, &Finding{
		Key: "count:" + c.Post.ID + ":" + c.Name, Post: c.Post, Severity: schema.SeverityMajor,
		Title: title, Place: "declared count", Text: c.Quote,
	})
}

// CheckCountsOfReviews compares the counts that include a review's threads. Where the snapshot does
// not say which review a thread came with, it compares the totals. It runs by itself after the last post.
func (r *Reader) CheckCountsOfReviews() {
	counts := r.ofReviews
	r.ofReviews = nil
	if len(counts) == 0 {
		return
	}
	if r.evidence.ThreadsNameTheirReviews() {
		for _, c := range counts {
			r.compare(c, c.Found+len(c.Post.Threads))
		}
		return
	}
	total, found := counts[len(counts)-1], len(r.evidence.Threads)
	total.Name, total.Declared = total.Name+" of all rounds", 0
	for _, c := range counts {
		total.Declared += c.Declared
		found += c.Found
	}
	r.compare(total, found)
}

// readCount reads a count of a row from its line, or from the lines that the count names.
func (b *Bot) readCount(rule description.Count, t *text, line markup.Part) Count {
	count, lines := Count{Post: t.post, Name: rule.Name, Among: rule.Among}, markup.Parts{line}
	if rule.At != description.Opening || rule.Within > 0 {
		lines = t.lines(&description.Line{At: rule.At, Within: rule.Within}, true)
	}
	for _, part := range lines {
		words := part.Words()
		for _, pattern := range rule.Number {
			n, _ := NumberIn(b.patterns[pattern], words)
			if rule.AddUp {
				n = SumIn(b.patterns[pattern], words)
			}
			if n > count.Declared {
				count.Declared, line = n, part
			}
		}
	}
	if rule.Announced && count.Declared == 0 {
		count.Declared, count.Announced = 1, true
	}
	count.Quote = markup.Quote(line)
	return count
}

// CountGrave counts the findings so far that are major or worse, settled or not.
func (r *Reader) CountGrave() int {
	n := 0
	for _, f := range r.Findings {
		if f.Severity.AtLeast(schema.SeverityMajor) {
			n++
		}
	}
	return n
}

// LeadingDigits gives the digits that text opens with.
func LeadingDigits(text string) string {
	return text[:len(text)-len(strings.TrimLeft(text, "0123456789"))]
}

// LeadingNumber reads the digits that text opens with. A number too large to mean anything is capped.
func LeadingNumber(text string) (int, bool) {
	digits := LeadingDigits(text)
	if len(digits) > 9 {
		return 1e9, true
	}
	n, err := strconv.Atoi(digits)
	return n, err == nil
}

// NumberIn is the number in the first group of a pattern, and 0 for a word such as "no".
func NumberIn(pattern *regexp.Regexp, words string) (int, bool) {
	match := pattern.FindStringSubmatch(words)
	if match == nil {
		return 0, false
	}
	n, _ := LeadingNumber(match[1])
	return n, true
}

// SumIn adds up the first group of every match.
func SumIn(pattern *regexp.Regexp, words string) int {
	sum := 0
	for _, match := range pattern.FindAllStringSubmatch(words, -1) {
		n, _ := LeadingNumber(match[1])
		sum += n
	}
	return sum
}

// SplitCount reads a title such as "Nitpick comments (3)" or "Nitpick comments: 3".
func SplitCount(title string) (name string, n int, ok bool) {
	rest, separator := title, ": "
	if inner, closed := strings.CutSuffix(title, ")"); closed {
		rest, separator = inner, " ("
	}
	name = strings.TrimRight(rest, "0123456789")
	n, ok = LeadingNumber(rest[len(name):])
	name, separated := strings.CutSuffix(name, separator)
	if !ok || !separated {
		return title, 0, false
	}
	return name, n, true
}
