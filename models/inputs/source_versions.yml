models:
  - name: source_versions
    description: >
      One row per task: a hash of the files and settings that its documents are read from.
