package main

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"adjudicate/cmd/internal/github/githubtest"
	"adjudicate/schema"
)

// TestMain lets the scripts of the example action run this test's binary as the program.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_ADJUDICATE") != "" {
		main()
	}
	os.Exit(m.Run())
}

// stubOfGH answers the action's calls from the files in $STUB. It keeps each commit's statuses in a file, a line for each.
const stubOfGH = `#!/usr/bin/env bash
set -eu
[[ $GH_HOST == enterprise.invalid && $GH_ENTERPRISE_TOKEN == "$GH_TOKEN" && $GH_TOKEN ]] || { echo "another host or no token"; exit 4; }
[[ -z ${REFUSED:-} || $* != *$REFUSED* ]]
case $* in
  "release download --repo acme/tools --pattern adjudicate-linux-amd64 --output "*" -- v2") cp "$STUB/release" "$8" ;;
  *"repos/acme/shop/pulls?state=open"*) jq -r "$5" "$STUB/pulls" ;;
  *repos/acme/shop/commits/*)
    commit=${3#*commits/}
    touch "$STUB/${commit%%/*}"
    tail -n 1 "$STUB/${commit%%/*}" | jq -Rn '{statuses: [inputs | capture("(?<state>\\S+) (?<description>.*)") | .context = "adjudicate"]}' | jq -r "$5" ;;
  *repos/acme/shop/statuses/*" -f context=adjudicate "*) echo "${7#state=} ${9#description=}" >> "$STUB/${3##*/}" ;;
  *) echo "unexpected: gh $*"; exit 9 ;;
esac
`

// runner runs the steps of an example workflow as Actions would, with the real program, the test
// server in GitHub's place, a stub of gh, and a bare repository as origin.
type runner struct {
	*githubtest.Server
	t          *testing.T
	stub, path string
	context    map[string]string // the values of expressions
	refused    string            // gh fails where its arguments hold this

	log, summary string
}

func newRunner(t *testing.T, pulls ...*schema.Snapshot) *runner {
	for _, program := range []string{"bash", "jq", "git", "sha256sum"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("the action's scripts need %s", program)
		}
	}
	r := &runner{t: t, stub: t.TempDir(), path: os.Getenv("PATH")}
	r.Server = githubtest.Serve(t, pulls...)
	t.Setenv("PATH", r.path) // the server hides it
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	release := "#!/bin/sh\nRUN_AS_ADJUDICATE=1 exec '" + program + "' \"$@\"\n"
	r.write(filepath.Join(r.stub, "release"), release)
	r.write(filepath.Join(r.stub, "gh"), stubOfGH)
	r.context = map[string]string{
		"github.token": githubtest.Token, "vars.ADJUDICATE_SOURCE": "acme/tools", "vars.ADJUDICATE_TAG": "v2",
		"vars.ADJUDICATE_SHA256": fmt.Sprintf("%x", sha256.Sum256([]byte(release))),
	}
	return r
}

func (r *runner) write(path, content string) {
	if err := os.WriteFile(path, []byte(content), 0o700); err != nil { //nolint:gosec // some are programs
		r.t.Fatal(err)
	}
}

// statuses gives those that were set on a commit, oldest first.
func (r *runner) statuses(commit string) string {
	content, _ := os.ReadFile(filepath.Join(r.stub, commit)) // there is no file before the first
	return strings.ReplaceAll(strings.TrimSpace(string(content)), "\n", " | ")
}

// evaluate knows the few operators that the examples use.
func evaluate(expression string, context map[string]string) string {
	expression = strings.TrimSpace(expression)
	if left, right, found := strings.Cut(expression, "||"); found {
		return cmp.Or(evaluate(left, context), evaluate(right, context))
	}
	if left, right, found := strings.Cut(expression, "=="); found {
		return map[bool]string{true: "true"}[evaluate(left, context) == evaluate(right, context)]
	}
	if literal, found := strings.CutPrefix(expression, "'"); found {
		return strings.TrimSuffix(literal, "'")
	}
	return context[expression]
}

var expressionPattern = regexp.MustCompile(`(?s)\$\{\{(.*?)\}\}`)

