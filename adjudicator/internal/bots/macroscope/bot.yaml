name: macroscope
title: Macroscope
logins: [macroscopeapp]
app_id: 900172
added_later: true
config_files: [.macroscope/**]
check: Macroscope - Correctness Check
finishes: Its correctness check, with a title such as `No issues identified`. Its other checks are ordinary checks.
evidence: "Seen, from one repository. The labels `Critical` and `Low` are reported."
ask: "@macroscope-app review"

# A neutral check means findings or a crash, and a skipped one no code or no money. Only the title tells.
messages:
  - {matches: '^review skipped[^a-z]*billing issue', means: refused}
  - {opens: macroscope encountered an error while reviewing, means: errored}
  - {in: [check], matches: ['^no code objects were reviewed', '\(0 code objects reviewed\)'], means: skipped, also: [
      &too_large {at: anywhere, raw: Code objects exceed size limit, means: caveat}]}
  - in: [check]
    matches: '^(?:no|\d+) issues? identified'
    means: finished
    counts: [{name: issues, number: '^(\d+)', among: head}]
    also: [*too_large, {at: anywhere, as: [heading], opens: filtered issues, means: caveat}]
  # This verdict is about its auto-approval.
  - {is: approvability, means: nothing}

# Under "Filtered Issues", the title of each file repeats the count of its threads.
plain_sections: [{as: [summary], matches: '\d+ comments? posted'}]

threads:
  - {from: label}
no_title: '^(?:critical|high|medium|low) (?:\S+|.+:\d+)$'

advice:
  - cause: refused
    set_up: Have an administrator settle the bill in Macroscope's settings.
  - cause: skipped
    set_up: Give it paths in the policy, or list the files that hold no code under exempt.paths.
    next_step: It found no code to review. Give it paths in the policy, or exempt such files.
