models:
  - name: stored_answers
    description: >
      One row per passage, question and answerer in the ledger: its answer, or else its last
      failure.
