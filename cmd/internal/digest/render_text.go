package digest

import (
	"fmt"
	"strings"

	"adjudicate/cmd/internal/render"
)

func (v view) text(colour bool) []byte {
	s := &render.Screen{Colour: colour}
	s.Heading(v.Headline())
	if omitted := v.Omitted(); omitted != "" {
		s.Paragraph("", render.Cell{Text: omitted, Ink: render.Faint})
	}
	for _, group := range v.Groups() {
		s.Gap()
		s.Paragraph("", render.Cell{Text: fmt.Sprintf("%s (%d)", group.State, len(group.Entries)), Ink: stateInk(group.State)})
		for _, entry := range group.Entries {
			s.Paragraph("  ", render.Cell{Text: render.Truncate(pullName(entry.Ref)+" "+entry.Title, render.ScreenWidth-2)})
			if why := v.Why(entry); why != "" {
				s.Paragraph("    ", render.Cell{Text: why})
			}
			s.Paragraph("    ", render.Cell{Text: "Must act: " + peopleName(entry.MustAct) + ". Idle: " + idleTime(entry.Idle) + ".", Ink: render.Faint})
		}
	}
	v.writeChanges(s)
	v.writeNotices(s)
	return s.Bytes()
}

func stateInk(state State) render.Ink {
	switch state {
	case Ready:
		return render.Green
	case NeedsMaintainer, ReviewMissed, Unknown:
		return render.Yellow
	case ChangesNeeded, ChecksFailing, Conflicted:
		return render.Red
	default:
		return render.Bold
	}
}

func (v view) writeChanges(s *render.Screen) {
	if !v.Compared {
		return
	}
	s.Heading("Changes of state")
	if len(v.Changes) == 0 {
		s.Paragraph("  ", render.Cell{Text: "None."})
	}
	for _, change := range v.Changes {
		line := fmt.Sprintf("%s %s -> %s", pullName(change.Ref), change.From, change.To)
		if change.Tell != nil {
			line += ". Tell " + peopleName(*change.Tell) + "."
		}
		s.Paragraph("  ", render.Cell{Text: line})
	}
}

// writeNotices neither indents nor wraps a notice, which would change it when it is pasted.
func (v view) writeNotices(s *render.Screen) {
	for _, notice := range v.Notices {
		s.Heading(fmt.Sprintf("Idle notice to paste on %s (%s)", pullName(notice.Ref), notice.Step))
		s.Link("", notice.URL)
		s.Gap()
		for line := range strings.Lines(notice.Body) {
			s.Verbatim("", render.Cell{Text: line})
		}
	}
	if heldBack := v.HeldBack(); heldBack != "" {
		s.Gap()
		s.Paragraph("", render.Cell{Text: heldBack})
	}
}
