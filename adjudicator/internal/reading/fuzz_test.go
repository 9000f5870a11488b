package reading_test

import (
	"os"
	"path/filepath"
	"testing"

	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// A description that is taken must never make its reader panic, whatever the bot writes.
func FuzzADescriptionIsRefusedOrReadsAnyMessage(f *testing.F) {
	paths, _ := filepath.Glob("../bots/*/bot.yaml")
	if len(paths) == 0 {
		f.Fatal("there are no descriptions")
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text), "## Quality Gate failed\n\n2 issues found\n\n<!-- a -->")
	}
	f.Fuzz(func(t *testing.T, text, body string) {
		bot, err := reading.NewBot(text, reading.Hooks{})
		if err != nil {
			return
		}
		run := &timeline.Run{Status: schema.RunCompleted, Conclusion: schema.ConclusionSuccess, Current: true}
		thread := &schema.Thread{Comments: []schema.ThreadComment{{}}}
		read := bot.Read(&reading.Evidence{
			Reviews: []*timeline.Post{{Kind: timeline.Review, Body: body}}, Comments: []*timeline.Post{{Body: body}},
			Threads: []*timeline.Post{{Kind: timeline.Thread, Body: body, Thread: thread}}, Checks: []*timeline.Post{{Kind: timeline.Check, Body: body, Run: run}},
		})
		for _, finding := range read.Findings {
			if !finding.Severity.AtLeast(schema.SeverityNit) {
				t.Errorf("a finding has the severity %q", finding.Severity)
			}
		}
	})
}
