models:
  - name: recording_versions
    description: >
      One row per task: a hash of the files that its recorded answers are read from.
