package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"go.yaml.in/yaml/v3"

	"adjudicate/cmd/internal/store"
)

type workflowFile struct {
	Name string
	On   map[string]yaml.Node
	Jobs map[string]struct{ Steps []workflowStep }
}

type workflowStep struct {
	Run, Uses string
	With      map[string]string
}

func exampleWorkflow(t *testing.T, name string) (workflow workflowFile, steps []workflowStep) {
	t.Helper()
	content, err := os.ReadFile("../../examples/workflows/" + name + ".yml")
	if err == nil {
		err = yaml.Unmarshal(content, &workflow)
	}
	if err != nil || workflow.Name != name || len(workflow.Jobs) != 1 || len(workflow.Jobs[name].Steps) == 0 {
		t.Fatalf("%s: want one workflow and one job of that name, as checks.ignore has it: %v", name, err)
	}
	return workflow, workflow.Jobs[name].Steps
}

func TestTheExampleWorkflowsUseCommandsAndFlagsThatExist(t *testing.T) {
	call := regexp.MustCompile(`(?m)^\s*adjudicate ([^|>\n]+)`)
	for _, name := range []string{"adjudicate-gate", "adjudicate-weekly"} {
		calls := 0
		_, steps := exampleWorkflow(t, name)
		for _, step := range steps {
			for _, match := range call.FindAllStringSubmatch(step.Run, -1) {
				calls++
				if _, err := kong.Must(&commands{}).Parse(strings.Fields(match[1])); err != nil {
					t.Errorf("%s: %s: %v", name, match[0], err)
				}
			}
			if strings.Contains(step.Run, "${{") {
				t.Errorf("%s: an expression is pasted into a script; pass it through env:\n%s", name, step.Run)
			}
		}
		if calls < 3 {
			t.Errorf("%s: only %d calls of adjudicate were found", name, calls)
		}
	}
}

func TestTheGateNeverRunsThePullRequestsCodeOrWaitsForItself(t *testing.T) {
	gate, steps := exampleWorkflow(t, "adjudicate-gate")
	for event := range gate.On {
		if event == "pull_request" || strings.HasPrefix(event, "pull_request_review") {
			t.Errorf("%s runs the pull request's own version of the gate", event)
		}
	}
	for _, step := range steps {
		if strings.HasPrefix(step.Uses, "actions/checkout") && step.With["ref"] != "${{ vars.ADJUDICATE_REF }}" {
			t.Errorf("the gate checks out %v", step.With)
		}
	}
	relay, _ := exampleWorkflow(t, "adjudicate-relay")
	_, suggested, _ := strings.Cut(adjudicate(t, "init", openToday).stdout, "# checks:")
	policy, err := store.DecodePolicy([]byte("checks:" + strings.ReplaceAll(suggested, "#", "")))
	if err != nil || !slices.Equal(policy.Checks.Ignore, []string{"adjudicate", gate.Name, relay.Name}) {
		t.Errorf("init suggests %s: %v", suggested, err)
	}
}
