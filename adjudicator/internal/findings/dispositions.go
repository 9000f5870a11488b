package findings

import (
	"regexp"
	"strings"

	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// disposition is what the first line of an answer decides.
type disposition struct {
	status schema.FindingStatus
	// argument is the commit, the id of the original, or the reason as a reader sees it.
	argument string
	// said quotes it, with who wrote it.
	said fact.Fact
}

var (
	fixedIn = regexp.MustCompile(`^(?:fixed|addressed) in (?:commit )?(\S+)`)
	hexWord = regexp.MustCompile(`(?:^|/commits?/)([0-9a-f]{7,40})(?:$|[^0-9a-z])`)
)

func dispositionIn(post *timeline.Post) disposition {
	line := strings.TrimSpace(firstLine(strings.TrimSpace(post.Body)))
	if strings.HasPrefix(line, ">") || post.Foreign || post.Doubt == timeline.Lost {
		return disposition{}
	}
	status, argument := commandIn(line)
	if status == "" {
		return disposition{}
	}
	return disposition{status, argument, fact.Fact{Kind: fact.Wrote, Name: post.Author.Name(), Words: markup.Clip(markup.Plain(line), longestTitle)}}
}

func commandIn(line string) (status schema.FindingStatus, argument string) {
	command, rest := line, ""
	if i := strings.IndexAny(line, " \t"); i >= 0 {
		command, rest = line[:i], strings.TrimSpace(line[i:])
	}
	switch strings.TrimSuffix(strings.ToLower(command), ":") {
	case "/fixed":
		return schema.FindingFixed, commitIn(strings.TrimPrefix(markup.Plain(rest), "in "))
	case "/wontfix":
		return schema.FindingWontfix, markup.Plain(rest)
	case "/false-positive":
		return schema.FindingFalsePositive, markup.Plain(rest)
	case "/duplicate":
		id, _, _ := strings.Cut(strings.TrimPrefix(strings.ToLower(markup.Plain(rest)), "of "), " ")
		return schema.FindingDuplicate, strings.TrimRight(id, ".,:;")
	case "/dispute":
		return schema.FindingDisputed, markup.Plain(rest)
	}
	if part := (markup.Part{Text: line}); !part.Opens("fixed in ") && !part.Opens("addressed in ") {
		return "", "" // most replies end here, before their whole line is put into plain words
	}
	if match := fixedIn.FindStringSubmatch(markup.Words(line)); match != nil && commitIn(match[1]) != "" {
		return schema.FindingFixed, commitIn(match[1])
	}
	return "", ""
}

// commitIn reads the commit that a text opens with, bare or as a link.
func commitIn(text string) string {
	word, _, _ := strings.Cut(strings.ToLower(text), " ")
	if match := hexWord.FindStringSubmatch(word); match != nil {
		return match[1]
	}
	return ""
}
