package render

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"

	"adjudicate/adjudicator"
	"adjudicate/cmd/internal/render/rendertest"
)

func TestUntrustedTextRendersAsItselfInMarkdown(t *testing.T) {
	places := []struct {
		before, after, elements string
		escape                  func(string) string
	}{
		{"", "", "p", MarkdownText},
		{"- ", "", "ul li", MarkdownText},
		{"| ", " | |\n|-|-|", "table thead tr th th", MarkdownText},
		{"| ", " | |\n|-|-|", "table thead tr th code th", MarkdownCode},
		{"", "", "p a", func(text string) string { return MarkdownLink(text, "https://a.example/(x)|y z") }},
	}
	rapid.Check(t, func(t *rapid.T) {
		text := rendertest.HostileText().Filter(func(text string) bool { return Line(text) != "" }).Draw(t, "text")
		for _, place := range places {
			source := place.before + place.escape(text) + place.after
			elements, shown := rendertest.RenderedMarkdown(t, source)
			if strings.Join(elements, " ") != place.elements || strings.ReplaceAll(shown, ZeroWidthSpace, "") != Line(text) {
				t.Fatalf("%q renders as %v with the text %q", source, elements, shown)
			}
			if live := rendertest.ObeyedByBots.FindString(source + " " + shown); live != "" {
				t.Fatalf("%q holds %q", source, live)
			}
			if regexp.MustCompile(`#\d|\bGH-\d|://`).MatchString(shown) {
				t.Fatalf("%q refers to an issue", shown)
			}
		}
	})
}

func TestSlashCommandsArePartedAndPathsCanBeCopied(t *testing.T) {
	for text, want := range map[string]string{
		"/deploy /merge now": "`/\u200bdeploy /\u200bmerge now`",
		"/srv/pr.json":       "`/srv/pr.json`",
		"docs/**/index.md":   "`docs/**/index.md`",
	} {
		if got := MarkdownCode(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnlyWebAddressesBecomeLinks(t *testing.T) {
	for address, want := range map[string]string{
		"https://a.example/x?y=1#z":      "[a](https://a.example/x?y=1#z)",
		"http://a.example/a b)(<@codex>": "[a](http://a.example/a%20b%29%28%3C%40codex%3E)",
		"https://a.example/review/1":     "[a](https://a.example/%72eview/1)",
		"https://github.com@a.example/":  "a",
		"https://a.example/\n# b":        "a",
		"javascript:alert(1)":            "a",
		"//a.example":                    "a",
		"":                               "a",
	} {
		if got := MarkdownLink("a", address); got != want {
			t.Errorf("%q gives %s, want %s", address, got, want)
		}
	}
}

func TestTerminalTextIsSafeAndFitsTheScreen(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Repeat(rendertest.HostileText().Draw(t, "text"), rapid.IntRange(1, 60).Draw(t, "times"))
		var s Screen
		s.Heading(text)
		s.Paragraph("  Next: ", Cell{Text: text, Ink: Red})
		s.Table("  ", [][]Cell{Header("a", text, "c"), {{Text: text}, {Text: "1", Right: true}, {Text: text}}})
		for line := range strings.Lines(string(s.Bytes())) {
			if Width(line) > ScreenWidth || rendertest.ObeyedByTerminals.MatchString(line) {
				t.Fatalf("%d columns: %q", Width(line), line)
			}
		}
	})
}

func TestWrappingLosesNoText(t *testing.T) {
	if got := strings.Join(Wrap("one two  three\n漢字漢字漢字 x", 7), "|"); got != "one two|three|漢字漢|字漢字|x" {
		t.Error(got)
	}
}

func TestTablesAlignByDisplayWidthWithAndWithoutColour(t *testing.T) {
	rows := [][]Cell{Header("name", "n", "why"), {{Text: "漢字漢", Ink: Red}, {Text: "10", Right: true}, {Text: "x"}}}
	plainScreen, coloured := Screen{}, Screen{Colour: true}
	plainScreen.Table("", rows)
	coloured.Table("", rows)
	const want = "name     n  why\n漢字漢  10  x\n"
	if got := string(plainScreen.Bytes()); got != want {
		t.Errorf("got\n%s", got)
	}
	got := string(coloured.Bytes())
	if got == want || rendertest.ColourCodes.ReplaceAllString(got, "") != want {
		t.Errorf("got %q", got)
	}
}

func TestJSONIsSafeToPrintAndLosesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rendertest.HostileText().Draw(t, "text")
		encoded, err := JSON([]string{text})
		var back []string
		if err != nil || rendertest.ObeyedByTerminals.Match(encoded) || json.Unmarshal(encoded, &back) != nil || back[0] != text {
			t.Fatalf("%q: %v", encoded, err)
		}
	})
}

func TestAShellReadsAQuotedWordAsItself(t *testing.T) {
	shell, err := exec.LookPath("sh")
	if err != nil {
		t.Skip("needs a POSIX shell")
	}
	words := []string{"", "a/b-c", "it's", "$(echo a) `echo b` $HOME", "two\nlines", `"\`, "*", "~", "#1", "a;b", "!a"}
	command := "printf '%s|'"
	for _, word := range words {
		command += " " + ShellQuote(word)
	}
	got, err := exec.CommandContext(t.Context(), shell, "-c", command).Output()
	if err != nil || string(got) != strings.Join(words, "|")+"|" {
		t.Errorf("%s printed %q: %v", command, got, err)
	}
}

func TestEveryCommandOfABuiltInBotIsDefused(t *testing.T) {
	tried := 0
	for _, bot := range adjudicator.BuiltIns() {
		for _, command := range bot.Commands {
			tried++
			text := "x" + strings.ToUpper(command) + "/y" // as part of a path, which is otherwise left whole
			for _, shown := range []string{MarkdownCode(text), OwnWords(text), SafeURL("https://a.example/" + text)} {
				if strings.Contains(strings.ToLower(shown), command) {
					t.Errorf("%q would wake %s", shown, bot.Name)
				}
			}
		}
	}
	if tried == 0 {
		t.Error("no bot names a command")
	}
}

func TestClipCountsCharactersAndEndsOnAWord(t *testing.T) {
	for text, want := range map[string]string{"ten letter": "ten letter", "a longer title": "a longer…", "ééééééééééé": "éééééééééé…"} {
		if got := Clip(text, 10); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestCountIsPlainDigitsAndTheRightPlural(t *testing.T) {
	if got := Count(1, "day") + ", " + Count(0, "repository") + ", " + Count(1200, "merge"); got != "1 day, 0 repositories, 1200 merges" {
		t.Error(got)
	}
}
