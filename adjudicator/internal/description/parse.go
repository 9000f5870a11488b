package description

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"go.yaml.in/yaml/v3"

	"adjudicate/adjudicator/internal/cause"
	"adjudicate/schema"
)

// List holds phrases or patterns. In YAML it is one, a list, or a list of named lists.
type List []string

// UnmarshalYAML reads any of the three forms.
func (l *List) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*l = List{node.Value}
		return nil
	}
	var lists []List
	err := node.Decode(&lists)
	*l = slices.Concat(lists...)
	return err
}

// UnmarshalJSON reads one phrase, or a list.
func (l *List) UnmarshalJSON(text []byte) error {
	if !strings.HasPrefix(string(text), `"`) {
		return json.Unmarshal(text, (*[]string)(l))
	}
	*l = List{""}
	return json.Unmarshal(text, &(*l)[0])
}

// Patterns holds the compiled form of each pattern of a description.
type Patterns map[string]*regexp.Regexp

// Parse reads a bot.yaml. It refuses what it does not know, since a misspelt test would be no test.
func Parse(text string) (Bot, Patterns, error) {
	var bot Bot
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(&bot); err != nil {
		return bot, nil, err
	}
	c := checker{patterns: Patterns{}}
	c.bot(&bot)
	return bot, c.patterns, schema.Locate(c.firstFault(), []byte(text))
}

// checker goes through a description once, and compiles its patterns on the way.
type checker struct {
	patterns Patterns
	faults   []*schema.Error
}

const needsWords = "it needs words to look for: opens, says, matches, raw or hidden"

func (c *checker) firstFault() error {
	if len(c.faults) == 0 {
		return nil
	}
	return c.faults[0]
}

// require records a fault at a JSON Pointer.
func (c *checker) require(holds bool, where, fault string) {
	if !holds {
		c.faults = append(c.faults, &schema.Error{Pointer: where, Message: fault})
	}
}

func oneOf[Word ~string](c *checker, where, key string, word Word, known ...Word) {
	if !slices.Contains(known, word) {
		c.require(false, where, fmt.Sprintf("%s cannot be %q", key, word))
	}
}

func row(list string, i int) string { return fmt.Sprintf("%s/%d", list, i) }

func (c *checker) bot(bot *Bot) {
	c.require(bot.Name != "" && bot.Title != "" && bot.Finishes != "", "", "a bot needs name, title and finishes")
	for i, form := range bot.OwnForms {
		c.require(form.HasTest(), row("/own_forms", i), needsWords)
		c.tests(row("/own_forms", i), form)
	}
	for i, advice := range bot.AdviceRows {
		c.require(cause.Rank(advice.Cause) >= 0 && advice.SetUp != "", row("/advice", i), "it needs a known cause and set_up")
	}
	for i, message := range bot.Messages {
		c.require(message.Means != Finished || len(message.In) > 0, row("/messages", i), "a marker needs in")
	}
	c.messages("/messages", bot.Messages)
	for _, name := range slices.Sorted(maps.Keys(bot.Pieces)) {
		c.messages("/pieces/"+name, bot.Pieces[name])
	}
	c.lines("/plain_sections", bot.PlainSections...)
	c.lines("/badges", bot.Badges...)
	for i, line := range bot.History {
		c.require(line.HasTest(), row("/history", i), needsWords)
		c.lines(row("/history", i), line)
	}
	for _, place := range bot.FreeHeadings {
		oneOf(c, "/free_headings", "a place", place, InReview, InComment, InCheck, InDescription)
	}
	for _, place := range bot.FreeProse {
		oneOf(c, "/free_prose", "a place", place, InReview, InComment, InCheck, InDescription)
	}
	for i, thread := range bot.Threads {
		c.thread(row("/threads", i), thread)
	}
	if bot.ThreadTitle != "" {
		c.compile("/thread_title", 1, bot.ThreadTitle)
	}
	oneOf(c, "/unlabelled", "it", bot.Unlabelled, "", schema.SeverityNit, schema.SeverityMinor, schema.SeverityMajor, schema.SeverityBlocker)
	c.compile("/no_title", 0, bot.NoTitle...)
	for i, line := range bot.FixedReplies {
		c.require(line.HasTest(), row("/fixed_replies", i), needsWords)
		c.lines(row("/fixed_replies", i), line)
	}
}

