package prose

import (
	"regexp"
	"strings"
)

const (
	startOfClause = `(?:^|` + clauseBreak + `)\s*(?:(?:so|oh|ah) )?`
	// ends is the end of a clause, or the start of its reason.
	ends = `(?:` + endOfClause + `| (?:then|as|since|because|and|given|here|entirely|accordingly)\b)`
)

var (
	// Each form names the finding or ends its clause, since money is withdrawn too.
	withdrawals = []phrase{
		phraseWith("withdraw|retract", `\b(?:withdraw(?:ing|n)?|retract(?:ing|ed)?) (?:the|this|that|my) (?:[\w-]+ ){0,2}`+remark+`\b`),
		phraseWith("withdraw|retract", `(?:\bi(?:'ll|'m| am| will|'ve| have)? |`+startOfClause+`)(?:withdraw(?:ing|n)?|retract(?:ing|ed)?)(?: it| this| that)?`+ends),
		phraseWith("withdrawn|retracted", `\b(?:`+remark+`|this|consider (?:it|this)) (?:(?:is|was|has been|remains|should be|can be|now|therefore) )*(?:withdrawn|retracted)`+ends),
		phraseWith("disregard|ignore", `\b(?:disregard|ignore) (?:this|that|my|the above) (?:\w+ )?`+remark+`\b`),
		phraseWith("disregard|ignore", `(?:\bplease |\byou can |\bfeel free to |`+startOfClause+`)(?:disregard|ignore)(?: this| that| me| the above)?`+ends),
		phraseWith("mind|nvm|scratch| back", `\b(?:never ?mind|nvm|scratch that|i take (?:it|this|that) back)(?:`+ends+`| (?:i|me|this|that)\b)`),
		phraseWith("consider|no change", `\bconsider (?:this|it) (?:resolved|closed)`+ends+`|`+startOfClause+`no changes? (?:is |are )?(?:needed|required|necessary)`+ends),
		phraseWith("false positive|false alarm", `(?:\b(?:this|that|it|`+remark+`)(?:'s| is| was) (?:indeed )?a |`+startOfClause+`)false (?:positive|alarm)\b`),
		phraseWith("finding|comment|concern", `\b(?:my (?:\w+ )?(?:finding|comment|concern)|th(?:e|is) finding) (?:(?:is|was) (?:incorrect|wrong|mistaken|invalid|moot|not applicable)|does(?:n't| not) apply)`+ends),
	}
	condition = words(`if|once|unless|provided|but|part|only in|is real|is valid|the rest`)
	later     = regexp.MustCompile(`^\W*(?:when|after|as soon as)\b`)
	// future is no doubt in "I will withdraw this".
	future = strings.NewReplacer("'ll", "", "will", "")
	breaks = regexp.MustCompile(`^` + clauseBreak)
)

// Withdraws reports whether the writer of a finding takes it back in the reply, and asks for nothing.
func (r Reply) Withdraws() bool {
	found := false
	for _, withdrawal := range withdrawals {
		for _, at := range withdrawal.in(r.all) {
			if r.hedges(at[0], at[1]) {
				return false
			}
			found = true
		}
	}
	return found && !r.cut && !r.Asks() && !r.DeniesFix()
}

// hedges reports whether the sentence around a withdrawal negates it, or sets a condition.
func (r Reply) hedges(start, end int) bool {
	start += len(breaks.FindString(r.all[start:end]))
	before, rest := r.all[:start], restOfSentence(r.all[start:])
	return hedge.MatchString(future.Replace(tail(before, lastClause))) || condition.MatchString(tail(before, lastSentence)+rest) ||
		later.MatchString(rest[min(end-start, len(rest)):])
}
