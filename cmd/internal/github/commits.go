package github

import (
	"context"
	"time"

	"adjudicate/schema"
)

type commitNode struct {
	Commit struct {
		identified
		objectID
		CommittedDate, AuthoredDate time.Time
		Author                      gitActor
		commitDetails
	}
}

func (n commitNode) key() string { return n.Commit.Oid }

// gitActor has no user where its address matches no account.
type gitActor struct{ User account }

// commitDetails come with the second request. The git author is the first of the authors.
type commitDetails struct {
	Parents connection[objectID]
	Authors connection[gitActor]
}

func (d commitDetails) whole() bool { return d.Parents.hasNodes() && d.Authors.hasNodes() }

func (r *reader) readCommits(ctx context.Context) []*commitNode {
	return follow(ctx, r, r.pull.Commits, opMoreCommits, r.pull.ID, schema.SurfaceCommits)
}

func (r *reader) storeCommits(nodes []*commitNode) {
	var commits []schema.Commit
	for _, node := range nodes {
		commits = append(commits, node.commit())
	}
	r.snapshot.Commits = listed(r, schema.SurfaceCommits, commits)
}

func (n commitNode) commit() schema.Commit {
	node := n.Commit
	commit := schema.Commit{SHA: node.Oid, CommittedAt: node.CommittedDate, Author: node.Author.User.actor()}
	if !node.whole() {
		return commit
	}
	parents, coAuthors := []string{}, []*schema.Actor{}
	for _, parent := range node.Parents.Nodes {
		parents = append(parents, parent.Oid)
	}
	for i, author := range node.Authors.Nodes {
		if actor := author.User.actor(); i > 0 && actor != nil {
			coAuthors = append(coAuthors, actor)
		}
	}
	commit.Parents, commit.CoAuthors = &parents, &coAuthors
	return commit
}
