package dump

import (
	"regexp"
	"strings"
)

// An id is longer than the number of a pull request.
var idInName = regexp.MustCompile(`\d{7,}`)

// idNamedBy gives the id that the name of a list or of its file holds, or 0.
func idNamedBy(at place) int64 {
	return node{idInName.FindString(at.path + " " + at.file.base())}.number()
}

// sortReactions decides what each list of REST reactions is on, which its items do not say. It is
// on the comment whose id is in its name, and else on the pull request, unless its name says "comment".
func (b *builder) sortReactions() map[int64][]node {
	comments := map[int64]bool{}
	for _, it := range append(b.items[kindComment], b.items[kindInline]...) {
		comments[identityOf(it.node).number] = true
	}
	reactions := map[int64][]node{}
	for _, it := range b.items[kindReaction] {
		at := it.listing.at
		switch id := idNamedBy(at); {
		case id != 0 && comments[id]:
			reactions[id] = append(reactions[id], it.node)
		case strings.Contains(strings.ToLower(at.path+at.file.base()), "comment"):
			b.log.note("%s: left out reactions to a comment that is not known; put the comment's id in the file's name", at)
		default:
			b.log.note("%s: the reactions are taken to be on the pull request itself", at)
			reactions[onPullRequest] = append(reactions[onPullRequest], it.node)
		}
		b.sawTime(it.time("created_at"))
	}
	return reactions
}

const onPullRequest = -1

// reactionsTo gives an object with the reactions that stand apart from their text.
func (b *builder) reactionsTo(id int64) node { return objectOf("reactions", node{b.reactions[id]}) }
