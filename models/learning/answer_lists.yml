models:
  - name: answer_lists
    description: >
      One row per task, answerer and document: its answers in question order, and what they lack.
    data_tests:
      - crossexam.grain:
          arguments: {key: [task, answerer, document_id]}
