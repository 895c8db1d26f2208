models:
  - name: loaded_recordings
    description: >
      One row per recorded reply, for each task that uses its answerer.
    config:
      materialized: versioned
      meta: {versions: recording_versions, per: task}
    data_tests:
      - crossexam.grain:
          arguments: {key: [task, answerer, document_id, question_id]}
