package importer

import (
	"cmp"
	"strings"

	"adjudicate/schema"
)

// permissionPushes has the names of REST and of GraphQL. Any other name, such as a custom role's, says nothing.
var permissionPushes = map[string]bool{"admin": true, "maintain": true, "write": true, "triage": false, "read": false, "none": false}

// permissions says who can push, by bare login.
type permissions map[string]bool

// newPermissions reads replies about collaborators. Of two that disagree, the one that cannot pass counts.
func newPermissions(items []*item) permissions {
	all := permissions{}
	for _, it := range items {
		canPush, known := permissionPushes[strings.ToLower(it.text("permission"))]
		if flag := it.flag("permissions.push"); flag != nil {
			canPush, known = *flag, true
		}
		login := bareLogin(actorAt(it.node, "user", "login"))
		if earlier, seen := all[login]; known && login != "" {
			all[login] = canPush && (earlier || !seen)
		}
	}
	return all
}

// of says whether the author of a text can push, or nil where the files do not tell.
func (p permissions) of(text node, author *schema.Actor) *bool {
	var listed *bool
	if canPush, known := p[bareLogin(author)]; known {
		listed = &canPush
	}
	return cmp.Or(text.flag("author_can_push_to_repository", "pull_request_review.author_can_push_to_repository"), listed)
}
