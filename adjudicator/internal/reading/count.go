package reading

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// count is a number of findings that a reviewer declares, beside the number found.
type count struct {
	post            *timeline.Post
	what            string // tells the counts of one post apart
	quote           string
	declared, found int
}

// check records a shortfall where more is declared than found.
func (r *Reading) check(c count) {
	if c.declared <= c.found {
		return
	}
	r.Shortfalls = append(r.Shortfalls, &Finding{
		Key: "count:" + c.post.ID + ":" + c.what, Post: c.post, Severity: schema.SeverityMajor,
		Title: fmt.Sprintf("%d declared, %d found: %s", c.declared, c.found, c.what),
		Place: "declared count", Text: c.quote,
	})
}

// checkThreads checks counts of inline findings, each of which includes its review's threads.
// Where the snapshot does not say which review a thread came with, it compares the totals.
func (r *Reading) checkThreads(e *Evidence, counts []count) {
	if len(counts) == 0 {
		return
	}
	if e.threadsNameTheirReviews() {
		for _, c := range counts {
			c.found += len(c.post.Threads)
			r.check(c)
		}
		return
	}
	total := counts[len(counts)-1]
	total.what, total.declared, total.found = total.what+" of all rounds", 0, 0
	for _, c := range counts {
		total.declared += c.declared
		total.found += c.found
	}
	total.found += len(e.Threads)
	r.check(total)
}

func (e *Evidence) threadsNameTheirReviews() bool {
	return !slices.ContainsFunc(e.Threads, func(thread *timeline.Post) bool {
		return thread.Review == nil || thread.Review.ID != thread.Thread.Comments[0].ReviewID
	})
}

// leadingNumber reads the digits that text opens with. A number too large to mean anything is capped.
func leadingNumber(text string) (int, bool) {
	digits := text[:len(text)-len(strings.TrimLeft(text, "0123456789"))]
	if len(digits) > 9 {
		return 1e9, true
	}
	n, err := strconv.Atoi(digits)
	return n, err == nil
}

// numberIn is the number in the first group of a pattern, and 0 for a word such as "no".
func numberIn(pattern *regexp.Regexp, words string) (int, bool) {
	match := pattern.FindStringSubmatch(words)
	if match == nil {
		return 0, false
	}
	n, _ := leadingNumber(match[1])
	return n, true
}

// sumIn adds up the first group of every match.
func sumIn(pattern *regexp.Regexp, words string) int {
	sum := 0
	for _, match := range pattern.FindAllStringSubmatch(words, -1) {
		n, _ := leadingNumber(match[1])
		sum += n
	}
	return sum
}

// splitCount reads a title such as "Nitpick comments (3)" or "Nitpick comments: 3".
func splitCount(title string) (name string, n int, ok bool) {
	rest, separator := title, ": "
	if inner, closed := strings.CutSuffix(title, ")"); closed {
		rest, separator = inner, " ("
	}
	name = strings.TrimRight(rest, "0123456789")
	n, ok = leadingNumber(rest[len(name):])
	name, separated := strings.CutSuffix(name, separator)
	if !ok || !separated {
		return title, 0, false
	}
	return name, n, true
}
