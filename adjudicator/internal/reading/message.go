package reading

import (
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/description"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Match is what the first row that fits makes of a message. A hook may change it before [Reader.Record].
type Match struct {
	Post  *timeline.Post
	Means description.Meaning
	Form  string
	// Line is the line that fits, and Quoted the lines that stand for the message in a note.
	Line     markup.Part
	Quoted   markup.Parts
	Commit   string
	VoidsRun bool
	Counts   []Count

	row  *description.Message
	text *text
	// isPiece is true where the row says nothing of the rest of the message.
	isPiece bool
}

// Fits reports whether any row fits.
func (m Match) Fits() bool { return m.row != nil }

// Finished reports whether the message is a marker.
func (m Match) Finished() bool { return m.Means == description.Finished }

// Cause is the meaning of a notice or a reservation, and otherwise empty.
func (m Match) Cause() schema.Cause {
	if m.Means.IsNotice() || m.Means.IsReservation() {
		return schema.Cause(m.Means)
	}
	return ""
}

// Count gives the count with a name, so that a hook can add what it has found. Where the row has none, changing it has no effect.
func (m *Match) Count(name string) *Count {
	if i := slices.IndexFunc(m.Counts, func(c Count) bool { return c.Name == name }); i >= 0 {
		return &m.Counts[i]
	}
	return &Count{}
}

// Match tries the rows of messages on a post.
func (r *Reader) Match(post *timeline.Post) Match { return r.MatchIn(post, post.Parts()) }

// MatchIn tries the rows of messages on some parts of a post.
func (r *Reader) MatchIn(post *timeline.Post, parts markup.Parts) Match {
	return r.match(r.Messages, r.textOf(post, parts))
}

// textOf adds what the rest of the evidence says about a message.
func (r *Reader) textOf(post *timeline.Post, parts markup.Parts) *text {
	t := textOf(post, parts)
	t.checksEndedAt = r.checksEndedAt
	t.opensThreads = t.opensThreads || post.Kind == timeline.Check && r.surelyThreadOnHead
	return t
}

// MatchAs tries the rows of messages on a post, as if it stood in another place.
func (b *Bot) MatchAs(place description.Place, post *timeline.Post) Match {
	t := textOf(post, post.Parts())
	t.place = place
	return b.match(b.Messages, t)
}

// Piece tries the rows that the description gives under a name in pieces.
func (b *Bot) Piece(name string, post *timeline.Post, parts ...markup.Part) Match {
	m := b.match(b.Pieces[name], textOf(post, parts))
	m.isPiece = true
	return m
}

// IsPiece reports whether one line passes the tests on the line of a row under a name in pieces.
func (b *Bot) IsPiece(name string, part markup.Part) bool {
	rows := b.Pieces[name]
	for i := range rows {
		if b.passes(&rows[i].Line, part, mayBeQuoted(&rows[i].Line, rows[i].Means)) {
			return true
		}
	}
	return false
}

func (b *Bot) match(rows []description.Message, t *text) Match {
	for i := range rows {
		if lines := b.linesFor(&rows[i], t); len(lines) > 0 {
			return b.read(&rows[i], t, lines[0])
		}
	}
	return Match{Post: t.post}
}

// linesFor gives the lines by which a row fits, and none where it does not.
func (b *Bot) linesFor(row *description.Message, t *text) markup.Parts {
	switch {
	case len(row.In) > 0 && !slices.Contains(row.In, t.place),
		row.OpensThreads != nil && *row.OpensThreads != t.opensThreads,
		len(row.Conclusion) > 0 && (t.post.Run == nil || !t.post.Run.Done() || !slices.Contains(row.Conclusion, t.post.Run.Conclusion)),
		row.UntilCheckEnds && t.checksEndedAt.After(t.post.WrittenAt):
		return nil
	}
	most := 1
	if row.EveryLine {
		most = len(t.parts)
	}
	lines := b.find(&row.Line, t, row.Means, most)
	if len(lines) == 0 && len(row.Conclusion) > 0 && !row.HasTest() { // a check may have no output
		lines = markup.Parts{{Text: t.post.Run.Name + ": " + string(t.post.Run.Conclusion)}}
	}
	if len(lines) == 0 || len(row.With) > 0 && !b.has(t, row.With) || b.has(t, row.Without) {
		return nil
	}
	return lines
}

func (b *Bot) read(row *description.Message, t *text, line markup.Part) Match {
	m := Match{
		Post: t.post, Means: row.Means, Form: row.Form, Line: line, Quoted: b.quoted(row, t, line),
		Commit: b.namedCommit(row, t, line), VoidsRun: row.VoidsRun, row: row, text: t,
	}
	if number, declared := b.group(&row.Line, line, description.GroupCount); declared {
		n, _ := LeadingNumber(number)
		among := description.AmongPullRequest // a comment or a check may sum up every round
		if t.post.Kind == timeline.Review {
			among = description.AmongReview
		}
		m.Counts = append(m.Counts, Count{Post: t.post, Name: "findings", Quote: markup.Quote(line), Declared: n, Among: among})
	}
	for _, count := range row.Counts {
		m.Counts = append(m.Counts, b.readCount(count, t, line))
	}
	return m
}

// Record adds what a message means to the reading. Its findings come first, since a reservation rests on them.
func (r *Reader) Record(m Match) {
	if m.Means == description.Summary || m.Means == description.Nothing && !m.isPiece && len(m.row.Also) == 0 {
		r.understoodOf(m.Post).holdsNone = true
	}
	r.record(m)
}

func (r *Reader) record(m Match) {
	if m.Fits() && m.row.HasTest() { // a row that goes by a check's conclusion has not read its words
		r.understoodOf(m.Post).quotes[markup.Quote(m.Line)] = true
	}
	switch {
	case m.Finished():
		r.Mark(m.Post, m.Line, m.Commit)
	case m.Means.IsNotice():
		r.AddNotice(Notice{
			Cause: m.Cause(), Post: m.Post, Quote: markup.Quote(m.Quoted...), Commit: m.Commit, VoidsRun: m.VoidsRun, Guessed: m.row.Guessed,
			Advice: r.adviceFor(m),
		})
	case m.Means.IsReservation():
		r.Reserve(m.Cause(), m.Post, markup.Quote(m.Quoted...), m.Commit)
	case m.Means == description.Caveat:
		r.Caveats = append(r.Caveats, Caveat{Post: m.Post, Quote: markup.Quote(m.Quoted...)})
	case m.Means == description.Summary:
		r.Know(m.Post)
		r.lastSummary = m.Post
	case m.Means == description.Present:
		r.Know(m.Post)
		r.Present = true
	case m.Means == description.Nothing:
		r.Know(m.Post)
	}
	for _, count := range m.Counts {
		r.Declare(count)
	}
	if m.Fits() {
		r.recordAll(m.row.Also, m.text)
	}
}

func (r *Reader) adviceFor(m Match) description.Advice {
	if m.Fits() && m.row.SetUp != "" {
		return description.Advice{Cause: m.Cause(), SetUp: m.row.SetUp}
	}
	return r.Advice(m.Cause(), plainText(m.Quoted))
}

// RecordPieces records every row under a name in pieces that fits, and not just the first.
func (r *Reader) RecordPieces(name string, post *timeline.Post, parts markup.Parts) {
	r.recordAll(r.Pieces[name], textOf(post, parts))
}

func (r *Reader) recordAll(rows []description.Message, t *text) {
	for i := range rows {
		for _, line := range r.linesFor(&rows[i], t) {
			r.record(r.read(&rows[i], t, line))
		}
	}
}

func plainText(parts markup.Parts) string {
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(part.Plain() + " ")
	}
	return text.String()
}
