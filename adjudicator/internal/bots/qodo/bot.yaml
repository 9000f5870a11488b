name: qodo
title: Qodo
evidence: Seen. Several notices are reported or unconfirmed.
config_files: [.pr_agent.toml]
logins: [qodo-code-review, qodo-free-for-open-source-projects, qodo-merge-pro, qodo-merge-pro-for-open-source, codiumai-pr-agent]
user_id: 151058649
app_id: 484649
finishes: A `Code Review by Qodo` comment with a result, for the commit of its newest update notice or its footer; or the older `PR Compliance Guide`, for the commit of its hidden link.
ask: "/agentic_review"
commands: [/agentic_]

# One comment is in turn a placeholder, a result and a notice. The Go code reads the result.
messages:
  - {opens: code review by qodo was updated, means: nothing, form: update}
  - {opens: [pr summary by qodo, review summary by qodo], means: summary}
  - in: [comment]
    opens: &guide pr compliance guide
    means: finished
    form: compliance
    commit:
      - {at: anywhere, as: [hidden], quoted: false, raw: '^https://\S+/commit/(?P<sha>[0-9a-fA-F]*)$'}
      - {within: 2, opens: compliance updated until commit, raw: '/commit/(?P<sha>[0-9a-fA-F]*)'}
  - {opens: *guide, means: unrecognized, form: compliance}
  - {hidden: qodo:billing-blocked, quote: 1, means: refused}
  - {within: 4, opens: &busy [qodo is busy working, "looking for bugs?"], means: running}

pieces:
  no result:
    # Under a heading, the words may come a line or two later.
    - within: 3
      says: &limits [qodo reviews are paused, qodo monthly free-tier limit]
      with: &headed [&heading {within: 4, opens: code review by qodo}, {as: [heading]}]
      means: refused
    - {within: 3, says: *busy, with: *headed, means: running}
    - {within: 3, says: &failure went wrong, with: *headed, means: errored}
    - {says: *limits, means: refused}
    - {says: *busy, means: running}
    - {says: *failure, means: errored}
    - {<<: *heading, quote: 1, means: running}
  heading:
    - {<<: *heading, means: nothing}

threads:
  - {at: above_text, picture: action required, severity: major}
  - {at: above_text, picture: [remediation recommended, review recommended], severity: minor}
  - {at: above_text, picture: [informational, advisory comments, optional], severity: nit}

advice:
  - cause: refused
    set_up: Renew the Qodo subscription, or give the author a seat.
  - cause: skipped
    set_up: Add /agentic_review to pr_commands in .pr_agent.toml.
    next_step: Its review follows the summary by a few minutes. If none comes, ask for one.
    ask_again: true
  - cause: stale
    set_up: Under [github_app] in .pr_agent.toml, set handle_push_trigger = true and push_commands = ["/agentic_review"].
