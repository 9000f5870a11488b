name: pr-agent
title: PR-Agent
evidence: Documented in its source. Little live output is seen.
config_files: [.pr_agent.toml]
advisory: true
check: "*pr-agent*"
runs_in_actions: true
finishes: Its `PR Reviewer Guide`, for the commit that the guide or its update notice names.
ask: "/review"
commands: [/review, /improve, /describe, /ask]
check_contains: [pr-agent, pr_agent, pr agent]
documented_job: run pr agent
also_under: [qodo]

pieces:
  hidden guide:
    - {hidden: "pr-agent:review:", means: finished, form: guide}
    - {hidden: pr-agent-review-state:v1, means: finished, form: guide}
  # A person who quotes the guide has not written one. The Go code reads each form.
  first line:
    - {as: [heading], opens: [pr reviewer guide, incremental pr reviewer guide], means: finished, form: guide}
    - {as: [heading], opens: standalone pr review, means: finished, form: standalone}
    - {quoted: false, opens: persistent review updated to latest commit, means: nothing, form: update}
    - {quoted: false, matches: ['^preparing review[.…]*$', '^generating pr code suggestions'], means: running, form: notice}
    - {quoted: false, matches: '^failed to review pr(?:$|[.:]| [-–—(]| reason)', means: errored, form: failure}
    - {quoted: false, opens: incremental review skipped, means: skipped, form: notice}
    - {quoted: false, as: [heading], opens: pr code suggestions, means: nothing, form: suggestions}
  failure:
    - {within: 3, says: [quota, rate limit, rate-limit, rate_limit, ratelimiterror], quote: 3, means: refused}
    - {quote: 3, means: errored}

advice:
  - cause: stale
    set_up: Set handle_push_trigger = true in .pr_agent.toml, with /review in push_commands.
  - cause: green_only
    set_up: Set propagate_tool_errors and publish_output_no_suggestions to true in .pr_agent.toml, so that neither a failure nor a clean run is silent.
  - cause: partial
    set_up: Raise PR-Agent's token budget, or keep pull requests smaller.
    next_step: Split the pull request, so that each part is within its limit.
