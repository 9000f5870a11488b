package prose

import (
	"regexp"
	"strings"
)

const (
	// An agreement or a word of praise is short. Anything longer may say more.
	longestAgreement = 400
	longestPraise    = 100

	interjection = `(?:(?:ah+|oh+|aha|hm+|yes|yeah|yep|yup|right|sure|great|cool|nice|perfect|ok|okay|i see|i missed that|my bad|sorry|no worries)\W+)*`
	thanks       = `(?:thanks|thank you|thx|tnx|ty|tysm|cheers|many thanks)\b`
	subject      = `(?:(?:that|this|it|all)(?:'s| is)? )?`
	agreement    = `(?:(?:(?:i |totally |fully )*agreed?|ok|okay|alright|all right|fair enough|(?:fair|good) (?:point|call)|sg|sgtm|lgtm|wfm|ack|gotcha|indeed|` +
		subject + `(?:makes? (?:total |perfect )?sense|(?:sounds|looks|seems) (?:good|great|fine|right|reasonable|fair|ok)|fine|fair|true|reasonable|acceptable|good enough|works)|` +
		`all good|(?:that|this) (?:covers|fixes|fixed|addresses|resolves|explains) it|i'?m (?:fine|ok|okay|good|happy)|` +
		`you(?:'?re| are) (?:\w+ly |quite )?(?:right|correct)|understood|got it|accepted)\b|\+1\b|👍)`
	// endOfPhrase keeps "Fine-grained" and "OK this leaks" from being agreement.
	endOfPhrase = `(?:$|[^\w -]| \W| (?:by me|to me|for me|with|then|thanks|thank you|now|here|on that|as is|to (?:leave|keep|defer|skip)|in that case|(?:this|it) can wait)\b)`
	// checked is agreement only where it says no more, or says what was checked: one can confirm the fault too.
	checked = `(?:confirmed|verified)(?:\W*$|\W+(?:` + thanks + `|(?:the fix|fixed|(?:(?:it|this|that)(?:'s| is)? )?(?:fixed|works|resolved|addressed|addresses|fixes|resolves))\b))`
)

var (
	opensWithAgreement = regexp.MustCompile(`^[^\w+👍]*` + interjection + `(?:` + thanks + `[^,.!–—]{0,60}[,.!–—]\W*` + interjection + `)?` +
		`(?:` + agreement + endOfPhrase + `|` + checked + `|(?:yes|yep|yup|yeah|sure|right|i see)\W*(?:` + thanks + `\W*)?$)`)
	opensKindly = regexp.MustCompile(`^\W*` + interjection + `(?:` + thanks + `|(?:great|perfect|nice|awesome|excellent|cool|agreed|lgtm|makes sense|(?:looks|sounds) good|` +
		`(?:much |looks )better|good (?:catch|stuff|work|job)|(?:fixed|resolved|done)\W+` + thanks + `)\b)|^(?:` + kindEmoji + `|\s)+$`)
	dissent = regexp.MustCompile(`\b(?:disagree\w*|wrong|unacceptable|broken|fails?|bug|leaks|crashes|unsafe|dangerous|risky|vulnerab\w+|reproduc\w+|a blocker|` +
		`(?:real|valid|serious) (?:issue|problem|concern|finding|risk)|is (?:a problem|an issue))\b|, (?:no|nope)\W*$|` +
		`(?:\bnot|n't) (?:\w+ )?(?:acceptable|convinced|ok|okay|fine|safe|true|enough|correct|right|sure|agree|think|work|approve|merge)\b`)
	// noDissent has the words of dissent, and means the opposite.
	noDissent = words(`(?:not|\w+n't) an? (?:real )?(?:bug|issue|problem|blocker)|no (?:real )?(?:bug|issue|problem|risk)|i was wrong|i got (?:it|that) wrong`)
	// undecided is for "OK, I'll have a look".
	undecided = regexp.MustCompile(`(?:'ll|\bwill|\blet me) (?:\w+ ){0,2}(?:look|check|test|think|review|try|verify|see)\b|\b(?:looking|checking)\b`)
	sidesWith = regexp.MustCompile(`(?:\bagreed?|\+1) (?:with|to) (?:the )?@?([\w-]+)`)
	theAuthor = words(`you|your|that|this|it|author|reasoning|explanation|approach|decision|leave|leaving|keep|keeping|defer|deferring`)
	but       = words(`but|however|except`)
)

