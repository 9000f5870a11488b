package adjudicator_test

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"golang.org/x/tools/txtar"

	"adjudicate/adjudicator/internal/reading"
	"adjudicate/schema"
)

// savedPost is one post in a bot's testdata. In a txtar it stands under a line such as "-- review {minute: 5, commit: first} --".
// The pull request opens at minute 0 with the commit {first}, and gets {head} at minute 60. The kinds, with their keys:
//
//	review                      by, minute, commit, state
//	comment, reaction           by, minute; so too description, edit (of the last comment) and reply (in the last thread)
//	thread                      line, resolved_by; it comes with the last review
//	check, then text            by, name, title, run, and state: a conclusion or running; the body is its summary
//	status                      by, minute, name, state
//	policy, unmoved             none; with unmoved, the head is the only commit
type savedPost struct {
	Kind, Body string `yaml:"-"`

	By         string `yaml:"by,omitempty"`
	Minute     int    `yaml:"minute,omitempty"`
	Commit     string `yaml:"commit,omitempty"`
	State      string `yaml:"state,omitempty"`
	Line       int    `yaml:"line,omitempty"`
	ResolvedBy string `yaml:"resolved_by,omitempty"`
	Name       string `yaml:"name,omitempty"`
	Title      string `yaml:"title,omitempty"`
	Run        int64  `yaml:"run,omitempty"`
}

// readSavedPosts reads NAME.KIND.md, which is one message as it is, or NAME.txtar, which holds several.
func readSavedPosts(tb testing.TB, path string) []savedPost {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	files := txtar.Parse(data).Files
	if name, single := strings.CutSuffix(path, ".md"); single {
		files = []txtar.File{{Name: strings.TrimPrefix(filepath.Ext(name), "."), Data: data}}
	}
	posts := make([]savedPost, len(files))
	for i, file := range files {
		kind, keys, _ := strings.Cut(file.Name, " ")
		decodeStrictly(tb, path, cmp.Or(keys, "{}"), &posts[i])
		posts[i].Kind, posts[i].Body = kind, strings.TrimSuffix(string(file.Data), "\n")
	}
	return posts
}

func decodeStrictly[T any](tb testing.TB, path, text string, into *T) {
	tb.Helper()
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(into); err != nil {
		tb.Fatalf("%s: %v", path, err)
	}
}

// loginOf is the login under which a bot writes in a test.
func loginOf(b *reading.Bot) string {
	if len(b.Logins) == 0 {
		return "github-actions"
	}
	return b.Logins[0]
}

func accountOf(login string) *schema.Actor {
	for _, person := range []*schema.Actor{author, maintainer, second, outsider} {
		if person.Login == login {
			return person
		}
	}
	return bot(login)
}

// addSaved adds a post to the scene. By default the bot writes it on the head, at minute 65.
func (s *scene) addSaved(b *reading.Bot, p savedPost) {
	s.t.Helper()
	login, at := cmp.Or(p.By, loginOf(b)), cmp.Or(p.Minute, 65)
	by := accountOf(login)
	switch p.Kind {
	case "review":
		s.review(by, at, cmp.Or(schema.ReviewState(p.State), schema.ReviewCommented), placeholders.Replace("{"+cmp.Or(p.Commit, "head")+"}"), p.Body)
	case "comment":
		s.comment(by, at, p.Body)
	case "thread":
		if len(s.Reviews) == 0 {
			s.review(by, at, schema.ReviewCommented, head, "")
		}
		thread := s.thread(&s.Reviews[len(s.Reviews)-1], p.Body)
		thread.Line = cmp.Or(p.Line, thread.Line)
		if p.ResolvedBy != "" {
			resolve(thread, accountOf(p.ResolvedBy))
		}
	case "reply":
		s.reply(&s.Threads[len(s.Threads)-1], by, at, p.Body)
	case "edit":
		comment := &s.Comments[len(s.Comments)-1]
		edit(&comment.Text, comment.CreatedAt, by, at, p.Body)
	case "description":
		edit(&s.PullRequest.Text, minute(0), by, at, p.Body)
	case "reaction":
		reaction := schema.Reaction{Content: schema.ReactionContent(p.Body), Actor: by, At: minute(at)}
		s.PullRequest.Reactions = append(s.PullRequest.Reactions, reaction)
	case "check":
		conclusion := schema.Conclusion(strings.TrimPrefix(cmp.Or(p.State, "success"), "running"))
		s.check(login, cmp.Or(p.Name, b.Check), conclusion, p.Title, p.Body).WorkflowRunID = p.Run
	case "text":
		s.CheckRuns[len(s.CheckRuns)-1].Text = placeholders.Replace(p.Body)
	case "status":
		s.status(by, at, cmp.Or(p.Name, b.Check), cmp.Or(schema.StatusState(p.State), schema.StatusSuccess), p.Body)
	case "policy":
		s.policy(p.Body)
	case "unmoved":
		s.unmoved()
	default:
		s.t.Fatalf("%q is no kind of post", p.Kind)
	}
}

// texts lists the reviews, the comments and the comments in threads.
func (s *scene) texts() []*schema.Text {
	var texts []*schema.Text
	for i := range s.Reviews {
		texts = append(texts, &s.Reviews[i].Text)
	}
	for i := range s.Comments {
		texts = append(texts, &s.Comments[i].Text)
	}
	for _, thread := range s.Threads {
		for i := range thread.Comments {
			texts = append(texts, &thread.Comments[i].Text)
		}
	}
	return texts
}

// rewrite changes every text in a scene.
func (s *scene) rewrite(change func(string) string) {
	texts := []*string{&s.PullRequest.Body}
	for _, text := range s.texts() {
		texts = append(texts, &text.Body)
	}
	for i := range s.CheckRuns {
		texts = append(texts, &s.CheckRuns[i].Summary, &s.CheckRuns[i].Text)
	}
	for _, text := range texts {
		*text = change(*text)
	}
}

// spelling is a form of a message that means the same.
type spelling struct {
	name     string
	replacer *strings.Replacer
}

// spellings gives the two line endings, and with all also the other forms.
func spellings(all bool) []spelling {
	forms := []spelling{{"as written", strings.NewReplacer()}, {"with CRLF", strings.NewReplacer("\n", "\r\n")}}
	if !all {
		return forms
	}
	return append(forms,
		spelling{"with no blank lines", strings.NewReplacer("\n\n", "\n")},
		spelling{"wrapped", strings.NewReplacer("</summary><blockquote>\n", "</summary><blockquote><dl><dd>\n", "</blockquote></details>", "</dd></dl></blockquote></details>")},
		spelling{"in a code page", strings.NewReplacer(
			"✅", "Ô£à", "⚠️", "ÔÜá´©Å", "🟠", "\u00adƒƒá", "🟡", "\u00adƒƒí", "🔴", "\u00adƒö┤", "🧹", "\u00adƒº╣", "💡", "\u00adƒÆí", "🟢", "\u00adƒƒó", "🔵", "\u00adƒöÁ", "·", "┬À",
		)},
	)
}
