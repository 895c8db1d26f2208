models:
  - name: training_vectors
    description: >
      One row per task, answerer and document that a classifier learns from. Documents that were
      picked for labelling are no fair sample, so a task with some sets its thresholds on `is_usual`
      ones.
    data_tests:
      - crossexam.grain:
          arguments: {key: [task, answerer, document_id]}