func dissents(text string) bool {
	return dissent.MatchString(noDissent.ReplaceAllLiteralString(text, "_"))
}

// AgreesWith reports whether the reply is agreement and nothing else: no "but", no request and no question.
// One that names somebody must name this login, since "I agree with the bot" accepts no answer to the bot.
func (r Reply) AgreesWith(login string) bool {
	if len(r.all) > longestAgreement || !opensWithAgreement.MatchString(r.all) || r.addressee != "" && !strings.EqualFold(r.addressee, login) {
		return false
	}
	if side := sidesWith.FindStringSubmatch(r.all); side != nil && !strings.EqualFold(side[1], login) && theAuthor.FindString(side[1]) != side[1] {
		return false
	}
	return !reservation.MatchString(r.all) && !r.Asks() && !dissents(r.all) && !undecided.MatchString(r.all) && !r.DeniesFix()
}

// IsContent reports whether the reply opens with agreement or thanks, and takes neither back.
func (r Reply) IsContent() bool {
	return (opensWithAgreement.MatchString(r.all) || opensKindly.MatchString(r.all)) && !but.MatchString(r.opening)
}

const (
	kindEmoji = `[👍🎉❤💯👏🙏🙌😍🚀✨✅👌🔥😄😊🙂💪\x{FE0F}\x{1F3FB}-\x{1F3FF}]|:(?:\+1|tada|heart|100|clap|pray|rocket|fire|smile|ok_hand|raised_hands):|:-?\)`
	kindWord  = `(?:nice|great|good|neat|cool|clever|smart|elegant|excellent|awesome|amazing|fantastic|beautiful|lovely|brilliant|perfect|solid)`
	kindNoun  = `(?:catch|work|job|find|one|call|idea|touch|trick|tests?|coverage|clean-?up|refactor|refactoring|solution|simplification|comments?|docs|` +
		`improvement|change|fix|addition|approach|abstraction|helper|name|naming|explanation|stuff|thinking|use|pattern|design)`
	fewWords = `(?: [\w'-]+){1,7}`
)

var (
	kindClause = regexp.MustCompile(`^(?:(?:oh+|ah+|ooh+|wow|very|really|super|so|much|way|a lot|such|an?|and|(?:this|that|it)(?:'s| is| looks| reads)|these are|looks|what a) )*(?:` +
		kindWord + `(?:(?: \w+)?? ` + kindNoun + `(?: (?:on|with|of|\w+ing)` + fewWords + `)?| to see` + fewWords + `)?|` +
		`clean|cleaner|clear|clearer|nicer|neater|simpler|better|tidy|(?:more )?readable|easier to (?:read|follow)|helpful|sweet|wow|yay|til|lgtm|kudos|\+1|` +
		`well (?:done|spotted|written|tested)|nicely done|(?:i )?(?:really )?(?:love|like|appreciate) (?:(?:it|this|that)(?: \w+)?|(?:the|these)(?: \w+){1,2})|` +
		`(?:i )?(?:love|like) how` + fewWords + `|(?:glad|happy) to see` + fewWords + `|` +
		thanks + `(?: a lot| so much)?(?: for` + fewWords + `)?)(?: here| there| now| to me| indeed| too)?$`)
	kindMark = regexp.MustCompile(kindEmoji + `| - |[–—]`)
	// mended keeps thanks for fixing a bug from being a report of one.
	mended = regexp.MustCompile(`\b(?:fixing|catching|finding|spotting) (?:\S+ ){1,2}bug\b`)
	wish   = words(`would|could|might|missing|not|no|nothing`)
)

// IsPraise reports whether a whole comment is a short line of praise or thanks. Each of its clauses must be,
// so that "Nice, this leaks" is none.
func IsPraise(body string) bool {
	text := strings.ToLower(strings.TrimSpace(body))
	if text == "" || len(text) > longestPraise {
		return false
	}
	for clause := range strings.FieldsFuncSeq(kindMark.ReplaceAllString(plainMarks.Replace(text), ","), func(r rune) bool { return strings.ContainsRune(",.!\r\n", r) }) {
		clause = strings.TrimSpace(clause)
		if clause != "" && !kindClause.MatchString(clause) {
			return false
		}
	}
	return strings.Trim(body, ",.!-–— \r\n") != "" && !asks(text) && !wish.MatchString(text) && !reservation.MatchString(text) &&
		!dissents(mended.ReplaceAllLiteralString(text, "_"))
}
