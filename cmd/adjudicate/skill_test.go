package main

import (
	"io"
	"strings"
	"testing"

	"adjudicate/cmd/internal/ack"
)

func TestTheSkillsCommandsAndDecisionsAreValid(t *testing.T) {
	skill := contentOf(t, root+"/examples/skills/adjudicate/SKILL.md")
	commands := 0
	for line := range strings.Lines(strings.Join(blocks(skill, "sh"), "")) {
		line, _, _ = strings.Cut(line, ">")
		if words := strings.Fields(line); words[0] == "adjudicate" {
			commands++
			parser, _ := newParser(io.Discard, func() {})
			if _, err := parser.Parse(words[1:]); err != nil {
				t.Errorf("%s: %v", line, err)
			}
		}
	}
	decisions, err := ack.Read("the skill", []byte(strings.Join(blocks(skill, "yaml"), "")))
	if err != nil || commands == 0 || len(decisions) == 0 {
		t.Errorf("%d commands, %d decisions: %v", commands, len(decisions), err)
	}
}