func (c *checker) messages(list string, messages []Message) {
	for i, m := range messages {
		where := row(list, i)
		c.tests(where, m)
		if !m.Means.IsNotice() && !m.Means.IsReservation() {
			oneOf(c, where, "means", m.Means, Finished, Nothing, Present, Summary, Caveat)
		}
		c.require(m.Means != Finished || m.HasTest() || len(m.Conclusion) > 0, where, needsWords)
		c.lines(where, m.Commit...)
		for j, line := range m.Commit {
			c.require(c.hasGroup(line, GroupSHA), row(where+"/commit", j), "it needs matches or raw with a group called sha, as in 'commit (?P<sha>[0-9a-f]+)'")
		}
		for _, count := range m.Counts {
			c.require(count.Name != "" && (len(count.Number) > 0 || count.Announced), where, "a count needs name and number")
			oneOf(c, where, "among", count.Among, AmongNone, AmongReview, AmongHead, AmongPullRequest)
			c.lines(where, Line{At: count.At, Within: count.Within})
			c.compile(where, 1, count.Number...)
		}
		c.messages(where+"/also", m.Also)
	}
}

func (c *checker) tests(where string, m Message) {
	for _, place := range m.In {
		oneOf(c, where, "in", place, InReview, InComment, InThread, InCheck, InDescription)
	}
	c.lines(where, slices.Concat([]Line{m.Line}, m.With, m.Without)...)
}

func (c *checker) thread(where string, t Thread) {
	c.lines(where, append([]Line{t.Line}, t.With...)...)
	oneOf(c, where, "from", t.From, "", FromLabel, FromBadge)
	oneOf(c, where, "severity", t.Severity, "", NoFinding, schema.SeverityNit, schema.SeverityMinor, schema.SeverityMajor, schema.SeverityBlocker)
	c.require(t.Severity != "" || t.From != "" || c.hasGroup(t.Line, GroupSeverity), where, "it needs severity, or a group called severity")
}

func (c *checker) lines(where string, lines ...Line) {
	for _, line := range lines {
		oneOf(c, where, "at", line.At, Opening, BelowCallouts, FirstVisible, AboveText, Start, Anywhere, Last)
		c.require(line.Within == 0 || line.Within > 0 && (line.At == Opening || line.At == Start), where, "within counts lines from the opening, and does not go with this at")
		for _, shape := range line.As {
			oneOf(c, where, "as", shape, AsHeading, AsSummary, AsHidden)
		}
		for _, phrase := range slices.Concat(line.Opens, line.Says, line.Is, line.Picture) {
			c.require(phrase != "" && !strings.ContainsFunc(phrase, isUpperASCII), where, "a phrase is written in lower case, and is not empty")
		}
		c.compile(where, 0, slices.Concat(line.Matches, line.Raw)...)
		if line.Below != "" {
			c.compile(where, 0, line.Below)
		}
	}
}

// isUpperASCII is all that a line's words lack: other letters keep their case.
func isUpperASCII(r rune) bool { return 'A' <= r && r <= 'Z' }

func (c *checker) compile(where string, groups int, patterns ...string) {
	for _, pattern := range patterns {
		if c.patterns[pattern] == nil {
			compiled, err := regexp.Compile(pattern)
			if err != nil {
				c.require(false, where, "not an RE2 pattern: "+strings.TrimPrefix(err.Error(), "error parsing regexp: "))
				continue
			}
			c.patterns[pattern] = compiled
		}
		c.require(pattern != "", where, "a pattern is empty")
		c.require(c.patterns[pattern].NumSubexp() >= groups, where, "the pattern needs a group")
	}
}

func (c *checker) hasGroup(line Line, name string) bool {
	return slices.ContainsFunc(slices.Concat(line.Matches, line.Raw), func(pattern string) bool {
		return c.patterns[pattern] != nil && c.patterns[pattern].SubexpIndex(name) >= 0
	})
}
