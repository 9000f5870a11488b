package main

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/sebdah/goldie/v2"

	"adjudicate/adjudicator"
)

const generated = "<!-- Generated from the code by `make golden`. Do not edit. -->\n\n"

func assertPage(t *testing.T, name, page string) {
	t.Helper()
	goldie.New(t, goldie.WithFixtureDir(root+"/docs"), goldie.WithNameSuffix(".md")).Assert(t, name, []byte(generated+page))
}

func row(cells ...string) string {
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(cell, "|", `\|`)
	}
	return "| " + strings.Join(cells, " | ") + " |\n"
}

func header(titles ...string) string {
	return row(titles...) + strings.Repeat("|---", len(titles)) + "|\n"
}

func code(words ...string) string {
	if len(words) == 0 || words[0] == "" {
		return ""
	}
	return "`" + strings.Join(words, "`, `") + "`"
}

func TestTheReviewersPageIsMadeFromTheTables(t *testing.T) {
	var page strings.Builder
	page.WriteString(`# Reviewers and causes

## Built-in reviewers

These bots are understood without a policy. A marker says that the review finished, not that it was clean.
For any other bot, see [the rules](rules.md#other-bots), or [give its marker](policy.md#a-reviewer-of-your-own).

` + header("Name", "Logins", "Check", "Advisory", "Its completion marker", "To ask again"))
	for _, bot := range adjudicator.BuiltIns() {
		logins, check, advisory := code(bot.Logins...), code(bot.Check), ""
		if logins == "" {
			logins = "any"
		}
		if bot.OnlyIfListed {
			advisory = "yes, and required only where listed"
		} else if bot.Advisory {
			advisory = "unless it approves"
		}
		page.WriteString(row(code(bot.Name), logins, check, advisory, bot.Marker, code(bot.Ask)))
	}
	page.WriteString(`
A comment that asks again spends the bot's quota. The terminal and JSON output show it, and a note never does.

## How well each is known

None of this wording has been tested against live GitHub. Wording that is not known earns no pass, and you can
[add it in your policy](descriptions.md).

| Grade | Meaning |
|---|---|
| Seen | The bot's own text, in a public pull request or a verbatim recording |
| Reported | A third party saw it on live pull requests, and the text itself is not available |
| Documented | The vendor's documentation or source says so |
| Unconfirmed | It stands only in someone's parser or fixture, or is an inference |

A pull request that changes a configuration file of one of its reviewers gets a caveat.

` + header("Name", "Evidence for its wording", "Configuration files"))
	for _, bot := range adjudicator.BuiltIns() {
		page.WriteString(row(code(bot.Name), bot.Evidence, code(bot.ConfigFiles...)))
	}
	page.WriteString(`
## Causes

A reviewer's reasons come in this order, and the first decides. Where a bot's words tell which of its vendor's settings
is behind a cause, the output names that setting.
`)
	for _, group := range []struct {
		title string
		has   func(adjudicator.CauseInfo) bool
	}{
		{"A reviewer is BLOCKED", func(c adjudicator.CauseInfo) bool { return c.Blocks }},
		{"A reviewer is UNEARNED", func(c adjudicator.CauseInfo) bool { return c.Unearns }},
		{"The pull request is held", func(c adjudicator.CauseInfo) bool { return c.Holds }},
	} {
		fmt.Fprintf(&page, "\n### %s\n\n%s", group.title, header("Cause", "Meaning", "Action", "Next step", "What prevents it"))
		for _, c := range adjudicator.Causes() {
			if group.has(c) {
				page.WriteString(row(code(string(c.Cause)), c.Meaning, code(string(c.Action)), c.NextStep, c.SetUp))
			}
		}
	}
	assertPage(t, "reviewers", page.String())
}

func TestTheCommandsPageIsMadeFromTheCommandLine(t *testing.T) {
	var page strings.Builder
	page.WriteString(`# Commands

Results go to standard output, and progress and warnings to standard error. Colour and progress bars appear only on a
terminal, and ` + "`NO_COLOR`" + ` turns colour off. ` + "`--help`" + ` shows examples for each command, and ` + "`--version`" + ` the version.

` + header("Exit status", "Meaning, in every format") +
		row("0", "MERGE_OK, or success for a command with no verdict") +
		row("1", "DO_NOT_MERGE, or an audit that found an unearned merge") +
		row("2", "Wrong usage or bad input. The message names the file, the place and the cause") +
		row("3", "A read or a write failed"))
	parser, _ := newParser(io.Discard, func() {})
	for _, command := range parser.Model.Children {
		usage, table := "adjudicate "+command.Name, ""
		for _, argument := range command.Positional {
			usage += " " + argument.Summary()
			table += row(code(argument.Summary()), argument.Help)
		}
		for _, flag := range command.Flags {
			table += row(code(flag.String()), flag.Help+defaultOf(flag))
		}
		fmt.Fprintf(&page, "\n## %s\n\n%s\n\n    %s\n\n%s%s", command.Name, command.Help, usage, header("Argument", "Meaning"), table)
	}
	assertPage(t, "commands", page.String())
}

func defaultOf(flag *kong.Flag) string {
	if flag.Default == "" || strings.Contains(flag.String(), flag.Default) || strings.Contains(strings.ToLower(flag.Help), "default") {
		return ""
	}
	return " The default is " + code(flag.Default) + "."
}
