package coderabbit

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// commitRange is the commits that a run read: those after start, up to end. It has no end where the text gives none.
type commitRange struct {
	line       markup.Part
	start, end string
}

var rangeWords = regexp.MustCompile(`between ([0-9a-f]{7,40}) and ([0-9a-f]{7,40})\b`)

// rangeIn finds the last line that gives the commits reviewed.
func rangeIn(parts markup.Parts) commitRange {
	for _, part := range slices.Backward(parts) {
		if !part.Visible() || !strings.Contains(part.Text, "etween ") {
			continue
		}
		known := part.Opens("reviewing files that changed") || part.Opens("files that changed from the base")
		if !known && !part.Opens("between ") {
			continue
		}
		if match := rangeWords.FindStringSubmatch(part.Words()); match != nil {
			return commitRange{part, match[1], match[2]}
		}
		if known {
			return commitRange{line: part, end: reading.UnreadableCommit}
		}
	}
	return commitRange{}
}

// finishedRun is a run that gave a marker in a post.
type finishedRun struct {
	commitRange
	post *timeline.Post
}

// readGaps finds the commits that fell between two runs. Each run reads only what is new, and a push
// during a limit is dropped, so the next run may start after a commit that none has read.
func readGaps(r *reader, e *reading.Evidence) {
	if len(e.Commits) < 2 || len(r.summaries) == 0 || len(r.finished) == 0 {
		return
	}
	read := newCommitsRead(e.Commits)
	var last finishedRun
	for _, run := range r.finished {
		if !read.add(run.commitRange) {
			return
		}
		if last.post == nil || cmp.Or(read.index(run.end)-read.index(last.end), run.post.SaidAt().Compare(last.post.SaidAt())) >= 0 {
			last = run
		}
	}
	count := read.index(last.end) + 1
	if len(read.unread(count)) == 0 { // the earlier revisions are long, and mostly not needed
		return
	}
	for _, summary := range r.summaries {
		if !read.addHistory(r.Bot, summary) {
			return
		}
	}
	if unread := read.unread(count); len(unread) > 0 {
		r.Reservations = append(r.Reservations, reading.Reservation{
			Cause: schema.CausePartial, Post: last.post, Quote: markup.Quote(last.line), Commit: last.end, Unread: unread,
		})
	}
}

// commitsRead knows which commits of the pull request lie in a finished range.
type commitsRead struct {
	commits []string
	byShort map[string]int
	// reach holds, for each commit, how many commits a range covers that starts with it.
	reach []int
	// endsRun holds the indexes at which a range ends.
	endsRun map[int]bool
}

func newCommitsRead(commits []string) *commitsRead {
	c := &commitsRead{commits: commits, byShort: map[string]int{}, endsRun: map[int]bool{}, reach: make([]int, len(commits)+1)}
	for i, commit := range commits {
		c.byShort[timeline.Short(commit)] = i
	}
	return c
}

// index is -1 for a commit that is not listed, such as the base.
func (c *commitsRead) index(commit string) int {
	i, listed := c.byShort[timeline.Short(commit)]
	if !listed || !reading.SameCommit(commit, c.commits[i]) {
		return -1
	}
	return i
}

// add reports whether it could tell which commits the range holds.
func (c *commitsRead) add(run commitRange) bool {
	first, last := c.index(run.start)+1, c.index(run.end)
	c.reach[first] = max(c.reach[first], last+1-first)
	c.endsRun[last] = last >= 0
	return last >= 0
}

// addHistory adds the clean runs that the summary has overwritten, and reports whether they are all known.
func (c *commitsRead) addHistory(bot *reading.Bot, summary *timeline.Post) bool {
	if !summary.HasWholeHistory() {
		return false
	}
	var covered []string
	for _, revision := range summary.Revisions {
		_, parts := cutNotices(bot, withoutWalkthrough(markup.Parse(*revision.Body)))
		run, result := rangeIn(parts), coverageIn(parts)
		_, clean := parts.FindOwn(cleanSentence)
		if clean || result.Kind == reviewedKind && reading.SameCommit(run.end, result.Covered) {
			c.add(run)
		}
		switch merge := c.index(result.Covered); {
		case result.Kind == reviewedKind:
			covered = append(covered, result.Covered)
		case result.Kind == carriedKind && merge >= 0: // it found that this merge of the base brings nothing to read
			c.reach[merge] = max(c.reach[merge], 1)
		}
	}
	// A run that finished and left no range may have read anything.
	return !slices.ContainsFunc(covered, func(commit string) bool { return !c.endsRun[c.index(commit)] })
}

// unread lists those of the first count commits that lie in no range.
func (c *commitsRead) unread(count int) []string {
	var unread []string
	readUpTo := 0
	for i, commit := range c.commits[:count] {
		readUpTo = max(readUpTo, i+c.reach[i])
		if i >= readUpTo {
			unread = append(unread, commit)
		}
	}
	return unread
}
