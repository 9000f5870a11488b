package prose

import (
	"regexp"
	"strings"
)

const (
	// An agreement or a word of praise is short. Anything longer may say more.
	longestAgreement = 200
	longestPraise    = 80

	interjection = `(?:(?:ah+|oh+|aha|hm+|yes|yeah|yep|yup|right|sure|great|cool|nice|perfect|ok|okay|i see)\W+)*`
	thanks       = `(?:thanks|thank you|thx|ty|cheers|many thanks)\b`
	agreement    = `(?:(?:agreed|i agree|agree|(?:that |this |it )?makes sense|ok|okay|alright|fair enough|fair|fair point|good point|sounds good|sgtm|lgtm|` +
		`(?:that |this |it )?looks good|(?:that's |that is )?fine|you'?re right|you are right|understood|got it|works for me|accepted|confirmed|verified)\b|\+1\b|👍)`
	// endOfPhrase keeps "Fine-grained" and "OK this leaks" from being agreement.
	endOfPhrase = `(?:$|[^\w -]| \W| (?:by me|to me|for me|with|then|thanks|thank you|now|here|on that)\b)`
)

var (
	opensWithAgreement = regexp.MustCompile(`^[^\w+👍]*` + interjection + `(?:` + thanks + `[^,.!]{0,40}[,.!]\W*)?` + agreement + endOfPhrase)
	opensKindly        = regexp.MustCompile(`^\W*` + interjection + `(?:` + thanks + `|(?:great|perfect|nice|awesome|excellent|cool)\b)`)
	dissent            = regexp.MustCompile(`\b(?:disagree\w*|wrong|unacceptable|broken|fails?|bug)\b|` +
		`(?:\bnot|n't) (?:\w+ )?(?:acceptable|convinced|ok|okay|fine|safe|true|enough|correct|right|sure|agree|think|work)\b`)
)

// Agrees reports whether the reply is agreement and nothing else: no "but", no request and no question.
func (r Reply) Agrees() bool {
	return len(r.all) <= longestAgreement && opensWithAgreement.MatchString(r.all) &&
		!reservation.MatchString(r.all) && !r.Asks() && !dissent.MatchString(r.all) && !r.DeniesFix()
}

var but = words(`but|however|except`)

// IsContent reports whether the reply opens with agreement or thanks, and takes neither back.
func (r Reply) IsContent() bool {
	return (opensWithAgreement.MatchString(r.all) || opensKindly.MatchString(r.all)) && !but.MatchString(r.opening)
}

var (
	kindClause = regexp.MustCompile(`^(?:(?:oh+|ah+|wow|very|really|super|so|much|this is|that's|that is|this looks|looks|what a) )*` +
		`(?:(?:nice|great|good|neat|cool|clever|elegant|excellent|awesome|beautiful|lovely|brilliant|perfect|clean|cleaner|nicer|better|sweet|wow|til|lgtm|kudos|\+1)` +
		`(?: (?:catch|work|job|find|one|call|idea|touch|trick|tests?|cleanup|refactor|refactoring|solution|simplification|comment|docs|improvement|change|fix|now|to me))?|` +
		`well done|nicely done|(?:i )?(?:really )?(?:love|like) (?:it|this|that)(?: \w+)?|` + thanks + `(?: a lot| so much)?(?: for(?: [\w'-]+){1,6})?)$`)
	kindEmoji = regexp.MustCompile(`[👍🎉❤💯👏🙏🙌😍🚀✨\x{FE0F}]|:(?:\+1|tada|heart|100|clap|pray|rocket):|:\)`)
)

// IsPraise reports whether a whole comment is a short line of praise or thanks. Each of its clauses must be,
// so that "Nice, this leaks" is none.
func IsPraise(body string) bool {
	text := strings.ToLower(strings.TrimSpace(body))
	if text == "" || len(text) > longestPraise || strings.Contains(text, "?") || reservation.MatchString(text) || dissent.MatchString(text) {
		return false
	}
	text = kindEmoji.ReplaceAllString(plainMarks.Replace(text), ",")
	for clause := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",.!\r\n", r) }) {
		clause = strings.TrimSpace(clause)
		if clause != "" && !kindClause.MatchString(clause) {
			return false
		}
	}
	return strings.Trim(body, ",.! \r\n") != ""
}
