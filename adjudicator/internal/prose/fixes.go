package prose

import (
	"regexp"
	"strings"
)

const fixVerb = `(?:fixed|addressed|resolved|handled|done|implemented|applied|updated|changed|added|removed)`

var (
	// claim ends where the commit begins. Its group is what stands between the verb and "in".
	claim = regexp.MustCompile(`\b` + fixVerb + `(?:((?: \S*[^\s,.;:!?])*?),? \(?(?:in|by|with|at|via|as of):? |[ :,.!(–—-]+)` +
		`(?:(?:(?:the|this|a|my|latest|last|new|follow-up) )*commits?:? )?[(\[#]?(?:[\w.-]+/[\w.-]+@)?$`)
	// A negation, a part, a future or a doubt makes it no claim.
	hedge = regexp.MustCompile(`n't\b|'ll\b|\b(?:not|never|no|nothing|none|cannot|partially|partly|mostly|half|some|part|other|` +
		`will|going to|to be|(?:must|can|could) be|would|might|may|maybe|perhaps|if|once|when|unless|whether|was supposed|thought|tried|trying|says?|said|claim\w*)\b`)
	// notTheFix is what was done in place of the fix, or for only some of it.
	notTheFix = regexp.MustCompile(`\b(?:(?:some|most|one) of|part|partially|partly|half|mostly|nothing|none|but|will|wrong|` +
		`todo|fixme|reminder|ticket|failing|repro\w*)\b|^ (?:not?|the other|another)\b|^ (?:some|most)$|\bnot$`)
	takenBack = regexp.MustCompile(`\b(?:partially|partly|in part)(?:` + endOfClause + `| (?:` + fixVerb + `|only|at least|for now))|` +
		`\bpartial(?: fix|\))|\bnot yet,|\bthe rest (?:will|to follow|later)|\bto debug\b|\b(?:but|then|later) reverted\b`)
	upToBut = regexp.MustCompile(`^.* but `)
	// In "the check added in COMMIT is wrong", the commit only tells which check.
	goesOnAsSubject = regexp.MustCompile(`^\)? (?:(?:is|was|does|did|has|are)(?:n't)?|still|only|never|won't|can't|breaks|broke|looks|seems|introduce[sd]|misses|fails|needs|should|causes)\b`)
	// asksForALook is a question that follows a claim, and puts it in no doubt.
	asksForALook  = regexp.MustCompile(`^\)?\s?` + clauseBreak + `\s*(?:(?:can|could|would) you|mind|ptal|please|wdyt|what do you think|(?:does|is) (?:this|that|it))\b`)
	opensQuestion = regexp.MustCompile(`^\W*(?:is|are|was|were|do|does|did|has|have)\b`)
)

// ClaimedFix gives the commit in which the first paragraph says that a finding was fixed, or nothing.
func (r Reply) ClaimedFix() string {
	text, from := r.opening, 0
	for _, commit := range commitsIn(text) {
		from = max(from, commit.start-nearby)
		at := claim.FindStringSubmatchIndex(text[from:commit.start])
		if at != nil && isClaim(text[:from+at[0]], text[from+max(at[2], 0):from+max(at[3], 0)], restOfSentence(text[commit.end:])) {
			return text[commit.start:commit.end]
		}
		from = commit.end
	}
	return ""
}

// isClaim looks at what stands before the verb, between it and the commit, and after the commit.
func isClaim(before, object, rest string) bool {
	clause := strings.ReplaceAll(tail(tail(before, lastClause), upToBut), "no longer", "")
	switch {
	case strings.HasSuffix(rest, "?") && (opensQuestion.MatchString(clause) || !asksForALook.MatchString(rest)):
	case hedge.MatchString(clause), notTheFix.MatchString(object):
	case takenBack.MatchString(tail(before, lastSentence)), takenBack.MatchString(rest), hasButWithDenial(rest):
	case clause != "" && goesOnAsSubject.MatchString(rest):
	default:
		return true
	}
	return false
}

func hasButWithDenial(sentence string) bool {
	_, rest, _ := strings.Cut(sentence, " but ")
	return Reply{all: rest}.DeniesFix()
}

var aboutAnothersWork = regexp.MustCompile(`\b(?:you(?:'ve| have)?|your \w+) ` + fixVerb)

// FindsFault reports whether a reviewer who names a commit may do so to say what it lacks.
func (r Reply) FindsFault() bool {
	return r.DeniesFix() || but.MatchString(r.opening) || aboutAnothersWork.MatchString(r.opening) && !r.IsContent()
}

type span struct{ start, end int }

// commitsIn finds the first words of a text that may name a commit.
func commitsIn(text string) []span {
	var commits []span
	start := 0
	for end, b := range []byte(text + " ") {
		if 'a' <= b && b <= 'z' || '0' <= b && b <= '9' || b == '_' {
			continue
		}
		if word := text[start:end]; len(word) >= 7 && len(word) <= 40 && strings.Trim(word, "0123456789abcdef") == "" {
			commits = append(commits, span{start, end})
		}
		start = end + 1
	}
	return commits[:min(len(commits), mostMatches)]
}
