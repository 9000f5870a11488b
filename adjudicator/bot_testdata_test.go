package adjudicator_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"adjudicate/adjudicator/internal/bots"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/schema"
)

// wanted is a want.yaml: what each file beside it must be read as.
type wanted struct {
	// AnySpelling tries the verdicts in every form that means the same, and not just with CRLF.
	AnySpelling bool `yaml:"any_spelling"`
	// Verdicts read as "BLOCKED open_findings [major/open]", or "absent" for no reviewer.
	Verdicts map[string]string `yaml:"verdicts"`
	Places   map[string]string `yaml:"places"`
	Listings map[string]string `yaml:"listings"`
	// SetUp holds a piece of the set-up advice for the first reason.
	SetUp   map[string]string `yaml:"set_up"`
	Caveats map[string]string `yaml:"caveats"`
}

func folderOf(b *reading.Bot) string {
	return filepath.Join("internal", "bots", strings.ReplaceAll(b.Name, "-", ""))
}

// savedFiles lists the files of messages in a bot's testdata.
func savedFiles(tb testing.TB, b *reading.Bot) []string {
	tb.Helper()
	paths, err := filepath.Glob(filepath.Join(folderOf(b), "testdata", "*", "*"))
	if err != nil || len(paths) == 0 {
		tb.Fatalf("%s has no messages: %v", b.Name, err)
	}
	return slices.DeleteFunc(paths, func(path string) bool { return filepath.Base(path) == "want.yaml" })
}

func savedScene(t *testing.T, b *reading.Bot, path string) *scene {
	t.Helper()
	s := newScene(t)
	for _, post := range readSavedPosts(t, path) {
		s.addSaved(b, post)
	}
	return s
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestEachSavedMessageIsReadAsWanted(t *testing.T) {
	for _, b := range bots.All() {
		folders := map[string][]string{}
		for _, path := range savedFiles(t, b) {
			folders[filepath.Dir(path)] = append(folders[filepath.Dir(path)], filepath.Base(path))
		}
		delete(folders, scenesOf(b))
		for folder, files := range folders {
			t.Run(b.Name+"/"+filepath.Base(folder), func(t *testing.T) { testFolder(t, b, folder, files) })
		}
	}
}

func testFolder(t *testing.T, b *reading.Bot, folder string, files []string) {
	var want wanted
	decodeStrictly(t, folder, readFile(t, filepath.Join(folder, "want.yaml")), &want)
	each := func(wants map[string]string, outcome func(*scene) string, how string) {
		for _, file := range slices.Sorted(maps.Keys(wants)) {
			t.Run(file, func(t *testing.T) {
				if got := outcome(savedScene(t, b, filepath.Join(folder, file))); got != wants[file] {
					t.Errorf("%s:\ngot  %s\nwant %s", how, got, wants[file])
				}
			})
			files = slices.DeleteFunc(files, func(name string) bool { return name == file })
		}
	}
	for _, form := range spellings(want.AnySpelling) {
		each(want.Verdicts, func(s *scene) string {
			s.rewrite(form.replacer.Replace)
			return s.outcomeOf(b.Name)
		}, form.name)
	}
	each(want.Places, func(s *scene) string { return s.findingsOf(b.Name, func(f schema.Finding) string { return f.Title }) }, "places")
	each(want.Listings, func(s *scene) string {
		return s.findingsOf(b.Name, func(f schema.Finding) string { return f.Place + ": " + f.Title })
	}, "listings")
	each(want.Caveats, func(s *scene) string { return strings.Join(s.reviewer(b.Name).Caveats, " | ") }, "caveats")
	for file, piece := range want.SetUp {
		if reasons := savedScene(t, b, filepath.Join(folder, file)).reviewer(b.Name).Reasons; len(reasons) == 0 || !strings.Contains(reasons[0].SetUp, piece) {
			t.Errorf("%s gives %+v, want advice on %s", file, reasons, piece)
		}
	}
	if len(files) > 0 {
		t.Errorf("want.yaml says nothing of %q", files)
	}
}

// findingsOf lists where a reviewer's findings stand and what they are called, as in "cart/total.go:42 Round once.".
func (s *scene) findingsOf(reviewer string, called func(schema.Finding) string) string {
	var lines []string
	for _, f := range s.reviewer(reviewer).Findings {
		lines = append(lines, fmt.Sprintf("%s:%d %s", f.Path, f.Line, called(f)))
	}
	return strings.Join(lines, " | ")
}

// phrasesOf lists the nodes of a description that hold the vendor's words.
func phrasesOf(node *yaml.Node, isPhrase bool) []*yaml.Node {
	if node.Kind == yaml.ScalarNode && isPhrase {
		return []*yaml.Node{node}
	}
	keys := []string{"opens", "says", "is", "matches", "raw", "picture", "hidden", "after", "below", "number", "thread_title", "no_title", "when", "check_contains"}
	var phrases []*yaml.Node
	for i, child := range node.Content {
		isValue := node.Kind == yaml.MappingNode && i%2 == 1
		phrases = append(phrases, phrasesOf(child, isPhrase || isValue && slices.Contains(keys, node.Content[i-1].Value))...)
	}
	return phrases
}

// savedResult is a file of testdata, with its result under the sound description.
type savedResult struct {
	text   string
	scene  *scene
	result schema.Result
}

func (m savedResult) differs() bool { return !reflect.DeepEqual(m.scene.result(), m.result) }

// A phrase is hit where some result changes once the phrase is spoilt.
func TestEveryPhraseOfADescriptionIsHitByAMessage(t *testing.T) {
	for _, b := range bots.All() {
		t.Run(b.Name, func(t *testing.T) {
			sound := *b
			defer func() { *b = sound }()
			var messages []savedResult
			for _, path := range savedFiles(t, b) {
				s := savedScene(t, b, path)
				messages = append(messages, savedResult{strings.ToLower(readFile(t, path)), s, s.result()})
			}
			var document yaml.Node
			decodeStrictly(t, b.Name, readFile(t, filepath.Join(folderOf(b), "bot.yaml")), &document)
			for _, phrase := range phrasesOf(&document, false) {
				*b = *withoutPhrase(t, &document, phrase, sound.Hooks)
				words := strings.ToLower(phrase.Value)
				// Those that hold the phrase to the letter are tried first, which saves most of the time.
				if !slices.ContainsFunc(messages, func(m savedResult) bool { return strings.Contains(m.text, words) && m.differs() }) &&
					!slices.ContainsFunc(messages, savedResult.differs) {
					t.Errorf("bot.yaml:%d: no message in testdata needs %q", phrase.Line, phrase.Value)
				}
			}
		})
	}
}

func withoutPhrase(t *testing.T, document, phrase *yaml.Node, hooks reading.Hooks) *reading.Bot {
	t.Helper()
	written := phrase.Value
	defer func() { phrase.Value = written }()
	phrase.Value = "spoilt(?:" + written + ")" // it fits nothing as a phrase or as a pattern, and keeps its groups
	text, err := yaml.Marshal(document)
	if err != nil {
		t.Fatal(err)
	}
	b, err := reading.NewBot(string(text), hooks)
	if err != nil {
		t.Fatal(err)
	}
	return b
}
