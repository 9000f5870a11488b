package digest

import (
	"slices"

	"adjudicate/cmd/internal/check"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// decisions names the people and the carried reviews behind a state: what a ready pull request rests on,
// and for any other who objected and who overrode.
func decisions(result schema.Result) []string {
	var all []string
	add := func(phrase string) {
		if phrase != "" && !slices.Contains(all, phrase) {
			all = append(all, phrase)
		}
	}
	if result.Verdict == schema.MergeOK {
		add(check.Acceptance(result))
		for _, r := range result.Reviewers {
			if r.Marker != nil && r.Marker.CarriedOver {
				add(r.Name + ": the review is carried over from " + render.ShortSHA(r.Marker.Commit))
			}
			if r.Review != nil && r.Review.DismissedBy != "" {
				add(r.Name + ": the review was dismissed by " + r.Review.DismissedBy)
			}
		}
		return all
	}
	for _, r := range result.Reviewers {
		for _, f := range r.Findings {
			if f.Blocking && f.Objection != nil {
				add("an objection by " + f.Objection.By + " stands")
			}
		}
	}
	if result.Override != nil {
		add("overridden by " + result.Override.By)
	}
	return all
}
