package coderabbit

import (
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// readCheck reads the title and the result line. The table of steps below them may say "skipped" of a step.
func readCheck(r *reader, check *timeline.Post) {
	opening := slices.DeleteFunc(check.Parts().Opening(2), func(part markup.Part) bool { return part.Cells() != nil })
	r.Record(r.MatchIn(check, opening))
	r.RecordPieces("check", check, opening)
}

func isReply(post *timeline.Post) bool {
	parts := post.Parts()
	return parts.Hides("This is an auto-generated reply") || parts.Hides("CodeRabbit review command invocation")
}

func readReply(r *reader, reply *timeline.Post) {
	parts := reply.Parts()
	if at := parts.Index("action not completed"); at >= 0 {
		if refusal := r.Piece("action not completed", reply, parts[at:]...); refusal.Fits() {
			r.Record(refusal)
			return
		}
	}
	opening := parts.Opening(4)
	if r.Piece("resolved on command", reply, opening...).Fits() {
		r.ResolvesOnCommand(reply)
	}
	if r.Piece("chat limit", reply, opening...).Fits() {
		return
	}
	if refusal := r.Piece("limit sentence", reply, slices.Concat(firstParagraph(opening), firstCallout(parts))...); refusal.Fits() {
		r.Record(refusal)
		return
	}
	for _, part := range opening {
		words := part.Words()
		if strings.HasPrefix(strings.TrimLeft(part.Text, "`"), "@") { // it may address the asker first
			_, words, _ = strings.Cut(words, " ")
		}
		if refusal := r.Piece("review limit", reply, markup.Part{Text: words}); refusal.Fits() {
			refusal.Quoted = markup.Parts{part}
			r.Record(refusal)
			return
		}
	}
}

// firstParagraph passes over the title of a details block, and leaves out what the reply quotes.
func firstParagraph(opening markup.Parts) markup.Parts {
	start := slices.IndexFunc(opening, func(part markup.Part) bool { return part.Kind == markup.Prose && !part.Quoted })
	if start < 0 {
		return nil
	}
	return opening[start : start+1+len(opening[start+1:].Until(func(part markup.Part) bool { return part.AfterGap }))]
}

func firstCallout(parts markup.Parts) markup.Parts {
	start := slices.IndexFunc(parts, func(part markup.Part) bool { return part.Quoted && strings.HasPrefix(part.Text, "[!") })
	if start < 0 {
		return nil
	}
	return parts[start:].Until(func(part markup.Part) bool { return !part.Quoted })
}

const noticeTitle = "notice title"

// noticeBlock is a block that stands above the summary.
type noticeBlock struct {
	kind  string // from its hidden comment, if it has one
	parts markup.Parts
}

// cutNotices parts the notices from the rest. A refusal prints a range that ends at the
// very commit that it did not review, so no marker may be looked for in one.
func cutNotices(bot *reading.Bot, parts markup.Parts) (notices []noticeBlock, rest markup.Parts) {
	rest = make(markup.Parts, 0, len(parts))
	for i := 0; i < len(parts); i++ {
		var notice noticeBlock
		part := parts[i]
		kind, wrapped := strings.CutPrefix(part.Text, "This is an auto-generated comment: ")
		switch {
		case wrapped && part.Kind == markup.Hidden && !strings.HasPrefix(kind, "summarize"):
			notice = noticeBlock{strings.TrimSuffix(kind, " by coderabbit.ai"), parts[i+1:].Until(endsNotice)}
			i += len(notice.parts)
		case part.Quoted && (strings.HasPrefix(part.Text, "[!") || bot.IsPiece(noticeTitle, part)):
			notice.parts = parts[i:].Until(func(next markup.Part) bool { return !next.Quoted })
			i += len(notice.parts) - 1
		case part.IsHeading() && bot.IsPiece(noticeTitle, part):
			notice.parts = parts[i:].Until(endsNotice)
			i += len(notice.parts) - 1
		default:
			rest = append(rest, part)
			continue
		}
		notices = append(notices, notice)
	}
	return notices, rest
}

func endsNotice(part markup.Part) bool {
	return part.Kind == markup.Hidden && (strings.Contains(part.Text, "auto-generated comment: ") || slices.Contains([]string{
		"recent_review_start", "recent_review_status_start", "walkthrough_start", "final_review_risk_start",
	}, part.Text))
}

func (n noticeBlock) read(r *reader, post *timeline.Post) {
	// A checkbox such as "Trigger review" can stand above the words.
	opening := slices.DeleteFunc(n.parts.Opening(4), func(part markup.Part) bool { return strings.HasPrefix(part.Text, "- [") })
	opening = opening[:min(len(opening), 2)]
	m, said := r.Piece("notice kind", post, markup.Part{Text: n.kind}), r.MatchIn(post, opening)
	isTitled := slices.ContainsFunc(opening, func(part markup.Part) bool { return r.IsPiece(noticeTitle, part) })
	if !m.Fits() && isTitled || m.Cause() == schema.CauseSkipped && said.Cause() == schema.CauseRefused {
		m = said
	}
	if m.Fits() {
		m.Quoted, m.VoidsRun = opening, m.Cause() == schema.CauseErrored && r.Piece("lost findings", post, n.parts...).Fits()
		m.Commit = rangeIn(n.parts).end
		r.Record(m)
	}
}
