package copilot

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

var votesTag = regexp.MustCompile(`(?i)\b(critical|moderate|nit)[*_ ]*\(\d+(?: votes?(?: each)?)?\)[*_]*:[*_ ]*`)

func votedSeverity(tag string) schema.Severity {
	return cmp.Or(reading.SeverityOf(strings.ToLower(tag)), schema.SeverityMinor)
}

// votedFindings reads the findings that a cell or a bullet tags with a severity and a number of votes.
func votedFindings(review *timeline.Post, part markup.Part) []*reading.Finding {
	if part.Kind != markup.Prose || !slices.ContainsFunc([]string{"):", ")*", ")_"}, func(end string) bool { return strings.Contains(part.Text, end) }) {
		return nil
	}
	cells := part.Cells()
	path, line := "", 0
	if len(cells) > 1 && !votesTag.MatchString(cells[0]) {
		path, line = reading.SplitPlace(markup.Plain(cells[0]))
	}
	if cells == nil {
		cells = []string{part.Text}
		path, line = reading.PlaceIn(markup.Clip(part.Text, markup.LongestQuote))
	}
	var findings []*reading.Finding
	for _, cell := range cells {
		tags := votesTag.FindAllStringSubmatchIndex(cell, -1)
		for i, tag := range tags {
			if strings.HasSuffix(strings.TrimRight(cell[:tag[0]], "*_"), "`") { // quoted as code
				continue
			}
			end := len(cell)
			if i+1 < len(tags) {
				end = tags[i+1][0]
			}
			text := strings.TrimSuffix(strings.Trim(cell[tag[1]:end], "*; "), "<br>")
			findings = append(findings, &reading.Finding{
				Post: review, Severity: votedSeverity(cell[tag[2]:tag[3]]), Title: markup.Plain(text),
				Path: path, Line: line, Place: reading.BodyPlace(review), Text: text,
			})
		}
	}
	return findings
}

// mostThreads bounds the threads that a tag is compared with. One review has far fewer.
const mostThreads = 100

// voteReader joins the tags of one review to its threads. A thread stands for one tag at most.
type voteReader struct {
	listReader
	review  *timeline.Post
	threads []*reading.Finding
}

func (r listReader) votesOf(review *timeline.Post) *voteReader {
	votes := &voteReader{listReader: r, review: review}
	for _, thread := range review.Threads[:min(len(review.Threads), mostThreads)] {
		if f := r.Finding(reading.ThreadKey(thread)); f != nil {
			votes.threads = append(votes.threads, f)
		}
	}
	return votes
}

func (v *voteReader) read(part markup.Part) {
	for _, tagged := range votedFindings(v.review, part) {
		v.States(v.review, part.Text)
		i := slices.IndexFunc(v.threads, func(thread *reading.Finding) bool { return v.restates(tagged, thread) })
		if i < 0 {
			v.Add(tagged)
			continue
		}
		v.Repeat(v.threads[i], v.review, tagged.Severity)
		v.threads = slices.Delete(v.threads, i, i+1)
	}
}

// restates needs the thread's file, and its line or the words of its title.
func (v *voteReader) restates(tagged, thread *reading.Finding) bool {
	path, line := reading.PlaceIn(markup.Clip(tagged.Text, markup.LongestQuote))
	if path == "" {
		path, line = tagged.Path, tagged.Line
	}
	if thread.Path == "" || path != thread.Path && (path != "" || !strings.Contains(tagged.Title, thread.Path)) {
		return false
	}
	return line > 0 && line == thread.Line || holdsWordsOf(tagged.Title, thread.Title) || holdsWordsOf(tagged.Title, v.titles[thread])
}

// holdsWordsOf leaves out the short words, which a paraphrase changes. One word alone tells too little.
func holdsWordsOf(text, title string) bool {
	text = strings.ToLower(text)
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	words = slices.DeleteFunc(words, func(word string) bool { return len(word) <= 3 })
	return len(words) > 1 && !slices.ContainsFunc(words, func(word string) bool { return !markup.Says(text, word) })
}
