package report

import (
	"fmt"
	"strings"

	"adjudicate/cmd/internal/digest"
)

func (v digestView) text(colour bool) []byte {
	s := &screen{colour: colour}
	s.heading(v.Headline())
	if omitted := v.Omitted(); omitted != "" {
		s.paragraph("", cell{text: omitted, ink: faint})
	}
	for _, group := range v.Groups() {
		s.gap()
		s.paragraph("", cell{text: fmt.Sprintf("%s (%d)", group.State, len(group.Entries)), ink: stateInk(group.State)})
		for _, entry := range group.Entries {
			s.paragraph("  ", cell{text: truncate(pullName(entry.Ref)+" "+entry.Title, screenWidth-2)})
			if why := v.Why(entry); why != "" {
				s.paragraph("    ", cell{text: why})
			}
			s.paragraph("    ", cell{text: "Must act: " + partyName(entry.MustAct) + ". Idle: " + idleTime(entry.Idle) + ".", ink: faint})
		}
	}
	v.writeChanges(s)
	v.writeNotices(s)
	return s.bytes()
}

func stateInk(state digest.State) ink {
	switch state {
	case digest.Ready:
		return green
	case digest.NeedsMaintainer, digest.ReviewMissed, digest.Unknown:
		return yellow
	case digest.ChangesNeeded, digest.ChecksFailing, digest.Conflicted:
		return red
	default:
		return bold
	}
}

func (v digestView) writeChanges(s *screen) {
	if !v.Compared {
		return
	}
	s.heading("Changes of state")
	if len(v.Changes) == 0 {
		s.paragraph("  ", cell{text: "None."})
	}
	for _, change := range v.Changes {
		line := fmt.Sprintf("%s %s -> %s", pullName(change.Ref), change.From, change.To)
		if change.Tell != nil {
			line += ". Tell " + partyName(*change.Tell) + "."
		}
		s.paragraph("  ", cell{text: line})
	}
}

// writeNotices neither indents nor wraps a notice, which would change it when it is pasted.
func (v digestView) writeNotices(s *screen) {
	for _, notice := range v.Notices {
		s.heading(fmt.Sprintf("Idle notice to paste on %s (%s)", pullName(notice.Ref), notice.Step))
		s.link("", notice.URL)
		s.gap()
		for line := range strings.Lines(notice.Body) {
			s.verbatim("", cell{text: line})
		}
	}
	if heldBack := v.HeldBack(); heldBack != "" {
		s.gap()
		s.paragraph("", cell{text: heldBack})
	}
}
