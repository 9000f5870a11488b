name: coderabbit
title: CodeRabbit
evidence: Seen, in many repositories. Some notices are reported.
config_files: [.coderabbit.yaml, .coderabbit.yml]
logins: [coderabbitai]
user_id: 136622811
app_id: 347564
check: CodeRabbit
finishes: A review with `Actionable comments posted`, findings or its status trailer; or, in the summary comment, the hidden coverage marker, or `No actionable comments were generated` with a commit range.
ask: "@coderabbitai full review"

# The opening of its check, or of a block above its summary. They come in order of rank: a skip for size is a refusal.
messages:
  - within: 2
    says: &lost [failed to post review comments, github unavailable during review post]
    voids_run: true
    means: errored
  - within: 2
    says: &refusals
      - &limits [rate limit exceeded, review limit reached, review rate limit, &limited you're currently rate limited]
      - [too many files, over the limit of, max files limit]
    means: refused
  - {within: 2, says: &failures [review cancelled, review canceled, review failed], means: errored}
  - within: 2
    says: &skips [&stars this repository does not receive automatic reviews, review skipped, draft pr not reviewed, reviews paused, review paused]
    means: skipped
  - {within: 2, says: &running [review queued, review in progress, currently processing new changes], means: running}

pieces:
  check:
    - {within: 2, says: with incomplete coverage, means: partial}

  # A block with no known kind is a notice only where a line opens so: a tip may mention any of the phrases.
  notice title:
    - {opens: [*lost, *refusals, *failures, *skips, *running], means: nothing}
  # What the hidden comment above a block calls it.
  notice kind:
    - {is: rate limited, means: refused}
    - {is: review in progress, means: running}
    - {is: failure, means: errored}
    - {is: [skip review, review paused], means: skipped}
    - {is: all tool run failures, means: caveat}
  lost findings:
    - {within: 12, says: *lost, means: errored}

  # Only a refusal is taken from a reply: on request it will say that anything is approved.
  action not completed:
    - {within: 2, says: *limits, means: refused}
  resolved on command:
    - {within: 4, opens: comments resolved, means: nothing}
  chat limit:
    - {within: 4, says: chat messages, means: nothing}
  limit sentence:
    - {at: anywhere, says: *limited, without: [{at: anywhere, matches: '["“]you''re currently'}], means: refused}
  review limit:
    - {opens: *limits, means: refused}

  # The summary, without its walkthrough and its notices. The Go code reads the markers that need a range or JSON.
  few stars:
    - {at: anywhere, opens: *stars, means: skipped}
  free summary:
    - {at: anywhere, opens: summarized by coderabbit free, means: skipped}
  free plan:
    - {at: anywhere, opens: &free "plan: free", is: *free, means: skipped}
  completion:
    - at: anywhere
      opens: &actionable "actionable comments posted:"
      matches: '^actionable comments posted: ?0+(?:\D|$)'
      with: [{hidden: coderabbit-review-completion-marker}]
      without: [{at: anywhere, quoted: false, opens: *actionable, matches: '^actionable comments posted: ?0*[1-9]'}]
      means: finished
  high risk:
    - {opens: merge risk, matches: ['^merge risk[^a-z]*high\b', '^merge risk[^a-z]*critical\b'], means: negative_verdict}

  # A review. The Go code reads the commit from its range.
  actionable:
    - at: anywhere
      opens: *actionable
      means: finished
      counts: [{name: actionable comments, number: '^actionable comments posted: ?(\d+)'}]
  trailer:
    - {hidden: This is an auto-generated comment by CodeRabbit for review status, quoted: true, means: finished}

badges: [{raw: '^_[^_]+_ \| _\S+ (?:Critical|Major|Minor|Trivial)_'}, {raw: '^\*\*(?:Critical|High|Medium|Low) [^\x00-\x7f]+ '}]
plain_sections:
  - {opens: [additional comments, additional context used]}

advice:
  - cause: refused
    when: too many files
    set_up: Keep pull requests within its size limit.
    next_step: Split the pull request, so that each part is within its limit.
  - cause: refused
    set_up: "Raise the plan's hourly review limit, or push less often: a push during a limit is dropped, not queued."
    next_step: Once its limit has ended, ask it to review again.
    ask_again: true
  # The first that fits is taken, and the notice of a pause also speaks of the branch.
  - cause: skipped
    when: paused
    set_up: "Set reviews.auto_review.auto_pause_after_reviewed_commits: 0 in .coderabbit.yaml."
  - cause: skipped
    when: draft
    set_up: "Set reviews.auto_review.drafts: true in .coderabbit.yaml."
    next_step: Mark the pull request ready, or ask it to review.
    ask_again: true
  - cause: skipped
    when: branch
    set_up: Add the base branch to reviews.auto_review.base_branches in .coderabbit.yaml.
  - cause: skipped
    when: incremental
    set_up: "Set reviews.auto_review.auto_incremental_review: true in .coderabbit.yaml."
  - cause: skipped
    when: auto reviews are disabled
    set_up: "Set reviews.auto_review.enabled: true in .coderabbit.yaml."
  - cause: skipped
    when: bot user
    set_up: Give the bot a CodeRabbit seat, or list the author under exempt.authors in the policy.
  - cause: skipped
    when: path filter
    set_up: Narrow reviews.path_filters in .coderabbit.yaml. List such files under exempt.paths in the policy, or give the reviewer paths.
    next_step: Asking again will not help. Have a person review it, and exempt such files in the policy.
  - cause: skipped
    when: reviewable changes
    set_up: List such files under exempt.paths in the policy, or give the reviewer paths.
    next_step: Asking again will not help. Have a person review it, and exempt such files in the policy.
  - cause: skipped
    when: stars
    set_up: "A repository under 10 stars gets no automatic review: ask for one on each head."
  - cause: skipped
    when: oss repository
    set_up: "A repository under 10 stars gets no automatic review: ask for one on each head."
  - cause: skipped
    when: free
    set_up: "The free plan only summarises: change the plan, or set required: false for it."
    next_step: Asking again will not help on the free plan. Have a person review it, and make this reviewer optional.
  - cause: skipped
    set_up: Check labels, ignore_title_keywords and ignore_usernames under reviews.auto_review in .coderabbit.yaml.
  - cause: partial
    set_up: Ask for a full review after a limit or a pause, and keep pull requests within its size limit.
    next_step: Ask it for a full review, which reads what its last one left out.
    ask_again: true
  - cause: stale
    set_up: Keep reviews.auto_review.auto_incremental_review on in .coderabbit.yaml, and make adjudicate a required check so that the merge waits for it.
