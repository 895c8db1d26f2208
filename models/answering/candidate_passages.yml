models:
  - name: candidate_passages
    description: >
      One row per task, answerer, document, question and passage that could be asked about.
