package prose

import (
	"regexp"
	"strings"
)

var (
	// The groups are: what stands between the verb and "in", in either form, and the commit.
	claim = regexp.MustCompile(`\b(?:(?:fixed|addressed|resolved|handled)((?: [^\s,.;:]+){0,6}?)|` +
		`(?:done|implemented|applied|updated|changed|added|removed)((?: (?:it|this|that|these|them|both|now|already|as suggested))*))` +
		` (?:in|by|with|at|via):? (?:the )?(?:commits?:? )?[(\[#]?([0-9a-f]{7,40})\b`)
	// A negation, a part, a future or a doubt makes it no claim.
	hedge = regexp.MustCompile(`n't\b|'ll\b|\b(?:not|never|no|nothing|none|cannot|partially|partly|mostly|half|some|part|other|` +
		`will|going to|to be|would|might|may|maybe|perhaps|if|once|when|unless|whether|was supposed)\b`)
	part = words(`partial|partially|partly|in part`)
)

// ClaimedFix gives the commit in which the first paragraph says that a finding was fixed, or nothing.
func (r Reply) ClaimedFix() string {
	text := r.opening
	for _, at := range claim.FindAllStringSubmatchIndex(upToLastCommit(text), 4) {
		clause := text[strings.LastIndexAny(text[:at[0]], ",.;:!?\n")+1 : at[6]]
		rest, isQuestion := text[at[1]:], false
		if end := strings.IndexAny(rest, ".!?\n"); end >= 0 {
			rest, isQuestion = rest[:end], rest[end] == '?'
		}
		if !isQuestion && !hedge.MatchString(clause) && !part.MatchString(rest) {
			return text[at[6]:at[7]]
		}
	}
	return ""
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

var (
	denial = regexp.MustCompile(
		`(?:\bnot|n't|\bnever) (?:(?:yet|fully|really|actually|completely|entirely|quite|been|look|seem|to be) )*(?:fixed|addressed|resolved)\b|` +
			`\b(?:does|did|do)(?: not|n't) (?:(?:fully|really|actually) )?(?:fix|address|resolve|solve)\b|` +
			`\b(?:only )?part(?:ial)?ly (?:fixed|addressed|resolved)\b|\b(?:unfixed|unaddressed)\b|` +
			`\bstill (?:(?:is|an?|the|not) )*(?:fail\w*|broken|breaks|happen\w*|occur\w*|present|there|open|applies|reproduc\w*|issue|problem|bug|wrong|` +
			`incorrect|crash\w*|leak\w*|panic\w*|exists?|stands|missing|unresolved|vulnerable|see(?:ing)? (?:it|this|the))\b|` +
			`\b(?:retain(?:ing)?|maintain(?:ing)?|stand(?:ing)? by) (?:the|this|my) (?:\w+ )?(?:finding|comment|concern)\b|` +
			`\b(?:keep|leav)\w* (?:it|this|(?:the|this|my) (?:finding|comment|thread|concern)) open\b|` +
			`\b(?:the|this|my) (?:\w+ )?(?:issue|problem|bug|finding|concern) (?:still )?(?:remains|persists|stands)\b|` +
			`(?:\bnot|n't) (?:be )?withdraw`)
	opensWithNo = regexp.MustCompile(`^\W*(?:no|nope)\b(?: (?:worries|problem|objection|further|more|other))?`)
)

// DeniesFix reports whether the reply says that the finding is not fixed, or that it stands.
func (r Reply) DeniesFix() bool { return denial.MatchString(r.all) }

// OpensWithNo leaves out a friendly "no worries".
func (r Reply) OpensWithNo() bool {
	opening := opensWithNo.FindString(r.opening)
	return strings.HasSuffix(opening, "no") || strings.HasSuffix(opening, "nope")
}

var withdrawal = regexp.MustCompile(`\b(?:withdraw(?:ing)?|retract(?:ing)?) (?:it|this|that|the|my)\b|\b(?:withdrawn|retracted)\b|` +
	`\b(?:please )?(?:disregard|ignore) (?:this|my|the above)(?: (?:\w+ )?(?:comment|finding|suggestion|remark)\b|[.!]|$)|\bnever ?mind\b|\bnvm\b|` +
	`\b(?:this|that|it|finding|comment) (?:is|was) (?:indeed )?a false positive\b`)

// Withdraws reports whether the writer of a finding takes it back in the reply, and asks for nothing.
func (r Reply) Withdraws() bool {
	at := withdrawal.FindStringIndex(r.all)
	if at == nil || r.cut {
		return false
	}
	before, after := r.all[:at[0]], r.all[at[1]:]
	clause := before[strings.LastIndexAny(before, ",.;:!?\n")+1:]
	sentence := before[strings.LastIndexAny(before, ".!?\n")+1:] + after[:strings.IndexAny(after+".", ".!?\n")]
	return !hedge.MatchString(strings.ReplaceAll(clause, "'ll", "")) && !condition.MatchString(sentence) && !asks(before+" "+after) && !r.DeniesFix()
}

var condition = words(`if|once|when|unless|provided|after|but|part`)
