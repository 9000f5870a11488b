package markup_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"adjudicate/adjudicator/internal/markup"
)

// ticks lets a test write ´ for a backtick.
func ticks(text string) string { return strings.ReplaceAll(text, "´", "`") }

// sketch shows a block as { and }, a summary as [text] and a hidden comment as (text).
func sketch(parts markup.Parts) string {
	forms := map[markup.Kind]string{markup.Prose: "%s", markup.Hidden: "(%s)", markup.Open: "{%s", markup.Summary: "[%s]", markup.Close: "}%s"}
	var texts []string
	for _, part := range parts {
		texts = append(texts, fmt.Sprintf(forms[part.Kind], part.Text))
	}
	return strings.Join(texts, " ")
}

type example struct{ name, text, want string }

func check(t *testing.T, examples []example, read func(string) string) {
	t.Helper()
	for _, e := range examples {
		if got := read(ticks(e.text)); got != ticks(e.want) {
			t.Errorf("%s:\ngot  %q\nwant %q", e.name, got, ticks(e.want))
		}
	}
}

func parsed(text string) string { return sketch(markup.Parse(text)) }

func TestAMessageIsCutAtLinesCommentsAndBlocks(t *testing.T) {
	check(t, []example{
		{"line ends", "\ufeffa\r\n\r\n  b  \r\n", "a b"},
		{"quotes", "> a\n>\n> > b", "a b"},
		{"a block on one line", "<details open><summary>a</summary>b</details>c", "{ [a] b } c"},
		{"a title on its own line", "<details>\n<summary>\na\n</summary>\nb", "{ [a] b"},
		{"capitals and attributes", `<DETAILS><summary class="x">a</Summary ></DETAILS>`, "{ [a] }"},
		{"wrappers", "<details><summary>a</summary><blockquote>\n<dl>\n<dd><br>b</dd></dl>\n</blockquote></details>", "{ [a] b }"},
		{"a closing tag too many", "</details>a", "a"},
		{"tags in inline code", "a ´<details>´ and ´´<!-- ´ -->´´", "a ´<details>´ and ´´<!-- ´ -->´´"},
		{"a tag after a lone backtick", "a ´ <details>", "a ´ {"},
		{"comments", "<!-- a --><!--b--> c", "(a) (b) c"},
		{"a comment of several lines", "<!-- a\nb --> c\nd", "(a\nb) c d"},
		{"a comment after prose", "a <!-- b -->", "a <!-- b -->"},
		{"comments that never end", "<!-- a\nb\n<!-- c", "(a) b (c)"},
	}, parsed)
}

func TestFencedCodeGivesNoParts(t *testing.T) {
	check(t, []example{
		{"backticks", "a\n´´´go\n<!-- b -->\n´´´\nc", "a c"},
		{"tildes", "~~~\n´´´\n~~~\nc", "c"},
		{"a longer fence", "´´´´\n´´´sh\nb\n´´´\n´´´´\nc", "c"},
		{"inline code", "´´´a´´´\nb", "´´´a´´´ b"},
		{"in a quote", "> ´´´\n> > ´´´\n> b\n> ´´´\n> c", "c"},
		{"ended by its quote", "> ´´´\n> b\nc", "c"},
		{"never ended", "a\n´´´\n---\n</details>\nb", "a"},
		{"closing tags in a sound fence", "<details>\n´´´\n</details>\n**b**\n´´´\nc", "{ c"},
	}, parsed)
}

func TestAFaultyFenceEndsWithTheBlockAroundIt(t *testing.T) {
	check(t, []example{
		{"never ended", "<details>\n´´´go\nb\n</details>\nc", "{ } c"},
		{"never ended, in a quote", "> <details>\n> ´´´go\n> </details>\n> c\n\nd", "{ } c d"},
		{"ended by the next one", "<details>\n´´´go\nb\n</details>\nc\n´´´go\nd\n´´´\ne", "{ } c e"},
		{"with a block of its own", "<details>\n´´´md\n<details>\n</details>\nb\n</details>\nc", "{ } c"},
		{"one inside another", "<details>\n´´´md\n´´´sh\nb\n´´´\n´´´\n---\nc\n´´´\nd\n´´´\n</details>", "{ --- c }"},
		{"context in a diff", "<details>\n´´´diff\n ´´´\n´´´\n</details>\nc\n´´´\n**d**\n´´´", "{ } c"},
	}, parsed)
}

func TestPlainIsWhatAReaderSees(t *testing.T) {
	check(t, []example{
		{"emphasis", "## **a** _b_ ~~c~~", "a b c"},
		{"what only looks like it", "a_b ~1 2 * 3 #4", "a_b ~1 2 * 3 #4"},
		{"code", "´a_*b*´ and ´´´", "a_*b* and"},
		{"tags", `<strong class="x">a</strong><br>b<!-- c --> List<T> 1 < 2`, "a b List<T> 1 < 2"},
		{"links", "[a [b]](c) ![d](e) [![f](g)](h) [i] j!", "a [b] [i] j!"},
		{"a bang and brackets before a link", "a![i] [b](c)", "a![i] b"},
		{"entities", "a&nbsp;&amp;&#39; R&D **b**;", "a &' R&D b;"},
		{"escapes", `a\_b \d`, `a_b \d`},
		{"characters that differ unseen", "can’t\u200b  a\u00a0b", "can't a b"},
		{"a long line, cut between characters", "a" + strings.Repeat("é", 300), "a" + strings.Repeat("é", 199)},
	}, markup.Plain)
}

