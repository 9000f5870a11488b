package prose

import (
	"regexp"
	"slices"
	"strings"
)

const (
	negation = `(?:\bnot|n't|\bnever|\bcannot)`
	degree   = `(?:(?:yet|fully|really|actually|completely|entirely|quite|properly|been|look|seem|appear|to|be|have) )*`
	// remark is what a reviewer calls its finding.
	remark = `(?:finding|comment|concern|suggestion|remark|objection|request|feedback|recommendation|point)s?`
)

var (
	denials = []phrase{
		phraseWith("not |n't |never ", negation+` `+degree+`(?:(?:fixed|addressed|resolved|solved)(?:$|[^\w-])|done`+endOfClause+`)`),
		phraseWith("not |n't ", `\b(?:does|did|do)(?: not|n't) `+degree+`(?:fix|address|resolve|solve|(?:help|work)(?:`+endOfClause+`| for me| either| yet))`),
		phraseWith("n't think|n't believe", `n't (?:think|believe) (?:this|that|it)(?:'s| is| was| has been)? (?:fix|address|resolv|solv)`),
		phraseWith(" see | find ", `(?:n't|not) (?:see|find) (?:the|this|that|any|a) (?:fix|change|commit)`+`(?:`+endOfClause+`| in | here| yet)`),
		phraseWith("partly|partially|unfixed|unaddressed|fix is", `\bpart(?:ial)?ly (?:fixed|addressed|resolved)\b|\b(?:unfixed|unaddressed)\b|\bfix is (?:incomplete|wrong|insufficient|not enough)\b`),
		phraseWith("still ", `\bstill (?:(?:is|an?|the|not|be|being) )*(?:fail\w*|broken|breaks|happen\w*|occur\w*|present|there|open|applies|repro\w*|issue|problem|bug|wrong|`+
			`incorrect|crash\w*|leak\w*|panic\w*|throws|exists?|stands|missing|unresolved|vulnerable|unsafe|racy|(?:see|get)(?:t?ing)? (?:it|this|the|an?))\b`),
		phraseWith("still ", `\bstill (?:does(?:n't| not)|is(?:n't| not)|not|needs? (?:to be )?(?:a fix|fix\w*|address\w*))\b`),
		phraseWith("retain|maintain|keep| by ", `\b(?:retain(?:ing)?|maintain(?:ing)?|keep(?:ing)?|stand(?:ing)? by) (?:the|this|my) (?:\w+ )?(?:finding|concern|objection)\b`),
		phraseWith("retain|maintain| by ", `\b(?:retain(?:ing)?|maintain(?:ing)?|stand(?:ing)? by) (?:(?:the|this|my) (?:\w+ )?comment\b|(?:it|this)`+endOfClause+`)`),
		phraseWith(" open| unresolved", `\b(?:keep|leav)\w* (?:it|this|(?:the|this|my) (?:`+remark+`|thread)) (?:open|unresolved)\b`),
		phraseWith("persists|stands|holds|still valid|remains", `\b(?:the|this|my) (?:\w+ )?(?:issue|problem|bug|race|leak|`+remark+`) (?:therefore |still )?(?:persists|stands|holds|is still valid|`+
			`remains(?:`+endOfClause+`| (?:valid|open|unresolved|present|applicable|in|on|for|at|because)\b))`),
		phraseWith("remain|stay|opening|unresolving", `\b(?:remains?|stays?) (?:unresolved|broken|unfixed)\b|\b(?:re-?opening|unresolving)(?:`+endOfClause+`| (?:this|it|as|because|since)\b)`),
		phraseWith("still ", `\bstill possible\b|\bcan still (?:go|happen|leak|crash|fail|overflow|race|panic|throw)\b`),
		phraseWith("not |n't ", `\b(?:fix|commit)(?: \w+)? (?:does|did)(?: not|n't) (?:cover|handle|change anything)\b|^not quite`+endOfClause),
		phraseWith("same |again|remains a", `^(?:the )?same (?:problem|issue|error|bug)\b|\bfails (?:again|the same way)\b|\bremains an? (?:issue|problem)\b`),
		phraseWith("withdraw", negation+` (?:be )?withdraw`),
	}
	// stillDoes is for a sentence such as "This still returns nil". The group is the verb.
	stillDoes = phraseWith(" still ", `(?:^|[.!]\s|\n|\bbut )(?:this|it|that) still (\w+s)\b`)
	goesWell  = words(`works|passes|builds|compiles|looks|seems|holds|keeps|preserves|covers|handles|supports|matches|makes|runs`)
	supposes  = regexp.MustCompile(`\b(?:if|unless|whether|in case)(?: \S+){0,3} ?$|^(?:is|are|does|do)(?: \S+){1,2} $`)

	disagreement = phraseWith("agree|convinced", `\bi (?:\w+ly |still |have to )?disagree\b|`+negation+` (?:convinced|agree)\b`)
	opensWithNo  = regexp.MustCompile(`^\W*(?:no|nope)\b(?: (?:worries|problem|objection|further|more|other|need|issue|concern))?`)
)

// DeniesFix reports whether the reply says that the finding is not fixed, or that it stands. To suppose or ask that is no denial.
func (r Reply) DeniesFix() bool {
	for _, denial := range denials {
		for _, at := range denial.in(r.all) {
			clause := tail(r.all[:at[0]], lastClause)
			if !supposes.MatchString(strings.ReplaceAll(clause, "even if", "")) {
				return true
			}
		}
	}
	return slices.ContainsFunc(stillDoes.in(r.all), func(at []int) bool { return !goesWell.MatchString(r.all[at[2]:at[3]]) })
}

// Disagrees reports whether the reply says so in as many words. It does not say with whom.
func (r Reply) Disagrees() bool { return disagreement.in(r.all) != nil }

// OpensWithNo leaves out a friendly "no worries".
func (r Reply) OpensWithNo() bool {
	opening := opensWithNo.FindString(r.opening)
	return strings.HasSuffix(opening, "no") || strings.HasSuffix(opening, "nope")
}
