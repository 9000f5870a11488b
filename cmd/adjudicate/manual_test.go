package main

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"adjudicate/cmd/internal/store"
)

const root = "../.."

func manualPages(t *testing.T) map[string]string {
	t.Helper()
	paths := []string{root + "/README.md"}
	for _, folder := range []string{"/docs", "/examples"} {
		err := filepath.WalkDir(root+folder, func(path string, _ fs.DirEntry, err error) error {
			if filepath.Ext(path) == ".md" {
				paths = append(paths, path)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	pages := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages[filepath.Clean(path)] = string(text)
	}
	return pages
}

// The manual is to be read in an hour. Reference belongs in the generated pages, which do not count.
func TestThePagesWrittenByHandStayShort(t *testing.T) {
	const limit = 15_000
	words := 0
	for _, page := range manualPages(t) {
		if !strings.HasPrefix(page, generated) {
			words += len(strings.Fields(page))
		}
	}
	if words >= limit {
		t.Errorf("the pages written by hand have %d words, and must stay under %d", words, limit)
	}
}

func blocks(page, language string) []string {
	var found []string
	for _, match := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```$").FindAllStringSubmatch(page, -1) {
		found = append(found, match[1])
	}
	return found
}

// A console block holds commands after "$ ", each followed by all that it prints. A line of "..." stands for any lines.
func TestTheManualShowsWhatItsCommandsPrint(t *testing.T) {
	examples, _ := filepath.Abs(root + "/examples")
	ran := 0
	for path, page := range manualPages(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Chdir(t.TempDir())
			if err := os.CopyFS("examples", os.DirFS(examples)); err != nil {
				t.Fatal(err)
			}
			for _, block := range blocks(page, "console") {
				for _, step := range strings.Split("\n"+strings.ReplaceAll(block, "\\\n", ""), "\n$ ")[1:] {
					command, shown, _ := strings.Cut(step, "\n")
					if got := runPipeline(t, command); !fitsShown(got, shown) {
						t.Errorf("$ %s\nprints\n%s\nbut the page shows\n%s", command, got, shown)
					}
					ran++
				}
			}
		})
	}
	if ran == 0 {
		t.Error("the manual shows no command")
	}
}

func fitsShown(got, shown string) bool {
	pattern := ""
	for line := range strings.Lines(strings.TrimRight(shown, "\n") + "\n") {
		if strings.TrimSpace(line) == "..." {
			pattern += `(?:.*\n)*`
		} else {
			pattern += regexp.QuoteMeta(line)
		}
	}
	return regexp.MustCompile(`\A` + pattern + `\z`).MatchString(strings.TrimRight(got, "\n") + "\n")
}

var shellWord = regexp.MustCompile(`(?:'[^']*'|"[^"]*"|[^\s'"])+`)

// stages splits a shell line at its pipes, and drops its comment.
func stages(line string) [][]string {
	all := [][]string{nil}
	for _, word := range shellWord.FindAllString(line, -1) {
		switch {
		case strings.HasPrefix(word, "#"):
			return all
		case word == "|":
			all = append(all, nil)
		case word[0] == '\'' || word[0] == '"':
			all[len(all)-1] = append(all[len(all)-1], word[1:len(word)-1])
		default:
			all[len(all)-1] = append(all[len(all)-1], word)
		}
	}
	return all
}

// runPipeline returns what a terminal would show.
func runPipeline(t *testing.T, line string) string {
	t.Helper()
	var terminal, piped bytes.Buffer
	all := stages(strings.Replace(line, "go run ./cmd/adjudicate", "adjudicate", 1))
	for i, words := range all {
		if words[0] != "adjudicate" || slices.Contains(words, "fetch") {
			t.Fatalf("a console block cannot run %q", line)
		}
		stdin, target := piped.String(), ""
		piped.Reset()
		if at := slices.Index(words, ">"); at >= 0 {
			words, target = words[:at], words[at+1]
		}
		var stdout io.Writer = &piped
		if i == len(all)-1 && target == "" {
			stdout = &terminal
		}
		run(words[1:], invocation{stdin: stdin}.environment(t, stdout, &terminal))
		if target != "" {
			if err := os.WriteFile(target, piped.Bytes(), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
	return terminal.String()
}

// An sh block needs GitHub or a reader's own files, so its commands are only parsed.
func TestTheManualsOtherCommandsParse(t *testing.T) {
	for path, page := range manualPages(t) {
		for line := range strings.Lines(strings.ReplaceAll(strings.Join(blocks(page, "sh"), ""), "\\\n", "")) {
			checkParses(t, path, line)
		}
	}
}

func checkParses(t *testing.T, where, line string) {
	t.Helper()
	for _, words := range stages(line) {
		if len(words) == 0 || words[0] != "adjudicate" {
			continue
		}
		if at := slices.IndexFunc(words, func(word string) bool { return slices.Contains([]string{">", ">>", "&&", "||"}, word) }); at >= 0 {
			words = words[:at]
		}
		answered := false
		parser, _ := newParser(io.Discard, func() { answered = true })
		if _, err := parser.Parse(words[1:]); err != nil && !answered {
			t.Errorf("%s: %s: %v", where, strings.TrimSpace(line), err)
		}
	}
}

func TestEveryCommandsHelpHasAnExampleThatParses(t *testing.T) {
	parser, _ := newParser(io.Discard, func() {})
	for _, command := range parser.Model.Children {
		if !strings.Contains(command.Detail, "Example") || !strings.Contains(command.Detail, "adjudicate ") {
			t.Errorf("%s has no example", command.Name)
		}
		for line := range strings.Lines(command.Detail) {
			if strings.HasPrefix(line, "  ") {
				checkParses(t, command.Name+" --help", line)
			}
		}
	}
}

func TestTheManualsPoliciesAreValid(t *testing.T) {
	pages := manualPages(t)
	for _, block := range blocks(pages[filepath.Clean(root+"/docs/policy.md")]+pages[filepath.Clean(root+"/docs/descriptions.md")], "yaml") {
		if _, err := store.DecodePolicy([]byte(block)); err != nil {
			t.Errorf("%s%v", block, err)
		}
	}
}

// The page's console blocks run these files.
func TestTheWorkedExampleOfAReviewerShowsTheFilesThatItRuns(t *testing.T) {
	page := manualPages(t)[filepath.Clean(root+"/docs/descriptions.md")]
	policy, err := os.ReadFile(root + "/examples/own-reviewer/policy.yaml")
	if err != nil || blocks(page, "yaml")[0] != string(policy) {
		t.Errorf("the page shows another policy than the file: %v", err)
	}
	file, err := os.ReadFile(root + "/examples/own-reviewer/snapshot.json")
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := store.DecodeSnapshot("snapshot.json", file)
	if err != nil {
		t.Fatal(err)
	}
	written := loaded.Snapshot.Comments[0].Body + "\n" + loaded.Snapshot.Threads[0].Comments[0].Body + "\n"
	if shown := strings.Join(blocks(page, "markdown"), ""); shown != written {
		t.Errorf("the page shows\n%s\nbut the bot wrote\n%s", shown, written)
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages := manualPages(t)
	link, punctuation := regexp.MustCompile(`\]\(([^):]+)\)`), regexp.MustCompile(`[^\w -]`)
	for path, page := range pages {
		for _, match := range link.FindAllStringSubmatch(regexp.MustCompile("(?ms)^```.*?^```$").ReplaceAllString(page, ""), -1) {
			file, anchor, _ := strings.Cut(match[1], "#")
			target := path
			if file != "" {
				target = filepath.Join(filepath.Dir(path), file)
			}
			_, err := os.Stat(target)
			hasAnchor := anchor == "" || slices.ContainsFunc(strings.Split(pages[target], "\n"), func(line string) bool {
				title := strings.TrimSpace(punctuation.ReplaceAllString(strings.ToLower(line), ""))
				return strings.HasPrefix(line, "#") && strings.ReplaceAll(title, " ", "-") == anchor
			})
			if err != nil || !hasAnchor {
				t.Errorf("%s links to %s, which is not there", path, match[1])
			}
		}
	}
}
