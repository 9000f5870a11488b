package adjudicator

import (
	"slices"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

func (h *hearing) caveatsOn(r *reviewer) []string {
	caveats := slices.Concat(r.caveats, h.checkCaveats(r), h.assumptions(r))
	for _, notice := range r.reading.Caveats {
		if h.speaksForHead(notice) {
			caveats = append(caveats, "It says: "+notice.Quote)
		}
	}
	for _, q := range r.qualms {
		if q.Cause == schema.CausePartial && r.acceptsPartial() {
			caveats = append(caveats, "Its review left files out: "+q.Quote)
		}
	}
	if unknown := h.unrecognized(r); len(unknown) > 0 && len(r.markers) > 0 {
		caveats = append(caveats, "Another review of the head is in a form that is not known: "+unknown[len(unknown)-1].Quote())
	}
	if r.kind != schema.KindPerson && slices.ContainsFunc(slices.Concat(r.evidence.Messages(), r.evidence.Threads), func(post *dialect.Post) bool { return post.Foreign }) {
		caveats = append(caveats, "Another account edited one of its texts, and the snapshot lacks what it had written.")
	}
	if h.lostComments[accountKey(r.account)] || r.bot != nil && h.lostComments[botKey(r.bot)] {
		caveats = append(caveats, "Another account deleted one of its comments.")
	}
	if h.rewound && slices.ContainsFunc(r.findings, func(f *finding) bool { return f.byResolving }) {
		caveats = append(caveats, "GitHub keeps no time for resolving a thread, so resolved threads are taken to have been resolved at the merge.")
	}
	return slices.Compact(append([]string{}, caveats...))
}

// assumptions names what a marker rests on where the snapshot lacks the fact itself.
func (h *hearing) assumptions(r *reviewer) []string {
	switch {
	case len(r.markers) == 0:
	case r.kind == schema.KindPerson && h.access.restsOnAssociation(r.markers[0].Post):
		return []string{"The snapshot does not say whether this account can push, so its tie to the repository is taken for write access."}
	case r.kind != schema.KindPerson && !slices.ContainsFunc(r.markers, func(m marker) bool { return !h.editorUnknown[m.Post] }):
		return []string{"Its marker stands in an edited text, and the snapshot does not say who edited it."}
	}
	return nil
}

func (h *hearing) checkCaveats(r *reviewer) []string {
	if r.kind != schema.KindOwn || r.entry.marker != nil {
		return nil
	}
	for _, check := range r.current {
		switch check.Run.Publisher {
		case dialect.Actions:
			return []string{"Its pass rests on a GitHub Actions job alone, and any pull request can add a job of that name."}
		case "":
			return []string{"The snapshot does not say who published its check."}
		}
	}
	return nil
}
