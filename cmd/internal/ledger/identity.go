package ledger

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"adjudicate/cmd/internal/pull"
	"adjudicate/schema"
)

// identity is what makes two rows the same row.
type identity struct {
	pullRequest                  pull.Key
	cause                        schema.Cause
	outcome                      Outcome
	headSHA, subject, overrideBy string // a spreadsheet can change these beyond repair
}

// identity is the same for a new row and for that row read back from its cells.
func (r Row) identity() identity {
	return identity{
		pullRequest: pull.NewKey("", plain(r.Repo), r.PR), cause: r.Cause, outcome: r.Outcome,
		headSHA: strings.ToLower(r.HeadSHA), subject: plain(r.Subject), overrideBy: strings.ToLower(plain(r.OverrideBy)),
	}
}

// pending holds the rows to append, until the file turns out to have them.
type pending struct {
	rows     []Row
	missing  map[identity]bool
	byNumber map[int][]identity // of the pull request
}

func newPending(rows []Row) *pending {
	p := &pending{rows: rows, missing: map[identity]bool{}, byNumber: map[int][]identity{}}
	for _, row := range rows {
		id := row.identity()
		p.missing[id] = true
		p.byNumber[row.PR] = append(p.byNumber[row.PR], id)
	}
	return p
}

// found strikes off what a row of the file stands for.
func (p *pending) found(row Row) {
	saved := row.identity()
	if _, exact := p.missing[saved]; exact {
		p.missing[saved] = false
		return
	}
	for _, id := range p.byNumber[row.PR] {
		if p.missing[id] && id.savedAs(saved) {
			p.missing[id] = false
			return
		}
	}
}

// take gives the rows that the file lacks, each once.
func (p *pending) take() []Row {
	var rows []Row
	for _, row := range p.rows {
		if id := row.identity(); p.missing[id] {
			p.missing[id] = false
			rows = append(rows, row)
		}
	}
	return rows
}

// savedAs reports whether a spreadsheet could have made the saved identity from this one.
func (id identity) savedAs(saved identity) bool {
	return saved.pullRequest == id.pullRequest && saved.cause == id.cause && saved.outcome == id.outcome &&
		sameCommit(saved.headSHA, id.headSHA) && sameText(saved.subject, id.subject) && sameText(saved.overrideBy, id.overrideBy)
}

var (
	numeral = regexp.MustCompile(`^\d+([.,]\d+)?(e\+?\d+)?$`)
	// intactSHA leaves out 15 digits filled up with zeros, which is how a spreadsheet writes a long number in full.
	intactSHA = regexp.MustCompile(`^[0-9a-f]{15}0*[1-9a-f][0-9a-f]*$`)
)

// sameCommit allows for a SHA that looks like a number, which a spreadsheet saves as 1.23457E+39.
func sameCommit(saved, sha string) bool {
	return saved == sha || !intactSHA.MatchString(saved) && sameNumber(saved, sha)
}

func sameNumber(saved, original string) bool {
	if !numeral.MatchString(saved) || !numeral.MatchString(original) {
		return false
	}
	a, errA := strconv.ParseFloat(strings.Replace(saved, ",", ".", 1), 64)
	b, errB := strconv.ParseFloat(original, 64)
	precision := 1e-14
	if strings.Contains(saved, "e") {
		precision = 5e-3 // the scientific format keeps three digits
	}
	return errA == nil && errB == nil && math.Abs(a-b) <= precision*b
}

var questionMarks = regexp.MustCompile(`\?+`)

// sameText allows for what a spreadsheet does to a name: 3.10 becomes 3.1, and
// what Windows-1252 lacks becomes question marks.
func sameText(saved, original string) bool {
	switch {
	case saved == original:
		return true
	case !strings.Contains(saved, "?"):
		return len(saved) < len(original) && sameNumber(saved, original)
	}
	lossy := strings.Map(func(r rune) rune {
		if inWindows1252(r) {
			return r
		}
		return '?'
	}, original)
	return questionMarks.ReplaceAllString(saved, "?") == questionMarks.ReplaceAllString(lossy, "?")
}
