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
	withdrawal = regexp.MustCompile(strings.Join([]string{
		`\b(?:withdraw(?:ing|n)?|retract(?:ing|ed)?) (?:the|this|that|my) (?:[\w-]+ ){0,2}` + remark + `\b`,
		`(?:\bi(?:'ll|'m| am| will|'ve| have)? |` + startOfClause + `)(?:withdraw(?:ing|n)?|retract(?:ing|ed)?)(?: it| this| that)?` + ends,
		`\b(?:` + remark + `|this|consider (?:it|this)) (?:(?:is|was|has been|remains|should be|can be|now|therefore) )*(?:withdrawn|retracted)` + ends,
		`\b(?:disregard|ignore) (?:this|that|my|the above) (?:\w+ )?` + remark + `\b`,
		`(?:\bplease |\byou can |\bfeel free to |` + startOfClause + `)(?:disregard|ignore)(?: this| that| me| the above)?` + ends,
		`\b(?:never ?mind|nvm|scratch that|i take (?:it|this|that) back)(?:` + ends + `| (?:i|me|this|that)\b)`,
		`(?:\b(?:this|that|it|` + remark + `)(?:'s| is| was) (?:indeed )?a |` + startOfClause + `)false (?:positive|alarm)\b`,
		`\b(?:my (?:\w+ )?(?:finding|comment|concern)|th(?:e|is) finding) (?:(?:is|was) (?:incorrect|wrong|mistaken|invalid|moot|not applicable)|does(?:n't| not) apply)` + ends,
	}, "|"))
	condition = words(`if|once|unless|provided|but|part`)
	later     = regexp.MustCompile(`^\W*(?:when|after|as soon as)\b`)
	breaks    = regexp.MustCompile(`^` + clauseBreak)
)

// Withdraws reports whether the writer of a finding takes it back in the reply, and asks for nothing.
func (r Reply) Withdraws() bool {
	at := withdrawal.FindStringIndex(r.all)
	if at == nil || r.cut {
		return false
	}
	start := at[0] + len(breaks.FindString(r.all[at[0]:]))
	before, rest := r.all[:start], restOfSentence(r.all[start:])
	clause := strings.NewReplacer("'ll", "", "will", "").Replace(tail(before, lastClause))
	isConditional := condition.MatchString(tail(before, lastSentence)+rest) || later.MatchString(rest[min(at[1]-start, len(rest)):])
	return !hedge.MatchString(clause) && !isConditional && !r.Asks() && !r.DeniesFix()
}
