// Package prose knows the everyday words with which people and bots answer each other in a thread.
// It errs towards the reading that keeps a finding open.
package prose

import (
	"cmp"
	"regexp"
	"strings"

	"adjudicate/adjudicator/internal/markup"
)

// Reply is a reply as a reader sees it, without quotes, code and folded blocks.
type Reply struct {
	// opening is its first paragraph, and all is the whole, in lower case.
	opening, all string
	// addressee is the login that it opens by mentioning, if any.
	addressee string
	// cut is true where it was too long to be read to its end.
	cut bool
}

const (
	// longestReply bounds the work on one reply.
	longestReply = 4000
	// longestPiece is what [markup.Plain] reads whole.
	longestPiece = 380
)

var (
	commitLink = regexp.MustCompile(`(?i)\[[^\]]{0,80}\]\([^)\s]*/commits?/([0-9a-f]{7,40})[^)]*\)|https?://\S*/commits?/([0-9a-f]{7,40})\S*`)
	codeOrLink = regexp.MustCompile("`[^`]*`|https?://\\S*\\w")
	mention    = regexp.MustCompile(`^@([\w/-]+)(?:\[bot\])?[\s,:]*(?:@[\w/-]+(?:\[bot\])?[\s,:]*)*`)
	plainMarks = strings.NewReplacer("’", "'", "`", "", ":+1:", "👍", ":thumbsup:", "👍")
)

// Read puts a reply into the form that the phrases are matched against.
func Read(parts markup.Parts) Reply {
	var r Reply
	var all strings.Builder
	for _, part := range parts.TopLevel() {
		if part.Kind != markup.Prose || part.Quoted || part.IsRule() {
			continue
		}
		if all.Len() > longestReply {
			r.cut = true
			break
		}
		if part.AfterGap && r.opening == "" {
			r.opening = all.String()
		}
		r.cut = r.cut || len(part.Text) > longestReply
		line := plain(part.Text[:min(len(part.Text), longestReply)])
		if match := mention.FindStringSubmatch(line); match != nil {
			line = line[len(match[0]):]
			if all.Len() == 0 {
				r.addressee = match[1]
			}
		}
		if line != "" {
			all.WriteString(line + "\n")
		}
	}
	r.all = strings.TrimSpace(all.String())
	r.opening = cmp.Or(strings.TrimSpace(r.opening), r.all)
	return r
}

// plain gives a line in lower case and without markup. It goes piece by piece, since a bot's verdict often ends a long paragraph.
func plain(line string) string {
	if strings.Contains(line, "/commit") {
		line = commitLink.ReplaceAllString(line, "$1$2")
	}
	if strings.Contains(line, "?") { // in code or an address it asks nothing
		line = codeOrLink.ReplaceAllStringFunc(line, func(span string) string { return strings.ReplaceAll(span, "?", "") })
	}
	var pieces []string
	for len(line) > longestPiece {
		end := strings.LastIndexByte(line[:longestPiece], ' ')
		if end <= 0 {
			end = longestPiece
		}
		pieces, line = append(pieces, markup.Plain(line[:end])), line[end:]
	}
	return strings.ToLower(plainMarks.Replace(strings.Join(append(pieces, markup.Plain(line)), " ")))
}

// words compiles a pattern for whole words.
func words(pattern string) *regexp.Regexp { return regexp.MustCompile(`\b(?:` + pattern + `)\b`) }

const (
	// clauseBreak is what stands between two clauses. A dot inside a name is none.
	clauseBreak = `(?:[,.;:!?]\s|[\n–—]| --? )`
	// endOfClause follows the last word of a clause.
	endOfClause = `(?:$|[^\w '-]| \W)`
	// nearby bounds the look at what stands before a phrase.
	nearby = 200
)

var (
	lastClause   = regexp.MustCompile(`(?s)^.*` + clauseBreak)
	lastSentence = regexp.MustCompile(`(?s)^.*(?:[.!?]\s|\n)`)
	sentenceEnd  = regexp.MustCompile(`[.!](?:\s|$)|[?\n]|$`)
)

// tail gives the end of a text, after all that a pattern passes over.
func tail(text string, passed *regexp.Regexp) string {
	text = text[max(len(text)-nearby, 0):]
	return strings.TrimLeft(text[len(passed.FindString(text)):], " ")
}

// restOfSentence gives a text up to the end of its first sentence, with the mark that ends it.
func restOfSentence(text string) string { return text[:sentenceEnd.FindStringIndex(text)[1]] }

var (
	request = words(`please|pls|should|must|needs?|ha(?:s|ve) to|let'?s|make sure|instead|todo|(?:can|could|would|will) (?:you|we)|` +
		`i(?:'?d| would) (?:like|prefer|rather)|recommend|suggest|worth \w+ing|(?:would|'d) be (?:good|nice|better|great)`)
	// An instruction is a verb that opens a clause.
	instruction = regexp.MustCompile(`(?:^|` + clauseBreak + `)[\s-]*(?:(?:then|just|also|and|so|now|maybe|but) )*` +
		`(?:add|fix|remove|change|use|move|rename|check|make|update|drop|put|write|test|document|handle|revert|open|file|create|do|don't|try|consider|ensure|guard|delete|split)\b`)
	// noRequest has the words of a request, and asks for no change.
	noRequest = words(`(?:no|not|\w+n't) need|not worth|instead of|should(?: not|n't)? have (?:\w+ed|seen|caught|read)|` +
		`should (?:be (?:fine|ok|okay|safe|good|enough|withdrawn|ignored|disregarded)|stay|remain)|let'?s (?:keep|leave) (?:it|this|that)(?: as)?|let'?s go with (?:it|this|that)|` +
		`please (?:disregard|ignore|feel free)|don't worry|consider (?:this|it) (?:resolved|closed|withdrawn)|fix (?:looks|works|is)`)
	reservation = words(`but|however|though|although|except|unless|yet|if|once|provided|as long as|before|still`)
	promise     = regexp.MustCompile(`'ll\b|\b(?:will|going to|let me|on it)\b`)
)

// AsksAQuestion reports whether the reply holds a question.
func (r Reply) AsksAQuestion() bool { return strings.Contains(r.all, "?") }

// Asks reports whether the reply holds a question or a request.
func (r Reply) Asks() bool { return asks(r.all) }

// Promises reports whether the reply speaks of something that is still to be done.
func (r Reply) Promises() bool { return promise.MatchString(r.all) }

func asks(text string) bool {
	text = noRequest.ReplaceAllLiteralString(text, "_")
	return strings.Contains(text, "?") || request.MatchString(text) || instruction.MatchString(text)
}
