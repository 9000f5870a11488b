package prose

import (
	"regexp"
	"strings"
)

const fixVerb = `(?:fixed|addressed|resolved|handled|done|implemented|applied|updated|changed|added|removed)`

var (
	// The groups are: what stands between the verb and "in", and the commit.
	claim = regexp.MustCompile(`\b` + fixVerb + `(?:((?: \S*[^\s,.;:!?]){0,12}?),? \(?(?:in|by|with|at|via|as of):? |[ :,.!(–—-]+)` +
		`(?:(?:(?:the|this|a|my|latest|last|new|follow-up) )*commits?:? )?[(\[#]?(?:[\w.-]+/[\w.-]+@)?([0-9a-f]{7,40})\b`)
	// A negation, a part, a future or a doubt makes it no claim.
	hedge = regexp.MustCompile(`n't\b|'ll\b|\b(?:not|never|no|nothing|none|cannot|partially|partly|mostly|half|some|part|other|` +
		`will|going to|to be|(?:must|can|could) be|would|might|may|maybe|perhaps|if|once|when|unless|whether|was supposed|thought|says?|said|claim\w*)\b`)
	// notTheFix is what was done in place of the fix, or for only some of it.
	notTheFix = regexp.MustCompile(`\b(?:some|part|partially|partly|other|another|half|most|mostly|one of|nothing|none|but|will|wrong|` +
		`todo|fixme|reminder|ticket|failing|repro\w*)\b|^ not? |\bnot$`)
	takenBack = regexp.MustCompile(`\b(?:partially|partly|in part)(?:` + endOfClause + `| (?:` + fixVerb + `|only|at least|for now))|` +
		`\bpartial fix|\b(?:but|then|later) reverted\b`)
	// In "the check added in COMMIT is wrong", the commit only tells which check.
	goesOnAsSubject = regexp.MustCompile(`^\)? (?:(?:is|was|does|did|has|are)(?:n't)?|still|only|never|won't|can't|breaks|broke|looks|seems|introduce[sd]|misses|fails|needs|should|causes)\b`)
	// asksForALook is a question that follows a claim, and puts it in no doubt.
	asksForALook  = regexp.MustCompile(`^\)?\s?` + clauseBreak + `\s*(?:(?:can|could|would) you|mind|ptal|please|wdyt|what do you think|(?:does|is) (?:this|that|it))\b`)
	opensQuestion = regexp.MustCompile(`^\W*(?:is|are|was|were|do|does|did|has|have)\b`)
)

// ClaimedFix gives the commit in which the first paragraph says that a finding was fixed, or nothing.
func (r Reply) ClaimedFix() string {
	text := r.opening
	for _, at := range claim.FindAllStringSubmatchIndex(upToLastCommit(text), 4) {
		clause, rest := tail(text[:at[0]], lastClause), restOfSentence(text[at[1]:])
		switch {
		case strings.HasSuffix(rest, "?") && (opensQuestion.MatchString(clause) || !asksForALook.MatchString(rest)):
		case hedge.MatchString(clause), at[2] >= 0 && notTheFix.MatchString(text[at[2]:at[3]]):
		case takenBack.MatchString(tail(text[:at[0]], lastSentence)), takenBack.MatchString(rest):
		case clause != "" && goesOnAsSubject.MatchString(rest):
		case hasButWithDenial(rest):
		default:
			return text[at[4]:at[5]]
		}
	}
	return ""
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

// upToLastCommit spares the pattern what follows the last seven hex digits and the one byte that ends them.
func upToLastCommit(text string) string {
	end, digits := 0, 0
	for i, b := range []byte(text) {
		if digits++; (b < '0' || b > '9') && (b < 'a' || b > 'f') {
			digits = 0
		}
		if digits >= 7 {
			end = min(i+2, len(text))
		}
	}
	return text[:end]
}
