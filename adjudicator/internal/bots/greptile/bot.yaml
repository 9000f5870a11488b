name: greptile
title: Greptile
evidence: Seen for its summary and its check. Its notices are mostly reported, and some forms are unconfirmed.
config_files: ["**/greptile.json", "**/.greptile/**"]
logins: [greptile-apps, greptile-apps-staging]
user_id: 165735046
in_description: greptile_comment
check: Greptile Review
finishes: Its summary, for the `Last reviewed commit`; a check or review that says how many files it reviewed; or an empty review that opens threads.
ask: "@greptileai review"

messages:
  - in: [check]
    within: 4
    matches: &usedUp ['\b(?:used all|out of|no|insufficient)\b[^.]{0,20}\bcredits\b', '\b(?:credits|trial) (?:\w+ ){0,2}(?:used up|exhausted|ended|expired)\b']
    means: refused
  - {in: [check], within: 4, says: &paused [credit limit, paused reviews, reviews are paused, too many files changed, file change limit], means: refused}
  # The code under review may deal with credits or a trial too.
  - {in: [check], within: 4, says: &plan [credits, trial], guessed: true, means: refused}
  - {in: [check], within: 4, says: &failure greptile encountered an error, means: errored}

  # A label or a branch may be named anything, so the setting is looked for first.
  - &status {in: [review, comment, description], with: [{hidden: &hidden greptile-status}], within: 2, says: disables reviews, means: skipped}
  - {<<: *status, says: [*paused, *plan], means: refused}
  - {<<: *status, says: *failure, means: errored}
  - {in: [review, comment, description], hidden: *hidden, quote: 1, means: skipped}

  # Its summary. The Go code reads the commit from the footer.
  - {in: [description], raw: ., quoted: true, means: finished}
  - &summary {in: [review, comment, description], quoted: true, means: finished, hidden: greptile_summary}
  - {<<: *summary, hidden: greptile_confidence_score}
  - {in: [review, comment], as: [heading, summary], opens: &titles [greptile summary, greptile overview, confidence score], quoted: true, means: finished}
  - {in: [review, comment], raw: '^\*\*', opens: *titles, quoted: true, means: finished}

pieces:
  # Only in a message of a few lines: its answers to questions are longer, and may speak of credits too.
  short message:
    - {within: 2, matches: *usedUp, means: refused}
    - {within: 2, says: *paused, means: refused}
    - {within: 2, says: *plan, guessed: true, means: refused}
    - {within: 2, says: *failure, means: errored}

threads:
  - {at: first_visible, from: badge}
  - {at: first_visible, from: label}
  - {at: first_visible, opens: "style:", severity: nit}

advice:
  - cause: refused
    when: too many files
    set_up: Raise fileChangeLimit in greptile.json.
    next_step: Split the pull request, so that each part is within its limit.
  - cause: refused
    set_up: Add Greptile credits, or reactivate the plan.
  - cause: skipped
    when: label
    set_up: Change disabledLabels or labels in greptile.json.
  - cause: skipped
    when: author
    set_up: Change excludeAuthors in greptile.json, or list the author under exempt.authors in the policy.
  - cause: skipped
    when: ignore patterns
    set_up: Narrow ignorePatterns in greptile.json. List such files under exempt.paths in the policy, or give the reviewer paths.
    next_step: Asking again will not help. Have a person review it, and exempt such files in the policy.
  - cause: skipped
    when: branch
    set_up: Change includeBranches or excludeBranches in greptile.json.
  - cause: stale
    set_up: "Set triggerOnUpdates: true in greptile.json."
  - cause: silent
    set_up: Check triggerOnDrafts and skipReview in greptile.json, and that credits remain.
