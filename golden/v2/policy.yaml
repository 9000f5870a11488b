schema_version: 1
carry_over: true
independence: all
approval_accepts: minor
unlabelled: nit
approval_comment: '^ACK (?P<sha>[0-9a-f]{7,40})'
approvals: 2
reviewers:
  - name: copilot
    required: false
    carry_over: false
    unlabelled: minor
    self_triage: true
