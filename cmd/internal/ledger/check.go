package ledger

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"adjudicate/cmd/internal/render"
)

var (
	errCutOff = errors.New("the row is cut off")
	// errNoRow marks an empty row, a header or a title, which is no damage.
	errNoRow = errors.New("no row")
)

// check says why the current record is no row. It must see every record.
func (s *sheet) check() error {
	above := s.line < s.headerLine
	s.inConflict = s.inConflict || s.conflict == conflictStart
	switch {
	case s.line == s.headerLine:
		return errNoRow
	case s.conflict != "" && (s.conflict != conflictMiddle || s.inConflict || !above): // else it may underline a title
		return fmt.Errorf("%s is one of Git's conflict markers; delete the marker lines, and keep the rows of both sides", s.conflict)
	case s.tooLong:
		return errTooLong
	case above && !s.looksLikeRow():
		return errNoRow
	}
	return s.checkCells()
}

var writtenTime = regexp.MustCompile(`^\d{4}-\d\d-\d\dT\d\d`)

// looksLikeRow tells a row above the header, even a damaged one, from a title. A title may hold a date or a repository.
func (s *sheet) looksLikeRow() bool {
	if writtenTime.MatchString(s.cell("occurred_at")) {
		return true
	}
	signs := render.CountOf([]bool{
		strings.Count(s.cell("repo"), "/") == 1 && !strings.Contains(s.cell("repo"), " "),
		s.cell("pr") != "" && parseNumber(s.cell("pr")) > 0,
		slices.Contains(Outcomes, Outcome(word(s.cell("outcome")))),
	}, func(sign bool) bool { return sign })
	return signs > 1 || signs == 1 && !parseDate(s.cell("occurred_at")).in(DetectOrder).IsZero()
}

func (s *sheet) checkCells() error {
	pr, outcome := s.cell("pr"), s.cell("outcome")
	switch {
	case s.openQuote:
		return fmt.Errorf("%w inside a quoted cell", errCutOff)
	case !hasText(s.cells), strings.EqualFold(pr, "pr") && s.repeatsHeader():
		return errNoRow
	case hasText(s.cells[min(len(s.cells), len(s.columns)):]):
		return fmt.Errorf("the row has %d cells and the header has %d", len(s.cells), len(s.columns))
	case len(s.cells) < s.fewest:
		return fmt.Errorf("%w after %d of %d cells", errCutOff, len(s.cells), len(s.columns))
	case isCutOffTime(s.cell("occurred_at")), isCutOffTime(s.cell("logged_at")):
		return errCutOff
	case s.cell("repo") == "":
		return errors.New("repo is empty")
	case parseNumber(pr) < 1:
		return fmt.Errorf("pr is %s, not the number of a pull request", shown(pr))
	case s.cell("cause") == "":
		return errors.New("cause is empty")
	case !slices.Contains(Outcomes, Outcome(word(outcome))):
		return fmt.Errorf("outcome is %s, not merged, auto_merge, override or stopped", shown(outcome))
	}
	return nil
}

// repeatsHeader allows for columns that a person added to only one of the two.
func (s *sheet) repeatsHeader() bool {
	for column := range s.positions {
		if columnOf(s.cell(column)) != column {
			return false
		}
	}
	return true
}

var timeShape = regexp.MustCompile(`^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d$`)

// isCutOffTime reports whether a cell starts as the times written here do, and ends where no time ends.
func isCutOffTime(cell string) bool {
	const whole = "2006-01-01T11:11:11"
	if len(cell) >= len(whole) || slices.Contains([]int{0, len(time.DateOnly), len("2006-01-01T11:11")}, len(cell)) {
		return false
	}
	return timeShape.MatchString(cell + whole[len(cell):])
}
