package schema

import "fmt"

// fitsItsVersion refuses a file of version 1 that holds a member of version 2, which no older release could open.
func (s *Snapshot) fitsItsVersion() error {
	if s.SchemaVersion > 1 {
		return nil
	}
	pointer := s.firstMemberOfVersion2()
	if pointer == "" {
		return nil
	}
	return errorAt(pointer, "this member belongs to version 2 of the snapshot; raise schema_version to 2")
}

func (s *Snapshot) firstMemberOfVersion2() string {
	for i := range s.Comments {
		if s.Comments[i].CanPush != nil {
			return fmt.Sprintf("/comments/%d/can_push", i)
		}
	}
	for i, thread := range s.Threads {
		for j := range thread.Comments {
			if thread.Comments[j].CanPush != nil {
				return fmt.Sprintf("/threads/%d/comments/%d/can_push", i, j)
			}
		}
	}
	for i, commit := range s.Commits {
		if commit.Parents != nil {
			return fmt.Sprintf("/commits/%d/parents", i)
		}
		if commit.CoAuthors != nil {
			return fmt.Sprintf("/commits/%d/co_authors", i)
		}
	}
	if s.Diffs != nil {
		return "/diffs"
	}
	return ""
}
