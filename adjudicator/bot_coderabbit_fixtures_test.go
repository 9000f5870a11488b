package adjudicator_test

import (
	"fmt"
	"strings"
)

var rabbitBot = bot("coderabbitai")

const (
	rabbitTrailer  = "<!-- This is an auto-generated comment by CodeRabbit for review status -->\n"
	rabbitReplyTag = "<!-- This is an auto-generated reply by CodeRabbit -->\n"
	rabbitSentence = "No actionable comments were generated in the recent review. 🎉\n\n"
	rabbitMajor    = "_⚠️ Potential issue_ | _🟠 Major_"
	rabbitMinor    = "_⚠️ Potential issue_ | _🟡 Minor_"
	rabbitIcon     = `<picture><source media="(prefers-color-scheme: dark)" srcset="https://img.example.com/d.svg"><img src="https://img.example.com/l.svg" width="16" alt=""></picture>`
)

func rabbitBlock(title string, content ...string) string {
	return "<details>\n<summary>" + title + "</summary>\n\n" + strings.Join(content, "\n\n") + "\n\n</details>\n"
}

// rabbitList is a section or a file group.
func rabbitList(title string, content ...string) string {
	return "<details>\n<summary>" + title + "</summary><blockquote>\n\n" + strings.Join(content, "\n\n") + "\n\n</blockquote></details>\n"
}

// rabbitSection holds its entries in one file group.
func rabbitSection(title string, entries ...string) string {
	count := fmt.Sprintf(" (%d)", len(entries))
	return rabbitList(title+count, rabbitList("cart/total.go"+count, strings.Join(entries, "\n\n---\n\n")))
}

func rabbitEntry(line int, label, title string) string {
	if label != "" {
		label += "\n\n"
	}
	return fmt.Sprintf("´%d-%d´: %s**%s**\n\nThe total is wrong.", line, line+2, label, title)
}

func rabbitQuoted(text string) string {
	return "> " + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n> ") + "\n\n"
}

func rabbitRange(commit string) string {
	return rabbitBlock("📥 Commits", "Reviewing files that changed from the base of the PR and between "+strings.Repeat("0c", 20)+" and "+commit+".")
}

func rabbitClean(commit string) string {
	return "<!-- recent_review_start -->\n\n" + rabbitSentence + rabbitBlock("ℹ️ Recent review info", rabbitRange(commit)) + "<!-- recent_review_end -->\n"
}

func rabbitCoverage(source, covered, kind string) string {
	return fmt.Sprintf(`<!-- final_review_risk_coverage:{"sourceCommitId":%q,"coveredCommitId":%q,"kind":%q} -->`+"\n", source, covered, kind)
}

func rabbitCovers(commit string) string { return rabbitCoverage(commit, commit, "reviewed") }

func rabbitNotice(kind string, paragraphs ...string) string {
	return "<!-- This is an auto-generated comment: " + kind + " by coderabbit.ai -->\n\n" +
		rabbitQuoted("[!WARNING]\n"+strings.Join(paragraphs, "\n\n")) + "<!-- end of auto-generated comment: " + kind + " by coderabbit.ai -->\n"
}

func rabbitWalkthrough(text string) string {
	return "<!-- walkthrough_start -->\n\n## Walkthrough\n\n" + text + "\n\n<!-- walkthrough_end -->\n"
}

func rabbitSummary(blocks ...string) func(*scene) {
	return func(s *scene) {
		s.comment(rabbitBot, 70, "<!-- This is an auto-generated comment: summarize by coderabbit.ai -->\n"+strings.Join(blocks, "\n"))
	}
}

func rabbitActionable(n int, blocks ...string) string {
	return fmt.Sprintf("**Actionable comments posted: %d**\n\n%s\n%s", n, strings.Join(blocks, "\n"), rabbitTrailer)
}

func rabbitReview(blocks ...string) func(*scene) {
	return reviewBy(rabbitBot, rabbitActionable(0, blocks...))
}

func rabbitThread(body string) func(*scene) { return reviewBy(rabbitBot, rabbitActionable(1), body) }
