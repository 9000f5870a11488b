package weekly

import (
	"slices"
	"strings"

	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// room bounds the texts of a review, and with them its output.
type room struct {
	bytes int // up to this, every row of the two periods is listed
	// Beyond it, the lists have this many of the newest rows and of the first causes, with texts of this length.
	rows, causes, text int
}

var standardRoom = room{bytes: 64 << 20, rows: 5000, causes: 500, text: 500}

// rowBytes is about what a row takes beside its texts.
const rowBytes = 300

// copyOf gives what a review shows of a row, and its size. The cells of the original hold its whole line in memory.
func copyOf(row ledger.Row, longest int) (kept *ledger.Row, size int) {
	size = rowBytes
	text := func(cell string) string {
		size += len(cell)
		for _, special := range []string{"<", ">", "&", `"`, "'", "+"} {
			size += len("#34;") * strings.Count(cell, special) // what escaping adds in a page
		}
		if len(cell) > longest {
			cell = render.Clip(cell, longest)
		}
		return strings.Clone(cell)
	}
	kept = &ledger.Row{
		OccurredAt: row.OccurredAt, Repo: text(row.Repo), PR: row.PR, Subject: text(row.Subject), Cause: schema.Cause(text(string(row.Cause))),
		Detail: text(row.Detail), Outcome: ledger.Outcomes[slices.Index(ledger.Outcomes, row.Outcome)], OverrideBy: text(row.OverrideBy),
		OverrideReason: text(row.OverrideReason), Author: text(row.Author), MergedBy: text(row.MergedBy), URL: text(row.URL), Resolution: text(row.Resolution),
	}
	return kept, size
}

// sample reads the ledger again, for the period's newest rows and a few of each listed cause.
func sample(source Source, current, previous ledger.Period, causes ranking, room room) (timeline, error) {
	newest, examples := &newestRows{most: room.rows}, map[digest]*newestRows{}
	for _, cause := range slices.Concat(causes.current, causes.gone) {
		examples[cause.obstacle] = &newestRows{most: maxRefs, ofPrevious: cause.tally.PullRequests == 0}
	}
	_, err := source.Rows(func(row ledger.Row) {
		inPeriod, ofCause := current.Contains(row.OccurredAt), examples[byObstacle(&row)]
		isExample := ofCause != nil && (inPeriod && row.Resolution == "" || ofCause.ofPrevious && previous.Contains(row.OccurredAt))
		if !inPeriod && !isExample {
			return
		}
		kept, _ := copyOf(row, room.text)
		if inPeriod {
			newest.add(kept)
		}
		if isExample {
			ofCause.add(kept)
		}
	})
	rows, listed := newest.take(), map[*ledger.Row]bool{}
	for _, row := range rows {
		listed[row] = true
	}
	causes.rename(func(obstacle digest) digest {
		own := examples[obstacle].take()
		rows = append(rows, slices.DeleteFunc(slices.Clone(own), func(row *ledger.Row) bool { return listed[row] })...)
		if len(own) == 0 { // the reading failed
			return obstacle
		}
		return byObstacle(own[0]) // a name that was cut has another digest
	})
	return rows, err
}

func (r ranking) rename(to func(digest) digest) {
	for _, list := range [][]rankedCause{r.current, r.gone} {
		for i := range list {
			list[i].obstacle = to(list[i].obstacle)
		}
	}
}

// newestRows keeps the newest of the rows that it is given.
type newestRows struct {
	most       int
	ofPrevious bool
	rows       timeline
}

func (n *newestRows) add(row *ledger.Row) {
	if len(n.rows) >= 2*n.most {
		n.take()
	}
	n.rows = append(n.rows, row)
}

func (n *newestRows) take() timeline {
	n.rows.sort()
	n.rows = n.rows[:min(len(n.rows), n.most)]
	return n.rows
}
