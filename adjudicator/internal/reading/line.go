package reading

import (
	"iter"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/description"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
)

// text is a message, or a piece of one, while rows are tried on it.
type text struct {
	post  *timeline.Post
	place description.Place
	parts markup.Parts
	// checksEndedAt is when the last of the bot's checks ended, where that is known.
	checksEndedAt time.Time
	// opensThreads is true for a review that came with threads, and for a check on whose commit the bot opened one.
	opensThreads bool

	// Most rows look at the same few lines, so they are found once.
	opened      markup.Parts
	openedLines int
}

var places = map[timeline.Kind]description.Place{
	timeline.Review: description.InReview, timeline.Comment: description.InComment, timeline.Thread: description.InThread,
	timeline.Check: description.InCheck, timeline.Description: description.InDescription,
}

func textOf(post *timeline.Post, parts markup.Parts) *text {
	return &text{post: post, place: places[post.Kind], parts: parts, opensThreads: len(post.Threads) > 0}
}

func (t *text) opening(n int) markup.Parts {
	if n > t.openedLines {
		t.opened, t.openedLines = t.parts.Opening(n), n
	}
	return t.opened[:min(n, len(t.opened))]
}

// lines gives the lines at a position.
func (t *text) lines(l *description.Line, quotes bool) markup.Parts {
	const longestCallouts = 12
	usable := func(part markup.Part) bool { return quotes || !part.Quoted }
	switch {
	case l.Hidden != "": // one comment is tested, since the model's text could hold another like it
		for _, part := range inOrder(t.parts, l.At) {
			if part.Kind == markup.Hidden && usable(part) && strings.HasPrefix(part.Text, l.Hidden) {
				return markup.Parts{part}
			}
		}
		return nil
	case l.At == description.Opening:
		return t.opening(max(l.Within, 1))
	case l.At == description.BelowCallouts:
		return firstOf(t.opening(longestCallouts), func(part markup.Part) bool { return !part.Quoted })
	case l.At == description.FirstVisible:
		return firstOf(t.parts, func(part markup.Part) bool { return part.Visible() && usable(part) })
	case l.At == description.AboveText:
		if at := slices.Index(t.parts, t.opening(1).First()); at >= 0 {
			return t.parts[:at+1]
		}
	case l.At == description.Start:
		return t.parts[:min(len(t.parts), max(l.Within, 1))]
	}
	return t.parts
}

func inOrder(parts markup.Parts, at description.Position) iter.Seq2[int, markup.Part] {
	if at == description.Last {
		return slices.Backward(parts)
	}
	return slices.All(parts)
}

func firstOf(parts markup.Parts, holds func(markup.Part) bool) markup.Parts {
	if i := slices.IndexFunc(parts, holds); i >= 0 {
		return parts[i : i+1]
	}
	return nil
}

// from cuts off what stands before a line's after or below.
func (b *Bot) from(l *description.Line, t *text) *text {
	start := 0
	if l.After != "" {
		start = max(t.parts.IndexHidden(l.After), 0)
	}
	if l.Below != "" {
		if heading := t.opening(1); len(heading) > 0 && b.patterns[l.Below].MatchString(heading[0].Words()) {
			start = slices.Index(t.parts, heading[0]) + 1
		}
	}
	if start == 0 {
		return t
	}
	return &text{post: t.post, place: t.place, parts: t.parts[start:]}
}

// find gives up to most lines that pass a line's tests. The order of says is an order of rank, so it comes before that of the lines.
func (b *Bot) find(l *description.Line, t *text, means description.Meaning, most int) markup.Parts {
	quotes := mayBeQuoted(l, means)
	var found markup.Parts
	for _, part := range inOrder(b.from(l, t).lines(l, quotes), l.At) {
		if b.passes(l, part, quotes) {
			found = append(found, part)
			if len(found) == most && len(l.Says) < 2 {
				break
			}
		}
	}
	if len(found) > most {
		return markup.Parts{slices.MinFunc(found, func(a, b markup.Part) int { return said(l.Says, a.Words()) - said(l.Says, b.Words()) })}
	}
	return found
}

// mayBeQuoted keeps a marker out of quotes, where a bot repeats what others wrote. A notice often stands in a callout.
func mayBeQuoted(l *description.Line, means description.Meaning) bool {
	if l.Quoted != nil {
		return *l.Quoted
	}
	return means != description.Finished
}

func (b *Bot) passes(l *description.Line, part markup.Part, quotes bool) bool {
	return (quotes || !part.Quoted) && hasShape(l, part) && b.hasWords(l, part) && b.isWrittenAs(l, part)
}

// has reports whether a text has any of some lines.
func (b *Bot) has(t *text, lines []description.Line) bool {
	for i := range lines {
		if len(b.find(&lines[i], t, "", 1)) > 0 {
			return true
		}
	}
	return false
}

func hasShape(l *description.Line, part markup.Part) bool {
	if len(l.As) == 0 {
		return part.Visible() || part.Kind == markup.Hidden && (l.Hidden != "" || l.At == description.Start)
	}
	return part.IsHeading() && slices.Contains(l.As, description.AsHeading) ||
		part.Kind == markup.Summary && slices.Contains(l.As, description.AsSummary) ||
		part.Kind == markup.Hidden && slices.Contains(l.As, description.AsHidden)
}

// hasWords tries opens first, which rules most lines out by their first letters.
func (b *Bot) hasWords(l *description.Line, part markup.Part) bool {
	if len(l.Opens) > 0 && !slices.ContainsFunc(l.Opens, part.Opens) {
		return false
	}
	if len(l.Says)+len(l.Is)+len(l.Matches) == 0 {
		return true
	}
	words := part.Words()
	return (len(l.Says) == 0 || said(l.Says, words) >= 0) && (len(l.Is) == 0 || slices.Contains(l.Is, words)) && b.matchesAny(l.Matches, words)
}

func (b *Bot) isWrittenAs(l *description.Line, part markup.Part) bool {
	return b.matchesAny(l.Raw, part.Text) && (len(l.Picture) == 0 || slices.ContainsFunc(markup.Alts(part.Text), func(alt string) bool {
		return slices.Contains(l.Picture, strings.ToLower(alt))
	}))
}

// said is the index of the first phrase that the words say, or -1.
func said(phrases []string, words string) int {
	return slices.IndexFunc(phrases, func(phrase string) bool { return markup.Says(words, phrase) })
}

// matchesAny also holds where there is no pattern to match.
func (b *Bot) matchesAny(patterns []string, text string) bool {
	return len(patterns) == 0 || slices.ContainsFunc(patterns, func(pattern string) bool { return b.patterns[pattern].MatchString(text) })
}

// group reads a named group from a line that has passed its tests. It reports whether the group took part.
func (b *Bot) group(l *description.Line, part markup.Part, name string) (string, bool) {
	for i, pattern := range slices.Concat(l.Matches, l.Raw) {
		compiled, text := b.patterns[pattern], part.Text
		n := compiled.SubexpIndex(name)
		if n < 0 {
			continue
		}
		if i < len(l.Matches) {
			text = part.Words()
		}
		if at := compiled.FindStringSubmatchIndex(text); at != nil && at[2*n] >= 0 {
			return strings.ToLower(text[at[2*n]:at[2*n+1]]), true
		}
	}
	return "", false
}
