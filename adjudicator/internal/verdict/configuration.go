package verdict

import (
	"slices"

	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/policy"
)

const policyFile = ".adjudicate.yaml"

// changedConfiguration tells where a pull request changes the rules by which it, or the next one, is reviewed.
// A list of files that was not read to its end still shows those that it has.
func (j judge) changedConfiguration(judged []*Reviewer) []fact.Fact {
	var caveats []fact.Fact
	if len(j.changedAmong(policy.Globs{policyFile})) > 0 {
		caveats = append(caveats, fact.About(fact.ChangesPolicy, policyFile))
	}
	for _, r := range judged {
		if r.Bot == nil {
			continue
		}
		if paths := j.changedAmong(r.Bot.ConfigFiles); len(paths) > 0 {
			caveats = append(caveats, fact.Fact{Kind: fact.ChangesConfiguration, Name: r.Name, Names: paths})
		}
	}
	return caveats
}

// changedAmong gives the first few changed paths that fit. A renamed file counts under both names.
func (j judge) changedAmong(globs policy.Globs) []string {
	const most = 3
	var paths []string
	for _, file := range j.then.Snapshot.Files {
		for _, path := range []string{file.Path, file.PreviousPath} {
			if path != "" && globs.Match(path) {
				paths = append(paths, path)
			}
		}
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)
	return paths[:min(len(paths), most)]
}
