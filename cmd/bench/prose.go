package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// writer invents the text of a pull request. Its output follows from its seed alone.
type writer struct{ *rand.Rand }

var vocabulary = strings.Fields(`the the the a a is is to to of and and in this that when with for not can should
	cart total coupon order refund handler request cache retry lock timeout value error path test caller config
	returns checks drops reads writes keeps before after empty missing stale concurrent nil rounding currency
	validation transaction consider otherwise instead because response migration`)

func (w writer) between(low, high int) int { return low + w.IntN(high-low+1) }

func (w writer) chance(percent int) bool { return w.IntN(100) < percent }

func (w writer) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w writer) hex(digits int) string {
	var text strings.Builder
	for text.Len() < digits {
		fmt.Fprintf(&text, "%016x", w.Uint64())
	}
	return text.String()[:digits]
}

func (w writer) word() string { return w.pick(vocabulary...) }

func (w writer) path() string {
	return fmt.Sprintf("internal/%s/%s_%s.go", w.word(), w.word(), w.word())
}

func (w writer) sentence() string {
	words := make([]string, w.between(6, 16))
	for i := range words {
		words[i] = w.word()
		if i > 0 && w.chance(8) {
			words[i] = "`" + words[i] + "()`"
		}
	}
	text := strings.Join(words, " ")
	return strings.ToUpper(text[:1]) + text[1:] + "."
}

func (w writer) paragraph() string { return repeat(w.between(3, 7), " ", w.sentence) }

func (w writer) diff() string {
	return "```diff\n" + repeat(w.between(6, 22), "\n", func() string {
		return fmt.Sprintf("%s    %s, err := %s.%s(ctx, %q)", w.pick("+", "-", " "), w.word(), w.word(), w.word(), w.word())
	}) + "\n```"
}

func repeat(times int, separator string, part func() string) string {
	parts := make([]string, times)
	for i := range parts {
		parts[i] = part()
	}
	return strings.Join(parts, separator)
}

func details(summary, content string) string {
	return "<details>\n<summary>" + summary + "</summary>\n\n" + content + "\n\n</details>"
}

func section(summary string, count int, content string) string {
	return fmt.Sprintf("<details>\n<summary>%s (%d)</summary><blockquote>\n\n%s\n\n</blockquote></details>", summary, count, content)
}

func (w writer) codeRabbitFinding(severity string) string {
	return fmt.Sprintf("_🎯 Functional Correctness_ | _%s_ | _⚡ Quick win_\n\n**%s**\n\n%s\n\n%s\n\n%s\n\n<!-- cr-comment:v1:%s -->",
		severity, w.sentence(), w.paragraph(), details("🐛 Proposed fix", w.diff()),
		details("🤖 Prompt for AI Agents", "```\n"+w.paragraph()+"\n```"), w.hex(24))
}

func (w writer) codeRabbitSection(title, severity string, count int) string {
	return section(title, count, repeat(count, "\n", func() string {
		line := w.between(1, 400)
		return section(w.path(), 1, fmt.Sprintf("`%d-%d`: %s", line, line+w.between(1, 20), w.codeRabbitFinding(severity)))
	}))
}

func (w writer) codeRabbitRange(from, to string) string {
	files := w.between(3, 12)
	return details("📥 Commits", fmt.Sprintf("Reviewing files that changed from the base of the PR and between %s and %s.", from, to)) +
		"\n\n" + details(fmt.Sprintf("📒 Files selected for processing (%d)", files),
		repeat(files, "\n", func() string { return "* `" + w.path() + "`" }))
}

func (w writer) codeRabbitReview(threads int, from, to string) string {
	parts := []string{fmt.Sprintf("**Actionable comments posted: %d**", threads)}
	if w.chance(30) {
		parts = append(parts, "> [!CAUTION]\n> Some comments are outside the diff and can’t be posted inline due to platform limitations.\n> \n> "+
			strings.ReplaceAll(w.codeRabbitSection("⚠️ Outside diff range comments", "🟡 Minor", w.between(1, 2)), "\n", "\n> "))
	}
	return strings.Join(append(parts,
		w.codeRabbitSection("🧹 Nitpick comments", "🔵 Trivial", w.between(1, 5)),
		details("🤖 Prompt to fix review comments", "```\n"+repeat(threads+2, "\n", w.paragraph)+"\n```"),
		details("ℹ️ Review info", w.codeRabbitRange(from, to)),
		"<!-- This is an auto-generated comment by CodeRabbit for review status -->"), "\n\n")
}

func (w writer) codeRabbitRefusal(from, to string) string {
	const kind = "auto-generated comment: rate limited by coderabbit.ai -->\n"
	notice := "[!WARNING]\n## Review limit reached\n\n**Next review available in:** **41 minutes**\n\n" + w.codeRabbitRange(from, to)
	return "<!-- This is an " + kind + "\n> " + strings.ReplaceAll(notice, "\n", "\n> ") + "\n\n<!-- end of " + kind
}

func (w writer) codeRabbitSummary(notice, covered string) string {
	rows := repeat(w.between(3, 8), "\n", func() string { return "| `" + w.path() + "` | " + w.sentence() + " |" })
	return fmt.Sprintf(`<!-- This is an auto-generated comment: summarize by coderabbit.ai -->
%s<!-- walkthrough_start -->

%s

<!-- walkthrough_end -->
<!-- final_review_risk_start -->
**Merge Risk:** _🔵 Low_
<!-- final_review_risk_coverage:{"sourceCommitId":%[3]q,"coveredCommitId":%[3]q,"kind":"reviewed"} -->
<!-- final_review_risk_end -->
<!-- tips_start -->

%[4]s

<!-- tips_end -->`, notice, details("📝 Walkthrough", "## Walkthrough\n\n"+w.paragraph()+"\n\n| Files | Summary |\n|---|---|\n"+rows),
		covered, details("❤️ Share", w.paragraph()))
}

func (w writer) codexReview(commit string) string {
	return "\n### 💡 Codex Review\n\nHere are some automated review suggestions for this pull request.\n\n**Reviewed commit:** `" +
		commit[:10] + "`\n\n" + details("ℹ️ About Codex in GitHub", w.paragraph())
}

func (w writer) codexFinding() string {
	return fmt.Sprintf("**<sub><sub>![%[1]s Badge](https://img.shields.io/badge/%[1]s-orange?style=flat)</sub></sub>  %s**\n\n%s\n\nUseful? React with 👍 / 👎.",
		w.pick("P1", "P2", "P2"), w.sentence(), w.paragraph())
}

func (w writer) copilotReview(threads int) string {
	return fmt.Sprintf("## Pull request overview\n\n%s\n\nCopilot reviewed 6 out of 6 changed files in this pull request and generated %d comments.\n\n%s",
		w.paragraph(), threads, details("Show a summary per file", repeat(6, "\n", func() string { return "| " + w.path() + " | " + w.sentence() + " |" })))
}
