// Package bots is the catalogue of the built-in reviewers. Each has a folder with its description,
// bot.yaml, its messages in testdata, and Go code only for what a description cannot say.
package bots

import (
	"embed"
	"sync"

	"adjudicate/adjudicator/internal/bots/autopraxis"
	"adjudicate/adjudicator/internal/bots/bugbot"
	"adjudicate/adjudicator/internal/bots/claude"
	"adjudicate/adjudicator/internal/bots/codacy"
	"adjudicate/adjudicator/internal/bots/codeant"
	"adjudicate/adjudicator/internal/bots/coderabbit"
	"adjudicate/adjudicator/internal/bots/codex"
	"adjudicate/adjudicator/internal/bots/copilot"
	"adjudicate/adjudicator/internal/bots/cubic"
	"adjudicate/adjudicator/internal/bots/gemini"
	"adjudicate/adjudicator/internal/bots/gitar"
	"adjudicate/adjudicator/internal/bots/greptile"
	"adjudicate/adjudicator/internal/bots/kilo"
	"adjudicate/adjudicator/internal/bots/pragent"
	"adjudicate/adjudicator/internal/bots/qodo"
	"adjudicate/adjudicator/internal/bots/sourcery"
	"adjudicate/adjudicator/internal/reading"
)

//go:embed */bot.yaml
var descriptions embed.FS

var all = sync.OnceValue(func() reading.Catalogue {
	return reading.Catalogue{
		load("coderabbit", coderabbit.Hooks),
		load("codex", codex.Hooks),
		load("copilot", copilot.Hooks),
		load("pragent", pragent.Hooks),
		load("qodo", qodo.Hooks),
		load("greptile", greptile.Hooks),
		load("bugbot", bugbot.Hooks),
		load("gemini", gemini.Hooks),
		load("claude", claude.Hooks),
		load("sourcery", sourcery.Hooks),
		load("devin", reading.Hooks{}),
		load("cubic", cubic.Hooks),
		load("autopraxis", autopraxis.Hooks),
		load("codeant", codeant.Hooks),
		load("macroscope", reading.Hooks{}),
		load("augment", reading.Hooks{}),
		load("kilo", kilo.Hooks),
		load("gitar", gitar.Hooks),
		load("amazonq", reading.Hooks{}),
		load("seer", reading.Hooks{}),
		load("codacy", codacy.Hooks),
		load("deepsource", reading.Hooks{}),
		load("codescene", reading.Hooks{}),
		load("sonar", reading.Hooks{}),
		load("codescanning", reading.Hooks{}),
	}
})

// All lists the built-in reviewers.
func All() reading.Catalogue { return all() }

// load panics on a faulty description, which is part of the program and fails every test.
func load(folder string, hooks reading.Hooks) *reading.Bot {
	text, err := descriptions.ReadFile(folder + "/bot.yaml")
	if err != nil {
		panic(err)
	}
	bot, err := reading.NewBot(string(text), hooks)
	if err != nil {
		panic(folder + "/bot.yaml: " + err.Error())
	}
	return bot
}
