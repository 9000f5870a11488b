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

// wantedDetails holds the nodes that are still to be read, by the name of their list in the query. No list is empty.
type wantedDetails map[pathStep][]detail

const editedList, reactedList, runsList pathStep = "edited", "reacted", "runs"

func (w wantedDetails) add(text *textNode, surface schema.Surface, withReactions bool) {
	if !text.LastEditedAt.IsZero() {
		w[editedList] = append(w[editedList], detail{text.ID, surface, func(node detailNode) bool {
			text.UserContentEdits = node.UserContentEdits
			return node.UserContentEdits != nil
		}})
	}
	if withReactions {
		w[reactedList] = append(w[reactedList], detail{text.ID, surface, func(node detailNode) bool {
			text.ReactionGroups = node.ReactionGroups
			return node.ReactionGroups != nil
		}})
	}
}

type detailsReply struct {
	Repository            baseReply
	Edited, Reacted, Runs []detailNode
}

// readDetails reads edits, reactions and annotations, a page of nodes at a time. The policy and the
// base's checks ride in the first request. It fails only where the policy cannot be read.
func (r *reader) readDetails(ctx context.Context, wanted wantedDetails, runs []*runNode, base *baseRequest) error {
	for _, run := range runs {
		wanted[runsList] = append(wanted[runsList], detail{run.ID, schema.SurfaceCheckRuns, func(node detailNode) bool {
			run.annotations = node.Annotations
			return node.Annotations != nil
		}})
	}
	for !base.done || len(wanted) > 0 {
		alone := len(wanted) == 0 && !base.wantChecks
		reply, partial, err := query[detailsReply](ctx, r.client, opDetails, r.detailVariables(wanted, base))
		switch {
		case err != nil && alone:
			return withGrant(err, schema.SurfaceCommits)
		case err != nil: // the policy may still be read by itself
			r.abandonDetails(err, wanted, base)
			continue
		case !base.done:
			if err := r.takeBase(base, reply.Repository, partial); err != nil {
				return withGrant(err, schema.SurfaceCommits)
			}
		}
		r.takeDetails(wanted, reply, partial)
	}
	return nil
}

func (r *reader) detailVariables(wanted wantedDetails, base *baseRequest) variables {
	vars := repoVariables(r.repo)
	vars["base"], vars["policy"] = base.commit, base.commit+":"+policyPath
	vars["withPolicy"], vars["withBaseChecks"] = !base.done, !base.done && base.wantChecks
	for _, list := range []pathStep{editedList, reactedList, runsList} {
		ids := nodeIDs{}
		for _, d := range wanted[list][:min(len(wanted[list]), largePage)] {
			ids = append(ids, d.id)
		}
		vars[string(list)] = ids
	}
	return vars
}

func (r *reader) abandonDetails(err error, wanted wantedDetails, base *baseRequest) {
	for _, details := range wanted {
		r.failDetails(err, details)
	}
	clear(wanted)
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
func (r *reader) takeDetails(wanted wantedDetails, reply *detailsReply, partial []fieldError) {
	for _, e := range partial {
		details := wanted[e.step(0)]
		if i, err := strconv.Atoi(string(e.step(1))); err == nil && i >= 0 && i < len(details) {
			details = details[i : i+1]
		}
		r.failDetails(e.failure(), details)
	}
	for list, nodes := range map[pathStep][]detailNode{editedList: reply.Edited, reactedList: reply.Reacted, runsList: reply.Runs} {
		details := wanted[list]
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
		wanted[list] = details[answered:]
		if answered == len(details) {
			delete(wanted, list)
		}
	}
}
