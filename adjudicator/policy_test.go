package adjudicator_test

import (
	"slices"
	"strings"
	"testing"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

func TestAPolicyFaultNamesItsPlaceAndTheNearestName(t *testing.T) {
	for policy, want := range map[string]string{
		"reviewers:\n- name: coderabit":                                 `line 2, column 3: reviewers[0].name: unknown reviewer "coderabit"; the nearest known one is "coderabbit"`,
		"reviewers:\n- name: Code Rabbit":                               `the nearest known one is "coderabbit"`,
		"any_of:\n- [codex, gemnii]":                                    `line 2, column 11: any_of[0][1]: unknown reviewer "gemnii"; the nearest known one is "gemini"`,
		"reviewers: [{name: acme/backend}]":                             `a team cannot be a reviewer`,
		"reviewers: [{name: bugbot}, {name: 'cursor[bot]'}]":            `reviewers[1].name: "cursor[bot]" is listed twice`,
		"reviewers: [{name: sql, check: SQL}]":                          `reviewers[0].check: a check needs app or login`,
		"reviewers: [{name: a, ignore: true}]\nany_of: [[a]]":           `"a" is ignored`,
		"reviewers: [{name: kevin}, {name: '@devon'}, {name: Copilot}]": "",
	} {
		decoded, err := schema.DecodePolicy([]byte(policy))
		if err == nil {
			err = schema.Locate(adjudicator.CheckPolicy(decoded), []byte(policy))
		}
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot  %v\nwant %s", policy, err, want)
		}
	}
}

func TestASuggestedPolicyLineChangesOnlyWhatItIsFor(t *testing.T) {
	s := newScene(t)
	s.thread(s.review(codexBot, 70, schema.ReviewCommented, head, "### Codex Review"), "![P1 Badge](x) It leaks.")
	s.status(bot("coderabbitai"), 61, "CodeRabbit", "success", "Review rate limited")
	s.policy(s.reviewer("codex").Reasons[0].PolicyLine)
	if codex, rabbit := s.reviewer("codex"), s.reviewer("coderabbit"); codex.Verdict != schema.EarnedPass || !rabbit.Required {
		t.Errorf("codex is %s, and coderabbit's required is %t", codex.Verdict, rabbit.Required)
	}
}

func TestEveryCauseIsInTheTable(t *testing.T) {
	source, _ := schema.Source(schema.NameResult)
	_, list, _ := strings.Cut(string(source), `"enum": ["changes_requested", "open_findings"`)
	list, _, _ = strings.Cut(list, "]")
	causes := adjudicator.Causes()
	if got := strings.Count(list, ",") + 2; got != len(causes) {
		t.Errorf("the schema has %d causes, and the table %d", got, len(causes))
	}
	for i, info := range causes {
		if i >= 2 && !strings.Contains(list, `"`+string(info.Cause)+`"`) || slices.Contains([]string{info.Meaning, info.NextStep, info.SetUp, string(info.Action)}, "") {
			t.Errorf("%+v", info)
		}
	}
}

func TestASuggestedPolicyLineNamesAPersonWhoseLoginIsNearABots(t *testing.T) {
	s := newScene(t)
	s.thread(s.review(&schema.Actor{Login: "devon", Type: schema.ActorUser}, 70, schema.ReviewCommented, head, ""), "It leaks.")
	s.policy(s.reviewer("devon").Reasons[0].PolicyLine)
	if got := s.outcomeOf("devon"); got != "UNEARNED comment_only [major/open]" {
		t.Error(got)
	}
}
