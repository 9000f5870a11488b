package report

import (
	"bytes"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
	"pgregory.net/rapid"
)

var hostilePieces = []string{
	"@coderabbitai review", "@codex", "/review", "/gemini review", "bugbot run", "Cursor\nreview", "#12", "GH-3",
	"https://github.com/a/b/issues/1", "www.a.example", "a@b.example", "<!-- adjudicate:ack id=a -->", "</details>",
	"<img src=x>", "&#64;a", "[a](b)", "![a](b)", "|", `\`, "`", "```", "*", "_", "__", "~~", "$", "# ", "- ", "1. ", "> ",
	"---", "\n", "\r\n", "\t", " ", "\x1b[2J", "\u009b", "\u202e", "\u2066", "\u2028", "\x00", "a", "7", "/", "@", "#", "漢字", "👩‍💻",
}

func hostileText() *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(hostilePieces), 1, 12), func(pieces []string) string {
		return strings.Join(pieces, "")
	})
}

var (
	obeyedByTerminals = regexp.MustCompile(`[\x00-\x09\x0b-\x1f\x7f-\x{9f}\x{202a}-\x{202e}\x{2066}-\x{2069}\x{2028}]`)
	obeyedByBots      = regexp.MustCompile(`(?i)@\w|/review|/gemini|bugbot\s+run|cursor\s+review|<!-- adjudicate:ack`)
	colourCodes       = regexp.MustCompile(`\x1b\[[0-9;]*m`)
)

// renderedMarkdown gives the elements and the text that GitHub's flavour of Markdown makes of a source.
func renderedMarkdown(t rapid.TB, source string) (elements []string, text string) {
	var page bytes.Buffer
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldhtml.WithUnsafe()))
	if err := markdown.Convert([]byte(source), &page); err != nil {
		t.Fatal(err)
	}
	for tokens := html.NewTokenizer(&page); tokens.Next() != html.ErrorToken; {
		switch token := tokens.Token(); token.Type {
		case html.TextToken:
			text += token.Data
		case html.EndTagToken:
		default:
			elements = append(elements, token.Data)
		}
	}
	return elements, strings.TrimSpace(text)
}

func TestUntrustedTextRendersAsItselfInMarkdown(t *testing.T) {
	places := []struct {
		before, after, elements string
		escape                  func(string) string
	}{
		{"", "", "p", markdownText},
		{"- ", "", "ul li", markdownText},
		{"| ", " | |\n|-|-|", "table thead tr th th", markdownText},
		{"| ", " | |\n|-|-|", "table thead tr th code th", markdownCode},
		{"", "", "p a", func(text string) string { return markdownLink(text, "https://a.example/(x)|y z") }},
	}
	rapid.Check(t, func(t *rapid.T) {
		text := hostileText().Filter(func(text string) bool { return Line(text) != "" }).Draw(t, "text")
		for _, place := range places {
			source := place.before + place.escape(text) + place.after
			elements, shown := renderedMarkdown(t, source)
			if strings.Join(elements, " ") != place.elements || strings.ReplaceAll(shown, zeroWidthSpace, "") != Line(text) {
				t.Fatalf("%q renders as %v with the text %q", source, elements, shown)
			}
			if live := obeyedByBots.FindString(source + " " + shown); live != "" {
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
		if got := markdownCode(text); got != want {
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
		if got := markdownLink("a", address); got != want {
			t.Errorf("%q gives %s, want %s", address, got, want)
		}
	}
}

func TestTerminalTextIsSafeAndFitsTheScreen(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Repeat(hostileText().Draw(t, "text"), rapid.IntRange(1, 60).Draw(t, "times"))
		var s screen
		s.heading(text)
		s.paragraph("  Next: ", cell{text: text, ink: red})
		s.table("  ", [][]cell{header("a", text, "c"), {{text: text}, {text: "1", right: true}, {text: text}}})
		for line := range strings.Lines(string(s.bytes())) {
			if width(line) > screenWidth || obeyedByTerminals.MatchString(line) {
				t.Fatalf("%d columns: %q", width(line), line)
			}
		}
	})
}

func TestWrappingLosesNoText(t *testing.T) {
	if got := strings.Join(wrap("one two  three\n漢字漢字漢字 x", 7), "|"); got != "one two|three|漢字漢|字漢字|x" {
		t.Error(got)
	}
}

func TestTablesAlignByDisplayWidthWithAndWithoutColour(t *testing.T) {
	rows := [][]cell{header("name", "n", "why"), {{text: "漢字漢", ink: red}, {text: "10", right: true}, {text: "x"}}}
	plainScreen, coloured := screen{}, screen{colour: true}
	plainScreen.table("", rows)
	coloured.table("", rows)
	const want = "name     n  why\n漢字漢  10  x\n"
	if got := string(plainScreen.bytes()); got != want {
		t.Errorf("got\n%s", got)
	}
	got := string(coloured.bytes())
	if got == want || colourCodes.ReplaceAllString(got, "") != want {
		t.Errorf("got %q", got)
	}
}

func TestJSONIsSafeToPrintAndLosesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := hostileText().Draw(t, "text")
		encoded, err := JSON([]string{text})
		var back []string
		if err != nil || obeyedByTerminals.Match(encoded) || json.Unmarshal(encoded, &back) != nil || back[0] != text {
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
		command += " " + shellQuote(word)
	}
	got, err := exec.CommandContext(t.Context(), shell, "-c", command).Output()
	if err != nil || string(got) != strings.Join(words, "|")+"|" {
		t.Errorf("%s printed %q: %v", command, got, err)
	}
}