func expand(text string, context map[string]string) string {
	return expressionPattern.ReplaceAllStringFunc(text, func(match string) string { return evaluate(match[3:len(match)-2], context) })
}

type actionFile struct {
	Inputs map[string]struct{ Default string }
	Runs   struct{ Steps []workflowStep }
}

func exampleAction(t *testing.T) (action actionFile) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(contentOf(t, root, "examples/action/action.yml")), &action); err != nil {
		t.Fatal(err)
	}
	return action
}

// actionContext adds the inputs that a workflow gives to the action.
func (r *runner) actionContext(workflow string, action actionFile) map[string]string {
	context := maps.Clone(r.context)
	for name, input := range action.Inputs {
		context["inputs."+name] = expand(input.Default, r.context)
	}
	_, steps := exampleWorkflow(r.t, workflow)
	for name, value := range steps[len(steps)-1].With {
		if _, known := action.Inputs[name]; !known {
			r.t.Errorf("the action has no input %s", name)
		}
		context["inputs."+name] = expand(value, r.context)
	}
	return context
}

// run reports whether the job succeeded. The workspace holds the default branch's files.
func (r *runner) run(workflow, workspace string) (succeeded bool) {
	r.t.Helper()
	var open []string
	for _, s := range r.Pulls {
		open = append(open, fmt.Sprintf(`{"number": %d, "draft": %t, "head": {"sha": %q}}`, s.PullRequest.Number, s.PullRequest.Draft, s.PullRequest.HeadSHA))
	}
	r.write(filepath.Join(r.stub, "pulls"), "["+strings.Join(open, ",")+"]")

	action, temp := exampleAction(r.t), r.t.TempDir()
	context := r.actionContext(workflow, action)
	r.write(filepath.Join(temp, "summary"), "")
	r.log, succeeded = "", true
	for _, step := range action.Runs.Steps {
		condition, always := strings.CutPrefix(step.If, "always() &&")
		if !succeeded && !always || condition != "" && evaluate(condition, context) == "" {
			continue
		}
		if step.Uses != "" {
			step.Run = `git clone --quiet "file://$STUB/origin" ` + step.With["path"]
		}
		succeeded = r.runStep(step, context, workspace, temp) && succeeded
	}
	r.summary = contentOf(r.t, temp, "summary")
	return succeeded
}

func (r *runner) runStep(step workflowStep, context map[string]string, workspace, temp string) bool {
	actionPath, _ := filepath.Abs(root + "/examples/action")
	r.write(filepath.Join(temp, "output"), "")
	command := exec.CommandContext(r.t.Context(), "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
	command.Dir, command.Env = workspace, []string{
		"PATH=" + r.stub + ":" + r.path, "HOME=" + temp, "STUB=" + r.stub, "REFUSED=" + r.refused, "RUNNER_TEMP=" + temp,
		"GITHUB_API_URL=" + r.Env["GITHUB_API_URL"], "GITHUB_SERVER_URL=https://enterprise.invalid", "GITHUB_REPOSITORY=acme/shop",
		"GITHUB_RUN_ID=77", "GITHUB_WORKSPACE=" + workspace, "GITHUB_ACTION_PATH=" + actionPath,
		"GITHUB_OUTPUT=" + filepath.Join(temp, "output"), "GITHUB_STEP_SUMMARY=" + filepath.Join(temp, "summary"),
	}
	for name, value := range step.Env {
		command.Env = append(command.Env, name+"="+expand(value, context))
	}
	output, err := command.CombinedOutput()
	r.log += string(output)
	for line := range strings.Lines(contentOf(r.t, temp, "output")) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		context["steps."+step.ID+".outputs."+name] = value
	}
	return err == nil
}

// obeyed gives the lines of the log in which the runner looks for commands.
func (r *runner) obeyed() (lines string) {
	resume := ""
	for line := range strings.Lines(r.log) {
		word, stops := strings.CutPrefix(strings.TrimSpace(line), "::stop-commands::")
		switch {
		case resume == "" && stops:
			resume = "::" + word + "::"
		case resume == "":
			lines += line
		case strings.TrimSpace(line) == resume:
			resume = ""
		}
	}
	return lines
}
