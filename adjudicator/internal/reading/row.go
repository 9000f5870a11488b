package reading

import (
	"cmp"
	"slices"

	"adjudicate/adjudicator/internal/description"
	"adjudicate/adjudicator/internal/markup"
)

// namedCommit is the commit that a row finds in a message. Where two lines disagree, it fits no head.
func (b *Bot) namedCommit(row *description.Message, t *text, line markup.Part) string {
	commit := ""
	note := func(l *description.Line, part markup.Part) {
		switch sha, named := b.group(l, part, description.GroupSHA); {
		case !named:
		case commit == "":
			commit = cmp.Or(sha, UnreadableCommit)
		case CommitOrNone(sha) != "" && !SameCommit(commit, sha):
			commit = UnreadableCommit
		}
	}
	note(&row.Line, line)
	for i := range row.Commit {
		if lines := b.find(&row.Commit[i], t, "", 1); len(lines) > 0 {
			note(&row.Commit[i], lines[0])
		}
	}
	return commit
}

// quoted gives the lines that stand for a message in a note.
func (b *Bot) quoted(row *description.Message, t *text, line markup.Part) markup.Parts {
	switch {
	case row.Quote > 0:
		return b.from(&row.Line, t).opening(row.Quote)
	case row.QuoteNext > 0:
		return append(markup.Parts{line}, t.parts[slices.Index(t.parts, line)+1:].Opening(row.QuoteNext)...)
	case len(row.Raw) > 0 && line.Visible() && line.Plain() == "":
		return b.quotedPicture(row, t, line)
	}
	return markup.Parts{line}
}

// quotedPicture is for a line that shows no words. It gives the words above it, and what the pattern found.
func (b *Bot) quotedPicture(row *description.Message, t *text, line markup.Part) markup.Parts {
	found := markup.Part{}
	for _, pattern := range row.Raw {
		found.Text = cmp.Or(found.Text, b.patterns[pattern].FindString(line.Text))
	}
	for _, above := range slices.Backward(t.parts[:max(slices.Index(t.parts, line), 0)]) {
		if words := above.Plain(); words != "" {
			return markup.Parts{{Text: words + ":"}, found}
		}
	}
	return markup.Parts{found}
}
