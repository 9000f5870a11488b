schema_version: 1
reviewers:
  - name: coderabbit
    accept_partial: true
    block_at: minor
  - name: copilot
    required: false
    advisory: false
  - name: style-checker[bot]
    ignore: true
  - name: sqlcheck
    login: sqlcheck[bot]
    check: SQL review
    app: sqlcheck
    marker: '^Review completed for (?P<sha>[0-9a-f]{7,40})$'
    refusal: '^Out of credits'
    paths: ['db/**']
any_of:
  - [coderabbit, codex]
approvals: 1
block_at: major
self_triage: false
recheck_fixes: true
triagers: [release-manager]
exempt:
  authors: ['dependabot[bot]']
  paths: ['docs/**']
checks:
  scope: all
  ignore: [adjudicate]
  merge_state: false
