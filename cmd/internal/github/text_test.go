package github

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestAHistoryIsKeptOnlyWhereItLeadsUpToTheText(t *testing.T) {
	at := func(hour int) time.Time { return time.Date(2026, 9, 1, hour, 0, 0, 0, time.UTC) }
	edit := func(hour int, body string) *editNode { return &editNode{EditedAt: at(hour), Diff: &body} }
	deleted := edit(1, "deleted")
	deleted.DeletedAt = at(4)
	for name, c := range map[string]struct {
		newestFirst  []*editNode
		withOriginal bool
		want         string
	}{
		"whole":                          {[]*editNode{edit(2, "done\r\n"), edit(1, "working")}, true, `1:working 2:done`},
		"edited between the requests":    {[]*editNode{edit(3, "later"), edit(2, "done"), edit(1, "working")}, true, `1:working 2:done`},
		"the newest is another text":     {[]*editNode{edit(2, "@@ -1 +1 @@"), edit(1, "working")}, true, ``},
		"a revision was deleted":         {[]*editNode{edit(2, "done"), deleted}, true, `1:? 2:done`},
		"the original was not kept":      {[]*editNode{edit(2, "done")}, false, `1:? 2:done`},
		"two revisions within a second ": {[]*editNode{edit(2, "done"), edit(2, "working")}, true, `2:working 2:done`},
	} {
		text := textNode{Body: "done", CreatedAt: at(1), LastEditedAt: at(2), IncludesCreatedEdit: c.withOriginal}
		var got []string
		for _, revision := range text.history(c.newestFirst) {
			body := "?"
			if revision.Body != nil {
				body = strings.TrimSpace(*revision.Body)
			}
			got = append(got, fmt.Sprintf("%d:%s", revision.At.Hour(), body))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, want %s", name, got, c.want)
		}
	}
}
