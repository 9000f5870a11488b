package github

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"adjudicate/schema"
)

const (
	maxEarlierHeads = 5
	// maxComparedFiles is where GitHub cuts a comparison off, without saying so.
	maxComparedFiles = 300
)

// readDiffs walks back from the head over force-pushes and merge commits, which may have kept the change.
// Every digest is taken against one base. It follows the commits and the events.
func (r *reader) readDiffs(ctx context.Context, base string) {
	forcePushes := slices.DeleteFunc(slices.Clone(r.snapshot.Events), func(event schema.Event) bool { return event.Type != schema.EventForcePushed })
	commit, ofHead := r.pull.HeadRefOid, ""
	for step := range maxEarlierHeads {
		commit, forcePushes = r.earlierHead(ctx, commit, forcePushes)
		if commit == "" {
			return
		}
		if step == 0 {
			ofHead = r.readDigest(ctx, base, r.pull.HeadRefOid)
		}
		if ofHead == "" {
			return
		}
		if digest := r.readDigest(ctx, base, commit); digest != "" && digest != ofHead {
			return
		}
	}
}

// earlierHead gives the head before a commit, and the force-pushes up to then. There is none for a commit that
// came by an ordinary push. An approval is no source for it, since GitHub moves those.
func (r *reader) earlierHead(ctx context.Context, commit string, forcePushes []schema.Event) (string, []schema.Event) {
	for i, push := range slices.Backward(forcePushes) {
		if push.After == commit {
			return push.Before, forcePushes[:i]
		}
	}
	if parents := r.parentsOf(ctx, commit); len(parents) > 1 {
		return parents[0], forcePushes
	}
	return "", nil
}

// parentsOf asks about a commit that a force-push took out of the pull request.
func (r *reader) parentsOf(ctx context.Context, commit string) []string {
	for _, listed := range r.snapshot.Commits {
		if listed.SHA == commit && listed.Parents != nil {
			return *listed.Parents
		}
	}
	if !r.mayComplete(schema.SurfaceCommits) || commit == r.pull.HeadRefOid {
		return nil
	}
	reply, _, err := get[struct{ Parents []struct{ SHA string } }](ctx, r.client, r.client.repoURL(r.repo, "commits/"+commit+"?per_page=1"))
	if err == nil && reply.Parents == nil {
		err = errWithheld
	}
	r.failComparing(err)
	var parents []string
	for _, parent := range reply.Parents {
		parents = append(parents, parent.SHA)
	}
	return parents
}

// readDigest stores the digest of a commit and gives it. It is empty where it is unknown.
func (r *reader) readDigest(ctx context.Context, base, commit string) string {
	if i := slices.IndexFunc(r.snapshot.Diffs, func(diff schema.Diff) bool { return diff.Commit == commit }); i >= 0 {
		return r.snapshot.Diffs[i].Digest
	}
	// The size of the page trims only the commits. Every file stands on the first.
	reply, _, err := get[struct{ Files []comparedFile }](ctx, r.client, r.client.repoURL(r.repo, "compare/"+base+"..."+commit+"?per_page=1"))
	if err == nil && reply.Files == nil {
		err = errWithheld
	}
	r.failComparing(err)
	digest := digestOf(reply.Files)
	if digest != "" {
		r.snapshot.Diffs = append(r.snapshot.Diffs, schema.Diff{Commit: commit, Digest: digest})
	}
	return digest
}

// failComparing marks the snapshot only where a later run could do better. GitHub may drop a commit that was force-pushed away.
func (r *reader) failComparing(err error) {
	switch {
	case isRefusal(err), kindOf(err) == unprocessable:
		r.client.warn(fmt.Sprintf("an earlier head cannot be compared, so no review of it carries over (%v)", err))
	case err != nil:
		r.fail(fmt.Errorf("comparing the head with an earlier one: %w", err), schema.SurfaceCommits)
	}
}

type comparedFile struct{ Status, Filename, PreviousFilename, SHA, Patch string }

// digestOf stands for a whole change, wherever in its files the hunks are. It is empty where the files do not show
// all of it, and where there are none: the base may already hold the commit. Stored digests are compared only within a snapshot.
func digestOf(files []comparedFile) string {
	if len(files) == 0 || len(files) >= maxComparedFiles {
		return ""
	}
	hash := sha256.New()
	for _, file := range slices.SortedFunc(slices.Values(files), func(a, b comparedFile) int {
		return cmp.Or(cmp.Compare(a.Filename, b.Filename), cmp.Compare(a.Status, b.Status))
	}) {
		blob := ""
		// A binary or large file has no patch, and one in another encoding has lost bytes on its way into JSON.
		if file.Patch == "" || strings.ContainsRune(file.Patch, utf8.RuneError) {
			blob = file.SHA
			if blob == "" {
				return ""
			}
		}
		fmt.Fprintf(hash, "%q\n", []string{file.Status, file.Filename, file.PreviousFilename, blob, withoutPlaces(file.Patch)})
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// withoutPlaces cuts the header of each hunk down to a mark. White space stays: in Python it is code.
func withoutPlaces(patch string) string {
	lines := strings.Split(patch, "\n")
	for i, line := range lines {
		if strings.HasPrefix(line, "@@") {
			lines[i] = "@@"
		}
	}
	return strings.Join(lines, "\n")
}
