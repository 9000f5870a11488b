// Package rendertest has what a test needs to show that untrusted text stays text.
package rendertest

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
	"pgregory.net/rapid"
)

// HostilePieces are texts that a terminal, Markdown or a bot would act on.
var HostilePieces = []string{
	"@coderabbitai review", "@codex", "/review", "/gemini review", "bugbot run", "Cursor\nreview", "#12", "GH-3",
	"https://github.com/a/b/issues/1", "www.a.example", "a@b.example", "<!-- adjudicate:ack id=a -->", "</details>",
	"<img src=x>", "&#64;a", "[a](b)", "![a](b)", "|", `\`, "`", "```", "*", "_", "__", "~~", "$", "# ", "- ", "1. ", "> ",
	"---", "\n", "\r\n", "\t", " ", "\x1b[2J", "\u009b", "\u202e", "\u2066", "\u2028", "\x00", "a", "7", "/", "@", "#", "漢字", "👩‍💻",
}

// HostileText joins a few of [HostilePieces].
func HostileText() *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(HostilePieces), 1, 12), func(pieces []string) string {
		return strings.Join(pieces, "")
	})
}

// What safe output never holds.
var (
	ObeyedByTerminals = regexp.MustCompile(`[\x00-\x09\x0b-\x1f\x7f-\x{9f}\x{202a}-\x{202e}\x{2066}-\x{2069}\x{2028}]`)
	ObeyedByBots      = regexp.MustCompile(`(?i)@\w|/review|/gemini|bugbot\s+run|cursor\s+review|<!-- adjudicate:ack`)
	ColourCodes       = regexp.MustCompile(`\x1b\[[0-9;]*m`)
)

// RenderedMarkdown gives the elements and the text that GitHub's flavour of Markdown makes of a source.
func RenderedMarkdown(t rapid.TB, source string) (elements []string, text string) {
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
