package github

import (
	"context"
	"fmt"
	"strings"

	"adjudicate/schema"
)

type requestNode struct {
	identified
	RequestedReviewer account
}

func (r *reader) readReviewRequests(ctx context.Context) {
	var asked, teams []*schema.Actor
	for _, node := range follow(ctx, r, r.pull.ReviewRequests, opMoreRequests, r.pull.ID, schema.SurfaceReviewRequests) {
		switch actor := node.RequestedReviewer.actor(); {
		case actor == nil:
		case actor.Type == schema.ActorTeam:
			teams = append(teams, actor)
		default:
			asked = append(asked, actor)
		}
	}
	if len(teams) > 0 && !r.pull.merged() {
		r.nameTeams(ctx, teams)
	}
	r.snapshot.ReviewRequests = listed(r, schema.SurfaceReviewRequests, append(asked, teams...))
}

// nameTeams asks REST, which needs no scope for it. No verdict depends on a team's name.
func (r *reader) nameTeams(ctx context.Context, teams []*schema.Actor) {
	reply, _, err := get[struct{ Teams []struct{ Slug string } }](ctx, r.client, r.pullURL("requested_reviewers"))
	if err != nil {
		r.fail(err) // no surface, but it may stop the run
		r.client.warn(fmt.Sprintf("the teams that are asked for a review are stored without their names (%v)", err))
	}
	owner, _, _ := strings.Cut(r.repo, "/")
	for i := range min(len(teams), len(reply.Teams)) {
		teams[i].Login = owner + "/" + reply.Teams[i].Slug
	}
}
