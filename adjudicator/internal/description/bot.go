// Package description holds the format in which a review bot is described: who it is, and what
// its messages mean. It is plain data, with no loops and no conditions. docs/descriptions.md introduces it.
// A team's policy may use those keys of a row that the policy's JSON Schema lists.
package description

import "adjudicate/schema"

// Bot is the content of a bot.yaml.
type Bot struct {
	Name  string `yaml:"name"`  // in policies and results
	Title string `yaml:"title"` // as its vendor writes it
	// Logins are bare. A bot with none runs under any login, and is known by the form of its posts alone.
	Logins []string `yaml:"logins"`
	// Alias is a second login that another product uses too, under another id.
	Alias  string `yaml:"alias"`
	UserID int64  `yaml:"user_id"`
	// OtherUserIDs are those of its further logins.
	OtherUserIDs []int64 `yaml:"other_user_ids"`
	AppID        int64   `yaml:"app_id"`
	// Shared is true where other products write under its login.
	Shared bool `yaml:"shared_login"`
	// AlsoUnder names the built-in reviewers under whose login a bot with no login of its own may write.
	AlsoUnder []string `yaml:"also_under"`
	// Advisory is true where a pass of it that is no approval cannot carry a merge alone.
	Advisory bool `yaml:"advisory"`
	// OnlyIfListed makes it required only where the policy lists it, and advisory even where it approves.
	OnlyIfListed bool `yaml:"only_if_listed"`
	// AddedLater is true for a bot that the first release read as any other. What teams wrote for it then keeps its meaning.
	AddedLater bool `yaml:"added_later"`
	// ConfigFiles are globs for the files of a repository that steer its review.
	ConfigFiles []string `yaml:"config_files"`
	// InDescription is the hidden comment that opens its block in the pull request's description.
	InDescription string `yaml:"in_description"`

	// Check is the name of its check, if it has one. A star at its end stands for any text. With CheckContains it serves only the manual.
	Check string `yaml:"check"`
	// CheckContains holds pieces of that name, in lower case.
	CheckContains List `yaml:"check_contains"`
	// DocumentedJob is how the name of its job opens in the vendor's manual, in lower case.
	DocumentedJob string `yaml:"documented_job"`
	// RunsInActions lets GitHub Actions count as its own app.
	RunsInActions bool `yaml:"runs_in_actions"`
	// AllChecksOfApp makes every check from its app its own, whatever the name.
	AllChecksOfApp bool `yaml:"all_checks_of_app"`

	// Finishes says what its completion marker is, for the manual.
	Finishes string `yaml:"finishes"`
	// Evidence says how well its wording is known, for the manual. It opens with a grade.
	Evidence string `yaml:"evidence"`
	// Ask is the comment or command that asks it again.
	Ask string `yaml:"ask"`
	// Commands wake it where they stand in a comment, and a note must defuse them. Mentions are not listed.
	Commands   []string `yaml:"commands"`
	AdviceRows []Advice `yaml:"advice"`

	// OwnForms say which posts are the bot's under a login that is not its alone.
	OwnForms []Message `yaml:"own_forms"`
	// Messages are tried in order, and the first that fits wins.
	Messages []Message `yaml:"messages"`
	// Pieces hold the rows for the pieces that the bot's Go code cuts out of a message.
	Pieces map[string][]Message `yaml:"pieces"`

	// A section that shows findings and gives none is a shortfall. These four say where that does not hold: under some titles,
	// from some lines on, in the places where a model writes as it likes, and in those where it does so outside details blocks.
	PlainSections []Line  `yaml:"plain_sections"`
	History       []Line  `yaml:"history"`
	FreeProse     []Place `yaml:"free_prose"`
	FreeHeadings  []Place `yaml:"free_headings"`
	// Badges are the lines with which it rates a finding, where those are in no common form.
	Badges []Line `yaml:"badges"`

	// Threads are tried in order. A bot with none is read by the label that a thread opens with.
	Threads []Thread `yaml:"threads"`
	// ThreadTitle is a pattern on a thread's first line as written. Its group is the finding's title.
	ThreadTitle string `yaml:"thread_title"`
	// NoTitle holds patterns for the words of the lines that stand above a thread's title, such as its label.
	NoTitle List `yaml:"no_title"`
	// Unlabelled is the severity of a thread that no row rates. The default is major.
	Unlabelled schema.Severity `yaml:"unlabelled"`
	// ThreadsRepeatAnnotations is true where a thread is the annotation at its place, and has the level of that.
	ThreadsRepeatAnnotations bool `yaml:"threads_repeat_annotations"`
	// ThreadID opens the hidden comment with the bot's own id for a concern, which it keeps when it posts that again.
	ThreadID string `yaml:"thread_id"`
	// FixedReplies are the lines with which it says so in a reply.
	FixedReplies []Line `yaml:"fixed_replies"`
	// FixedReplyFinishes is true where a clean round may leave nothing but such a reply, written while its check ran.
	FixedReplyFinishes bool `yaml:"fixed_reply_finishes"`
	// CountsObservations is true where a thread that is no finding may still describe a defect. A caveat counts those.
	CountsObservations bool `yaml:"counts_observations"`
}

// Advice is the vendor's setting behind a cause. The first row for the cause whose When fits holds.
type Advice struct {
	Cause schema.Cause `yaml:"cause"`
	// When is a piece, in lower case, of the lines of a notice. The empty one fits any.
	// A ledger keeps only words, and finds the same advice from those.
	When  string `yaml:"when"`
	SetUp string `yaml:"set_up"`
	// NextStep replaces the cause's own. AskAgain is true where it is to ask the bot again.
	NextStep string `yaml:"next_step"`
	AskAgain bool   `yaml:"ask_again"`
}
