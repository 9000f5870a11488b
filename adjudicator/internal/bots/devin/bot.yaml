name: devin
title: Devin Review
evidence: Seen for its review. Its statuses are reported.
config_files: ["**/REVIEW.md"]
logins: [devin-ai-integration]
app_id: 811515
shared_login: true
check: Devin Review
finishes: A review that opens with `Devin Review` and its result, or its reply `Resolved` during a run on the head that passed. The coding agent's text under the same login is not the reviewer's.
ask: "/devin review"
commands: [/devin]

# Devin's coding agent writes under the same login. A callout is put above a review once a newer one exists.
own_forms:
  - {in: [thread], hidden: devin-review-comment, quoted: false}
  - {in: [thread], at: below_callouts, raw: ['^🔴 \*\*', '^🟡 \*\*']}
  - {in: [review], at: below_callouts, matches: &result ['^devin review: no issues found', '^devin review found ', '^devin review: \d+ flag']}
  - {in: [review], hidden: devin-review-badge}
  - {in: [review, comment, check], at: below_callouts, opens: [starting devin review, "full review skipped:"]}

messages:
  - in: [review]
    at: below_callouts
    matches: *result
    means: finished
    counts:
      - {name: potential issues, number: '^devin review found (\d+)', among: review}
      # The noun decides: a finding counts, a flag does not.
      - name: findings kept on its site
        at: anywhere
        number:
          - '(\d+) (?:additional|more|other) (?:potential )?(?:finding|issue|bug)'
          - '^view (\d+) (?:potential )?(?:finding|issue|bug)'
          - '(\d+) (?:potential )?(?:finding|issue|bug)s? (?:\w+ )?not posted'
    also:
      - {at: anywhere, matches: '\d+ (?:additional )?flags?\b', every_line: true, means: caveat}
  - {says: [trial, credit], with: [{at: below_callouts, opens: &skipped full review skipped}], means: refused}
  - {at: below_callouts, opens: *skipped, means: skipped}
  - {at: below_callouts, opens: &started [starting devin review, analyzing your changes], until_check_ends: true, means: running}
  - {at: below_callouts, opens: *started, means: nothing}

# It writes no severity word.
threads:
  - {hidden: &about devin-review-comment, raw: ['[{,]\s*"kind"\s*:\s*"analysis".*\}$', '[{,]\s*"id"\s*:\s*"ANALYSIS.*\}$'], severity: none}
  # The last three are the yellow dot in the code pages 437, 850 and 1252.
  - {raw: ["^🟡", "^≡ƒƒí", "^\u00adƒƒí", "^ðŸŸ¡"], severity: minor}
  - {hidden: *about, severity: major}
  - {raw: ["^🔍", "^🚩", "^📝"], severity: none}
badges: [{raw: '^(?:🔴|🟡) \*\*'}]
thread_title: '^[^\x00-\x7f][^ ]* (\*\*.*)'
# The tick sets the review's word off from the coding agent's own claim.
fixed_replies:
  - {raw: '^[^\x00-\x7f]', opens: "resolved:", quoted: false}
fixed_reply_finishes: true
counts_observations: true

advice:
  - cause: refused
    set_up: Add Devin credits.
  - cause: count_mismatch
    set_up: Have Devin's GitHub settings post all findings.
  - cause: green_only
    set_up: "A clean round of Devin may post nothing: put it in an any_of group, or set required: false for it."
