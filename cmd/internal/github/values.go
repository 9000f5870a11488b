// Package github reads pull requests from GitHub's API, and turns GitHub's values into a snapshot's.
package github

import (
	"slices"
	"strings"

	"adjudicate/cmd/internal/pull"
	"adjudicate/schema"
)

const botSuffix = "[bot]"

// Actor makes an account from what a source says of it. The kind is GraphQL's __typename or
// REST's type, and empty where the source has none. A deleted account is nil.
//
// GraphQL writes a bot as name, REST as name[bot] and gh as app/name. No person's login can take
// the last two forms, so they outrank the kind, which GitHub gets wrong for reactors and resolvers.
func Actor(login, kind string, id int64) *schema.Actor {
	name, isApp := strings.CutPrefix(login, "app/")
	name, hasSuffix := strings.CutSuffix(name, botSuffix)
	if name == "" || login == pull.Ghost {
		return nil
	}
	actor := &schema.Actor{Login: name, ID: max(id, 0)}
	switch kind = strings.ToLower(kind); {
	case isApp, hasSuffix, kind == "bot":
		actor.Login, actor.Type = name+botSuffix, schema.ActorBot
	case kind == "team", kind == "enterpriseteam":
		actor.Type = schema.ActorTeam
	case kind == "user", kind == "mannequin", kind == "enterpriseuseraccount":
		actor.Type = schema.ActorUser
	}
	return actor
}

// Enum gives a value of one of GitHub's enums as a snapshot writes it. Unknown values pass through.
func Enum[T ~string](value string) T { return T(strings.ToLower(value)) }

// Reaction gives the snapshot's name for a reaction as REST or GraphQL names it.
func Reaction(content string) schema.ReactionContent {
	switch content {
	case "+1":
		return schema.ReactionThumbsUp
	case "-1":
		return schema.ReactionThumbsDown
	}
	return Enum[schema.ReactionContent](content)
}

// AnnotationLevel takes an unknown level for the gravest, so that it never counts towards a pass.
func AnnotationLevel(name string) schema.AnnotationLevel {
	if level := Enum[schema.AnnotationLevel](name); level == schema.AnnotationNotice || level == schema.AnnotationWarning {
		return level
	}
	return schema.AnnotationFailure
}

// IsReviewState reports whether a snapshot can hold this state.
func IsReviewState(state schema.ReviewState) bool {
	return slices.Contains([]schema.ReviewState{schema.ReviewApproved, schema.ReviewChangesRequested,
		schema.ReviewCommented, schema.ReviewDismissed, schema.ReviewPending}, state)
}
