package description

import (
	"adjudicate/adjudicator/internal/cause"
	"adjudicate/schema"
)

// Message is a row that says what a message means. Every test that it gives must hold.
type Message struct {
	In   []Place `yaml:"in"`
	Line `yaml:",inline"`
	// The message must also have one of the lines With, and none of the lines Without.
	With    []Line `yaml:"with"`
	Without []Line `yaml:"without"`
	// Conclusion tests how a check ended. Such a row needs no words.
	Conclusion []schema.Conclusion `yaml:"conclusion"`
	// OpensThreads tests whether the message is a review that came with threads, or a check on whose commit the bot opened one.
	OpensThreads *bool `yaml:"opens_threads"`
	// UntilCheckEnds leaves out a message that is older than the end of one of the bot's checks.
	UntilCheckEnds bool `yaml:"until_check_ends"`

	Means Meaning `yaml:"means"`
	// Form names the row for the bot's Go code.
	Form string `yaml:"form"`
	// Quote is the number of opening lines to quote, in place of the line that fits.
	Quote int `yaml:"quote"`
	// QuoteNext is the number of lines to quote after the one that fits.
	QuoteNext int `yaml:"quote_next"`
	// SetUp is the change that prevents a notice. It comes before the bot's advice.
	SetUp string `yaml:"set_up"`
	// VoidsRun is true where the run's findings were lost, so that its markers mean nothing.
	VoidsRun bool `yaml:"voids_run"`
	// Guessed is true for words that the bot may also use of the code. Such a notice never cancels a failed check.
	Guessed bool `yaml:"guessed"`
	// EveryLine gives a caveat for each line that fits, and not just the first.
	EveryLine bool `yaml:"every_line"`
	// Commit lists the lines that may name the commit, in a group called sha, as the row's own line may. All that do must agree.
	Commit []Line  `yaml:"commit"`
	Counts []Count `yaml:"counts"`
	// Also holds what else such a message may say. Each row that fits applies.
	Also []Message `yaml:"also"`
}

// Thread is a row that gives a thread its severity: a fixed one, the one that it reads From the
// line, or the word in a group called severity.
type Thread struct {
	Line     `yaml:",inline"`
	With     []Line          `yaml:"with"`
	Severity schema.Severity `yaml:"severity"`
	From     Source          `yaml:"from"`
}

// The named groups of a pattern.
const (
	GroupSHA      = "sha"
	GroupCount    = "count" // a number of findings, short for a [Count]
	GroupSeverity = "severity"
)

// NoFinding is the severity of a thread that raises no concern, such as praise.
const NoFinding schema.Severity = "none"

// Line picks a line of a message. Every test that it gives must hold on that line, and one entry of a list is enough.
type Line struct {
	At     Position `yaml:"at"`
	Within int      `yaml:"within"`
	// After is the start of a hidden comment, and Below a pattern for the words of a heading. Where
	// the message has it, the message is read from there on.
	After string `yaml:"after"`
	Below string `yaml:"below"`
	// Hidden picks the first hidden comment that starts so, or with [Last] the last.
	Hidden string `yaml:"hidden"`

	As []Shape `yaml:"as"`
	// Quoted says whether the line may stand in a quote or a callout. By default any may but a marker.
	Quoted *bool `yaml:"quoted"`

	// These test the line's words: what a reader sees, in lower case, from the first letter or digit on.
	Opens   List `yaml:"opens"`
	Says    List `yaml:"says"`
	Is      List `yaml:"is"`
	Matches List `yaml:"matches"`
	// Raw holds patterns for the line as it is written, and Picture the alternative texts of its pictures.
	Raw     List `yaml:"raw"`
	Picture List `yaml:"picture"`
}

// Count is a number of findings that a message declares.
type Count struct {
	// Name is part of the id of a shortfall, so it never changes.
	Name string `yaml:"name"`
	// Number holds patterns for a line's words, with the number in their first group. The largest holds.
	Number List `yaml:"number"`
	// Announced is true where the message says that there are findings, with or without a number.
	Announced bool `yaml:"announced"`
	// AddUp adds up the numbers of one line.
	AddUp bool `yaml:"add_up"`
	// At and Within give the lines to look at. The default is the line of the row.
	At     Position `yaml:"at"`
	Within int      `yaml:"within"`
	Among  Among    `yaml:"among"`
}

// Place is where a post stands.
type Place string

// The places.
const (
	InReview      Place = "review"
	InComment     Place = "comment"
	InThread      Place = "thread"
	InCheck       Place = "check"
	InDescription Place = "description"
)

// Position says which lines of a message are looked at. Fenced code has none.
type Position string

// The positions.
const (
	Opening       Position = ""               // the first line that a reader sees, or the first few
	BelowCallouts Position = "below_callouts" // the first one that is not quoted
	FirstVisible  Position = "first_visible"  // the first one, even if it is only a picture
	AboveText     Position = "above_text"     // the pictures above the first one, and that line
	Start         Position = "start"          // the first few as written, hidden comments included
	Anywhere      Position = "anywhere"
	Last          Position = "last" // anywhere, from the end
)

// Shape is how a line is set.
type Shape string

// The shapes.
const (
	AsHeading Shape = "heading"
	AsSummary Shape = "summary" // the title of a details block
	AsHidden  Shape = "hidden"
)

// Meaning is what a message says: one of the constants, or the name of a cause.
type Meaning string

// The meanings that are no cause.
const (
	Finished Meaning = "finished"
	Nothing  Meaning = "nothing" // it is known, and has no effect
	Present  Meaning = "present" // the bot was at work
	Summary  Meaning = "summary" // it retells the change, and means skipped if the bot wrote nothing else
	Caveat   Meaning = "caveat"
)

// IsNotice reports whether the meaning is a cause that says that there is no review, or not yet.
func (m Meaning) IsNotice() bool { return cause.Has(schema.Cause(m), cause.Notice) }

// IsReservation reports whether the meaning is a cause that a finished review holds against a pass.
func (m Meaning) IsReservation() bool { return cause.Has(schema.Cause(m), cause.Reservation) }

// Among says which findings a count is compared with.
type Among string

// What a count can be compared with.
const (
	AmongNone        Among = ""       // those that the bot's Go code has counted, if any
	AmongReview      Among = "review" // also the threads of its review
	AmongHead        Among = "head"   // also the threads on the head
	AmongPullRequest Among = "pull_request"
)

// Source is a common way of writing a severity.
type Source string

// The sources.
const (
	FromLabel Source = "label" // a badge, or a word that is set off, at the start of the line
	FromBadge Source = "badge" // a badge anywhere in the line
)

// HasTest reports whether the line is picked by its content, and not just by its position.
func (l Line) HasTest() bool {
	return l.Hidden != "" || len(l.Opens)+len(l.Says)+len(l.Is)+len(l.Matches)+len(l.Raw)+len(l.Picture) > 0
}
