package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"adjudicate/cmd/internal/store"
)

type workflowFile struct {
	Name string
	On   map[string]yaml.Node
	Jobs map[string]struct{ Steps []workflowStep }
}

type workflowStep struct {
	ID, If, Run, Uses string
	With, Env         map[string]string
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

func TestNoExpressionIsPastedIntoAScript(t *testing.T) {
	steps := exampleAction(t).Runs.Steps
	for _, name := range []string{"adjudicate-gate", "adjudicate-relay", "adjudicate-weekly"} {
		_, more := exampleWorkflow(t, name)
		steps = append(steps, more...)
	}
	for _, step := range steps {
		if strings.Contains(step.Run, "${{") {
			t.Errorf("pass the value through env:\n%s", step.Run)
		}
	}
}

func TestTheGateNeverRunsThePullRequestsCodeOrWaitsForItself(t *testing.T) {
	gate, steps := exampleWorkflow(t, "adjudicate-gate")
	for event := range gate.On {
		if strings.HasPrefix(event, "pull_request") {
			t.Errorf("%s runs the pull request's own version of the gate, or is blocked in public repositories", event)
		}
	}
	for _, step := range steps {
		if strings.HasPrefix(step.Uses, "actions/checkout") && step.With["ref"] != "${{ github.event.repository.default_branch }}" {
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