func TestWordsPassOverWhatLeadsALine(t *testing.T) {
	check(t, []example{
		{"an emoji", "### ✅ Review Done", "review done"},
		{"a garbled one", "- Ô£à **Done**", "done"},
		{"a picture", `<picture><img alt="x"></picture> Done`, "done"},
		{"code", "´Review´ done", "´ done"},
	}, markup.Words)
}

func TestAStretchIsFoundByItsTitle(t *testing.T) {
	check(t, []example{
		{"a block", "<details><summary>t</summary>a<details>b</details></details>c", "a { b } }"},
		{"a heading", "# t\na\n<details>\n# b\n</details>\n# c", "a { # b }"},
		{"a heading in a block", "<details>\n# t\na\n</details>\nb", "a"},
		{"a summary with no block", "<summary>t</summary>a<summary>b</summary>", "a"},
	}, func(text string) string {
		parts := markup.Parse(text)
		return sketch(parts.Under(parts.Index("t")))
	})
}

func TestAListIsCutIntoItems(t *testing.T) {
	check(t, []example{
		{"nested and continued", "- a\n  - b\nc\n\n2. d\n\ne", "- a - b c | 2. d"},
		{"no list", "a\n- b", ""},
	}, func(text string) string {
		var items []string
		for _, item := range markup.Parse(text).Items() {
			items = append(items, sketch(item))
		}
		return strings.Join(items, " | ")
	})
}

func TestSourceKeepsCodeAndDropsTheFrame(t *testing.T) {
	check(t, []example{
		{"code", "a\n´´´\nb\n´´´\n\n---\n", "a\n´´´\nb\n´´´"},
		{"a quote", "> a\r\n>\r\n> b\r\n> </dd>\r\n> </dl>\r\n", "a\r\n\r\nb"},
	}, func(text string) string { return markup.Parse(text).Source() })
}

func TestAPartTellsItsPieces(t *testing.T) {
	part := func(text string) markup.Part { return markup.Parse(text)[0] }
	check(t, []example{
		{"a glob", "**a ´**´ b/**/c** d", "a ´**´ b/**/c| d"},
		{"a tag", "<strong>a</strong>", "a|"},
	}, func(text string) string {
		bold, rest, _ := part(text).Bold()
		return bold + "|" + rest
	})
	check(t, []example{{"an escaped bar", `| a \| b | c |`, "a &#124; b,c"}}, func(text string) string { return strings.Join(part(text).Cells(), ",") })
	check(t, []example{{"the last", "a <!-- b --> <!-- c -->", "c"}, {"in code", "a ´<!-- b -->´", ""}}, func(text string) string { return part(text).Trailer() })
	check(t, []example{{"banners", "<!-- a -->\n![b](c)\n---\n> [!NOTE]\n> d", "d"}}, func(text string) string { return markup.Parse(text).First().Text })
	check(t, []example{{"indented code", "a\n\n    b\n<!-- c --> d", "a,<!-- c --> d"}}, func(text string) string {
		return strings.Join(slices.Collect(markup.Parse(text).Lines()), ",")
	})
}

func FuzzAnyMessageIsReadConsistently(f *testing.F) {
	for _, seed := range []string{
		"> <details><summary>**A** (1)</summary>\n> ´´´diff\n>  ´´´\n> ´´´\n> </details>",
		"<!-- a\n--> - ![b](c) [d](e) &amp; <br> ´f´ | g |\r\n# h",
		"](a) b c",
		"- [ ] <picture><img alt='a'></picture> ✅ **Review** done",
	} {
		f.Add(ticks(seed))
	}
	f.Fuzz(func(t *testing.T, body string) {
		parts := markup.Parse(body)
		parts.Source()
		parts.Items()
		for i, part := range parts {
			if !strings.Contains(body, part.Text) || part.Visible() && part.Text == "" {
				t.Fatalf("the part %q is not text of the message", part.Text)
			}
			if plain := part.Plain(); !utf8.ValidString(plain) || len(plain) > 400 {
				t.Fatalf("the plain text %q is invalid or too long", plain)
			}
			// Opens takes a short cut, which may rule out no line whose words begin with a whole word as written.
			if word, _, _ := strings.Cut(part.Words(), " "); word != "" && strings.Contains(part.Text, " "+word+" ") &&
				strings.Count(strings.ToLower(part.Text), word[:1]) == 1 && !part.Opens(word) {
				t.Fatalf("%q does not open with its own first word %q", part.Text, word)
			}
			parts.Under(i).Source()
			part.Bold()
			part.Trailer()
			markup.Alts(part.Text)
		}
	})
}
