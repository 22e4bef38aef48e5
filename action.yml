name: flametest
description: Run the flametest suite under a CPU profiler, on the runner's kernel or on another

inputs:
  profiler:
    description: A bundled adapter or an adapter file
    default: reference
  select:
    description: Ids, areas or globs, separated by spaces; all cases if empty. A hunt does not use it
    default: ''
  shard:
    description: The part of the selection to run, as I/N
    default: 1/1
  baseline:
    description: Known failures, as a file or the name of a bundled adapter
    default: ''
  arguments:
    description: More arguments for `flametest run`, one a line
    default: ''
  kernel:
    description: A kernel image, .deb file or package to boot under QEMU; `host` for the runner's
    default: host
  packages:
    description: Packages that the profiler needs, separated by spaces
    default: ''
  files:
    description: The working directory of the run, copied into the guest if there is one
    default: ''
  out:
    description: The folder for the results
    default: flametest-out
  hunt:
    description: Run no cases, but hunt for new bugs for this many minutes, on the runner's kernel
    default: ''
  merge:
    description: Run nothing, but write the report of the runs in this folder's subfolders
    default: ''

outputs:
  status:
    description: The exit status of `flametest run` or `flametest hunt`, or with `merge` that of `flametest report`
    value: ${{ steps.flametest.outputs.status }}

runs:
  using: composite
  steps:
    - id: flametest
      shell: bash
      run: '"$GITHUB_ACTION_PATH/ci/github/step"'
      env:
        INPUT_PROFILER: ${{ inputs.profiler }}
        INPUT_SELECT: ${{ inputs.select }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        INPUT_KERNEL: ${{ inputs.kernel }}
        INPUT_PACKAGES: ${{ inputs.packages }}
        INPUT_FILES: ${{ inputs.files }}
        INPUT_OUT: ${{ inputs.out }}
        INPUT_HUNT: ${{ inputs.hunt }}
        INPUT_MERGE: ${{ inputs.merge }}
