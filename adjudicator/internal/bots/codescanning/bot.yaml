name: code-scanning
title: GitHub code scanning
logins: [github-advanced-security]
user_id: 62310815
app_id: 57789
advisory: true
only_if_listed: true
added_later: true
config_files: [.github/codeql/**, .github/workflows/codeql*]
check: CodeQL
# Each tool that uploads results gets a check of its own name.
all_checks_of_app: true
finishes: Its check, titled `No new alerts` or with a number of new alerts. The `Analyze` jobs are ordinary checks.
evidence: "Seen for a passing check. The failing and the neutral one are reported."

messages:
  - {in: [check], matches: '^(?P<count>no|\d+) new alert', means: finished}
  - {in: [check], matches: '^\d+ configurations? not found', means: skipped}

# An unused import and an injection look the same as threads. Only the annotation tells them apart.
threads_repeat_annotations: true
unlabelled: minor
thread_title: '^#+ .+? / (.+)'

advice:
  - cause: skipped
    set_up: Delete the configuration that no longer runs on the Security tab, or analyse that language again.
    next_step: Wait until every language is analysed, or run the analysis workflow again.
