# The steps of the example workflows. Copy this folder to .github/actions/adjudicate. See docs/gate.md.
# It has never been run on GitHub.
name: adjudicate
description: Sets the status "adjudicate" on pull requests, or keeps the weekly records of merges.

inputs:
  job:
    description: gate or weekly
    required: true
  source:
    description: The repository, as owner/name on this host, that has a release with the files of "make dist"
    required: true
  tag:
    description: The tag of that release
    required: true
  sha256:
    description: The SHA-256 of its file adjudicate-linux-amd64. No other file is run
    required: true
  source-token:
    description: A token that can read that release, where the next one cannot
  token:
    description: The token for the repository that is judged
    default: ${{ github.token }}
  warn-only:
    description: For the gate. With "true", DO_NOT_MERGE gives a green status that says so
  since:
    description: For the weekly job. Fetch the merges since this date or age
    default: 21d

# Every value reaches a script through env, so none can become code. gh ignores GITHUB_SERVER_URL:
# without GH_HOST it would send an Enterprise token to github.com.
runs:
  using: composite
  steps:
    - name: Name the host
      id: host
      shell: bash
      env:
        JOB: ${{ inputs.job }}
      run: |
        [[ $JOB == gate || $JOB == weekly ]] || { echo "::error::The input job must be gate or weekly."; exit 1; }
        echo "name=${GITHUB_SERVER_URL#*://}" >> "$GITHUB_OUTPUT"

    - name: Find the commits, and withdraw their pass
      id: find
      if: inputs.job == 'gate'
      shell: bash
      env:
        GH_HOST: ${{ steps.host.outputs.name }}
        GH_TOKEN: ${{ inputs.token }}
        GH_ENTERPRISE_TOKEN: ${{ inputs.token }}
        # With neither a commit nor a number, the run is for every open pull request.
        EVENT_COMMIT: >-
          ${{ github.event.merge_group.head_sha || github.event.workflow_run.head_sha ||
          github.event.check_suite.head_sha || github.event.sha }}
        EVENT_NUMBER: ${{ github.event.issue.number }}
        QUEUE_REF: ${{ github.event.merge_group.head_ref }}
      run: bash "$GITHUB_ACTION_PATH/gate.sh" find

    - name: Download adjudicate, and check its digest
      if: inputs.job == 'weekly' || steps.find.outputs.any
      shell: bash
      env:
        GH_HOST: ${{ steps.host.outputs.name }}
        GH_TOKEN: ${{ inputs.source-token || inputs.token }}
        GH_ENTERPRISE_TOKEN: ${{ inputs.source-token || inputs.token }}
        SOURCE: ${{ inputs.source }}
        TAG: ${{ inputs.tag }}
        SHA256: ${{ inputs.sha256 }}
      run: bash "$GITHUB_ACTION_PATH/install.sh"

    - name: Judge, and set the status
      if: steps.find.outputs.any
      shell: bash
      env:
        GH_HOST: ${{ steps.host.outputs.name }}
        GH_TOKEN: ${{ inputs.token }}
        GH_ENTERPRISE_TOKEN: ${{ inputs.token }}
        QUEUE_REF: ${{ github.event.merge_group.head_ref }}
        WARN_ONLY: ${{ inputs.warn-only }}
      run: bash "$GITHUB_ACTION_PATH/gate.sh" judge

    - name: Leave no pass on what was not judged
      if: always() && inputs.job == 'gate'
      shell: bash
      env:
        GH_HOST: ${{ steps.host.outputs.name }}
        GH_TOKEN: ${{ inputs.token }}
        GH_ENTERPRISE_TOKEN: ${{ inputs.token }}
      run: bash "$GITHUB_ACTION_PATH/gate.sh" finish

    - name: Check out a copy for the records
      if: inputs.job == 'weekly'
      uses: actions/checkout@v6
      with:
        path: records
        token: ${{ inputs.token }}

    - name: Fetch and audit the merges, and keep the records
      if: inputs.job == 'weekly'
      shell: bash
      env:
        GH_HOST: ${{ steps.host.outputs.name }}
        GH_TOKEN: ${{ inputs.token }}
        GH_ENTERPRISE_TOKEN: ${{ inputs.token }}
        SINCE: ${{ inputs.since }}
      run: bash "$GITHUB_ACTION_PATH/weekly.sh"
