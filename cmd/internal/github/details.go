package github

import (
	"context"
	"strconv"

	"adjudicate/schema"
)

// detail is one node that the second request asks about.
type detail struct {
	id      string
	surface schema.Surface
	store   func(detailNode) (present bool)
}

type detailNode struct {
	textDetails
	Annotations *connection[annotationNode]
}

type wantedDetails struct{ edited, reacted, runs []detail }

func (w *wantedDetails) add(text *textNode, surface schema.Surface, withReactions bool) {
	if !text.LastEditedAt.IsZero() {
		w.edited = append(w.edited, detail{text.ID, surface, func(node detailNode) bool {
			text.UserContentEdits = node.UserContentEdits
			return node.UserContentEdits != nil
		}})
	}
	if withReactions {
		w.reacted = append(w.reacted, detail{text.ID, surface, func(node detailNode) bool {
			text.ReactionGroups = node.ReactionGroups
			return node.ReactionGroups != nil
		}})
	}
}

// byAlias gives the lists under the names that they have in the query.
func (w *wantedDetails) byAlias() map[pathStep]*[]detail {
	return map[pathStep]*[]detail{"edited": &w.edited, "reacted": &w.reacted, "runs": &w.runs}
}

func (w *wantedDetails) empty() bool { return len(w.edited)+len(w.reacted)+len(w.runs) == 0 }

type detailsReply struct {
	Repository            baseReply
	Edited, Reacted, Runs []detailNode
}

// readDetails reads edits, reactions and annotations, a page of nodes at a time. The policy and the
// base's checks ride in the first request. It fails only where the policy cannot be read.
func (r *reader) readDetails(ctx context.Context, wanted wantedDetails, runs []*runNode, base *baseRequest) error {
	for _, run := range runs {
		wanted.runs = append(wanted.runs, detail{run.ID, schema.SurfaceCheckRuns, func(node detailNode) bool {
			run.annotations = node.Annotations
			return node.Annotations != nil
		}})
	}
	for !base.done || !wanted.empty() {
		alone := wanted.empty() && !base.wantChecks
		reply, partial, err := query[detailsReply](ctx, r.client, opDetails, r.detailVariables(&wanted, base))
		switch {
		case err != nil && alone:
			return withGrant(err, schema.SurfaceCommits)
		case err != nil: // the policy may still be read by itself
			r.abandonDetails(err, &wanted, base)
			continue
		case !base.done:
			if err := r.takeBase(base, reply.Repository, partial); err != nil {
				return withGrant(err, schema.SurfaceCommits)
			}
		}
		r.takeDetails(&wanted, reply, partial)
	}
	return nil
}

func (r *reader) detailVariables(wanted *wantedDetails, base *baseRequest) variables {
	vars := repoVariables(r.repo)
	vars["base"], vars["policy"] = base.commit, base.commit+":"+policyPath
	vars["withPolicy"], vars["withBaseChecks"] = !base.done, !base.done && base.wantChecks
	for alias, details := range wanted.byAlias() {
		ids := nodeIDs{}
		for _, d := range (*details)[:min(len(*details), largePage)] {
			ids = append(ids, d.id)
		}
		vars[string(alias)] = ids
	}
	return vars
}

func (r *reader) abandonDetails(err error, wanted *wantedDetails, base *baseRequest) {
	for _, details := range wanted.byAlias() {
		r.failDetails(err, *details)
		*details = nil
	}
	if base.wantChecks && !base.done {
		r.fail(err, schema.SurfaceBaseChecks)
		base.wantChecks = false
	}
}

func (r *reader) failDetails(err error, details []detail) {
	for _, d := range details {
		r.fail(err, d.surface)
	}
}

// takeDetails stores the nodes that were answered, and leaves the others wanted.
func (r *reader) takeDetails(wanted *wantedDetails, reply *detailsReply, partial []fieldError) {
	lists := wanted.byAlias()
	for _, e := range partial {
		details, ours := lists[e.step(0)]
		if !ours {
			continue
		}
		if i, err := strconv.Atoi(string(e.step(1))); err == nil && i >= 0 && i < len(*details) {
			r.fail(e.failure(), (*details)[i].surface)
		} else {
			r.failDetails(e.failure(), *details)
		}
	}
	for alias, nodes := range map[pathStep][]detailNode{"edited": reply.Edited, "reacted": reply.Reacted, "runs": reply.Runs} {
		details := *lists[alias]
		answered := min(len(nodes), len(details))
		for i, d := range details[:answered] {
			if !d.store(nodes[i]) {
				r.fail(errWithheld, d.surface)
			}
		}
		if answered == 0 {
			r.failDetails(errWithheld, details)
			answered = len(details)
		}
		*lists[alias] = details[answered:]
	}
}
