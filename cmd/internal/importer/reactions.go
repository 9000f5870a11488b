package importer

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"adjudicate/cmd/internal/github"
	"adjudicate/schema"
)

// reactionsOf gives the reactions that name who reacted. A bare count is no evidence.
func reactionsOf(n node) []schema.Reaction {
	var reactions []schema.Reaction
	seen := map[[2]string]bool{}
	add := func(content string, actor *schema.Actor, at time.Time) {
		reaction := schema.Reaction{Content: github.Reaction(content), Actor: actor, At: at}
		if key := [2]string{string(reaction.Content), bareLogin(actor)}; content != "" && actor != nil && !seen[key] {
			seen[key], reactions = true, append(reactions, reaction)
		}
	}
	for _, list := range n.all("reactions") {
		for _, reaction := range list.items() {
			add(reaction.text("content"), actorAt(reaction, "user"), reaction.time("created_at"))
		}
	}
	for _, group := range n.get("reaction_groups").elements() {
		for _, edge := range group.get("reactors.edges", "users.edges").elements() {
			add(group.text("content"), actorAt(edge, "node"), edge.time("reacted_at"))
		}
		for _, reactor := range group.get("reactors.nodes", "users.nodes").elements() {
			add(group.text("content"), actorAt(reactor), time.Time{})
		}
	}
	return reactions
}

// An id is longer than the number of a pull request.
var idInName = regexp.MustCompile(`\d{7,}`)

// idNamedBy gives the id that the name of a list or of its file holds, or 0.
func idNamedBy(at place) int64 {
	return node{idInName.FindString(at.path + " " + at.file.base())}.number()
}

// assignReactions decides what each list of REST reactions is on, which its items do not say. It is
// on the comment whose id is in its name, and else on the pull request, unless its name says "comment".
func (b *builder) assignReactions() map[int64][]node {
	comments := map[int64]bool{}
	for _, it := range slices.Concat(b.items[kindComment], b.items[kindInline]) {
		comments[identityOf(it.node).number] = true
	}
	reactions := map[int64][]node{}
	for _, it := range b.items[kindReaction] {
		at := it.list.at
		switch id := idNamedBy(at); {
		case id != 0 && comments[id]:
			reactions[id] = append(reactions[id], it.node)
		case strings.Contains(strings.ToLower(at.path+at.file.base()), "comment"):
			b.notes.note("%s: left out reactions to a comment that is not known; put the comment's id in the file's name", at)
		default:
			b.notes.note("%s: the reactions are taken to be on the pull request itself", at)
			reactions[onPullRequest] = append(reactions[onPullRequest], it.node)
		}
		b.sawTime(it.time("created_at"))
	}
	return reactions
}

const onPullRequest = -1

// reactionsTo gives an object with the reactions that stand apart from their text.
func (b *builder) reactionsTo(id int64) node { return objectOf("reactions", node{b.reactions[id]}) }
