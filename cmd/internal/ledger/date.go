package ledger

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// DateOrder says how to read a date such as 03/04/2026.
type DateOrder string

// The values of [DateOrder].
const (
	DetectOrder DateOrder = "auto"
	DayFirst    DateOrder = "day-first"
	MonthFirst  DateOrder = "month-first"
)

// date is a cell as each order reads it. A reading that is no date is zero.
type date struct {
	dayFirst, monthFirst time.Time
	dotted               bool // only the countries that put the day first write 03.04.2026
}

func (d date) ambiguous() bool {
	return !d.dayFirst.IsZero() && !d.monthFirst.IsZero() && !d.dayFirst.Equal(d.monthFirst)
}

// in reads the date in an order. With [DetectOrder] it takes the reading that exists.
func (d date) in(order DateOrder) time.Time {
	if order == MonthFirst || order == DetectOrder && d.dayFirst.IsZero() {
		return d.monthFirst
	}
	return d.dayFirst
}

var (
	// timeOfDay ends a cell. Its groups are the clock, AM or PM, and the offset.
	timeOfDay   = regexp.MustCompile(`(?i)(?:T|,? )(\d{1,2}:\d\d(?::\d\d)?)(?:[.,]\d+)? ?([ap]m)? ?(?:Z|UTC|GMT)? ?([+-]\d\d(?::?\d\d)?)?$`)
	numericDate = regexp.MustCompile(`^(\d\d?)[./-] ?(\d\d?)[./-] ?(\d\d|\d{4})$`)
	serialDate  = regexp.MustCompile(`^[3-6]\d{4}(?:[.,]\d+)?$`)
	// plainDates have one reading, because the year leads or the month is a word.
	plainDates = []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2006年1月2日", "2-Jan-06", "2-Jan-2006", "2 Jan 2006", "2 January 2006",
		"Jan 2, 2006", "January 2, 2006", "Monday, January 2, 2006", "Monday, 2 January 2006", "Mon, 2 Jan 2006",
	}
	clocks = []string{
		"15:04Z0700", "15:04:05Z0700", "3:04PMZ0700", "3:04:05PMZ0700", "15:04Z07", "15:04:05Z07", "3:04PMZ07", "3:04:05PMZ07",
	}
	dayZero     = time.Date(0, time.January, 1, 0, 0, 0, 0, time.UTC) // where time.Parse puts a clock with no date
	serialEpoch = time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
)

// parseDate reads a time as it was written, or as a spreadsheet rewrote it. With no offset it is in UTC.
func parseDate(cell string) date {
	if at, err := time.Parse(time.RFC3339, cell); err == nil {
		return date{dayFirst: at.UTC(), monthFirst: at.UTC()}
	}
	if serialDate.MatchString(cell) {
		days, _ := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64) // the pattern has checked it
		at := serialEpoch.Add(time.Duration(days * float64(day))).Round(time.Second)
		return date{dayFirst: at, monthFirst: at}
	}
	calendar, clock := strings.Join(strings.Fields(strings.TrimPrefix(cell, "'")), " "), "0:00Z"
	if match := timeOfDay.FindStringSubmatch(calendar); match != nil {
		calendar, clock = strings.TrimSuffix(calendar, match[0]), match[1]+strings.ToUpper(match[2])+cmp.Or(strings.Replace(match[3], ":", "", 1), "Z")
	}
	onDayZero, ok := parseAny(clock, clocks...)
	if !ok {
		return date{}
	}
	read := func(text string, layouts ...string) time.Time {
		midnight, ok := parseAny(text, layouts...)
		if !ok {
			return time.Time{}
		}
		return midnight.Add(onDayZero.Sub(dayZero))
	}
	if match := numericDate.FindStringSubmatch(calendar); match != nil {
		text := strings.Join(match[1:], "/")
		return date{read(text, "2/1/2006", "2/1/06"), read(text, "1/2/2006", "1/2/06"), strings.Contains(calendar, ".")}
	}
	at := read(calendar, plainDates...)
	return date{dayFirst: at, monthFirst: at}
}

// parseAny reads a time by the first layout that fits.
func parseAny(text string, layouts ...string) (time.Time, bool) {
	for _, layout := range layouts {
		if at, err := time.Parse(layout, text); err == nil {
			return at, true
		}
	}
	return time.Time{}, false
}

// check says why the cell that the date came from cannot be read in an order.
func (d date) check(cell string, order DateOrder) error {
	switch {
	case d.in(DetectOrder).IsZero():
		return fmt.Errorf("occurred_at is %s, not a time such as 2026-09-21T09:00:00Z", shown(cell))
	case d.in(order).IsZero():
		return fmt.Errorf("occurred_at is %s, not a %s date", shown(cell), order)
	}
	return nil
}

// DateOrderError says that a ledger does not show whether the day or the month comes first.
type DateOrderError string

func (e DateOrderError) Error() string { return string(e) }

// detectOrder is for a file with an ambiguous date. It goes by those that only one order can read, such as 21/09/2026.
func detectOrder(file *textFile) (DateOrder, error) {
	s, err := openSheet(file, reviewColumns)
	if err != nil {
		return "", err
	}
	var dayProof, monthProof, doubtLine int // the first line of each
	var doubt string
	allDotted := true
	for s.scan() {
		if s.check() != nil {
			continue
		}
		switch d := parseDate(s.cell("occurred_at")); {
		case d.dayFirst.Equal(d.monthFirst):
		case d.monthFirst.IsZero():
			dayProof = cmp.Or(dayProof, s.line)
		case d.dayFirst.IsZero():
			monthProof = cmp.Or(monthProof, s.line)
		case doubt == "", allDotted && !d.dotted:
			doubtLine, doubt, allDotted = s.line, s.cell("occurred_at"), d.dotted
		}
	}
	why := "no other date tells which"
	switch {
	case s.err != nil:
		return "", s.err
	case dayProof > 0 && monthProof > 0:
		why = fmt.Sprintf("the file has both: day first on line %d, month first on line %d", dayProof, monthProof)
	case monthProof > 0:
		return MonthFirst, nil
	case dayProof > 0, allDotted:
		return DayFirst, nil
	}
	d := parseDate(doubt)
	return "", DateOrderError(fmt.Sprintf("line %d: the date %s could be day-first (%s) or month-first (%s), and %s. "+
		"Pass --date-order day-first or --date-order month-first", doubtLine, shown(doubt), d.dayFirst.Format("2 January"), d.monthFirst.Format("January 2"), why))
}
