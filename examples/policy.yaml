# Saved as .adjudicate.yaml on the base branch, a policy goes into every snapshot that is fetched.

reviewers:
  - name: copilot
    required: false # it may stay away, but what it finds still blocks
  - name: sqlcheck # a reviewer of the team's own
    login: sqlcheck[bot]
    check: SQL review
    marker: '^Review completed for (?P<sha>[0-9a-f]{7,40})$'
    refusal: '^Out of credits'
    paths: ['db/**'] # it is expected only where one of these changes

any_of:
  - [coderabbit, codex] # one of the two is enough, so a spent quota stops nothing

approvals: 1 # people, on the head
block_at: major

exempt:
  authors: ['dependabot[bot]']
  paths: ['docs/**']
