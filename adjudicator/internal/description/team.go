package description

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/schema"
)

// ParseRows reads the messages and threads of an entry that has passed the policy's JSON Schema, which
// holds a team to the keys that are promised. Its error is a [*schema.Error] whose pointer starts at the entry.
func ParseRows(entry schema.ReviewerPolicy) (Bot, Patterns, error) {
	c := checker{patterns: Patterns{}}
	bot := Bot{Messages: decodeRows[Message](&c, "/messages", entry.Messages), Threads: decodeRows[Thread](&c, "/threads", entry.Threads)}
	for i := range bot.Messages {
		c.teamsMessage(row("/messages", i), &bot.Messages[i])
	}
	for i := range bot.Threads {
		where, thread := row("/threads", i), &bot.Threads[i]
		c.teamsLine(where, &thread.Line)
		c.otherLines(where+"/with", thread.With)
		c.thread(where, *thread)
	}
	c.messages("/messages", bot.Messages)
	return bot, c.patterns, c.firstFault()
}

func decodeRows[Row Message | Thread](c *checker, list string, written []schema.Row) []Row {
	rows := make([]Row, len(written))
	for i := range written {
		text, _ := written[i].MarshalJSON()                                         // it never fails
		err := json.Unmarshal(text, &rows[i], json.MatchCaseInsensitiveNames(true)) // so set_up is SetUp
		c.require(err == nil, row(list, i), "a value in it is out of range")
	}
	return rows
}

func (c *checker) teamsMessage(where string, m *Message) {
	if len(m.In) == 0 {
		m.In = []Place{InReview, InComment, InCheck}
	}
	c.require(m.HasTest() || len(m.Conclusion) > 0, where, needsWords)
	c.require(m.SetUp == "" || m.Means.IsNotice() && m.Means != Meaning(schema.CauseRunning), where+"/set_up", "it goes with refused, errored or skipped")
	c.teamsLine(where, &m.Line)
	c.otherLines(where+"/with", m.With)
	c.otherLines(where+"/without", m.Without)
	c.otherLines(where+"/commit", m.Commit)
}

// otherLines may stand anywhere unless they say where. Else a misplaced without or commit would guard nothing.
func (c *checker) otherLines(list string, lines []Line) {
	for i := range lines {
		line := &lines[i]
		if line.At == Opening && line.Within == 0 {
			line.At = Anywhere
		}
		c.require(line.HasTest(), row(list, i), needsWords)
		c.teamsLine(row(list, i), line)
	}
}

var looksLikePattern = regexp.MustCompile(`^\^|\$$|\\[dwsb.]|\(\?|\.[*+]|\w\|\w|\ws\? |\[(?:0-9|a-)`)

// teamsLine takes words as they are pasted from a message, and refuses a test that could never hold.
func (c *checker) teamsLine(where string, l *Line) {
	c.plainWords(where, "opens", l.Opens)
	c.plainWords(where, "says", l.Says)
	l.Hidden = strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(l.Hidden, "<!--"), "-->"))
	c.require(!looksLikePattern.MatchString(l.Hidden), where+"/hidden",
		"it takes how the comment starts, and this looks like a pattern; put the pattern beside it, as in {hidden: 'acme:', raw: '^acme:(?P<sha>[0-9a-f]+)'}")
	c.require(l.Hidden == "" || len(l.Opens)+len(l.Says)+len(l.Matches) == 0, where+"/hidden", "a hidden comment shows no words, so test it with raw")
	c.selective(where+"/matches", l.Matches)
	c.selective(where+"/raw", l.Raw)
	for i, pattern := range l.Matches {
		l.Matches[i] = "(?i)" + pattern
	}
}

func (c *checker) plainWords(where, key string, phrases List) {
	for i, phrase := range phrases {
		c.require(!looksLikePattern.MatchString(phrase), where+"/"+key,
			fmt.Sprintf("it takes plain words, and %.60q looks like a pattern; write matches in place of %s", phrase, key))
		phrases[i] = markup.Words(phrase)
		c.require(phrases[i] != "", where+"/"+key, fmt.Sprintf("%.60q has no letter from a to z and no digit; write raw in place of %s", phrase, key))
	}
}

func (c *checker) selective(where string, patterns List) {
	c.compile(where, 0, patterns...)
	for _, pattern := range patterns {
		compiled := c.patterns[pattern]
		c.require(compiled == nil || !compiled.MatchString(""), where, "this pattern matches an empty line, so it would match any message")
	}
}
