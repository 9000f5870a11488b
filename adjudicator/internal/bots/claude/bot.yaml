name: claude
title: Claude
evidence: Documented and reported. Some forms are unconfirmed.
config_files: ["**/CLAUDE.md", REVIEW.md]
logins: [claude]
user_id: 209825114
check: Claude Code Review
documented_job: claude approvals
runs_in_actions: true
finishes: "The managed review: a check whose last line is the severity count. The action: the plugin's clean message, threads opened during its job on the head, or a finished tracking comment of that job. Free prose is `inconclusive` unless the policy's `marker` matches it."
ask: "@claude review"

# The managed review's word, in a check's title or a message, that there was no new review.
messages:
  - {below: &heading ^claude code review$, opens: &skipped code review skipped, says: no new changes, means: stale}
  - below: *heading
    opens: &declined [*skipped, code review declined]
    with: [{within: 4, says: [limit, usage, spend, too large, too many, size]}]
    quote: 2
    means: refused
  - {below: *heading, opens: *declined, quote: 2, means: skipped}
  - {below: *heading, opens: code review not repeated, means: stale}
  - {below: *heading, opens: [code review queued, code review in progress], means: running}
  - {below: *heading, opens: [code review failed, code review timed out], means: errored}
  - below: *heading
    opens: [code review not run, this repository is configured for manual code reviews, this pull request is from a fork]
    means: skipped

pieces:
  # The first line of the comment in which the action tracks its job.
  header:
    - {opens: claude encountered an error, means: errored}
    - {opens: claude finished, means: finished, quoted: true}
    - {opens: claude code is working, means: running, quoted: false}
  # The start of its prose. A negation reaches to the end of its clause.
  verdict:
    - at: anywhere
      matches: '\b(?:changes[ _-]requested|request(?:ing)?[ _-]changes)\b'
      without: [{at: anywhere, matches: '(?:\b(?:no|not|never|without|nothing|zero)|n''t)\b[^.,;:!?—–]*\b(?:changes[ _-]requested|request(?:ing)?[ _-]changes)\b'}]
      means: negative_verdict
  # The lesser findings that a later round of the managed review counts and does not post.
  withheld:
    - {at: anywhere, raw: '^(?:[^|].*)?and not posted', every_line: true, means: caveat}

free_prose: [comment]
free_headings: [review]
plain_sections: [{opens: extended reasoning}]

threads:
  # The managed review's bare word, alone or after its coloured dot.
  - {matches: '^(?P<severity>important|nit|pre-existing)$'}
  - {raw: '^[^\x00-\x7f]', matches: '^(?P<severity>important|nit|pre-existing) '}
  - {from: label}
  # The dot is often the whole label. The managed review is known by its folded reasoning: the action's prompt may give a dot any meaning.
  - raw: ["^🟡", "^🟣"]
    with: [{at: anywhere, as: [summary], opens: [extended reasoning, why this was flagged]}]
    severity: nit

advice:
  - cause: refused
    when: limit
    set_up: Raise the organisation's spend limit for Claude Code Review.
  - cause: skipped
    when: manual
    set_up: Set Claude Code Review to run on every push for this repository.
  - cause: inconclusive
    set_up: Have the action's prompt end a passing review with a fixed line that names the commit, and give that line as claude's marker in the policy.
    next_step: Read its prose, and have a person with write access approve the head.
  - cause: green_only
    set_up: Pass --comment to the plugin, set track_progress, and allow the tools that post the review. The job is also green when the pull request changes its workflow.
    next_step: Read the job's log for why it posted nothing, then run the job again.
  - cause: stale
    set_up: "Have it review every push. The action's plugin stops once Claude has commented; where Claude only does tasks, set ignore: true for it."
