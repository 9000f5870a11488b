package weekly

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"iter"
	"slices"
	"strconv"
	"strings"

	"adjudicate/cmd/internal/ledger"
)

// entry is all that the figures need of a row.
type entry struct {
	pull, obstacle digest
	outcome        uint8 // its place in [ledger.Outcomes]
	weeksBack      uint8 // from the end of the period
	period         periodOf
	resolved       bool
}

type periodOf uint8

const (
	periodNeither periodOf = iota
	periodCurrent
	periodPrevious
)

// digest stands for two names of any length. Two of a million rows share one by chance in one ledger of 30 million.
type digest uint64

func digestOf(first, second string) digest {
	sum := sha256.Sum256([]byte(strings.ToLower(first) + "\n" + second)) // no cell holds a line break
	return digest(binary.LittleEndian.Uint64(sum[:]))
}

// pullDigest takes no host, because a ledger has no column for one.
func pullDigest(repo string, number int) digest { return digestOf(repo, strconv.Itoa(number)) }

func byPullRequest(row *ledger.Row) digest { return pullDigest(row.Repo, row.PR) }

func byObstacle(row *ledger.Row) digest { return digestOf(row.Subject, string(row.Cause)) }

func (e entry) of(row *ledger.Row) entry {
	e.pull, e.obstacle, e.resolved = byPullRequest(row), byObstacle(row), row.Resolution != ""
	e.outcome = uint8(slices.Index(ledger.Outcomes, row.Outcome)) //nolint:gosec // a row has one of the four
	return e
}

type entries []entry

func comparePulls(a, b entry) int {
	if a.pull != b.pull {
		return cmp.Compare(a.pull, b.pull)
	}
	return cmp.Compare(a.outcome, b.outcome)
}

func (all entries) sortByPull() { slices.SortFunc(all, comparePulls) }

// furthest gives each pull request once, with the outcome that went furthest. The entries are sorted by pull request.
func (all entries) furthest(within func(entry) bool) iter.Seq2[digest, ledger.Outcome] {
	return func(yield func(digest, ledger.Outcome) bool) {
		last := -1
		for i, e := range all {
			if !within(e) || last >= 0 && all[last].pull == e.pull {
				continue
			}
			last = i
			if !yield(e.pull, ledger.Outcomes[e.outcome]) {
				return
			}
		}
	}
}

func (all entries) tally(within func(entry) bool) (t Tally) {
	for _, outcome := range all.furthest(within) {
		t.PullRequests++
		switch outcome {
		case ledger.Merged:
			t.Merged++
		case ledger.Overridden:
			t.Overridden++
		case ledger.AutoMerge:
			t.AutoMerge++
		case ledger.Stopped:
			t.Stopped++
		}
	}
	return t
}

// byObstacle sorts the entries, and gives those of each obstacle, sorted by pull request.
func (all entries) byObstacle() iter.Seq[entries] {
	slices.SortFunc(all, func(a, b entry) int {
		if a.obstacle != b.obstacle {
			return cmp.Compare(a.obstacle, b.obstacle)
		}
		return comparePulls(a, b)
	})
	return func(yield func(entries) bool) {
		start := 0
		for i := range all {
			if i+1 < len(all) && all[i+1].obstacle == all[i].obstacle {
				continue
			}
			if !yield(all[start : i+1]) {
				return
			}
			start = i + 1
		}
	}
}
