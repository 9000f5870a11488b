package github

import (
	"context"
	"strconv"

	"adjudicate/schema"
)

// detail is one node that the second request asks about.
type detail struct {
	id         string
	surface    schema.Surface
	store      func(detailNode) (present bool)
	byStranger bool
}

type detailNode struct {
	textDetails
	commitDetails
	Annotations *connection[annotationNode]
}

// wantedDetails holds the nodes that are still to be read, by the name of their list in the query. No list is empty.
type wantedDetails map[pathStep][]detail

const editedList, reactedList, runsList, commitsList pathStep = "edited", "reacted", "runs", "commits"

// wantDetails lists the nodes of the second request. The description counts as a comment.
func wantDetails(pull *pullNode, talk conversation, runs []*runNode, commits []*commitNode) wantedDetails {
	w := wantedDetails{}
	w.addText(&pull.textNode, schema.SurfaceComments, false)
	for _, review := range talk.reviews {
		w.addText(&review.textNode, schema.SurfaceReviews, false)
	}
	for _, comment := range talk.comments {
		w.addText(&comment.textNode, schema.SurfaceComments, comment.Reactions.TotalCount > 0)
	}
	for _, thread := range talk.threads {
		for i, comment := range thread.published {
			w.addText(&comment.textNode, schema.SurfaceThreads, i == 0) // a thumbs-down there disputes the finding
		}
	}
	for _, run := range runs {
		w[runsList] = append(w[runsList], detail{id: run.ID, surface: schema.SurfaceCheckRuns, store: func(node detailNode) bool {
			run.annotations = node.Annotations
			return node.Annotations != nil
		}})
	}
	for _, commit := range commits {
		w[commitsList] = append(w[commitsList], detail{id: commit.Commit.ID, surface: schema.SurfaceCommits, store: func(node detailNode) bool {
			commit.Commit.commitDetails = node.commitDetails
			return node.whole()
		}})
	}
	return w
}

func (w wantedDetails) addText(text *textNode, surface schema.Surface, withReactions bool) {
	if !text.LastEditedAt.IsZero() {
		w[editedList] = append(w[editedList], detail{id: text.ID, surface: surface, byStranger: text.byStranger, store: func(node detailNode) bool {
			text.UserContentEdits = node.UserContentEdits
			return node.UserContentEdits != nil
		}})
	}
	if withReactions {
		w[reactedList] = append(w[reactedList], detail{id: text.ID, surface: surface, store: func(node detailNode) bool {
			text.ReactionGroups = node.ReactionGroups
			return node.ReactionGroups != nil
		}})
	}
}

type detailsReply struct {
	Repository                     baseReply
	Edited, Reacted, Runs, Commits []detailNode
}

// readDetails reads edits, reactions, annotations and the parents and authors of commits, a page of nodes at a time.
// The policy and the base's checks ride in the first request. It fails only where the policy cannot be read.
func (r *reader) readDetails(ctx context.Context, wanted wantedDetails, base *baseRequest) error {
	r.limitStrangers(wanted, maxStrangersHistories)
	for !base.done || len(wanted) > 0 {
		alone := len(wanted) == 0 && !base.wantChecks
		reply, partial, err := query[detailsReply](ctx, r.client, opDetails, r.detailVariables(wanted, base))
		if kindOf(err) == tooLarge && r.limitStrangers(wanted, 0) {
			continue
		}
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
	vars["base"], vars["policy"] = base.revision, base.revision+":"+policyPath
	vars["withPolicy"], vars["withBaseChecks"] = !base.done, !base.done && base.wantChecks
	for _, list := range []pathStep{editedList, reactedList, runsList, commitsList} {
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
	for list, nodes := range map[pathStep][]detailNode{editedList: reply.Edited, reactedList: reply.Reacted, runsList: reply.Runs, commitsList: reply.Commits} {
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
